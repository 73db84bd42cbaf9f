"""Reading one item's row of data: its coordinates, sequence, presences or counts."""

import re
from collections.abc import Callable

from exercises.files.errors import InputError, quoted
from exercises.files.numbers import read_number
from exercises.files.yaml_nodes import Node
from solutions_engine.exact import Exact, Rational
from solutions_engine.working import exact_form

MAX_DIMENSIONS = 100
MAX_SEQUENCE = 2000  # letters
MAX_DIGITS = 20  # above or below the line of any given number
PRESENT = ("1", "1.0", "yes", "y", "true", "t", "present", "+", "x", "✓", "✔")
ABSENT = ("0", "0.0", "no", "n", "false", "f", "absent", "-", "–", "−", "—")

Row = tuple[Rational, ...]


def read_value(node: Node, what: str) -> Exact:
    """A number that an instructor gives."""
    try:
        number = read_number(node.string(what))
    except InputError as error:
        raise node.error(error.cause, error.fix) from None
    if number.thousands is not None:
        fix = f"Write {exact_form(number.value)} or {exact_form(number.thousands)}."
        raise node.error(f"{quoted(node.text)} could be a decimal or a whole number.", fix)
    value = number.value
    if len(value.terms) > 4 or max([value.denominator, *value.terms, *map(abs, value.terms.values())]) > 10**MAX_DIGITS:
        raise node.error(f"{quoted(node.text)} is too long.", f"Use at most {MAX_DIGITS} digits and four roots.")
    return value


def read_point(node: Node) -> Row:
    cells = node.items
    if cells is None:
        text = node.string("points")
        if text[:1] == "(" and text[-1:] == ")":
            cells = [Node(node.line, part) for part in text[1:-1].split(",")]
        elif "," in text:
            raise node.error(f"{quoted(text)} could be one coordinate or several.", "Write [1, 5] or 1.5.")
    cells = [node] if cells is None else cells
    if not 1 <= len(cells) <= MAX_DIMENSIONS or any(cell.is_blank for cell in cells):
        raise node.error(f"A point needs 1 to {MAX_DIMENSIONS} coordinates.", "Write it like A: [1, 2].")
    if any(cell.text.count("(") != cell.text.count(")") for cell in cells):
        raise node.error("YAML splits round brackets at their commas.", "Use square brackets: [1, 2].")
    values = [read_value(cell, "points") for cell in cells]
    if not all(value.is_rational for value in values):
        raise node.error("A coordinate cannot hold a root.", "Use whole numbers, decimals or fractions.")
    return tuple(value.terms.get(1, 0) if value.denominator == 1 else value.as_fraction() for value in values)


def read_counts(node: Node) -> Row:
    counts = read_point(node)
    if min(counts) < 0:
        raise node.error(f"A count cannot be negative ({exact_form(min(counts))}).", "Make it 0 or more.")
    return counts


def read_presences(node: Node) -> Row:
    """A list such as [1, 0, yes], or digits run together."""
    if node.items is None:
        text = node.string("binary")
        words = list(text.replace(" ", "")) if re.fullmatch("[01 ]+", text) else text.replace(",", " ").split()
    else:
        words = [cell.string("binary") for cell in node.items]
    if not 1 <= len(words) <= MAX_DIMENSIONS:
        raise node.error(f"A row needs 1 to {MAX_DIMENSIONS} values.", "Write it like A: [1, 0, 1].")
    for word in words:
        if word.lower() not in PRESENT + ABSENT:
            cause = f"{quoted(word) if word else 'A blank'} is neither present nor absent."
            raise node.error(cause, "Write 1 or 0. For other numbers, use 'counts' or 'points'.")
    return tuple(int(word.lower() in PRESENT) for word in words)


def read_sequence(node: Node) -> Row:
    """Letters in either case, with any spacing. A gap (-) is a letter like the others."""
    letters = "".join("".join(cell.string("sequences") for cell in node.items or [node]).split())
    letters = re.sub("[–—−]", "-", letters)
    if not 1 <= len(letters) <= MAX_SEQUENCE:
        cause = f"A sequence needs 1 to {MAX_SEQUENCE} letters, and this has {len(letters)}."
        raise node.error(cause, "Write it like Human: ACGTAC.")
    if odd := re.search(r"[^A-Za-z0-9*-]", letters):
        raise node.error(f"A sequence cannot hold {quoted(odd[0])}.", "Write out each letter, and - for a gap.")
    return tuple(letters.upper().encode())


ROW_READERS: dict[str, Callable[[Node], Row]] = {
    "points": read_point,
    "sequences": read_sequence,
    "binary": read_presences,
    "counts": read_counts,
}
