"""Numbers as people type them, read by a small bounded grammar. Nothing is ever evaluated as code."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from solutions_engine.exact import ZERO, Exact, combination, exact, root

MAX_LENGTH = 4000  # characters
MAX_NESTING = 20
MAX_BITS = 400  # of any whole number met on the way
MAX_PRODUCT = 400  # terms in one multiplication
MAX_POWER = 12
LARGEST = 1e30

_FIX = "Write a number such as 2.83, 7/3, sqrt(8) or 2*sqrt(2)."
_PLAIN = re.compile(r"-?\d{1,25}(?:[.,](\d{1,25}))?")
_TERM = re.compile(r"(-?)(?:([0-9]{1,9})|(?:([0-9]{1,2})\*?)?(?:√([0-9]{1,9})|sqrt\(([0-9]{1,9})\)))")
_QUOTIENT = r"(?:\((.*)\)|(\S*))/([1-9][0-9]{0,8})"
_THOUSANDS = r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d+)?"
_RELATION = re.compile(r"[=≈≃≅~]+|\\approx")
_TOKEN = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2}(?!\d))?|[a-z]+|\S"
_SPELLINGS = [
    (r"\\left|\\right|\\[,;! ]|\$|`", " "),
    (r"^(?:approx\.?|about) |(?<=\d) (?:units?|\((?!sqrt|root|min|max|abs)[a-z]{2}[^()]*\))$", ""),  # remarks
    (r"\*\*", "^"),
    (r"\\cdot|\\times|[×·⋅∙∗]|(?<![a-z])x(?![a-z])", "*"),
    (r"[÷⁄∕]", "/"),
    (r"[−–—‐‒]", "-"),
    (r"(?:math\.|np\.|\\)?(?:sqrt|root)", "√"),
    (r"\\[dt]?frac", "frac"),
    (r"\\(?=min|max)", ""),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r"^(-?)\s*(\d+) +(\d+/\d+)$", r"\1(\2+\3)"),  # a mixed number: 2 1/3
]
_POWERS = str.maketrans({"²": "^2", "³": "^3"} | {glyph: f" {glyph}" for glyph in "½⅓⅔¼¾"})


class Number(NamedTuple):
    """A value as written."""

    value: Exact
    places: int | None  # decimal places, or None for an exact expression such as 7/3 or √8
    unrounded: Exact | None = None  # the √8 of "√8 ≈ 2.83"
    thousands: Exact | None = None  # the other reading of "1,234"


@lru_cache(maxsize=16384)
def read_number(text: str) -> Number:
    """The value after the last `=` or `≈`.

    >>> read_number("min(5√2, 6) = 6").value, read_number("2\\\\sqrt{2}").value
    (Exact(6), Exact(2*sqrt(2)))
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"This value is longer than the limit of {MAX_LENGTH} characters.", _FIX)
    *working, last = _RELATION.split(text)
    try:
        number = _read(last.strip())
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{quoted(text)} cannot be read as a number: {error}.", _FIX) from None
    if working and number.places is not None:
        try:
            earlier = _read(working[-1].strip())
        except (ValueError, ArithmeticError):
            return number  # working may be any text
        if earlier.places is None:
            return number._replace(unrounded=earlier.value)
    return number


