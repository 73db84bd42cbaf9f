"""A textbook's points or matrix, pasted as text."""

import re

from exercises.files.errors import InputError
from exercises.files.numbers import read_number
from exercises.files.problems import read_problem
from exercises.files.yaml_nodes import Node
from grader.reading.table_layout import EMPTY, Row, split_rows
from solutions_engine.problem import Problem

_POINT = re.compile(r"(?:([^\s:=(),;\[\]]+)\s*[:=]?\s*)?[(\[]([^()\[\]]*)[)\]]")


def pasted_problem(text: str, method: str, given: str, metric: str) -> Problem:
    text = text.replace("\r\n", "\n")
    pairs = _points(text) | {"metric": Node(0, metric)} if given == "points" else _matrix(text, given)
    return read_problem(
        Node(0, pairs=[(Node(0, key), value) for key, value in ({"method": Node(0, method)} | pairs).items()])
    )


def _is_number(text: str) -> bool:
    try:
        read_number(text)
    except InputError:
        return False
    return True


def _listed(row: Row, first: int = 0) -> Node:
    return Node(row.line, items=[Node(row.line, "" if cell in EMPTY else cell) for cell in row.cells[first:]])


def _points(text: str) -> dict[str, Node]:
    if "(" in text or "[" in text:
        found = [
            (text.count("\n", 0, m.start()) + 1, m[1], re.split(r"\s*[,;]\s*|\s+", m[2].strip()))
            for m in _POINT.finditer(text)
        ]
        rows = [Row(line, [name] * bool(name) + cells) for line, name, cells in found]
        is_named = all(name for _, name, _ in found)
    else:
        rows = split_rows(text, 1)
        rows = rows[bool(rows) and not any(map(_is_number, rows[0].cells)) :]  # a header, such as "x y"
        if len(rows) == 1:  # values on a line
            rows = [Row(rows[0].line, [cell]) for cell in rows[0].cells]
        is_named = any(not _is_number(row.cells[0]) for row in rows)
    if not is_named:
        return {"points": Node(1, items=list(map(_listed, rows)))}
    return {"points": Node(1, pairs=[(Node(row.line, row.cells[0].rstrip(":=")), _listed(row, 1)) for row in rows])}


def _matrix(text: str, key: str) -> dict[str, Node]:
    rows = split_rows(text, 1)
    top = [cell for cell in rows[0].cells if cell] if rows else []
    numbered = (
        len(top) > 1
        and [row.cells[0] for row in rows[1:]] in (top, top[1:])
        and len(rows[-1].cells) >= len(top)
        and top[0] != "0"
    )
    has_header = numbered or (bool(top) and not any(_is_number(cell) or cell in EMPTY for cell in top) and len(top) > 1)
    body = rows[has_header:]
    if not (numbered or any(row.cells[0] not in EMPTY and not _is_number(row.cells[0]) for row in body)):
        names = {"labels": _listed(Row(1, top))} if has_header else {}
        return names | {key: Node(1, items=list(map(_listed, body)))}
    labels = [row.cells[0] for row in body]
    if has_header and top[0] not in labels and len(body[0].cells) == 2 and _is_number(body[0].cells[1]):
        labels.insert(0, top[0])  # a lower triangle with no diagonal has no row for the first point
        if read_number(body[0].cells[1]).value == 0:
            labels.pop(0)
    return {"labels": _listed(Row(1, labels)), key: Node(1, items=[_listed(row, 1) for row in body])}
