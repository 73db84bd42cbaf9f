"""Small changes to a tree, from which options are made."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from solutions_engine.clusters import first_point, singletons
from solutions_engine.tree import Tree


def with_swaps(tree: Tree, count: int, rng: Random) -> list[Tree]:
    """Two leaves that are joined to each other would change nothing."""
    joined = {branch.cluster for branch in tree.branches()}
    pairs = [a | b for a, b in combinations(singletons(tree.cluster), 2) if a | b not in joined]
    return [_swapped(tree, pair) for pair in rng.sample(pairs, min(count, len(pairs)))]


def _swapped(tree: Tree, pair: int) -> Tree:
    """With two leaves in each other's places."""
    cluster = tree.cluster ^ pair if (tree.cluster & pair).bit_count() == 1 else tree.cluster
    return Tree(cluster, _in_order(*(_swapped(child, pair) for child in tree.children)), tree.height)


def _in_order(*branches: Tree) -> tuple[Tree, ...]:
    """As the solver lists them, so that the order of a drawing's leaves does not tell how it was made."""
    return tuple(sorted(branches, key=lambda branch: first_point(branch.cluster)))


def regrouped(tree: Tree) -> Iterator[Tree]:
    """Each tree in which one `((a, b), c)` has become `(a, (b, c))`, at the same heights."""
    for inner, c in (tree.children, tree.children[::-1]) if tree.children else ():
        for changed in regrouped(inner):
            yield tree._replace(children=_in_order(changed, c))
        has_room = c.height is None or inner.height is None or c.height <= inner.height
        for a, b in (inner.children, inner.children[::-1]) if inner.children and has_room else ():
            yield tree._replace(children=_in_order(a, Tree(b.cluster | c.cluster, _in_order(b, c), inner.height)))


def turned(tree: Tree, rng: Random) -> Tree:
    """The same tree, with each join turned round or not at random."""
    children = [turned(child, rng) for child in tree.children]
    rng.shuffle(children)
    return tree._replace(children=tuple(children))
