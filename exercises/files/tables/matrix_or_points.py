"""Telling a matrix from a table of points, and distances from similarities, by shape alone."""

import re
from collections.abc import Sequence

from exercises.files.errors import InputError
from exercises.files.tables.cells import DataTable, Row, is_heading_row, is_value, is_word
from exercises.files.tables.matrices import read_square
from exercises.files.tables.squares import ASK_FOR_LABELS, Square

_SAY_WHICH = "Say which with 'given': distances, similarities or points."


def matrix_in(rows: list[Row], given: str | None, labels: Sequence[str]) -> DataTable | None:
    """The matrix that these rows are, if they are one. Even a table offered as points may plainly be one."""
    is_headed_by_axes = bool(rows) and [cell.lower() for cell in rows[0].cells[-3:]] == ["x", "y", "z"]
    if given not in (None, "points") or not rows or (is_headed_by_axes and not _is_named_twice(rows)):
        return None
    try:
        square = read_square(rows, _has_unit_diagonal(rows), len(labels) or None)
    except InputError as error:
        if _is_named_twice(rows) or (given is None and error.fix == ASK_FOR_LABELS):
            raise
        return None
    if not _is_matrix(square, is_offered_as_points=given == "points"):
        return None
    if given is None and not square.names and [len(row.cells) for row in rows] == [2, 1]:
        cause = "This could be a triangle of three values, or two points with one of their coordinates missing."
        raise rows[1].error(cause, _SAY_WHICH)
    if given and not square.names:
        fix = "Give it as 'distances', or name each row if these really are points."
        raise rows[0].error("These points look like a distance matrix.", fix)
    return DataTable(_kind_of_matrix(square), square.rows, square.names)


def _has_unit_diagonal(rows: list[Row]) -> bool:
    """Whether the rows of a triangle each end in 1, or each begin with it."""
    values = [list(filter(is_value, row.cells)) for row in rows if not is_heading_row(row)]
    return any(all(cells and re.fullmatch(r"1([.,]0*)?", cells[end]) for cells in values) for end in (0, -1))


def _is_named_twice(rows: list[Row]) -> bool:
    return len({row.cells[0] for row in rows[1:] if is_word(row.cells[0])} & set(rows[0].cells)) > 1


def _is_matrix(square: Square, is_offered_as_points: bool) -> bool:
    is_worded = any(map(is_word, square.names))
    if square.is_named_twice and is_worded:
        return True
    if len(square.rows) < 3:
        return False
    has_zero_diagonal, is_symmetric = not any(square.diagonal), square.below == square.above
    if is_offered_as_points:
        is_whole_triangle = square.is_triangle and (len(square.rows) > 3 or None not in square.diagonal)
        return has_zero_diagonal and (is_symmetric or is_whole_triangle)
    return has_zero_diagonal or is_symmetric or square.is_triangle


def _kind_of_matrix(square: Square) -> str:
    diagonal = set(square.diagonal)
    values = [value for value in square.below + square.above if value is not None]
    if diagonal == {1} and max(values, default=0) <= 1:
        return "similarities"
    if 2 * square.diagonal.count(0) >= len(square.rows):
        return "distances"
    # R prints distances without a diagonal. So are similarities often written, and they are at most 1.
    if diagonal == {None} and (square.lacks_first_row or max(values, default=0) > 1):
        return "distances"
    cause = "This could be a matrix of distances or of similarities."
    raise square.rows[0].error(cause, _SAY_WHICH)
