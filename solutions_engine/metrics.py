"""Distances between points."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import mul, sub

from solutions_engine.exact import Exact, Rational, exact, root

Point = Sequence[Rational]
Metric = Callable[[Point, Point], Exact]


def gaps(p: Point, q: Point) -> list[Rational]:
    return [a - b if a > b else b - a for a, b in zip(p, q, strict=True)]


def _squared_gap(p: Point, q: Point) -> Rational:
    differences = list(map(sub, p, q))
    return dot(differences, differences)


def euclidean(p: Point, q: Point) -> Exact:
    """
    >>> str(euclidean((1, 1), (3, 3)))
    '2*sqrt(2)'
    """
    return root(_squared_gap(p, q))


def sqeuclidean(p: Point, q: Point) -> Exact:
    return exact(_squared_gap(p, q))


def manhattan(p: Point, q: Point) -> Exact:
    return exact(sum(gaps(p, q)))


def chebyshev(p: Point, q: Point) -> Exact:
    return exact(max(gaps(p, q)))


def dot(p: Point, q: Point) -> Rational:
    total: Rational = sum(map(mul, p, q))
    return total


def cosine(p: Point, q: Point) -> Exact:
    """One minus the cosine of the angle at the origin.

    >>> str(cosine((1, 0), (4, 3)))
    '1/5'
    """
    return 1 - root(Fraction(1) / (dot(p, p) * dot(q, q))) * dot(p, q)


METRICS: dict[str, Metric] = {
    "euclidean": euclidean,
    "sqeuclidean": sqeuclidean,
    "manhattan": manhattan,
    "chebyshev": chebyshev,
    "cosine": cosine,
}
