"""The values of a matrix, a new row or a divisive round, in any of the layouts that students use."""

from collections.abc import Sequence

from exercises.files.errors import InputError
from exercises.files.numbers import read_number
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import Entries, as_text, entries, items, split_key, unwrapped
from grader.reading.names import Names
from grader.reading.table_layout import EMPTY, Grid, Placed, Row, split_rows
from grader.reading.written import Cell, Table, Value
from solutions_engine.clusters import Cluster


def read_value(text: str, line: int, unread: list[InputError]) -> Value | None:
    if text in EMPTY:
        return None
    try:
        return Value(text, line, read_number(text))
    except InputError as error:
        unread.append(InputError(error.cause, error.fix, line))
        return Value(text, line, None)


class TableReader:
    def __init__(self, names: Names, unread: list[InputError]) -> None:
        self.names = names
        self.unread = unread

    def read(self, node: Node, order: Sequence[Cluster] | None = None, row: Sequence[Cluster] | None = None) -> Table:
        """`order` is that of an unnamed matrix, and `row` that of a bare list of values, where either is certain."""
        grid = Grid(self.names, order)
        try:
            placed = self._place(node, grid, row)
        except InputError as error:
            placed = []
            grid.faults.append(InputError(error.cause, error.fix, error.line or node.line))
        self.unread += grid.faults
        cells = [
            (owner, column, value)
            for owner, column, text, line in placed
            if not owner & column and (value := read_value(text, line, self.unread))
        ]
        return Table(_without_padding(cells), grid.faults[0].line if grid.faults else None)

    def _place(self, node: Node, grid: Grid, row: Sequence[Cluster] | None) -> list[Placed]:
        if node.is_blank:
            return []
        if (listed := items(node)) is not None:
            named = [entries(item) if item.pairs or ":" in item.text else None for item in listed]
            if all(named):
                return self._by_name([entry for each in named for entry in each or ()], grid, row)
            if any(items(item) is not None or " " in item.text.rpartition("=")[-1].strip() for item in listed):
                return grid.place([_as_row(item) for item in listed])
            rows = [Row(node.line, [as_text(item) for item in listed])]
        elif node.pairs is not None or _names_its_values(node.text):
            return self._by_name(entries(node) or [], grid, row)
        else:
            rows = split_rows(node.text, node.line)
        return _place_rows(rows, grid, row)

    def _by_name(self, named: Entries, grid: Grid, row: Sequence[Cluster] | None) -> list[Placed]:
        placed: list[Placed] = []
        listed: list[Row] = []
        for key, node in named:
            if node.is_blank or not (owner := grid.name(key, node.line)):
                continue
            if (node.pairs is not None or _is_mapping(node.text)) and (inner := entries(node)) is not None:
                cells = [(grid.name(name, cell.line), cell) for name, cell in inner if not cell.is_blank]
                placed += [(owner, column, as_text(cell), cell.line) for column, cell in cells if column]
            elif items(node) is not None:
                listed.append(Row(node.line, [key, *_as_row(node).cells]))
            else:
                placed.append((owner, 0, node.text.strip(), node.line))
        if grid.is_start and placed and not listed and all(p[0].bit_count() == 1 and not p[1] for p in placed):
            # One name for each line of the starting matrix: what follows it must be a whole row.
            listed = [Row(n.line, [key, *_as_row(n).cells]) for key, n in named if not n.is_blank]
            placed = []
        return placed + _place_rows(listed, grid, row) if listed else placed


def _place_rows(rows: list[Row], grid: Grid, row: Sequence[Cluster] | None) -> list[Placed]:
    """A new row by itself, lying or standing, or else a table."""
    if len(rows) == 1 and row and len(rows[0].cells) - len(row) in (0, 1):
        line, cells, _ = rows[0]
        is_named = len(cells) > len(row)
        owner = grid.try_name(cells[0]) if is_named else 0
        if not is_named or (owner and owner not in row):
            return [(other, owner, text, line) for other, text in zip(row, cells[is_named:], strict=True)]
    if not grid.is_start and all(
        len(cells) == 2 and cells[0][:1].isalpha() and not cells[1][:1].isalpha() for _, cells, _ in rows
    ):
        return [(owner, 0, cells[1], line) for line, cells, _ in rows if (owner := grid.name(cells[0], line))]
    return grid.place(rows)


def _is_mapping(text: str) -> bool:
    """Whether the value of a row's name is itself a list of names and values."""
    return unwrapped(text, "{}") is not None if text[:1] == "{" else ":" in text and split_key(text)[0] is not None


def _names_its_values(text: str) -> bool:
    """Whether text reads `C: 5` or `C = 5`, rather than being a table."""
    first = text.strip().partition("\n")[0]
    if (
        first[:1] in ("{", "(")
        and (first[0] == "{" or first.endswith(")"))
        and (":" in text or "=" in text or first == "{}")
    ):
        return True
    name, equals, _ = first.partition("=")
    if "|" in first or "\t" in first.replace(":\t", ":"):
        return False
    return split_key(first)[0] is not None or bool(
        equals
        and name[:1].isalpha()
        and not name.startswith(("min", "max", "sqrt"))
        and len(name.replace(", ", ",").split()) == 1
    )


def _as_row(node: Node) -> Row:
    cells = items(node)
    if cells is None:
        return next(iter(split_rows(node.text, node.line)), Row(node.line, []))
    return Row(node.line, [as_text(cell) for cell in cells])


def _without_padding(cells: list[Cell]) -> list[Cell]:
    """Drop the zeros that fill out a triangle: they are padding if each faces a written cell."""
    zeros = {(row, column) for row, column, value in cells if column and value.number and not value.number.value.terms}
    if not zeros:
        return cells
    places = {cell[:2] for cell in cells}
    facing = {(row, column) for row, column in places if (column, row) in places}
    if all(place in zeros or place[::-1] in zeros for place in facing):
        padding = {place for place in zeros & facing if place[::-1] not in zeros}
        return [cell for cell in cells if cell[:2] not in padding]
    return cells
