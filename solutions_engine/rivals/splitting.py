"""Ways to misread DIANA's difference: the average to the rest, minus the average to the splinter group."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from solutions_engine.clusters import Cluster, union
from solutions_engine.divisive import Distances, RoundRule, distances_to, round_value
from solutions_engine.exact import ZERO, Exact, combination
from solutions_engine.problem import Problem
from solutions_engine.rivals.record import Rival, Stage

# From the distances, the point, the points still with it, and those that left, in order.
Value = Callable[[Distances, Cluster, Cluster, Sequence[Cluster]], Exact]

MISREAD_DIFFERENCE = 0.15
TITLES = {
    "wrong-divisor": "Divided by the wrong count",
    "wrong-subtrahend": "Subtracted the wrong value",
    "reversed-difference": "Subtracted the wrong way round",
}


def splitting_rivals(problem: Problem) -> Iterator[Rival]:
    explanation = "Divide each sum by the number of distances in it, leaving out the point itself."
    for value in (_divided_by(1, 0), _divided_by(1, 1), _divided_by(0, 1), _undivided):
        yield _rival("wrong-divisor", explanation, value)
    explanation = "Subtract the point's average distance to the whole splinter group."
    for subtrahend in _SUBTRAHENDS:
        yield _rival("wrong-subtrahend", explanation, _subtracting(subtrahend))
    explanation = "Take the average to the rest, minus the average to the splinter group."
    yield _rival("reversed-difference", explanation, _reversed)


def _rival(code: str, explanation: str, value: Value) -> Rival:
    return Rival(code, explanation, MISREAD_DIFFERENCE, Stage.UPDATE, partial(replace, round_rule=RoundRule(value)))


def _total(values: Sequence[Exact], divisor: int = 1) -> Exact:
    return combination([1] * len(values), values, divisor) if values else ZERO


def _divided_by(near_extra: int, far_extra: int) -> Value:
    """Counting the point itself in a divisor."""

    def rule(distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> Exact:
        near, far = distances_to(distances, point, rest), distances_to(distances, point, union(moved))
        return _total(near, len(near) + near_extra) - _total(far, len(far) + far_extra)

    return rule


def _undivided(distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> Exact:
    return _total(distances_to(distances, point, rest)) - _total(distances_to(distances, point, union(moved)))


def _reversed(distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> Exact:
    value = round_value(distances, point, rest, union(moved))
    return -value if moved else value


def _subtracting(pick: Value) -> Value:
    def rule(distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> Exact:
        average = round_value(distances, point, rest, 0)
        return average - pick(distances, point, rest, moved) if moved else average

    return rule


# What gets subtracted in place of the average distance to the splinter group.
_SUBTRAHENDS: tuple[Value, ...] = (
    lambda d, point, rest, moved: d[point | moved[0]],
    lambda d, point, rest, moved: d[point | moved[-1]],
    lambda d, point, rest, moved: min(distances_to(d, point, union(moved))),
    lambda d, point, rest, moved: max(distances_to(d, point, union(moved))),
    lambda d, point, rest, moved: _total(distances_to(d, point, union(moved))),
    lambda d, point, rest, moved: round_value(d, point, rest | union(moved), 0),
    lambda d, point, rest, moved: round_value(d, moved[0], rest | union(moved), 0),
    lambda d, point, rest, moved: ZERO,
)
