"""The steps of DIANA, each a pure function of the starting distances."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from solutions_engine.clusters import Cluster, singletons, union
from solutions_engine.exact import ZERO, Exact, MeanDifference, extremes

Distances = Mapping[Cluster, Exact]


class Round(NamedTuple):
    """One pass over the points that have not left. `move` is 0 when none leaves."""

    rest: Cluster
    splinter: Cluster
    values: dict[Cluster, Exact]
    move: Cluster
    ties: tuple[Cluster, ...]


def diameter(distances: Distances, cluster: Cluster) -> Exact:
    inside = {a | b: distances[a | b] for a, b in combinations(singletons(cluster), 2)}
    return inside[extremes(inside, largest=True)[0]]


def distances_to(distances: Distances, point: Cluster, group: Cluster) -> list[Exact]:
    return [distances[point | other] for other in singletons(group) if other != point]


def round_value(distances: Distances, point: Cluster, rest: Cluster, splinter: Cluster) -> Exact:
    """A point's average distance to the rest, less its average distance to the splinter group."""
    return MeanDifference(distances_to(distances, point, rest), distances_to(distances, point, splinter))


class RoundRule(NamedTuple):
    """A way to work out a point's value, from the distances, the point, those still with it, and those that left."""

    value: Callable[[Distances, Cluster, Cluster, Sequence[Cluster]], Exact]

    def values(self, distances: Distances, rest: Cluster, moved: Sequence[Cluster]) -> dict[Cluster, Exact]:
        return {point: self.value(distances, point, rest, moved) for point in singletons(rest)}


TRUE_ROUND = RoundRule(lambda distances, point, rest, moved: round_value(distances, point, rest, union(moved)))


def legal_moves(values: dict[Cluster, Exact], first_round: bool) -> list[Cluster]:
    """The points that may move next, or [0] when the split is over."""
    best = extremes(values, largest=True)
    return best if first_round or values[best[0]] > ZERO else [0]
