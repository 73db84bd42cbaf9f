"""A matrix with every cell in its place: what its diagonal is, and how one is made from a list of pairs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from exercises.files.naming import check_count
from exercises.files.numbers import read_number
from exercises.files.tables.cells import MISSING, Row, is_heading_row, is_value, is_word, name_beside

ASK_FOR_LABELS = "Give 'labels', with one name for each point."
_PLACES = 6  # past these, values differ only by a computer's rounding


class Square(NamedTuple):
    """Cells that are left out are empty."""

    rows: Sequence[Row]
    names: Sequence[str] = ()
    is_named_twice: bool = False  # along its top and down its side, as nothing but a matrix is
    lacks_first_row: bool = False  # though its header names that point

    @property
    def diagonal(self) -> list[float | None]:
        return [_estimate(row.cells[i]) for i, row in enumerate(self.rows)]

    @property
    def below(self) -> list[float | None]:
        return [_estimate(cell) for i, row in enumerate(self.rows) for cell in row.cells[:i]]

    @property
    def above(self) -> list[float | None]:
        """In the order of the cells below, which they face."""
        return [_estimate(row.cells[i]) for i in range(len(self.rows)) for row in self.rows[:i]]

    @property
    def is_triangle(self) -> bool:
        return all(value is None for value in self.above) or all(value is None for value in self.below)


def _estimate(cell: str) -> float | None:
    """None for an empty cell. One that cannot be read equals nothing, and is reported later."""
    try:
        return round(read_number(cell).value.estimate, _PLACES) if cell else None
    except InputError:
        return float("nan")


def lacks_diagonal(square: Square, is_similarity: bool, size: int | None) -> bool:
    """Whether the long edge of a triangle with no header holds values, and not each point's own 0 or 1."""
    edge = [value for value in square.diagonal if value is not None]
    if not square.is_triangle or len(edge) < len(square.rows):
        return False
    if size is not None:
        return size == len(square.rows) + 1
    rest = [value for value in square.below + square.above if value is not None]
    if not rest:
        return True
    if not is_similarity:
        return 2 * edge.count(0) < len(edge) and edge[0] != 0
    if len(set(edge)) == 1 and (edge[0] in (0, 1, 100) or (len(edge) > 2 and edge[0] >= max(rest))):
        return False
    if min(edge) >= max(rest) and max(edge) > 1:
        raise square.rows[0].error("The edge of this triangle could be its diagonal, or not.", ASK_FOR_LABELS)
    return True


def with_diagonal(square: Square) -> Square:
    """A triangle without its diagonal has no row for its first point, or else for its last."""
    rows, names = square.rows, list(square.names)
    empty = Row(rows[0].line, [""] * (len(rows) + 1))
    if all(value is None for value in square.above):
        lower = [empty, *(Row(row.line, [*row.cells, ""]) for row in rows)]
        return Square(lower, [name_beside(names, -1), *names] if names else ())
    upper = [*(Row(row.line, ["", *row.cells]) for row in rows), empty]
    return Square(upper, [*names, name_beside(names[::-1], 1)] if names else ())


def from_pairs(rows: list[Row]) -> Square | None:
    """A row for each pair: `A,B,5` or `d(A, B) = 5` or `AB 5`."""
    body = list(map(_with_pair_split, rows[1:] if is_heading_row(rows[0]) else rows))
    if not body or not all(len(row.cells) == 3 and is_word(row.cells[1]) and is_value(row.cells[2]) for row in body):
        return None
    size = len({name for row in body for name in row.cells[:2]})
    return square_of_pairs(body) if len(body) >= size and 2 * len(body) > size * (size - 1) // 2 else None


def _with_pair_split(row: Row) -> Row:
    pair = re.fullmatch(r"(?:\w*\()?(\w+) ?[,–-] ?(\w+)\)?|([A-Za-z])([A-Za-z])", row.cells[0])
    return Row(row.line, [*filter(None, pair.groups()), *row.cells[1:]]) if pair and len(row.cells) == 2 else row


def square_of_pairs(pairs: list[Row]) -> Square:
    is_lower = all(row.cells[0] != pairs[0].cells[1] for row in pairs) and len(pairs) > 1  # B,A then C,A and C,B
    lines = {name: row.line for row in pairs for name in (row.cells[1::-1] if is_lower else row.cells[:2])}
    names = list(lines)
    check_count(len(names), pairs[0].line)
    rows = [Row(lines[name], [""] * len(names)) for name in names]
    for pair in pairs:
        first, second, value = pair.cells
        cells = rows[names.index(first)].cells
        if cells[names.index(second)]:
            raise pair.error(f"{quoted(first)} and {quoted(second)} are paired twice.", "Keep one of them.")
        cells[names.index(second)] = "" if value in MISSING else value
    return Square(rows, names, is_named_twice=True)
