"""The differences between two rows of counts, as a share of all that was counted."""

from fractions import Fraction

from solutions_engine.exact import Exact, Rational, exact
from solutions_engine.metrics.differences import SUMMED_DIFFERENCES, gaps
from solutions_engine.metrics.record import Array, Metric, MetricRival, Point
from solutions_engine.working import as_factor, exact_form


def _share(part: Rational, p: Point, q: Point) -> Exact:
    """Two empty rows are the same."""
    return exact(Fraction(part) / (sum(p) + sum(q) or 1))


def _share_working(part: str, p: Point, q: Point) -> str:
    return f"{part}/({exact_form(sum(p))} + {exact_form(sum(q))})" if any(p) or any(q) else "0"


def _share_on_arrays(part: Array, p: Array, q: Array) -> Array:
    return part / (p + q).sum(axis=0).clip(1e-9)


def distance(p: Point, q: Point) -> Exact:
    """
    >>> str(distance((6, 7, 4), (10, 0, 6)))
    '13/33'
    """
    return _share(sum(gaps(p, q)), p, q)


def working(p: Point, q: Point) -> str:
    """
    >>> working((6, 7, 4), (10, 0, 6))
    '(4 + 7 + 2)/(17 + 16)'
    """
    return _share_working(as_factor(" + ".join(map(exact_form, gaps(p, q)))), p, q)


def _on_arrays(p: Array, q: Array) -> Array:
    return _share_on_arrays(abs(p - q).sum(axis=0), p, q)


def _lesser(p: Point, q: Point) -> Rational:
    return sum(min(a, b) for a, b in zip(p, q, strict=True))


BRAYCURTIS = Metric(
    name="braycurtis",
    title="Bray-Curtis dissimilarity",
    definition="the sum of the absolute differences, over the sum of the two totals",
    distance=distance,
    working=working,
    on_arrays=_on_arrays,
    kinds=("counts", "binary"),
    confused_with=("manhattan", "euclidean", "jaccard"),
    mistakes=(
        MetricRival(
            code="braycurtis-similarity",
            title="Gave Bray-Curtis similarities",
            explanation="Your values are similarities. The dissimilarity is one minus the similarity.",
            distance=lambda p, q: 1 - distance(p, q),
            working=lambda p, q: f"1 - {working(p, q)}",
            on_arrays=lambda p, q: 1 - _on_arrays(p, q),
            is_similarity=True,
        ),
        MetricRival(
            code="shared-not-doubled",
            title="Did not double the shared counts",
            explanation="The lesser counts belong to both rows, so double their sum before you divide.",
            distance=lambda p, q: 1 - _share(_lesser(p, q), p, q),
            working=lambda p, q: f"1 - {_share_working(exact_form(_lesser(p, q)), p, q)}",
            on_arrays=lambda p, q: 1 - _share_on_arrays((p + q - abs(p - q)).sum(axis=0) / 2, p, q),
        ),
        SUMMED_DIFFERENCES._replace(
            distance=lambda p, q: abs(_share(sum(p) - sum(q), p, q)),
            working=lambda p, q: _share_working(f"|{exact_form(sum(p))} - {exact_form(sum(q))}|", p, q),
            on_arrays=lambda p, q: _share_on_arrays(abs((p - q).sum(axis=0)), p, q),
        ),
    ),
    is_fraction=True,
    least_dimensions=2,
)
