"""Numbers as people type them: `2,83`, `14.3%`, `7/3`, `2\\sqrt{2}`, `min(25, 24) = 24`, `√8 (2.83)`."""

import re
from fractions import Fraction
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from exercises.files.arithmetic import Arithmetic
from exercises.files.errors import InputError, quoted
from exercises.files.notation import tokens_of
from exercises.files.typography import plain_typography
from solutions_engine.exact import Exact, exact

MAX_LENGTH = 4000  # characters

_FIX = "Write a number such as 2.83, 7/3, sqrt(8) or 2*sqrt(2)."
_DECIMAL = re.compile(r"-?\d{1,25}(?:[.,](\d{1,25}))?")
_THOUSANDS = r"[1-9]\d{0,2}(?:[, ']\d{3}){1,10}(?:\.\d{1,25})?"
_PERCENT = r"(?i) ?(?:\\?%|per ?cent)\.?$"
_RELATION = r"[=≈≃≅≒~∼]+|\\approx|->|[→⇒]"
_RESTATED = r"(.*[^-+*/^(,√a-z ]) *\(((?:[^()]|\([^()]*\))+)\)"
_RESTATED_WITHIN = 0.05


class Number(NamedTuple):
    """A value as written."""

    value: Exact
    places: int | None  # decimal places, or None for an exact expression such as 7/3 or √8
    unrounded: Exact | None = None  # the √8 of "√8 ≈ 2.83"
    other_reading: Exact | None = None  # the 1234 of "1,234", or the 14.3 of "14.3%"


@lru_cache(maxsize=8192)  # a class writes the same few hundred numbers
def read_number(text: str) -> Number:
    """The value after the last `=` or `≈`.

    >>> read_number("min(5√2, 6) = 6").value, read_number("2\\\\sqrt{2}").value
    (Exact(6), Exact(2*sqrt(2)))
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"This value is longer than the limit of {MAX_LENGTH} characters.", _FIX)
    *working, last = re.split(_RELATION, plain_typography(text))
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
    parts = re.fullmatch(_RESTATED, text) if text.endswith(")") else None
    if not parts or _roundness(parts[1]) == _roundness(parts[2]):
        return None
    decimal, other = sorted(parts.groups(), key=_roundness, reverse=True)
    rounded, worked = _read(decimal), _read_if_possible(other)
    if worked is None:
        return None
    if isclose(rounded.value.estimate, worked.value.estimate, rel_tol=_RESTATED_WITHIN):
        return rounded._replace(unrounded=worked.value if worked.places is None else None)
    if rounded.places and not worked.value.is_rational and "+" not in other:
        raise ValueError("it needs * for a product, or ≈ for a rounded value")
    return None


def _roundness(text: str) -> int:
    """A decimal is more plainly a rounded value than a percentage is, and that more than anything else."""
    return 2 if _DECIMAL.fullmatch(text) else 1 if _DECIMAL.fullmatch(text.rstrip("% ")) else 0


def _read(text: str) -> Number:
    if percent := re.search(_PERCENT, text):
        value, places, *_ = _read_plain(text[: percent.start()])
        return Number(value / 100, None if places is None else places + 2, other_reading=value)
    return _read_plain(text)


def _read_plain(text: str) -> Number:
    if "," in text and re.fullmatch(r"-?[1-9]\d{0,2}(?:[ ']\d{3}){1,7},\d+", text):  # 1 200,25
        text = re.sub("[ ']", "", text)
    grouped = exact(Fraction(re.sub("[, ']", "", text))) if re.fullmatch(_THOUSANDS, text) else None
    if decimal := _DECIMAL.fullmatch(text):
        places, digits = len(decimal[1] or ""), int(text.replace(",", "").replace(".", ""))
        return Number(Exact({1: digits}, 10**places), places, other_reading=grouped)
    if grouped is not None:
        return Number(grouped, len(text.partition(".")[2]))
    tokens = tokens_of(text)
    arithmetic = Arithmetic(tokens)
    value = arithmetic.whole()
    is_one_number = len([token for token in tokens if token not in "+-()"]) == 1
    return Number(value, arithmetic.places or 0 if is_one_number else arithmetic.places)
