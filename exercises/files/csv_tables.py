"""Tables saved by a spreadsheet or an LMS: any of the usual separators, perhaps under a title."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

from exercises.files.errors import InputError

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20


class Sheet(NamedTuple):
    rows: list[list[str]]  # every row of the file, as saved
    lines: list[int]  # the line on which each ends
    header: int  # the index of the header among them
    separator: str


def column_key(heading: str) -> str:
    """`Student ID`, `student_id` and `STUDENT-ID` are one column."""
    return re.sub(r"[\W_]", "", heading.casefold())


def read_sheet(text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The reading whose header has the most columns, or None if no row near the top is a header."""
    sheets = []
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        try:
            numbered = [(row, reader.line_num) for row in reader]
        except csv.Error as error:
            raise InputError(
                f"This is not a readable table ({error}).", "Save it again as CSV.", reader.line_num
            ) from None
        rows, lines = [row for row, _ in numbered], [line for _, line in numbered]
        sheets += [Sheet(rows, lines, i, separator) for i, row in enumerate(rows[:_TITLE_ROWS]) if is_header(row)]
    return max(sheets, key=lambda sheet: sum(map(bool, sheet.rows[sheet.header])), default=None)


def as_cell(text: str) -> str:
    """Text that a spreadsheet will show, and never run as a formula."""
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") or text[:1] in ("\t", "\r") else text
