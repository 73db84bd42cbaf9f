"""Exact real numbers: rational sums of square roots."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Any

Rational = int | Fraction

# An estimate is off by a few units in the last place of its largest term, so this is a safe bound.
_RELATIVE_ERROR = 1e-13
_ESTIMATE = attrgetter("estimate")
_PRIMES = [p for p in range(2, 200) if all(p % q for q in range(2, min(p, 15)))]


class Exact:
    """(n1·√r1 + n2·√r2 + ...) / denominator, with exact equality and order. Even 0 is true in an `if`.

    >>> root(8) + root(2) == 3 * root(2)
    True
    >>> str((root(2) + 1) / 2)
    '(1 + sqrt(2))/2'
    """

    __slots__ = ("denominator", "error", "estimate", "form", "terms")

    def __init__(self, terms: dict[int, int], denominator: int = 1) -> None:
        """`terms` maps each radicand to its multiplier; the denominator is positive."""
        common = math.gcd(denominator, *terms.values())
        if common != 1 or 0 in terms.values():
            terms = {radicand: n // common for radicand, n in terms.items() if n}
            denominator //= common
        self.terms = terms
        self.denominator = denominator
        self.form = ""  # kept by `working.exact_form`, since a value is shown in many matrices
        estimate = size = 0.0
        for radicand, n in terms.items():
            # Dividing whole numbers first keeps huge radicands within the range of a float.
            term = math.sqrt(n * n * radicand / (denominator * denominator))
            estimate += term if n > 0 else -term
            size += term
        self.estimate = estimate
        self.error = size * (_RELATIVE_ERROR + 1e-15 * len(terms)) + 1e-150

    @property
    def is_rational(self) -> bool:
        return not self.terms or (len(self.terms) == 1 and 1 in self.terms)

    def as_fraction(self) -> Fraction:
        """The value if it is rational, and otherwise the value to 40 decimals."""
        if self.is_rational:
            return Fraction(self.terms.get(1, 0), self.denominator)
        return Fraction(_scaled_sum(self.terms, 10**40), 10**40 * self.denominator)

    def sqrt(self) -> Exact:
        """The square root: exact for a rational, which is all that a valid problem needs."""
        if self.is_rational:
            return _root(max(self.terms.get(1, 0), 0), self.denominator)
        return root(max(self.as_fraction(), Fraction(0)))

    def to_sympy(self) -> Any:
        """The same number as a SymPy expression."""
        import sympy

        return sympy.Add(*(sympy.Rational(n, self.denominator) * sympy.sqrt(r) for r, n in self.terms.items()))

    def __add__(self, other: Exact | Rational) -> Exact:
        return combination((1, 1), (self, exact(other)))

    __radd__ = __add__

    def __sub__(self, other: Exact | Rational) -> Exact:
        return combination((1, -1), (self, exact(other)))

    def __rsub__(self, other: Rational) -> Exact:
        return exact(other) - self

    def __neg__(self) -> Exact:
        return combination((-1,), (self,))

    def __abs__(self) -> Exact:
        return -self if self < ZERO else self

    def __mul__(self, other: Exact | Rational) -> Exact:
        other = exact(other)
        if other is self and len(self.terms) == 1:  # geometric linkages square every value
            [(radicand, n)] = self.terms.items()
            return _rational(n * n * radicand, self.denominator**2)
        for factor, value in ((self, other), (other, self)):
            if len(factor.terms) == 1 and 1 in factor.terms:  # a rational only scales the other's terms
                return combination((factor.terms[1],), (value,), factor.denominator)
        terms: dict[int, int] = {}
        for left, m in self.terms.items():
            for right, n in other.terms.items():
                shared = math.gcd(left, right)
                outside, radicand = _extract_square(left * right // (shared * shared))
                terms[radicand] = terms.get(radicand, 0) + m * n * shared * outside
        return Exact(terms, self.denominator * other.denominator)

    __rmul__ = __mul__

    def __truediv__(self, other: Exact | Rational) -> Exact:
        """Divide by a number of one or two terms; a longer sum raises ArithmeticError."""
        other = exact(other)
        if other == ZERO:
            raise ZeroDivisionError("division by zero")
        if other.is_rational:
            return self * (1 / other.as_fraction())
        if len(other.terms) > 2:
            raise ArithmeticError("cannot divide by a sum of more than two roots")
        first = next(iter(other.terms))
        conjugate = Exact({r: n if r == first else -n for r, n in other.terms.items()})
        return self * conjugate / (other * conjugate)

    def compare(self, other: Exact) -> int:
        """-1, 0 or 1. Floats settle only the cases that lie beyond their error."""
        gap = self.estimate - other.estimate
        if abs(gap) > self.error + other.error:
            return 1 if gap > 0 else -1
        if self.denominator == other.denominator and self.terms == other.terms:
            return 0
        return _sign((self - other).terms)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Exact):
            return self is other or self.compare(other) == 0
        return self.compare(exact(other)) == 0 if isinstance(other, int | Fraction) else NotImplemented

    def __hash__(self) -> int:
        # Only the rational part has one spelling whatever the size of the radicands.
        return hash(Fraction(self.terms.get(1, 0), self.denominator))

    def __lt__(self, other: Exact | Rational) -> bool:
        return self.compare(exact(other)) < 0

    def __le__(self, other: Exact | Rational) -> bool:
        return self.compare(exact(other)) <= 0

    def __gt__(self, other: Exact | Rational) -> bool:
        return self.compare(exact(other)) > 0

    def __ge__(self, other: Exact | Rational) -> bool:
        return self.compare(exact(other)) >= 0

    def __float__(self) -> float:
        return self.estimate if len(self.terms) < 2 else float(self.as_fraction())

    def spell(self, radical: str, times: str) -> str:
        """The number as text, with each root written by the format `radical`."""
        pieces: list[str] = []
        for radicand, n in sorted(self.terms.items()):
            if radicand == 1:
                term = str(abs(n))
            else:
                term = ("" if abs(n) == 1 else f"{abs(n)}{times}") + radical.format(radicand)
            pieces.append(("-" if n < 0 else "") + term if not pieces else f" {'-' if n < 0 else '+'} {term}")
        text = "".join(pieces) or "0"
        if self.denominator == 1:
            return text
        return f"({text})/{self.denominator}" if len(pieces) > 1 else f"{text}/{self.denominator}"

    def __str__(self) -> str:
        return self.spell("sqrt({})", "*")

    def __repr__(self) -> str:
        return f"Exact({self})"


ZERO = Exact({})


def exact(value: Exact | Rational) -> Exact:
    return value if isinstance(value, Exact) else _rational(value.numerator, value.denominator)


@lru_cache(maxsize=8192)
def _rational(numerator: int, denominator: int) -> Exact:
    return Exact({1: numerator}, denominator)


@lru_cache(maxsize=8192)
def root(square: Rational) -> Exact:
    """The square root of a non-negative rational.

    >>> str(root(Fraction(25, 2)))
    '5*sqrt(2)/2'
    """
    return _root(square.numerator, square.denominator)


@lru_cache(maxsize=8192)
def _root(numerator: int, denominator: int) -> Exact:
    above, top = _extract_square(numerator)
    below, bottom = _extract_square(denominator)
    return _rational(above, below) if top * bottom == 1 else Exact({top * bottom: above}, below * bottom)


def combination(weights: Sequence[int], values: Sequence[Exact], divisor: int = 1) -> Exact:
    """(weights[0]·values[0] + weights[1]·values[1] + ...) / divisor, in one pass."""
    denominator = math.lcm(*[value.denominator for value in values])
    terms: dict[int, int] = {}
    for weight, value in zip(weights, values, strict=True):
        scale = weight * (denominator // value.denominator)
        for radicand, n in value.terms.items():
            terms[radicand] = terms.get(radicand, 0) + scale * n
    return Exact(terms, denominator * divisor)


def extremes(values: dict[int, Exact], largest: bool = False) -> list[int]:
    """The keys of all the smallest (or largest) values, in their given order."""
    sign = -1 if largest else 1
    likely = (max if largest else min)(values.values(), key=_ESTIMATE)
    bound = sign * likely.estimate + likely.error
    close = [key for key, value in values.items() if sign * value.estimate - value.error <= bound]
    if len(close) == 1:
        return close
    best = (max if largest else min)(values[key] for key in close)
    return [key for key in close if values[key] == best]


def _extract_square(number: int) -> tuple[int, int]:
    """(a, b) with number = a²·b. Past 8 million, b may keep a large square: `_sign` allows for it."""
    if number < 2:
        return number, 1
    outside = inside = 1
    for prime in _PRIMES:
        if prime * prime * prime > number:
            break
        while number % prime == 0:
            number //= prime
            if inside % prime:
                inside *= prime
            else:
                inside //= prime
                outside *= prime
    whole = math.isqrt(number)
    return (outside * whole, inside) if whole * whole == number else (outside, inside * number)


def _scaled_sum(terms: dict[int, int], scale: int) -> int:
    """scale·Σ n·√r, off by less than one for each term."""
    return sum(math.isqrt(n * n * r * scale * scale) * (1 if n > 0 else -1) for r, n in terms.items())


def _is_zero(terms: dict[int, int]) -> bool:
    """Roots cancel only within families whose radicands multiply to a square, so nothing is factored."""
    families: dict[int, int] = {}
    for radicand, n in terms.items():
        for first in families:
            whole = math.isqrt(first * radicand)
            if whole * whole == first * radicand:
                families[first] += n * whole
                break
        else:
            families[radicand] = n * radicand
    return not any(families.values())


def _sign(terms: dict[int, int]) -> int:
    scale = 1 << 64
    while abs(total := _scaled_sum(terms, scale)) <= len(terms):
        if _is_zero(terms):
            return 0
        scale *= scale
    return 1 if total > 0 else -1
