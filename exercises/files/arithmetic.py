"""A small bounded grammar of arithmetic. Nothing is ever evaluated as code."""

from fractions import Fraction

from exercises.files.errors import quoted
from solutions_engine.exact import ZERO, Exact, combination, exact

MAX_NESTING = 20
MAX_BITS = 400  # of any whole number met on the way
MAX_PRODUCT = 400  # terms in one multiplication
MAX_POWER = 12
LARGEST = 1e30


class Arithmetic:
    """sum: product (± product)*;  product: power (*, / or nothing, power)*;  power: atom (^ power)?"""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = ["", *reversed(tokens)]
        self.places: int | None = None  # the most decimals in any number met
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
        return self.number(token)

    def number(self, token: str) -> Exact:
        if not token.lstrip(".")[:1].isdecimal():
            raise ValueError(f"{quoted(token)} is out of place")
        if len(token) > MAX_BITS // 4:
            raise ValueError("it has too many digits")
        if "." in token or "e" in token:
            digits, _, exponent = token.partition("e")
            self.places = max(self.places or 0, len(digits.partition(".")[2]) - int(exponent or 0))
        return _bounded(exact(int(token) if token.isdecimal() else Fraction(token)))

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
