"""Numbers as people type them: `2,83`, `7/3`, `2\\sqrt{2}`, `min(25, 24) = 24`, `√8 (2.83)`."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from exercises.files.arithmetic import Arithmetic
from exercises.files.errors import InputError, quoted
from exercises.files.typography import plain_typography
from solutions_engine.exact import Exact, exact

MAX_LENGTH = 4000  # characters

_FIX = "Write a number such as 2.83, 7/3, sqrt(8) or 2*sqrt(2)."
_DECIMAL = re.compile(r"-?\d{1,25}(?:[.,](\d{1,25}))?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ']\d{3}){1,10}(?:\.\d{1,25})?")
_RELATION = re.compile(r"[=≈≃≅≒~∼]+|\\approx|->|[→⇒]")
_RESTATED = re.compile(r"(.*[^-+*/^(,√a-z ]) *\(((?:[^()]|\([^()]*\))+)\)")
_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2}(?!\d))?|[a-z]+|\S")
_RAISED = re.compile(r"[⁻⁰¹²³⁴-⁹]+")
_FRACTION_SIGN = re.compile(r"(\d*) ?([½⅓⅔¼¾⅕-⅞])")
_SPELLINGS = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"\\left|\\right|\\[,;! ]|\$|`", " "),
        (r"^(?:approx\.?|about) |(?<=\d) (?:units?|\((?!sqrt|root|min|max|abs)[a-z]{2}[^()]*\))$", ""),  # remarks
        (r"^(-?0|-?\d+(?=[·⋅∙]\d\d))[·⋅∙](\d+)$", r"\1.\2"),  # a raised decimal point
        (r"\*\*", "^"),
        (r"\\cdot|\\times|[×✕·⋅∙•]|(?<![a-z])x(?![a-z])", "*"),
        (r"[÷⁄]", "/"),
        (r"[−–—]", "-"),
        (r"(?:math\.|np\.|\\)?(?:sqrt|root)|✓", "√"),
        (r"\\[dt]?frac", "frac"),
        (r"\\(?=min|max)", ""),
        (r"[{\[]", "("),
        (r"[}\]]", ")"),
        (r"\^ ?1/2(?![\d.])", "^(1/2)"),  # nobody raises to the power 1
        (r"^(-?)\s*(\d+) +(\d+/\d+)$", r"\1(\2+\3)"),  # a mixed number: 2 1/3
    )
]
_RESTATED_WITHIN = 0.05


class Number(NamedTuple):
    """A value as written."""

    value: Exact
    places: int | None  # decimal places, or None for an exact expression such as 7/3 or √8
    unrounded: Exact | None = None  # the √8 of "√8 ≈ 2.83"
    thousands: Exact | None = None  # the other reading of "1,234"


@lru_cache(maxsize=8192)  # a class writes the same few hundred numbers
def read_number(text: str) -> Number:
    """The value after the last `=` or `≈`.

    >>> read_number("min(5√2, 6) = 6").value, read_number("2\\\\sqrt{2}").value
    (Exact(6), Exact(2*sqrt(2)))
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"This value is longer than the limit of {MAX_LENGTH} characters.", _FIX)
    *working, last = _RELATION.split(plain_typography(text))
    if working and working[-1].rstrip().endswith("(") and last.rstrip().endswith(")"):  # √8 (≈ 2.83)
        working[-1], last = working[-1].rstrip()[:-1], last.rstrip()[:-1]
    try:
        number = _restated(last.strip()) or _read(last.strip())
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{quoted(text)} cannot be read as a number: {error}.", _FIX) from None
    earlier = _read_if_possible(working[-1]) if working and number.places is not None else None
    return number._replace(unrounded=earlier.value) if earlier and earlier.places is None else number


def _read_if_possible(text: str) -> Number | None:
    """Working may be any text."""
    try:
        return _read(text.strip())
    except (ValueError, ArithmeticError):
        return None


def _restated(text: str) -> Number | None:
    """`√8 (2.83)` and `2.83 (√8)` say one value twice, where `0.5 (3 + 4)` is a product."""
    parts = _RESTATED.fullmatch(text)
    if not parts or bool(_DECIMAL.fullmatch(parts[1])) == bool(_DECIMAL.fullmatch(parts[2])):
        return None
    decimal, other = parts.groups() if _DECIMAL.fullmatch(parts[1]) else parts.groups()[::-1]
    rounded, worked = _read(decimal), _read_if_possible(other)
    if worked is None:
        return None
    if isclose(rounded.value.estimate, worked.value.estimate, rel_tol=_RESTATED_WITHIN):
        return rounded._replace(unrounded=worked.value if worked.places is None else None)
    if rounded.places and not worked.value.is_rational and "+" not in other:
        raise ValueError("it needs * for a product, or ≈ for a rounded value")
    return None


def _read(text: str) -> Number:
    grouped = exact(Fraction(re.sub("[, ']", "", text))) if _THOUSANDS.fullmatch(text) else None
    if decimal := _DECIMAL.fullmatch(text):
        places, digits = len(decimal[1] or ""), int(text.replace(",", "").replace(".", ""))
        return Number(Exact({1: digits}, 10**places), places, thousands=grouped)
    if grouped is not None:
        return Number(grouped, len(text.partition(".")[2]))
    if re.fullmatch(r"[1-9]\d*[·⋅∙]\d", text):
        raise ValueError("its dot could be a decimal point or a product")
    tokens = _TOKEN.findall(_in_one_spelling(text))
    arithmetic = Arithmetic(tokens)
    value = arithmetic.whole()
    is_one_number = len([token for token in tokens if token not in "+-()"]) == 1
    return Number(value, arithmetic.places or 0 if is_one_number else arithmetic.places)


def _in_one_spelling(text: str) -> str:
    text = _RAISED.sub(r"^(\g<0>)", text)
    text = _FRACTION_SIGN.sub(lambda found: f"({found[1] or 0}+{found[2]})", text)
    text = unicodedata.normalize("NFKC", text).lower().strip().rstrip(".,;")
    for pattern, meaning in _SPELLINGS:
        text = pattern.sub(meaning, text)
    separates_by_commas = ("min" in text or "max" in text) and ";" not in text
    return text if separates_by_commas else re.sub(r"(?<=\d),(?=\d)", ".", text)
