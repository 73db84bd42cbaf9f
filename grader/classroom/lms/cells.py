"""Reading the cells that most gradebooks have."""

import re

from exercises.files.csv_tables import Line
from exercises.files.errors import InputError, quoted
from exercises.sets.names import clean_id
from exercises.sets.roster import ID_COLUMNS


def ids_in(line: Line) -> tuple[str, ...]:
    """A column headed just `ID` is the LMS's own number, which could equal another student's, so it is left out."""
    return tuple(clean_id(line.by_heading[key]) for key in ID_COLUMNS if key != "id" and line.by_heading.get(key))


def full_name(line: Line) -> str:
    return f"{line.by_heading.get('firstname', '')} {line.by_heading.get('lastname', '')}".strip()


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
