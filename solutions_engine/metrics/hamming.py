"""How many positions differ."""

from operator import ne

from solutions_engine.exact import exact
from solutions_engine.metrics.record import Metric, MetricRival, Point
from solutions_engine.working import LONGEST_SUM


def differences(p: Point, q: Point) -> int:
    """
    >>> differences(b"ACGT", b"AGGA")
    2
    """
    return sum(map(ne, p, q))


def working(p: Point, q: Point) -> str:
    """
    >>> working(b"ACGT", b"AGGA")
    'the number of differences (in columns 2, 4)'
    """
    columns = [str(column) for column, (a, b) in enumerate(zip(p, q, strict=True), 1) if a != b]
    if not 0 < len(columns) <= LONGEST_SUM:
        return "the number of differences"
    return f"the number of differences (in {'column' if len(columns) == 1 else 'columns'} {', '.join(columns)})"


HAMMING = Metric(
    name="hamming",
    title="Hamming distance",
    definition="the number of columns that differ",
    distance=lambda p, q: exact(differences(p, q)),
    working=working,
    on_arrays=lambda p, q: (p != q).sum(axis=0, dtype=float),
    kinds=("sequences", "binary"),
    confused_with=("matching", "jaccard"),
    mistakes=(
        MetricRival(
            code="counted-matches",
            title="Counted the matches",
            explanation="You counted the columns that agree. The distance counts those that differ.",
            distance=lambda p, q: exact(len(p) - differences(p, q)),
            working=lambda p, q: f"{len(p)} - {differences(p, q)}",
            on_arrays=lambda p, q: (p == q).sum(axis=0, dtype=float),
            is_similarity=True,
        ),
    ),
)
