"""A problem's data from text: what is a name and what a value, and whether it is a matrix."""

import re
from collections.abc import Sequence
from dataclasses import replace

from exercises.files.errors import InputError
from exercises.files.tables.cells import DataTable, Row, is_heading_row, is_value, is_word
from exercises.files.tables.items import read_items
from exercises.files.tables.listed import listed_rows, split_values
from exercises.files.tables.matrices import read_square
from exercises.files.tables.presences import with_digits
from exercises.files.tables.print_outs import phylip_rows, unfolded, without_prompts
from exercises.files.tables.rows import check_size, check_width, split_rows
from exercises.files.tables.sequences import looks_like_sequences, read_fasta, read_sequences
from exercises.files.tables.spaced_names import with_whole_names
from exercises.files.tables.squares import ASK_FOR_LABELS, Square
from exercises.files.tables.trimming import trimmed, without_titles
from exercises.files.typography import plain_typography
from solutions_engine.data_kinds import DATA_KINDS

MATRICES = ("distances", "similarities")
GIVEN = (*DATA_KINDS, *MATRICES)
_MOST_CHARACTERS = 1_000_000


def read_table(text: str, first_line: int, given: str | None, labels: Sequence[str] = ()) -> DataTable:
    """`given` and `labels` are what the user has said of the table. Where it matters and is not said, this asks."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError("This table is too large.", "Is it the right file?", first_line)
    text = plain_typography(text)
    check_width(text, first_line)
    if fasta := read_fasta(text, first_line):
        return fasta
    if given == "sequences" or (given is None and looks_like_sequences(text)):
        return read_sequences(text, first_line)
    text = unfolded(without_prompts(text))
    if phylip := phylip_rows(text, first_line):
        return sort_rows(with_whole_names(phylip), given or "distances", labels)
    if given != "binary" and (listed := listed_rows(text, first_line)):
        return sort_listed(listed, given, labels)
    if given == "binary":
        text = re.sub(r"(?<!\S)\+(?!\S)", "1", text)  # between spaces, it would be taken for a sum
    rows = trimmed(split_rows(text, first_line))
    kept = rows and without_titles(with_whole_names(with_digits(rows) if given == "binary" else rows))
    if not kept:
        raise InputError("There is no data here.", "Give points, or a matrix of distances.", first_line)
    table = sort_rows(kept, given, labels)
    left_out = [str(row.line) for row in rows if not kept[0].line <= row.line <= kept[-1].line]
    note = f"{'Lines' if left_out[1:] else 'Line'} {', '.join(left_out)} held no data."
    return replace(table, notes=[*table.notes, note]) if left_out else table


def _with_lists_split(row: Row) -> Row:
    """In `A 1,2,3` the commas separate. In `A 1,5 2,5` they are decimal points, and `A 1,5` could be either."""
    if not row.spans or len(row.cells) != 2 or not is_word(row.cells[0]) or not is_value(row.cells[1]):
        return row
    return Row(row.line, [row.cells[0], *split_values(row.cells[1], row.line)])


def sort_listed(listed: DataTable, given: str | None, labels: Sequence[str]) -> DataTable:
    """Items that came with their names, or with none, so that no cell of theirs is a name."""
    named = [Row(row.line, [name, *row.cells]) for name, row in zip(listed.names, listed.rows, strict=False)]
    rows = named or list(listed.rows)
    if given in MATRICES or "".join(listed.names).lower() in ("xy", "xyz"):  # each line may be a coordinate
        return sort_rows(rows, given, labels)
    check_size(len(rows), rows[0].line if rows else 0)
    return (_unless_points(rows, given, labels) if rows else None) or replace(listed, given=given or "points")


def sort_rows(rows: list[Row], given: str | None, labels: Sequence[str]) -> DataTable:
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        return DataTable(given or "points", [])
    check_size(len(rows), rows[0].line)
    if {row.cells[-1] for row in rows[1:]} == set(rows[0].cells[:-1]) and is_heading_row(rows[0]):
        rows = [Row(row.line, [row.cells[-1], *row.cells[:-1]]) for row in rows]  # a matrix with its names on the right
    if given in MATRICES:
        return _as_table(read_square(rows, given == "similarities", len(labels) or None), given)
    if matrix := _unless_points(rows, given, labels):
        return matrix
    are_presences = all(cell in ("0", "1") for row in rows[1:] for cell in row.cells[1:]) and len(rows[-1].cells) > 3
    if given is None and rows[1:] and are_presences:
        cause = "A table of 1 and 0 could hold presences or coordinates."
        raise rows[0].error(cause, "Say which with 'given': binary or points.")
    return read_items(list(map(_with_lists_split, rows)), given or "points", labels)


def _as_table(square: Square, given: str) -> DataTable:
    return DataTable(given, square.rows, square.names)


def _unless_points(rows: list[Row], given: str | None, labels: Sequence[str]) -> DataTable | None:
    """The matrix that these rows are, if they are one. Even a table offered as points may plainly be one."""
    if given not in (None, "points"):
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
        raise rows[1].error(cause, "Say which with 'given': distances, similarities or points.")
    if given and not square.names:
        fix = "Give it as 'distances', or name each row if these really are points."
        raise rows[0].error("These points look like a distance matrix.", fix)
    return _as_table(square, _kind_of_matrix(square))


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
    # R prints distances without their diagonal, but so are similarities often written, and they are at most 1.
    if 2 * square.diagonal.count(0) >= len(square.rows):
        return "distances"
    if diagonal == {None} and (square.lacks_first_row or max(values, default=0) > 1):
        return "distances"
    cause = "This could be a matrix of distances or of similarities."
    raise square.rows[0].error(cause, "Say which with 'given': distances, similarities or points.")
