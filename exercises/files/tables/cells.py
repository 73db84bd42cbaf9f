"""The records of a table, and what a cell looks like."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from exercises.files.errors import InputError
from solutions_engine.data_kinds import DATA_KINDS

MATRICES = ("distances", "similarities")
GIVEN = (*DATA_KINDS, *MATRICES)  # what a table can hold
# What people put in a cell that they mean to leave empty.
EMPTY = frozenset(("", "-", "--", "---", "–", "—", "_", "__", "___", "?", ".", "...", "…", "*", "x", "X", "~", "null"))
MISSING = EMPTY | {"NA", "<NA>", "N/A", "n/a", "#N/A", "NaN", "nan", "∞", "Inf", "inf"}
_LETTERS_OF_NUMBERS = re.compile(r"(?i)sqrt|root|[dt]?frac|cdot|times|min(?=[({])|max(?=[({])|(?<=[\d.])e(?=[-+]?\d)")


class Span(NamedTuple):
    """The columns of characters that a cell covers."""

    start: int
    end: int


class Row(NamedTuple):
    line: int
    cells: list[str]
    spans: Sequence[Span] = ()  # only when nothing but spaces separates the cells

    def error(self, cause: str, fix: str = "") -> InputError:
        return InputError(cause, fix, self.line)

    def after(self, count: int) -> "Row":
        """The row without its first cells."""
        return Row(self.line, self.cells[count:], self.spans[count:])

    def joined(self, start: int, end: int) -> "Row":
        """The row with these cells, which spaces separate, made one."""
        if end <= start:
            return self
        cells = [*self.cells[:start], " ".join(self.cells[start:end]), *self.cells[end:]]
        span = Span(self.spans[start].start, self.spans[end - 1].end)
        return Row(self.line, cells, [*self.spans[:start], span, *self.spans[end:]])


class DataTable(NamedTuple):
    """A problem's data, sorted into names and values but still text. A matrix is square, with gaps left empty."""

    given: str  # points, distances and so on
    rows: Sequence[Row]  # one for each item
    names: Sequence[str] = ()  # of the items, if the table has any
    columns: Sequence[str] = ()
    notes: Sequence[str] = ()  # whatever the user should know about how it was read
    file: str = ""  # if its lines are those of a file of its own


def is_word(text: str) -> bool:
    """Whether a cell can only be a name or a heading.

    >>> [is_word(text) for text in ("p1", "New York", "1e-3", "sqrt(2)", "-")]
    [True, True, False, False, False]
    """
    return any(map(str.isalpha, text)) and any(map(str.isalpha, _LETTERS_OF_NUMBERS.sub("", text)))


def is_value(text: str) -> bool:
    return not is_word(text) and any(map(str.isnumeric, text))


def is_index(texts: Sequence[str]) -> bool:
    """Whether these only count the rows or columns, from 0 or from 1."""
    return len(texts) > 1 and any(list(texts) == [str(first + i) for i in range(len(texts))] for first in (0, 1))


def is_heading_row(row: Row) -> bool:
    """Whether a row has words, and no values, beside its first cell."""
    words = set(filter(is_word, row.cells[1:]))
    return bool(words - MISSING or len(words) > 1) and not any(map(is_value, row.cells[1:]))


def holds_only_text(body: list[Row], index: int) -> bool:
    cells = {cell for row in body for cell in row.cells[index : index + 1]} - MISSING
    return bool(cells) and all(map(is_word, cells))


def name_beside(names: Sequence[str], step: int) -> str:
    """The `A` before `B, C, D`, or the `p1` before `p2, p3`. It is empty if the names follow no such rule."""
    if counted := re.fullmatch(r"(\D*)(\d{1,9})", names[0]):
        run = [f"{counted[1]}{int(counted[2]) + step * (1 - i)}" for i in range(len(names) + 1)]
    else:
        run = [chr(max(0, ord(names[0][:1] or "?") + step * (1 - i))) for i in range(len(names) + 1)]
    return run[0] if run[1:] == list(names) and run[0].isalnum() else ""
