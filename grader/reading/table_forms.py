"""The forms that a table takes in an answer: values by name, lists of values, or rows of text."""

import re
from collections.abc import Collection, Sequence

from exercises.files.brackets import unwrapped
from exercises.files.tables.cells import EMPTY, Row, is_value, is_word
from exercises.files.tables.rows import split_rows
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import Entries, as_text, entries, items, open_bracket, split_key
from grader.reading.named_values import dashed_cells, with_others_on_its_line
from grader.reading.table_layout import Grid, TypedCell
from solutions_engine.clusters import Cluster

Order = Sequence[Cluster] | None


def cells_of(node: Node, grid: Grid, row: Order) -> list[TypedCell]:
    """`row` is the order of a bare list of values, if that is certain."""
    if node.is_blank:
        return []
    if fault := open_bracket(node):
        raise fault
    if (listed := items(node)) is not None:
        return _of_list(listed, node.line, grid, row)
    if node.pairs is not None:
        return cells_by_name(entries(node) or [], grid, row)
    is_named = _names_its_values(node.text)
    may_be_dashed = not is_named or re.search(" [-–—] |[>→⇒$]", node.text)
    lines = [Row(line, [text]) for line, text in enumerate(node.text.split("\n"), node.line) if text.strip()]
    if may_be_dashed and (dashed := dashed_cells(lines, grid.names)):
        return dashed
    if is_named:
        return cells_by_name(entries(node) or [], grid, row)
    rows = [_with_known_names(each, grid.names.known) for each in split_rows(node.text, node.line)]
    return _of_rows(rows, grid, row)


def _with_known_names(row: Row, names: Collection[str]) -> Row:
    """The row with these names made whole, where spaces have cut them up."""
    for name in sorted((name for name in names if " " in name and row.spans), key=len, reverse=True):
        words = name.split()
        for start in reversed(range(len(row.cells))):
            if row.cells[start : start + len(words)] == words:
                row = row.joined(start, start + len(words))
    return row


def _of_list(listed: list[Node], line: int, grid: Grid, row: Order) -> list[TypedCell]:
    named = [entries(item) if item.pairs or ":" in item.text else None for item in listed]
    if all(named):
        return cells_by_name([entry for each in named for entry in each or ()], grid, row)
    if dashed := dashed_cells([Row(item.line, [item.text]) for item in listed], grid.names):
        return dashed
    are_rows = any(items(item) is not None or " " in item.text.rpartition("=")[-1].strip() for item in listed)
    return _of_rows(list(map(_as_row, listed)) if are_rows else [Row(line, list(map(as_text, listed)))], grid, row)


def cells_by_name(named: Entries, grid: Grid, row: Order) -> list[TypedCell]:
    """Each name is followed by one value, a list of them, or further names with theirs."""
    cells: list[TypedCell] = []
    listed: list[Row] = []
    named = _filled(named, grid)
    for key, node in named:
        if not (owner := grid.name(key, node.line)):
            continue
        if _is_mapping(node) and (inner := entries(node)) is not None:
            for name, cell in _filled(inner, grid):
                if column := grid.name(name, cell.line):
                    cells.append(TypedCell(owner, column, as_text(cell), cell.line))
        elif items(node) is not None:
            listed.append(Row(node.line, [key, *_as_row(node).cells]))
        else:
            cells.append(TypedCell(owner, 0, node.text.strip(), node.line))
    if grid.is_start and cells and not listed and all(cell.row.bit_count() == 1 and not cell.column for cell in cells):
        # One name for each line of the starting matrix: what follows it must be a whole row.
        return _of_rows([Row(node.line, [key, *_as_row(node).cells]) for key, node in named], grid, row)
    return cells + _of_rows(listed, grid, row) if listed else cells


def _filled(named: Entries, grid: Grid) -> Entries:
    return [each for key, node in named if not node.is_blank for each in with_others_on_its_line(key, node, grid.names)]


def _of_rows(rows: list[Row], grid: Grid, row: Order) -> list[TypedCell]:
    cells = _lying_row(rows, grid, row) or _standing_row(rows, grid) or grid.place(rows)
    if not grid.faults and all(cell.row & cell.column or cell.text in EMPTY for cell in cells):
        for each in rows:  # nothing was placed, so nothing may have been written
            if any(is_value(cell) and cell.strip("0.") and not grid.try_name(cell) for cell in each.cells):
                raise each.error("It is not clear what these values are for.", "Write each after its cluster: C: 7.")
    return cells


def _lying_row(rows: list[Row], grid: Grid, order: Order) -> list[TypedCell]:
    """A new row by itself, perhaps after the new cluster's name."""
    if len(rows) != 1 or not order or len(rows[0].cells) - len(order) not in (0, 1):
        return []
    line, cells, _ = rows[0]
    is_named = len(cells) > len(order)
    owner = grid.try_name(cells[0]) if is_named else 0
    if is_named and (not owner or owner in order):
        return []
    return [TypedCell(other, owner, text, line) for other, text in zip(order, cells[-len(order) :], strict=True)]


def _standing_row(rows: list[Row], grid: Grid) -> list[TypedCell]:
    """A name and a value on each line, perhaps under headings such as `cluster | distance`."""
    is_headed = len(rows) > 1 and all(is_word(cell) and not grid.try_name(cell) for cell in rows[0].cells)
    body = rows[1:] if is_headed else rows
    are_pairs = all(len(row.cells) == 2 and is_word(row.cells[0]) and is_value(row.cells[1]) for row in body)
    if grid.is_start or not are_pairs or not any(grid.try_name(row.cells[0]) for row in body):
        return []
    return [TypedCell(owner, 0, cells[1], line) for line, cells, _ in body if (owner := grid.name(cells[0], line))]


def _is_mapping(node: Node) -> bool:
    """Whether the value of a row's name is itself a list of names and values."""
    if node.text.startswith("{"):
        return unwrapped(node.text, "{}") is not None
    return node.pairs is not None or split_key(node.text)[0] is not None


def _names_its_values(text: str) -> bool:
    """Whether text reads `C: 5` or `C = 5`, rather than being a table."""
    first = text.strip().partition("\n")[0]
    is_bracketed = first.startswith("{") or (first.startswith("(") and first.endswith(")"))
    if is_bracketed and (":" in text or "=" in text or first == "{}"):
        return True
    if "|" in first or "\t" in first.replace(":\t", ":"):
        return False
    name, equals, _ = first.partition("=")
    is_one_name = name[:1].isalpha() and is_word(name) and len(name.replace(", ", ",").split()) == 1
    return split_key(first)[0] is not None or bool(equals and is_one_name)


def _as_row(node: Node) -> Row:
    cells = items(node)
    if cells is None:
        return next(iter(split_rows(node.text, node.line)), Row(node.line, []))
    return Row(node.line, [as_text(cell) for cell in cells])