def _read(text: str) -> Number:
    is_grouped = len(text) > 4 and text[-1].isdigit() and re.fullmatch(_THOUSANDS, text)
    grouped = exact(Fraction(re.sub("[, '’]", "", text[:40]))) if is_grouped else None
    if plain := _PLAIN.fullmatch(text):
        places, digits = len(plain[1] or ""), int(text.replace(",", "").replace(".", ""))
        return Number(Exact({1: digits}, 10**places) if places else exact(digits), places, None, grouped)
    if grouped is not None and len(text) <= 40:
        return Number(grouped, len(text.partition(".")[2]))
    if (tidy := _tidy_sum(text)) is not None:
        return Number(tidy, None)
    text = unicodedata.normalize("NFKC", text.translate(_POWERS)).lower().strip().rstrip(".…,;")
    for pattern, meaning in _SPELLINGS:
        text = re.sub(pattern, meaning, text)
    if ";" in text or not ("min" in text or "max" in text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    tokens = re.findall(_TOKEN, text)
    parser = _Parser(tokens)
    value = parser.whole()
    if parser.places is None and len([token for token in tokens if token not in "+-()"]) == 1:
        return Number(value, 0)
    return Number(value, parser.places)


def _tidy_sum(text: str) -> Exact | None:
    """A number such as `2√2` or `(3 + 2*sqrt(2))/4`. Nearly all expressions are these, so they skip the grammar."""
    quotient = re.fullmatch(_QUOTIENT, text) if "/" in text else None
    above, below = (quotient[1] or quotient[2] or "", int(quotient[3])) if quotient else (text, 1)
    terms = []
    for typed in above.replace(" - ", " + -").split(" + "):
        if (term := _term(typed)) is None:
            return None
        terms.append(term)
    return terms[0] if len(terms) == below == 1 else combination([1] * len(terms), terms, below)


@lru_cache(maxsize=16384)
def _term(text: str) -> Exact | None:
    if not (term := _TERM.fullmatch(text)):
        return None
    sign, whole, times, radicand, spelt_out = term.groups()
    value = exact(int(whole)) if whole else root(int(times or 1) ** 2 * int(radicand or spelt_out))
    return -value if sign else value


class _Parser:
    """sum: product (± product)*;  product: power (*, / or nothing, power)*;  power: atom (^ power)?"""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = ["", *reversed(tokens)]
        self.places: int | None = None
        self.depth = 0

    def whole(self) -> Exact:
        value = self.sum()
        if self.tokens[-1]:
            raise ValueError(f"{quoted(self.tokens[-1])} is out of place")
        return value

    def take(self, *options: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in options else ""

    def sum(self) -> Exact:
        signs, terms = [1], [self.product()]
        while sign := self.take("+", "-"):
            signs.append(1 if sign == "+" else -1)
            terms.append(self.product())
        return _bounded(combination(signs, terms)) if len(terms) > 1 else terms[0]

    def product(self) -> Exact:
        value, divided = self.power(), False
        while True:
            if self.take("/"):
                value, divided = _bounded(value / self.power()), True
                continue
            if not self.take("*"):
                if self.tokens[-1] not in ("√", "(", "frac"):
                    return value
                if divided:
                    raise ValueError("brackets are needed to show what it is divided by")
            value, divided = _times(value, self.power()), False

    def power(self) -> Exact:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ValueError("it is nested too deeply")
        if sign := self.take("+", "-"):
            value = self.power() if sign == "+" else -self.power()
        elif self.take("√"):
            value = self.raised(self.root(self.atom() if self.tokens[-1] != "√" else self.power()))
        else:
            value = self.raised(self.atom())
        self.depth -= 1
        return value

    def raised(self, base: Exact) -> Exact:
        if not self.take("^"):
            return base
        places = self.places
        exponent = self.power().as_fraction()
        self.places = places  # the 0.5 of 8^0.5 is not a rounded value
        if exponent.denominator > 2 or abs(exponent) > MAX_POWER:
            raise ValueError(f"a power must be whole or a half, and at most {MAX_POWER}")
        base = self.root(base) if exponent.denominator == 2 else base
        value = exact(1)
        for _ in range(abs(exponent.numerator)):
            value = _times(value, base)
        return _bounded(exact(1) / value) if exponent < 0 else value

    def root(self, square: Exact) -> Exact:
        if square.denominator == 1 and len(square.terms) == 1 and square.terms.get(1, 0) > 0:
            return root(square.terms[1])
        if square < ZERO:
            raise ValueError("it takes the root of a negative number")
        if not square.is_rational:
            self.places = MAX_POWER  # a nested root is only approximate, so it is judged as a decimal
        return _bounded(square.sqrt())

    def atom(self) -> Exact:
        token = self.tokens[-1]
        if not token:
            raise ValueError("it ends too soon")
        self.tokens.pop()
        if token.isdecimal() and len(token) < 10:
            return exact(int(token))
        if token == "(":
            return self.closed(self.sum())
        if token == "frac" and self.take("("):
            above = self.closed(self.sum())
            if self.take("("):
                return _bounded(above / self.closed(self.sum()))
        if token in ("min", "max", "abs") and self.take("("):
            values = [self.sum()]
            while token != "abs" and self.take(",", ";"):
                values.append(self.sum())
            return self.closed(abs(values[0]) if token == "abs" else min(values) if token == "min" else max(values))
        if not token.lstrip(".")[:1].isdecimal():
            raise ValueError(f"{quoted(token)} is out of place")
        if len(token) > MAX_BITS // 4:
            raise ValueError("it has too many digits")
        if "." in token or "e" in token:
            digits, _, exponent = token.partition("e")
            self.places = max(self.places or 0, len(digits.partition(".")[2]) - int(exponent or 0))
        return _bounded(exact(Fraction(token)))

    def closed(self, value: Exact) -> Exact:
        if not self.take(")"):
            raise ValueError("a bracket is not closed")
        return value


def _times(left: Exact, right: Exact) -> Exact:
    if len(left.terms) * len(right.terms) > MAX_PRODUCT:
        raise ValueError("it is too complicated")
    return _bounded(left * right)


def _bounded(value: Exact) -> Exact:
    largest = max([value.denominator, *value.terms, *map(abs, value.terms.values())])
    if largest.bit_length() > MAX_BITS or abs(value.estimate) > LARGEST:
        raise ValueError("it is too large")
    return value
