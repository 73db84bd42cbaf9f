"""Reading the cells that most gradebooks have."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from exercises.files.csv_tables import Sheet, column_key
from exercises.files.errors import InputError, quoted
from exercises.sets.roster import ID_COLUMNS, clean_id


@dataclass(frozen=True)
class Line:
    """A row under the header, with a cell for each heading."""

    index: int
    cells: list[str]
    by_heading: Mapping[str, str]  # keyed by `column_key`

    @property
    def ids(self) -> tuple[str, ...]:
        """A column headed just `ID` is the LMS's own number, which could equal another student's, so it is left out."""
        return tuple(clean_id(self.by_heading[key]) for key in ID_COLUMNS[1:] if self.by_heading.get(key))

    @property
    def full_name(self) -> str:
        return f"{self.by_heading.get('firstname', '')} {self.by_heading.get('lastname', '')}".strip()


def headings(sheet: Sheet) -> list[str]:
    return [cell.strip() for cell in sheet.rows[sheet.header]]


def lines(sheet: Sheet) -> Iterator[Line]:
    """The rows that hold anything, but for a repeated header."""
    header = headings(sheet)
    keys = list(map(column_key, header))
    for index in range(sheet.header + 1, len(sheet.rows)):
        cells = [cell.strip() for cell in sheet.rows[index]][: len(keys)]
        cells += [""] * (len(keys) - len(cells))
        if any(cells) and cells != header:
            yield Line(index, cells, dict(zip(keys, cells, strict=True)))


def stated_maximum(text: str, column: str, fix: str) -> float:
    """A maximum that may have a decimal comma, or thousands marked. `fix` says how to state one.

    >>> [stated_maximum(text, "HW", "") for text in ("20", "12,5", "1,000.00", "1 000,00")]
    [20.0, 12.5, 1000.0, 1000.0]
    """
    digits = re.sub(r"[\s'’]", "", text)
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[.,]\d{3})+)(?:[.,](\d+))?", digits)
    if not number:
        raise InputError(f"The gradebook does not say what {quoted(column)} is out of.", fix)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        cause = f"{quoted(column)} is out of {text}, which could be a decimal or thousands."
        raise InputError(cause, "Write it in the gradebook without the point or comma.")
    return float(f"{re.sub('[.,]', '', number[1])}.{number[2] or 0}")
