"""Numbers and the arithmetic behind them, as a teacher would write them on the board."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from solutions_engine.exact import Exact, Rational, exact

Show = Callable[[Exact], str]
LONGEST_FORM = 16  # characters; past this a decimal says more than the exact form
LARGEST_DIVISOR = 100
LONGEST_SUM = 12  # terms written out before "..."


def exact_form(value: Exact | Rational) -> str:
    """`2√2`, `7/3` or `0.185`: always equal to the value, however long.

    >>> exact_form(Fraction(37, 200)), exact_form(Fraction(7, 3))
    ('0.185', '7/3')
    """
    if not isinstance(value, Exact):
        return str(value) if isinstance(value, int) else exact_form(exact(value))
    if not value.form:
        places = value.denominator > 1 and value.is_rational and _places(value.denominator)
        value.form = decimal_form(value, places) if places else value.spell("√{}", "")
    return value.form


def decimal_form(value: Exact, decimals: int) -> str:
    """Rounded half away from zero, as by hand."""
    shifted = abs(value.estimate) * 10**decimals
    whole = int(shifted + 0.5)
    if abs(shifted % 1 - 0.5) <= value.error * 10**decimals:  # too near a half for a float to tell
        whole = int(abs(value.as_fraction()) * 10**decimals + Fraction(1, 2))
    digits = str(whole).rjust(decimals + 1, "0")
    sign = "-" if whole and value.estimate < 0 else ""
    return f"{sign}{digits[:-decimals]}.{digits[-decimals:]}" if decimals else sign + digits


def short_form(value: Exact) -> str | None:
    """The exact form, unless it is too long to be of use."""
    if len(value.terms) > 3:
        return None
    text = value.form or exact_form(value)
    is_awkward = value.denominator > LARGEST_DIVISOR and "/" in text
    return text if len(text) <= LONGEST_FORM and not is_awkward else None


def show(value: Exact, decimals: int = 2) -> str:
    """The exact form if it is short, and otherwise a decimal."""
    return short_form(value) or decimal_form(value, decimals)


def show_both(value: Exact, decimals: int = 2) -> str:
    """`5`, `2√2 ≈ 2.83`, or `≈ 6.84` when the exact form is long."""
    text = short_form(value)
    if text and "√" not in text and "/" not in text:
        return text
    return f"{text or ''} ≈ {decimal_form(value, decimals)}".lstrip()


def equation(working: str, value: Exact, decimals: int = 2) -> str:
    """`min(25, 24) = 24`."""
    result = show_both(value, decimals)
    form, _, decimal = result.partition(" ≈ ")
    if decimal and (sorted(form) == sorted(working) or ("." in working and "√" not in form)):
        result = f"≈ {decimal}"  # the exact form would only repeat the working, or dress up its rounded values
    return f"{working} {result}" if result.startswith("≈") else f"{working} = {result}"


def round_working(near: Sequence[Exact], far: Sequence[Exact], show: Show) -> str:
    """The arithmetic of a divisive value, from the distances to the rest and to the splinter group.

    >>> round_working([exact(6), exact(9), exact(8)], [exact(5)], show)
    '(6 + 9 + 8)/3 - 5'
    """
    return " - ".join(_mean(values, show) for values in (near, far) if values)


def _mean(values: Sequence[Exact], show: Show) -> str:
    if len(values) == 1:
        return as_factor(show(values[0]))
    terms = [show(value) for value in values[:LONGEST_SUM]]
    if len(values) > LONGEST_SUM:
        terms.append("...")
    return f"({' + '.join(terms)})/{len(values)}"


def as_factor(text: str) -> str:
    return f"({text})" if text[0] == "-" or (" " in text and text[0] != "(") else text


def as_square(text: str) -> str:
    return f"{text}²" if text.replace(".", "").isdigit() else f"({text})²"


@lru_cache(maxsize=1024)
def _places(denominator: int) -> int:
    """The decimal places that spell a fraction exactly, or 0 if twelve do not."""
    return next((places for places in range(1, 13) if 10**places % denominator == 0), 0)
