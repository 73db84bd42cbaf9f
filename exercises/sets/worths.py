"""What each exercise of a set is called and what it is worth."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase

from exercises.half_marks import HALF, in_half_marks
from exercises.sets.config import Config
from exercises.sets.problem_set import ProblemSet, Settings

TOTAL_POINTS = 100.0
Share = Callable[[float, int], list[float]]  # points, among so many


def settings_for(config: Config, old: ProblemSet | None) -> list[Settings]:
    """Versions are marked by hand, so their points are shared in half marks, unless they were issued otherwise."""
    equal = _settings_by(config, _equally)
    is_as_issued = old is not None and _points_of(old.settings) == _points_of(equal)
    return _settings_by(config, _in_halves) if config.versions and not is_as_issued else equal


def _points_of(settings: Sequence[Settings]) -> list[float]:
    return [round(each.points, 6) for each in settings]


def _settings_by(config: Config, share: Share) -> list[Settings]:
    return [
        Settings(
            name=f"{number}{ascii_lowercase[index]}" if len(each.parts) > 1 else str(number),
            points=points,
            rubric=each.rubric,
            instructions="" if index else each.instructions,
            void=each.void,
            shares_start=each.parts[index].shares_start,
        )
        for number, (each, worth) in enumerate(zip(config.exercises, _worths(config, share), strict=True), 1)
        for index, points in enumerate(share(worth, len(each.parts)))
    ]


def _worths(config: Config, share: Share) -> list[float]:
    """Exercises without `points` share what is left of 100, or are worth the others' average if nothing is."""
    stated = [each.points for each in config.exercises if each.points is not None and not each.void]
    unstated = max(1, sum(each.points is None and not each.void for each in config.exercises))
    left = TOTAL_POINTS - sum(stated)
    left = left if left > 0 else unstated * sum(stated) / len(stated)
    shares = iter(share(left, unstated))
    return [
        each.points if each.points is not None else left / unstated if each.void else next(shares)
        for each in config.exercises
    ]


def _equally(points: float, count: int) -> list[float]:
    return [points / count] * count


def _in_halves(points: float, count: int) -> list[float]:
    return in_half_marks(round(points, 2), [1] * count) if points >= count * HALF else _equally(points, count)
