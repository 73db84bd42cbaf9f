"""When a written number agrees with a value. Rounding is not a mistake."""

import math
from fractions import Fraction
from typing import NamedTuple

from exercises.files.numbers import Number
from solutions_engine.exact import Exact, exact
from solutions_engine.rounding import LARGE
from solutions_engine.rules import Coarse


class Slack(NamedTuple):
    """How far off a decimal may be, in units of the last place that is asked for."""

    units: float = 1.0
    is_squared: bool = False  # an error in a distance grows when the distance is squared

    def units_at(self, size: float) -> float:
        return self.units * (max(1, round(math.sqrt(size))) if self.is_squared and self.units > 1 else 1)


PLAIN = Slack()


class Tolerance(NamedTuple):
    decimals: int
    coarse: Coarse | None = None  # under the misconception that keeps too few decimals
    typical: float = 0.0  # the size of the problem's values, beside which a coarse one must still say something

    def fits(self, number: Number, target: Exact, slack: Slack) -> bool:
        """An exact expression must be equal, and a decimal near enough."""
        if number.places is None:
            return number.value == target
        if self.coarse:
            return self._is_coarse(number.value, target, self.coarse, slack)
        return self.is_near(number.value, target, slack)

    def is_near(self, value: Exact, target: Exact, slack: Slack) -> bool:
        size = abs(target.estimate)
        if _within(value, target, slack.units_at(size), 10**self.decimals):
            return True
        if size < LARGE:
            return False
        unit = _fourth_figure(size)
        has_four_figures = value.is_rational and value.as_fraction() % unit == 0
        is_near = _within(value, target, slack.units * unit.numerator, unit.denominator)
        return is_near and (has_four_figures or slack.units > 1)

    def margin(self, target: Exact, slack: Slack) -> float:
        """The furthest that a decimal can be and still be near, for a key that holds only a range."""
        size = abs(target.estimate)
        by_figures = slack.units * _fourth_figure(size) if size >= LARGE else 0
        return float(max(slack.units_at(size) / 10**self.decimals, by_figures))

    def as_kept(self, value: Exact) -> Exact:
        """A value that the student does not show, as they hold it.

        >>> [str(Tolerance(2, Coarse(0, cuts)).as_kept(exact(Fraction(-13, 5)))) for cuts in (False, True)]
        ['-3', '-2']
        """
        if self.coarse is None:
            return value
        scale, half = 10**self.coarse.places, Fraction(0 if self.coarse.truncates else 1, 2)
        size = Fraction(int(abs(value.as_fraction()) * scale + half), scale)
        return exact(-size if value < 0 else size)

    def can_look_alike(self, one: Exact, other: Exact) -> bool:
        """Whether they are the same at the decimals asked for, once both are rounded or both are cut."""
        ways = (Tolerance(self.decimals, Coarse(self.decimals, cuts)) for cuts in (False, True))
        return any(way.as_kept(one) == way.as_kept(other) for way in ways)

    def gets_rounded(self, value: Exact) -> bool:
        """Whether a student who keeps the decimals asked for loses something of this value."""
        return not _has_places(value, self.coarse.places if self.coarse else self.decimals)

    def _is_coarse(self, value: Exact, target: Exact, coarse: Coarse, slack: Slack) -> bool:
        """Whether a value is the target rounded or cut to too few places, and still says something about it."""
        if value == target:
            return True
        allowed = range(coarse.places, self.decimals) if coarse.places else (0,)
        places = next((places for places in allowed if _has_places(value, places)), None)
        if places is None:
            return False
        excess = (abs(value.estimate) - abs(target.estimate)) * 10**places
        gap = abs(value.estimate - target.estimate)
        is_telling = gap <= max(abs(target.estimate) / 2, self.typical / 4)
        if slack.units > 1:  # it rests on other values that were shortened too, and are not shown
            return is_telling and abs(excess) <= (1.5 if places else 1)
        return is_telling and (-1 < excess <= 0 if coarse.truncates else abs(excess) <= 0.5001)


def _fourth_figure(size: float) -> Fraction:
    return Fraction(10) ** (len(str(int(size))) - 4)


def _has_places(value: Exact, places: int) -> bool:
    return value.is_rational and 10**places % value.denominator == 0


def _within(value: Exact, target: Exact, units: float, scale: int) -> bool:
    """Whether the gap is under units/scale. At the very edge, exact arithmetic decides."""
    gap, limit = abs(value.estimate - target.estimate), units / scale
    if abs(gap - limit) > value.error + target.error + limit * 1e-12:
        return gap < limit
    return abs(value - target) < exact(Fraction(units) / scale)
