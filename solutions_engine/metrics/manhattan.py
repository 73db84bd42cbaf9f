"""The distance along a grid of streets."""

from solutions_engine.exact import exact
from solutions_engine.metrics import differences
from solutions_engine.metrics.record import Metric, Point
from solutions_engine.working import exact_form


def working(p: Point, q: Point) -> str:
    """
    >>> working((1, 6), (5, 1))
    '4 + 5'
    """
    return differences.gap_on_a_line(p, q) if len(p) == 1 else " + ".join(map(exact_form, differences.gaps(p, q)))


MANHATTAN = Metric(
    name="manhattan",
    title="Manhattan distance",
    definition="the sum of the absolute differences",
    distance=lambda p, q: exact(sum(differences.gaps(p, q))),
    working=working,
    on_arrays=lambda p, q: abs(p - q).sum(axis=0),
    kinds=("points", "counts", "binary"),
    confused_with=("euclidean", "chebyshev"),
    mistakes=(differences.SQUARED_DISTANCES, differences.SUMMED_DIFFERENCES),
    is_well_known=True,
)
