"""Presence tables, whose cells may be words or ticks as well as 1 and 0."""

import re

from exercises.files.tables.cells import Row

PRESENT = ("1", "yes", "y", "true", "t", "present", "+", "x", "✓", "✔")
ABSENT = ("0", "no", "n", "false", "f", "absent", "-", "–", "—")
_DIGITS = dict.fromkeys(PRESENT, "1") | dict.fromkeys(ABSENT, "0")


def presence_digits(cells: list[str]) -> list[str]:
    """
    >>> presence_digits(["yes", "-", "011", "maybe"])
    ['1', '0', '0', '1', '1', 'maybe']
    """
    words = [word for cell in cells for word in (cell if re.fullmatch("[01]+", cell) else cell.split() or [""])]
    return [_DIGITS.get(_mark_of(word), word) for word in words]


def _mark_of(word: str) -> str:
    """In lower case, and without the zeros that a program adds: `1.00` or `1.0e+00`."""
    return re.sub(r"^([01])(?:[.,]0+)?(?:e\+?0+)?$", r"\1", word.lower())


def with_digits(rows: list[Row]) -> list[Row]:
    """The table with 1 and 0 for its marks, so that only names are words. Where only ticks are used, a gap is 0."""
    marked = [row for row in rows if _is_marked(row)]
    only_ticks = not any(_mark_of(cell) in ABSENT for row in marked for cell in row.cells[1:])
    width = max(len(row.cells) for row in rows)
    result = []
    for row in rows:
        if _is_marked(row):
            cells = row.cells
            if only_ticks and not row.spans:
                cells = [cell or "0" for cell in cells + [""] * (width - len(cells))]
            name_length = _name_length(row, is_named=not all(_is_mark(each.cells[0]) for each in marked))
            name = [" ".join(cells[:name_length])] if name_length else []
            row = Row(row.line, name + presence_digits(cells[name_length:]))
        result.append(row)
    return result


def _is_mark(cell: str) -> bool:
    return all(digit in ("0", "1", "") for digit in presence_digits([cell]))


def _is_marked(row: Row) -> bool:
    """Whether this is an item's row, and not a header."""
    values = row.cells[1:] or row.cells
    is_name_alone = len(row.cells) == 1 and not row.spans
    return is_name_alone or (
        bool(row.cells[0]) and _is_mark(values[-1]) and 2 * sum(map(_is_mark, values)) >= len(values)
    )


def _name_length(row: Row, is_named: bool) -> int:
    if not is_named or not row.spans:
        return int(is_named)
    return max([1, *(index for index, cell in enumerate(row.cells, 1) if not _is_mark(cell))])
