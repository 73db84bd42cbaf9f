"""The values of a matrix, a new row or a divisive round, in any of the layouts that students use."""

import re
from collections.abc import Callable, Sequence

from exercises.files.brackets import depth_of, unwrapped
from exercises.files.errors import InputError, quoted
from exercises.files.numbers import read_number
from exercises.files.tables.cells import EMPTY, Row, is_value, is_word
from exercises.files.tables.rows import split_rows
from exercises.files.tables.spaced_names import with_known_names
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import Entries, as_text, entries, items, split_key
from grader.reading.names import Names
from grader.reading.table_layout import Grid, TypedCell
from grader.reading.written import Cell, Table, Value
from solutions_engine.clusters import Cluster

Order = Sequence[Cluster] | None
_DASHED = r"\s*(\S.{0,200}?)(?: +[-–—] +| *(?:->|→|=>) *)(\S.*)"  # C - 7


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

    def reporting_to(self, unread: list[InputError]) -> "TableReader":
        return TableReader(self.names, unread)

    def read(self, node: Node, order: Order = None, row: Order = None) -> Table:
        """`order` is that of an unnamed matrix, and `row` that of a bare list of values, where either is certain."""
        return self._table(lambda grid: _place(node, grid, row), order, node.line)

    def read_named(self, named: Entries, order: Order, row: Order) -> Table:
        return self._table(lambda grid: _by_name(named, grid, row), order, named[0][1].line)

    def _table(self, place: Callable[[Grid], list[TypedCell]], order: Order, line: int) -> Table:
        grid = Grid(self.names, order)
        try:
            placed = place(grid)
        except InputError as error:
            placed = []
            grid.faults.append(InputError(error.cause, error.fix, error.line or line))
        self.unread += grid.faults
        cells = [
            Cell(each.row, each.column, value)
            for each in placed
            if not each.row & each.column and (value := read_value(each.text, each.line, self.unread))
        ]
        return Table(_without_padding(cells), grid.faults[0].line if grid.faults else None)


def _place(node: Node, grid: Grid, row: Order) -> list[TypedCell]:
    if node.is_blank:
        return []
    if node.text[:1] in ("[", "{") and depth_of(node.text) > 0 and unwrapped(node.text, "[]", "{}") is None:
        raise node.error(f"{quoted(node.text)} opens a bracket that it never closes.", "Pair the brackets.")
    if (listed := items(node)) is not None:
        named = [entries(item) if item.pairs or ":" in item.text else None for item in listed]
        if all(named):
            return _by_name([entry for each in named for entry in each or ()], grid, row)
        if dashed := _dashed([Row(item.line, [item.text]) for item in listed], grid):
            return dashed
        if any(items(item) is not None or " " in item.text.rpartition("=")[-1].strip() for item in listed):
            return _place_rows([_as_row(item) for item in listed], grid, row)
        return _place_rows([Row(node.line, [as_text(item) for item in listed])], grid, row)
    lines = [Row(line, [text]) for line, text in enumerate(node.text.split("\n"), node.line) if text.strip()]
    if dashed := _dashed(lines, grid):
        return dashed
    if node.pairs is not None or _names_its_values(node.text):
        return _by_name(entries(node) or [], grid, row)
    return _place_rows(
        [with_known_names(each, grid.names.known) for each in split_rows(node.text, node.line)], grid, row
    )


def _dashed(lines: list[Row], grid: Grid) -> list[TypedCell]:
    """Lines that each read `C - 7`. In a table, that dash would be an empty cell."""
    placed = []
    for line in lines:
        for piece in re.split(r"[,;] +(?=[^\W\d]\w* +[-–—] )", line.cells[0]):
            parts = re.fullmatch(_DASHED, piece)
            if not (parts and (owner := grid.try_name(parts[1])) and _is_one_value(parts[2])):
                return []
            placed.append(TypedCell(owner, 0, parts[2].strip(), line.line))
    return placed


def _is_one_value(text: str) -> bool:
    (row,) = split_rows(text.rpartition("=")[2] + "\n", 0) or [Row(0, [])]
    return len(row.cells) == 1 and is_value(row.cells[0]) or bool(re.fullmatch(r"-?\d+,\d+", text.strip()))


def _by_name(named: Entries, grid: Grid, row: Order) -> list[TypedCell]:
    placed: list[TypedCell] = []
    listed: list[Row] = []
    named = [entry for key, node in named if not node.is_blank for entry in _on_one_line(key, node)]
    for key, node in named:
        if not (owner := grid.name(key, node.line)):
            continue
        if (node.pairs is not None or _is_mapping(node.text)) and (inner := entries(node)) is not None:
            for name, cell in (each for entry in inner if not entry[1].is_blank for each in _on_one_line(*entry)):
                if column := grid.name(name, cell.line):
                    placed.append(TypedCell(owner, column, as_text(cell), cell.line))
        elif items(node) is not None:
            listed.append(Row(node.line, [key, *_as_row(node).cells]))
        else:
            placed.append(TypedCell(owner, 0, node.text.strip(), node.line))
    if grid.is_start and placed and not listed and all(p.row.bit_count() == 1 and not p.column for p in placed):
        # One name for each line of the starting matrix: what follows it must be a whole row.
        return _place_rows([Row(node.line, [key, *_as_row(node).cells]) for key, node in named], grid, row)
    return placed + _place_rows(listed, grid, row) if listed else placed


def _on_one_line(key: str, node: Node) -> Entries:
    """In `C: 7, D: 12`, YAML takes all that follows the first colon for the value of C."""
    if node.is_scalar and re.search(r"[\d)][,; ] *[^\W\d]\w* ?[:=]", node.text) and not is_word(node.text.split()[0]):
        (_, value), *others = entries(Node(node.line, f"first: {node.text}")) or [(key, node)]
        return [(key, value), *others]
    return [(key, node)]


def _place_rows(rows: list[Row], grid: Grid, row: Order) -> list[TypedCell]:
    """A new row by itself, lying or standing, or else a table."""
    if len(rows) == 1 and row and len(rows[0].cells) - len(row) in (0, 1):
        line, cells, _ = rows[0]
        is_named = len(cells) > len(row)
        owner = grid.try_name(cells[0]) if is_named else 0
        if not is_named or (owner and owner not in row):
            return [TypedCell(other, owner, text, line) for other, text in zip(row, cells[is_named:], strict=True)]
    if not grid.is_start and all(len(cells) == 2 and is_word(cells[0]) and is_value(cells[1]) for _, cells, _ in rows):
        return [TypedCell(owner, 0, cells[1], line) for line, cells, _ in rows if (owner := grid.name(cells[0], line))]
    placed = grid.place(rows)
    unused = [
        each
        for each in rows
        if any(is_value(cell) and cell.strip("0.") and not grid.try_name(cell) for cell in each.cells)
    ]
    if unused and not grid.faults and all(each.row & each.column or each.text in EMPTY for each in placed):
        raise unused[0].error("It is not clear what these values are for.", "Write each after its cluster, as in C: 7.")
    return placed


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
