"""Data that YAML itself gives as one row for each item, such as `{A: [1, 2], B: [3, 4]}`."""

import re

from exercises.files.brackets import depth_of
from exercises.files.tables.cells import MATRICES, DataTable, Row
from exercises.files.tables.rows import split_values, split_words
from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Node


def has_named_rows(node: Node, given: str) -> bool:
    """Whether it is plain what is a name and what a value, as it is in every handout with no matrix."""
    return given not in MATRICES and bool(_entries(node)) and not (is_torn(node) or has_records(node))


def is_torn(node: Node) -> bool:
    """Whether YAML split `(1, 2)` at its comma, or took the values of `{1, 2}` for keys."""
    rows = row_nodes(node)
    return any(depth_of(row.text) for row in rows) or all(row.is_blank for row in rows)


def has_records(node: Node) -> bool:
    """As in `- {name: A, x: 1, y: 2}`."""
    return bool(node.items and _entries(node)) and any(len(item.pairs or ()) != 1 for item in node.items or ())


def row_nodes(node: Node) -> list[Node]:
    return [value for _, value in _entries(node)] or node.items or []


def row_names(node: Node) -> list[str]:
    return [key.string("labels") for key, _ in _entries(node)]


def yaml_table(node: Node, given: str) -> DataTable:
    names = row_names(node)
    return DataTable(given, [Row(row.line, _cells(row, given)) for row in row_nodes(node)], names)


def _entries(node: Node) -> list[tuple[Node, Node]]:
    return [pair for item in node.items or [node] for pair in item.pairs or ()]


def _cells(node: Node, given: str) -> list[str]:
    if node.is_blank:
        return []
    if node.items is not None:
        return [plain_typography(cell.string(given)) for cell in node.items]
    text = plain_typography(node.string(given))
    if given == "points":
        return split_values(text, node.line)
    return split_words(text).cells if given in MATRICES else re.split(r"[\s,;]+", text)
