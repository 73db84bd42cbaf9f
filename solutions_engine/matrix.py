"""A history of merges, and matrices that follow it."""

from collections.abc import Callable, Mapping
from itertools import combinations

from solutions_engine.clusters import Cluster, Pair, in_order, singletons
from solutions_engine.exact import Exact, extremes
from solutions_engine.linkage import Inputs

# A cell is keyed by the union of its two clusters: within one tree, no other pair has that union.
Cells = dict[Cluster, Exact]
Rule = Callable[[Inputs], Exact]


class History:
    """The merges made so far, and the clusters they leave, listed by first point."""

    def __init__(self, size: int) -> None:
        self.clusters: tuple[Cluster, ...] = singletons((1 << size) - 1)
        self.parts: dict[Cluster, Pair] = {}
        self.step_of: dict[Cluster, int] = {}
        self.latest: Cluster = 0

    def merge(self, left: Cluster, right: Cluster) -> Cluster:
        left, right = in_order(left, right)
        merged = left | right
        self.clusters = tuple([merged if c == left else c for c in self.clusters if c != right])
        self.parts[merged] = left, right
        self.step_of[merged] = len(self.parts)
        self.latest = merged
        return merged

    def copy(self) -> "History":
        twin = History(0)
        twin.clusters, twin.latest = self.clusters, self.latest
        twin.parts, twin.step_of = dict(self.parts), dict(self.step_of)
        return twin

    def sources(self, a: Cluster, b: Cluster) -> tuple[Cluster, Cluster, Cluster]:
        """The two parts of whichever of `a` and `b` is newer, and then the other one."""
        newer, other = (a, b) if self.step_of.get(a, 0) > self.step_of.get(b, 0) else (b, a)
        return (*self.parts[newer], other)


class Matrix:
    """Every distance along a history, each worked out by `rule` when first asked for.

    Writing to `cells` overrides a value, and later values then follow from it.
    """

    def __init__(self, history: History, rule: Rule, start: Mapping[Cluster, Exact]) -> None:
        self.history = history
        self.rule = rule
        self.cells: Cells = dict(start)

    def get(self, a: Cluster, b: Cluster) -> Exact:
        value = self.cells.get(a | b)
        if value is None:
            value = self.cells[a | b] = self.rule(self.inputs(a, b))
        return value

    def inputs(self, a: Cluster, b: Cluster) -> Inputs:
        """The old values from which the distance between `a` and `b` follows."""
        left, right, other = self.history.sources(a, b)
        values = self.get(left, other), self.get(right, other), self.get(left, right)
        return Inputs(*values, left.bit_count(), right.bit_count(), other.bit_count())

    def among(self, clusters: tuple[Cluster, ...]) -> Cells:
        """The cells between these clusters."""
        known = self.cells.get
        return {a | b: known(a | b) or self.get(a, b) for a, b in combinations(clusters, 2)}

    def closest(self, clusters: tuple[Cluster, ...], largest: bool = False) -> list[Pair]:
        """All the pairs of these clusters that tie for the next merge."""
        winners = extremes(self.among(clusters), largest)
        return [pair_in(both, clusters) for both in winners]


def pair_in(both: Cluster, clusters: tuple[Cluster, ...]) -> Pair:
    """The two of these clusters whose union is `both`."""
    left = next(filter(both.__and__, clusters))
    return left, both ^ left
