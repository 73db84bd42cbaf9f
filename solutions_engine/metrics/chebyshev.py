"""The largest difference in one coordinate."""

from solutions_engine.exact import exact
from solutions_engine.metrics import differences
from solutions_engine.metrics.record import Metric, Point
from solutions_engine.working import exact_form


def working(p: Point, q: Point) -> str:
    """
    >>> working((1, 6), (5, 1))
    'max(4, 5)'
    """
    if len(p) == 1:
        return differences.gap_on_a_line(p, q)
    return f"max({', '.join(map(exact_form, differences.gaps(p, q)))})"


CHEBYSHEV = Metric(
    name="chebyshev",
    title="Chebyshev distance",
    definition="the largest difference in one coordinate",
    distance=lambda p, q: exact(max(differences.gaps(p, q))),
    working=working,
    on_arrays=lambda p, q: abs(p - q).max(axis=0),
    confused_with=("euclidean", "manhattan"),
    mistakes=(differences.SQUARED_DISTANCES, differences.SUMMED_DIFFERENCES),
)
