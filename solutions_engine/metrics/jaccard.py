"""Of what is present in either item, the share that is not in both."""

from fractions import Fraction

from solutions_engine.exact import Exact, exact
from solutions_engine.metrics.braycurtis import BRAYCURTIS
from solutions_engine.metrics.record import Array, Metric, MetricRival, Point


def _in_both(p: Point, q: Point) -> int:
    return sum(1 for a, b in zip(p, q, strict=True) if a and b)


def _in_either(p: Point, q: Point) -> int:
    return sum(1 for a, b in zip(p, q, strict=True) if a or b)


def distance(p: Point, q: Point) -> Exact:
    """Two items with nothing present are the same.

    >>> str(distance((1, 0, 0, 1, 0), (1, 1, 0, 0, 0)))
    '2/3'
    """
    either = _in_either(p, q)
    return exact(Fraction(either - _in_both(p, q), either or 1))


def _shared(p: Point, q: Point) -> str:
    return f"({_in_both(p, q)} in both)/({_in_either(p, q)} in either)" if _in_either(p, q) else "1"


def _on_arrays(p: Array, q: Array) -> Array:
    return (p != q).sum(axis=0) / (p + q > 0).sum(axis=0).clip(1)


JACCARD = Metric(
    name="jaccard",
    title="Jaccard distance",
    definition="1 - the number present in both, over the number present in either",
    distance=distance,
    working=lambda p, q: f"1 - {_shared(p, q)}",
    on_arrays=_on_arrays,
    kinds=("binary",),
    confused_with=("matching", "hamming"),
    mistakes=(
        MetricRival(
            code="jaccard-similarity",
            title="Gave Jaccard similarities",
            explanation="Your values are Jaccard coefficients. The distance is one minus the coefficient.",
            distance=lambda p, q: 1 - distance(p, q),
            working=_shared,
            on_arrays=lambda p, q: 1 - _on_arrays(p, q),
            is_similarity=True,
        ),
        MetricRival(
            code="counted-shared-twice",
            title="Counted what is shared twice",
            explanation="You counted what both have once for each of them, as the Sørensen-Dice coefficient does. "
            "Jaccard counts it once.",
            distance=BRAYCURTIS.distance,  # on 0 and 1, that is the Sørensen-Dice distance
            working=lambda p, q: f"1 - 2×{_in_both(p, q)}/({sum(p)} + {sum(q)})",
            on_arrays=BRAYCURTIS.on_arrays,
        ),
    ),
    is_fraction=True,
)
