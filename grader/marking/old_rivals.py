"""Misconceptions as rival rules. They name mistakes, drive simulated students and test variants."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from grader.marking.old_divisive import Distances, distances_to, round_value
from grader.marking.old_linkage import GEOMETRIC, LINKAGES, Rule, linear, linkage_rule, sse_increase
from solutions_engine.clusters import Cluster, union
from solutions_engine.exact import ZERO, Exact, combination
from solutions_engine.metrics import Distance, Point, rivals_of
from solutions_engine.problem import Problem

# A divisive value, from the distances, the point, the points still with it, and those that left, in order.
RoundRule = Callable[[Distances, Cluster, Cluster, Sequence[Cluster]], Exact]


class Rival(NamedTuple):
    """One wrong way to work. Where two give the very same numbers, the one listed first is the likelier."""

    code: str
    name: str = ""  # of the metric or linkage that it is
    metric: Distance | None = None
    working: Callable[[Point, Point], str] | None = None
    rule: Rule | None = None
    round_rule: RoundRule | None = None
    scale: Callable[[Exact], Exact] | None = None  # turns each right value into the one written


def start_rivals(problem: Problem) -> list[Rival]:
    """Wrong ways to fill in the starting matrix."""
    rivals = [
        Rival(each.code, metric=each.distance, working=each.working)
        for each in rivals_of(problem.measure, problem.kind)
    ]
    if problem.sse_scale:
        return [*_ward_scales(problem), rivals[0]]
    scales = {"cosine-similarity": lambda d: 1 - d} | (
        {"squared-distances": _squared} if problem.measure.is_euclidean else {}
    )
    scaled = [Rival(each.code, scale=scales[each.code]) for each in rivals if each.code in scales]
    return [*scaled, *(each for each in rivals if each.code not in scales), *_ward_scales(problem)]


def update_rivals(problem: Problem) -> list[Rival]:
    """Wrong ways to work out a new row, or the values of a divisive round."""
    if problem.divisive:
        return [
            *(Rival("wrong-divisor", round_rule=_divided_by(*shift)) for shift in ((1, 0), (1, 1), (0, 1))),
            Rival("wrong-divisor", round_rule=_undivided),
            *(Rival("wrong-subtrahend", round_rule=_subtracting(pick)) for pick in _SUBTRAHENDS),
            Rival("reversed-difference", round_rule=_reversed),
        ]
    geometric = problem.measure.is_euclidean and not problem.similarity
    methods = [m for m in LINKAGES if m != problem.method and (geometric or m not in GEOMETRIC)]
    rivals = [_other_linkage(method, problem.similarity) for method in methods]
    if problem.method in GEOMETRIC and not problem.sse_scale:
        rivals.insert(0, Rival("unsquared-update", problem.method, rule=linear(problem.method)))
    return rivals + _scales(problem)


@cache
def _other_linkage(method: str, similarity: bool) -> Rival:
    return Rival(f"used-{method}", method, rule=linkage_rule(method, similarity))


def height_rivals(problem: Problem) -> list[Rival]:
    """Other conventions for the height of a merge or split."""
    return [*_scales(problem), Rival("half-heights", scale=lambda d: d / 2)]


def _scales(problem: Problem) -> list[Rival]:
    return _ward_scales(problem) or [Rival("squared-distances", scale=_squared)]


def _ward_scales(problem: Problem) -> list[Rival]:
    if problem.method != "ward":
        return []
    scales = (lambda e: (e * 2).sqrt(), lambda e: e * 2) if problem.sse_scale else (sse_increase, _squared)
    return [Rival("ward-convention", scale=scale) for scale in scales]


def _squared(value: Exact) -> Exact:
    return value * value


def _total(values: Sequence[Exact], divisor: int = 1) -> Exact:
    return combination([1] * len(values), values, divisor) if values else ZERO


def _divided_by(near_extra: int, far_extra: int) -> RoundRule:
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


def _subtracting(pick: RoundRule) -> RoundRule:
    def rule(distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> Exact:
        average = round_value(distances, point, rest, 0)
        return average - pick(distances, point, rest, moved) if moved else average

    return rule


# What gets subtracted in place of the average distance to the splinter group.
_SUBTRAHENDS: tuple[RoundRule, ...] = (
    lambda d, point, rest, moved: d[point | moved[0]],
    lambda d, point, rest, moved: d[point | moved[-1]],
    lambda d, point, rest, moved: min(distances_to(d, point, union(moved))),
    lambda d, point, rest, moved: max(distances_to(d, point, union(moved))),
    lambda d, point, rest, moved: _total(distances_to(d, point, union(moved))),
    lambda d, point, rest, moved: round_value(d, point, rest | union(moved), 0),
    lambda d, point, rest, moved: round_value(d, moved[0], rest | union(moved), 0),
    lambda d, point, rest, moved: ZERO,
)
