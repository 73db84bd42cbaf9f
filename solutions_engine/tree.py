"""Trees, and the questions asked of them."""

from collections.abc import Sequence
from typing import NamedTuple

from solutions_engine.clusters import Cluster, Pair, first_point, singletons, union
from solutions_engine.exact import Exact


class Join(NamedTuple):
    """Two clusters and the height at which they meet. Lists of joins run from the leaves up."""

    parts: Pair
    height: Exact


class Tree(NamedTuple):
    """A leaf has no children. A student's tree may have wider nodes, and no heights."""

    cluster: Cluster
    children: tuple["Tree", ...] = ()
    height: Exact | None = None

    def leaves(self) -> list[Cluster]:
        return [node.cluster for node in self._nodes() if not node.children]

    def branches(self) -> list["Tree"]:
        """Every node that is not a leaf, children first."""
        return [node for node in self._nodes() if node.children]

    def _nodes(self) -> list["Tree"]:
        """Every node, from the left, children first."""
        nodes, waiting = [], [self]
        while waiting:
            nodes.append(node := waiting.pop())
            waiting += node.children
        return nodes[::-1]


def build_tree(joins: Sequence[Join]) -> Tree:
    nodes: dict[Cluster, Tree] = {}
    for (left, right), height in joins:
        children = nodes.get(left) or Tree(left), nodes.get(right) or Tree(right)
        nodes[left | right] = Tree(left | right, children, height)
    return nodes[max(nodes)]


def _clusters_after(joins: Sequence[Join], everything: Cluster) -> list[Cluster]:
    """Apply each join whose parts both exist."""
    clusters = set(singletons(everything))
    for (left, right), _ in joins:
        if left in clusters and right in clusters:
            clusters ^= {left, right, left | right}
    return sorted(clusters, key=first_point)


def cut_by_count(joins: Sequence[Join], count: int) -> list[Cluster]:
    """The clusters when `count` remain. This goes by order, so inversions do no harm."""
    return _clusters_after(joins[: len(joins) + 1 - count], union(joins[-1].parts))


def cut_by_height(joins: Sequence[Join], height: Exact, similarity: bool = False) -> list[Cluster]:
    """Keep a merge if it, and every merge under it, is at or below `height` (above, for similarities)."""
    kept = [join for join in joins if (join.height >= height if similarity else join.height <= height)]
    return _clusters_after(kept, union(joins[-1].parts))


def meeting(joins: Sequence[Join], points: Cluster) -> Join:
    """The join that first brings these points together. Its height is their cophenetic distance."""
    return next(join for join in joins if union(join.parts) & points == points)
