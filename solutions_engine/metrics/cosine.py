"""One minus the cosine of the angle at the origin."""

from fractions import Fraction

from solutions_engine.exact import Exact, Rational, root
from solutions_engine.metrics.record import Array, Metric, MetricRival, Point
from solutions_engine.working import as_factor, exact_form


def _dot(p: Point, q: Point) -> Rational:
    return sum(a * b for a, b in zip(p, q, strict=True))


def cosine(p: Point, q: Point) -> Exact:
    """
    >>> str(cosine((1, 0), (4, 3)))
    '4/5'
    """
    return root(Fraction(1) / (_dot(p, p) * _dot(q, q))) * _dot(p, q)


def _working(p: Point, q: Point) -> str:
    product, first, second = (as_factor(exact_form(_dot(*pair))) for pair in ((p, q), (p, p), (q, q)))
    return f"{product}/√({first} × {second})"


def _on_arrays(p: Array, q: Array) -> Array:
    lengths = ((p * p).sum(axis=0) * (q * q).sum(axis=0)) ** 0.5
    return (p * q).sum(axis=0) / lengths.clip(1e-9)


COSINE = Metric(
    name="cosine",
    title="cosine distance",
    definition="1 - the cosine of the angle at the origin",
    distance=lambda p, q: 1 - cosine(p, q),
    working=lambda p, q: f"1 - {_working(p, q)}",
    on_arrays=lambda p, q: 1 - _on_arrays(p, q),
    kinds=("points", "counts", "binary"),
    confused_with=("euclidean", "manhattan", "chebyshev"),
    mistakes=(
        MetricRival(
            code="cosine-similarity",
            title="Gave cosine similarities",
            explanation="Your values are cosines. The distance is one minus the cosine.",
            distance=cosine,
            working=_working,
            on_arrays=_on_arrays,
            is_similarity=True,
        ),
    ),
    is_fraction=True,
    needs_origin=True,
    least_dimensions=2,
    fault=lambda point: None if any(point) else "is the origin, which has no cosine distance",
)
