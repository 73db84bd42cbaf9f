"""The values of a matrix, a new row or a divisive round, in any of the layouts that students use."""

from collections.abc import Callable

from exercises.files.errors import InputError
from exercises.files.numbers import read_number
from exercises.files.tables.cells import EMPTY
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import Entries
from grader.reading.names import Names
from grader.reading.table_forms import Order, cells_by_name, cells_of
from grader.reading.table_layout import Grid, TypedCell
from grader.reading.written import Cell, Table, Value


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
        return self._table(lambda grid: cells_of(node, grid, row), order, node.line)

    def read_named(self, named: Entries, order: Order, row: Order) -> Table:
        return self._table(lambda grid: cells_by_name(named, grid, row), order, named[0][1].line)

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
