"""Reading one item's row of data: its coordinates, sequence, presences or counts."""

import re
from collections.abc import Callable, Sequence

from exercises.files.errors import InputError, at_line, quoted
from exercises.files.numbers import read_number
from exercises.files.tables.cells import MISSING, Row
from exercises.files.tables.presences import presence_digits
from exercises.files.yaml_nodes import Node
from solutions_engine.exact import Exact, Rational
from solutions_engine.working import exact_form

MAX_DIMENSIONS = 100
MAX_SEQUENCE = 2000  # letters
MAX_DIGITS = 20  # above or below the line of any given number

_DECIMAL_COMMA = r"-?(?:0,\d+|\d+\.\d{3},\d+|\d+,(?:\d{1,2}|\d{4,})|\d{4,},\d+)"
_POINTED_THOUSANDS = r"-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"

Values = tuple[Rational, ...]


def read_value(node: Node, what: str) -> Exact:
    with at_line(node.line):
        return given_number(node.string(what))


def given_number(text: str) -> Exact:
    """A number that an instructor gives. A percentage is a share, as it is in a workbook."""
    number = read_number(text)
    if number.other_reading is not None and "%" not in text:
        fix = f"Write {exact_form(number.value)} or {exact_form(number.other_reading)}."
        raise InputError(f"{quoted(text)} could be a decimal or a whole number.", fix)
    value = number.value
    if len(value.terms) > 4 or max([value.denominator, *value.terms, *map(abs, value.terms.values())]) > 10**MAX_DIGITS:
        raise InputError(f"{quoted(text)} is too long.", f"Use at most {MAX_DIGITS} digits and four roots.")
    return value


def with_commas_settled(rows: Sequence[Row]) -> list[Row]:
    """Whether `1,234` or `1.234` is a whole number shows in the table's other decimals: `0,5` or `0.5`."""
    cells = [cell for row in rows for cell in row.cells]
    has_points = any("." in cell for cell in cells)
    has_commas = any(re.fullmatch(_DECIMAL_COMMA, cell) for cell in cells if "," in cell)
    if has_commas and all(re.fullmatch(_POINTED_THOUSANDS, cell) for cell in cells if "." in cell):
        rows = [Row(row.line, [cell.replace(".", "") for cell in row.cells]) for row in rows]
    elif has_points == has_commas:
        return list(rows)
    comma = "." if has_commas else ""
    return [Row(row.line, [re.sub(r"^(-?\d{1,3}),(\d{3})$", rf"\1{comma}\2", c) for c in row.cells]) for row in rows]


def read_point(cells: list[str]) -> Values:
    if not 1 <= len(cells) <= MAX_DIMENSIONS:
        raise InputError(f"A point needs 1 to {MAX_DIMENSIONS} coordinates.", "Write it like A: [1, 2].")
    for place, cell in enumerate(cells, 1):
        if cell in MISSING:
            cause = f"Value {place} of this row is {quoted(cell) if cell else 'empty'}."
            raise InputError(cause, "Give a number for each, or leave the row out.")
    values = list(map(given_number, cells))
    if not all(value.is_rational for value in values):
        raise InputError("A coordinate cannot hold a root.", "Use whole numbers, decimals or fractions.")
    return tuple(value.terms.get(1, 0) if value.denominator == 1 else value.as_fraction() for value in values)


def read_counts(cells: list[str]) -> Values:
    counts = read_point(cells)
    if min(counts) < 0:
        raise InputError(f"A count cannot be negative ({exact_form(min(counts))}).", "Make it 0 or more.")
    return counts


def read_presences(cells: list[str]) -> Values:
    """Marks such as 1, 0 and yes, or digits run together."""
    digits = presence_digits(cells)
    if not 1 <= len(digits) <= MAX_DIMENSIONS:
        raise InputError(f"A row needs 1 to {MAX_DIMENSIONS} values.", "Write it like A: [1, 0, 1].")
    for digit in digits:
        if digit not in ("0", "1"):
            cause = f"{quoted(digit) if digit else 'A blank'} is neither present nor absent."
            raise InputError(cause, "Write 1 or 0. For other numbers, use 'counts' or 'points'.")
    return tuple(map(int, digits))


def read_sequence(cells: list[str]) -> Values:
    """Letters in either case, with any spacing. A gap (-) is a letter like the others."""
    letters = re.sub("[–—]", "-", "".join("".join(cells).split()))
    if not 1 <= len(letters) <= MAX_SEQUENCE:
        cause = f"A sequence needs 1 to {MAX_SEQUENCE} letters, and this has {len(letters)}."
        raise InputError(cause, "Write it like Human: ACGTAC.")
    if odd := re.search(r"[^A-Za-z0-9*-]", letters):
        raise InputError(f"A sequence cannot hold {quoted(odd[0])}.", "Write out each letter, and - for a gap.")
    return tuple(letters.upper().encode())


ROW_READERS: dict[str, Callable[[list[str]], Values]] = {
    "points": read_point,
    "sequences": read_sequence,
    "binary": read_presences,
    "counts": read_counts,
}
