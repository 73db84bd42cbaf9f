"""The straight-line distance."""

from solutions_engine.exact import Exact, root
from solutions_engine.metrics import differences
from solutions_engine.metrics.record import Metric, Point


def distance(p: Point, q: Point) -> Exact:
    """
    >>> str(distance((1, 1), (3, 3)))
    '2*sqrt(2)'
    """
    return root(differences.sum_of_squares(p, q))


def working(p: Point, q: Point) -> str:
    """
    >>> working((1, 1), (5, 6))
    '√(4² + 5²)'
    """
    return differences.gap_on_a_line(p, q) if len(p) == 1 else f"√({differences.squares_working(p, q)})"


EUCLIDEAN = Metric(
    name="euclidean",
    title="Euclidean distance",
    definition="the root of the summed squares",
    distance=distance,
    working=working,
    on_arrays=lambda p, q: differences.squares_on_arrays(p, q) ** 0.5,
    kinds=("points", "counts", "binary"),
    confused_with=("manhattan", "chebyshev"),
    mistakes=(differences.SQUARED_DISTANCES, differences.SUMMED_DIFFERENCES),
    is_well_known=True,
    is_euclidean=True,
)
