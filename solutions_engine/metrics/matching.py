"""The share of positions that differ: one minus the simple matching coefficient, or the p-distance."""

from fractions import Fraction

from solutions_engine.exact import Exact, exact
from solutions_engine.metrics.hamming import differences
from solutions_engine.metrics.record import Metric, MetricRival, Point


def distance(p: Point, q: Point) -> Exact:
    """
    >>> str(distance((1, 0, 0, 1, 0), (1, 1, 0, 0, 0)))
    '2/5'
    """
    return exact(Fraction(differences(p, q), len(p)))


MATCHING = Metric(
    name="matching",
    title="simple matching distance",
    definition="the share of the columns that differ",
    distance=distance,
    working=lambda p, q: f"({differences(p, q)} different)/({len(p)} in all)",
    on_arrays=lambda p, q: (p != q).mean(axis=0),
    kinds=("binary", "sequences"),
    confused_with=("hamming", "jaccard"),
    mistakes=(
        MetricRival(
            code="matching-similarity",
            title="Gave the share that match",
            explanation="Your values are the share of the columns that agree. The distance is one minus that.",
            distance=lambda p, q: 1 - distance(p, q),
            working=lambda p, q: f"({len(p) - differences(p, q)} the same)/({len(p)} in all)",
            on_arrays=lambda p, q: (p == q).mean(axis=0),
            is_similarity=True,
        ),
    ),
    is_fraction=True,
)
