"""When a written number agrees with a value (rule 5)."""

from fractions import Fraction

from exercises.exercise import Exercise
from exercises.files.numbers import Number
from grader.marking.old_linkage import GEOMETRIC
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact, exact

# Honest rounding piles up: through squares and centres, and in the difference of two rounded averages.
GEOMETRIC_SLACK = 4.0
DIFFERENCE_SLACK = 1.5
LARGE = 100  # from here up, four significant figures are enough


class Tolerance:
    def __init__(self, exercise: Exercise) -> None:
        self.scale = 10**exercise.decimals
        self.sse_scale = exercise.problem.sse_scale
        self.update_slack = GEOMETRIC_SLACK if exercise.problem.method in GEOMETRIC else 1.0

    def slack_of(self, cluster: Cluster) -> float:
        """For the value at which a cluster forms. That of two points is given, so no rounding has piled up."""
        return self.update_slack if cluster.bit_count() > 2 else 1.0

    def fits(self, number: Number, target: Exact, slack: float = 1.0) -> bool:
        """An exact expression must be equal, and a decimal near enough."""
        return number.value == target if number.places is None else self.is_near(number.value, target, slack)

    def is_near(self, value: Exact, target: Exact, slack: float = 1.0) -> bool:
        gap = abs(value.estimate - target.estimate)
        if (gap + value.error + target.error) * self.scale < 0.999:  # nearly every decimal is plainly near enough
            return True
        size = abs(target.estimate)
        # An error in a distance grows when the distance is squared.
        growth = max(1, round(size**0.5)) if self.sse_scale and slack > 1 else 1
        if _within(value, target, gap, slack * growth, self.scale):
            return True
        if size < LARGE or gap > slack * size / 1000:
            return False
        unit = Fraction(10) ** (len(str(int(size))) - 4)
        four_figures = value.is_rational and value.as_fraction() % unit == 0
        return (four_figures or slack > 1) and _within(value, target, gap, slack * unit.numerator, unit.denominator)


def _within(value: Exact, target: Exact, gap: float, units: float, scale: int) -> bool:
    """Whether the gap is under units/scale. At the very edge, exact arithmetic decides."""
    limit = units / scale
    if abs(gap - limit) > value.error + target.error + limit * 1e-12:
        return gap < limit
    return abs(value - target) < exact(Fraction(units) / scale)


def rounds_to(number: Number, target: Exact, places: int) -> bool:
    """Whether a number is the target rounded or cut to so few places, and still says something about it."""
    gap = abs(number.value.estimate - target.estimate)
    return _within(number.value, target, gap, 1, 10**places) and gap <= max(
        abs(target.estimate) / 2, 0.1 * bool(places)
    )
