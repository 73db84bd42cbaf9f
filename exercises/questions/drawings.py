"""Trees as options: rounding their heights, and telling how alike two drawings are."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from operator import sub
from typing import NamedTuple

from solutions_engine.clusters import Cluster, singletons
from solutions_engine.exact import ZERO, Exact, exact
from solutions_engine.tree import Tree
from solutions_engine.working import decimal_form

DECIMALS = range(2, 6)  # that an option's heights can have
Shape = frozenset[Cluster]


class Drawing(NamedTuple):
    """What can be seen of a tree. Heights that are left out count as 0."""

    heights: dict[Cluster, float]  # of each join
    shape: Shape  # the clusters that show: a join at the height of its parent is hidden in it
    meetings: tuple[float, ...]  # the height at which each pair of points meets, in a fixed order of pairs

    def gap_from(self, other: "Drawing") -> float:
        """The most by which the two disagree about the height at which a pair meets."""
        return max(map(abs, map(sub, self.meetings, other.meetings)), default=0.0)

    def has_shape_of(self, other: "Drawing") -> bool:
        """Joins at one height look alike in whichever order they were made."""
        return self.shape == other.shape or self.heights.keys() == other.heights.keys()

    def is_told_from(self, other: "Drawing", decimals: int) -> bool:
        """Whether they differ by more than a student's rounding could explain."""
        return self.gap_from(other) > 5 * 10.0 ** -places_shown(decimals)


def drawing_of(tree: Tree) -> Drawing:
    heights: dict[Cluster, float] = {}
    meetings: dict[Cluster, float] = {}
    hidden = set()
    for branch in tree.branches():
        heights[branch.cluster] = height = (branch.height or ZERO).estimate
        for one, other in combinations(branch.children, 2):
            meetings |= {a | b: height for a in singletons(one.cluster) for b in singletons(other.cluster)}
        hidden |= {child.cluster for child in branch.children if child.height and child.height == branch.height}
    return Drawing(heights, frozenset(heights.keys() - hidden), tuple(meetings[pair] for pair in sorted(meetings)))


def places_shown(decimals: int) -> int:
    """On the options of an exercise that asks for so many decimals."""
    return min(max(decimals, DECIMALS[0]), DECIMALS[-1])


def bare(tree: Tree) -> Tree:
    return _with_heights(tree, lambda height: None)


def rounded(tree: Tree, decimals: int) -> Tree:
    """Every option is drawn with decimals, so that the form of a height says nothing about where it came from."""
    return _with_heights(tree, lambda height: exact(Fraction(decimal_form(height, places_shown(decimals)))))


def _with_heights(tree: Tree, change: Callable[[Exact], Exact | None]) -> Tree:
    children = tuple(_with_heights(child, change) for child in tree.children)
    return Tree(tree.cluster, children, None if tree.height is None else change(tree.height))
