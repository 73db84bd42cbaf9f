"""The steps of DIANA, each a pure function of the starting distances."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import fsum
from operator import attrgetter
from typing import Any, NamedTuple

from solutions_engine.clusters import Cluster, members, singletons, union
from solutions_engine.exact import ZERO, Exact, combination, extremes

_ESTIMATE, _ERROR = attrgetter("estimate"), attrgetter("error")


class Distances(dict[Cluster, Exact]):
    """A starting matrix. Every round reads whole rows of it, so each is looked up only once."""

    def __init__(self, cells: Mapping[Cluster, Exact]) -> None:
        super().__init__(cells)
        self._size = max(cells, default=0).bit_length()
        self._rows: dict[Cluster, list[Exact | None]] = {}

    def to(self, point: Cluster, group: Cluster) -> list[Exact]:
        """From a point to each other point of the group."""
        if point not in self._rows:
            self._rows[point] = [self.get(point | 1 << other) for other in range(self._size)]
        return list(filter(None, map(self._rows[point].__getitem__, members(group))))


class Round(NamedTuple):
    """One pass over the points that have not left. `move` is 0 when none leaves."""

    rest: Cluster
    splinter: Cluster
    values: dict[Cluster, Exact]
    move: Cluster
    ties: tuple[Cluster, ...]


def diameter(distances: Mapping[Cluster, Exact], cluster: Cluster) -> Exact:
    inside = {a | b: distances[a | b] for a, b in combinations(singletons(cluster), 2)}
    return inside[extremes(inside, largest=True)[0]]


class RoundValue(Exact):
    """A point's average distance to the rest, less its average distance to the splinter group.

    Its estimate nearly always settles a comparison, so its many terms are added up only when they are first read.

    >>> from solutions_engine.exact import root
    >>> RoundValue(Distances({0b011: root(18), 0b101: root(2), 0b110: root(8)}), 0b001, rest=0b011, splinter=0b100)
    Exact(2*sqrt(2))
    """

    __slots__ = ("distances", "point", "rest", "splinter")

    def __init__(self, distances: Distances, point: Cluster, rest: Cluster, splinter: Cluster) -> None:
        self.distances, self.point, self.rest, self.splinter, self.form = distances, point, rest, splinter, ""
        added, subtracted = distances.to(point, rest), distances.to(point, splinter)
        self.estimate = _mean(added, _ESTIMATE) - _mean(subtracted, _ESTIMATE)
        self.error = 2 * (_mean(added, _ERROR) + _mean(subtracted, _ERROR))

    def __getattr__(self, name: str) -> Any:
        if name not in ("terms", "denominator"):
            raise AttributeError(name)
        added, subtracted = self.distances.to(self.point, self.rest), self.distances.to(self.point, self.splinter)
        scale = len(subtracted) or 1
        weights = [scale] * len(added) + [-len(added)] * len(subtracted)
        total = combination(weights, [*added, *subtracted], scale * len(added))
        self.terms, self.denominator = total.terms, total.denominator
        return getattr(total, name)


def _mean(values: Sequence[Exact], part: Callable[[Exact], float]) -> float:
    return fsum(map(part, values)) / len(values) if values else 0.0


class RoundRule(NamedTuple):
    """A way to work out a point's value, from the distances, the point, those still with it, and those that left."""

    value: Callable[[Distances, Cluster, Cluster, Sequence[Cluster]], Exact]

    def values(self, distances: Distances, rest: Cluster, moved: Sequence[Cluster]) -> dict[Cluster, Exact]:
        return {point: self.value(distances, point, rest, moved) for point in singletons(rest)}


TRUE_ROUND = RoundRule(lambda distances, point, rest, moved: RoundValue(distances, point, rest, union(moved)))


def legal_moves(values: dict[Cluster, Exact], first_round: bool) -> list[Cluster]:
    """The points that may move next, or [0] when the split is over."""
    best = extremes(values, largest=True)
    return best if first_round or values[best[0]] > ZERO else [0]
