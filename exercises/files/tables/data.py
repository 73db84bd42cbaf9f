"""A problem's data from text: what is a name and what a value, and whether it is a matrix."""

import re
from collections.abc import Sequence

from exercises.files.errors import InputError, quoted
from exercises.files.tables.cells import MATRICES, DataTable, Row, is_value, is_word
from exercises.files.tables.items import read_items
from exercises.files.tables.listed import listed_rows
from exercises.files.tables.matrices import read_square
from exercises.files.tables.matrix_edges import side_columns, with_names_first, without_columns
from exercises.files.tables.matrix_or_points import matrix_in
from exercises.files.tables.presences import with_digits
from exercises.files.tables.print_outs import phylip_rows, unfolded, without_prompts
from exercises.files.tables.rows import check_size, check_width, split_rows, split_values
from exercises.files.tables.sequences import looks_like_sequences, read_fasta, read_sequences
from exercises.files.tables.spaced_names import with_whole_names
from exercises.files.tables.trimming import trimmed, without_titles
from exercises.files.typography import plain_typography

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
    return table._replace(notes=[*table.notes, note]) if left_out else table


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
    if given and listed.names:
        return listed._replace(given=given)
    return matrix_in(rows, given, labels) or listed._replace(given=given or "points")


def sort_rows(rows: list[Row], given: str | None, labels: Sequence[str]) -> DataTable:
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        return DataTable(given or "points", [])
    check_size(len(rows), rows[0].line)
    rows = with_names_first(rows)
    if given in (None, "points", *MATRICES) and (aside := side_columns(rows)):
        notes = [f"The column {quoted(rows[0].cells[i])} was left out." for i in aside if rows[0].cells[i]]
        return _sorted(trimmed(without_columns(rows, aside)), given, labels)._replace(notes=notes)
    return _sorted(rows, given, labels)


def _sorted(rows: list[Row], given: str | None, labels: Sequence[str]) -> DataTable:
    if given in MATRICES:
        square = read_square(rows, given == "similarities", len(labels) or None)
        return DataTable(given, square.rows, square.names)
    if matrix := matrix_in(rows, given, labels):
        return matrix
    are_presences = all(cell in ("0", "1") for row in rows[1:] for cell in row.cells[1:]) and len(rows[-1].cells) > 3
    if given is None and rows[1:] and are_presences:
        cause = "A table of 1 and 0 could hold presences or coordinates."
        raise rows[0].error(cause, "Say which with 'given': binary or points.")
    return read_items(list(map(_with_lists_split, rows)), given or "points", labels)
