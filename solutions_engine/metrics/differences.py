"""What the metrics on coordinates share: the differences, and two ways to misuse them."""

from solutions_engine.exact import Exact, Rational, exact
from solutions_engine.metrics.record import Array, MetricRival, Point
from solutions_engine.working import as_factor, as_square, exact_form


def gaps(p: Point, q: Point) -> list[Rational]:
    return [a - b if a > b else b - a for a, b in zip(p, q, strict=True)]


def gap_on_a_line(p: Point, q: Point) -> str:
    return f"|{exact_form(p[0])} - {as_factor(exact_form(q[0]))}|"


def sum_of_squares(p: Point, q: Point) -> Rational:
    return sum([(a - b) * (a - b) for a, b in zip(p, q, strict=True)])


def squares_working(p: Point, q: Point) -> str:
    return " + ".join(as_square(exact_form(gap)) for gap in gaps(p, q))


def squares_on_arrays(p: Array, q: Array) -> Array:
    return ((p - q) ** 2).sum(axis=0)


def _summed(p: Point, q: Point) -> Exact:
    return abs(exact(sum(p) - sum(q)))


def _summed_working(p: Point, q: Point) -> str:
    return f"|{' + '.join(as_factor(exact_form(a - b)) for a, b in zip(p, q, strict=True))}|"


SQUARED_DISTANCES = MetricRival(
    code="squared-distances",
    title="Left distances squared",
    explanation="Your values are squared distances, not the distances asked for.",
    distance=lambda p, q: exact(sum_of_squares(p, q)),
    working=squares_working,
    on_arrays=squares_on_arrays,
    price=0.10,
)
SUMMED_DIFFERENCES = MetricRival(
    code="summed-differences",
    title="Let differences cancel",
    explanation="You added the differences before making them positive.",
    distance=_summed,
    working=_summed_working,
    on_arrays=lambda p, q: abs((p - q).sum(axis=0)),
)
