"""Trees that an instructor gives or a handout states: as nested lists, with `@` heights, or in Newick form."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from exercises.files.data_rows import read_value
from exercises.files.errors import quoted
from exercises.files.naming import check_count, read_labels, read_names
from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Node, check_depth
from solutions_engine.clusters import union
from solutions_engine.exact import ZERO, Exact
from solutions_engine.given_tree import problem_of_tree
from solutions_engine.problem import Problem
from solutions_engine.tree import Tree
from solutions_engine.working import exact_form

_FIX = 'Write it like "((A, B) @ 2, C) @ 5", or in Newick form with branch lengths.'
_TOKEN = r"""\s*(?:'([^']*)'|"([^"]*)"|([(),:;@])|([^(),:;@]+))"""
_LEVEL_WITHIN = 0.02  # rounded branch lengths may leave the leaves this uneven, as a share of the height


class _Typed(NamedTuple):
    """A node as it was typed, before its names are known."""

    name: Node | None = None
    children: tuple["_Typed", ...] = ()
    height: Exact | None = None
    length: Exact | None = None  # of the branch above it

    def names(self) -> list[Node]:
        return [self.name] if self.name else [name for child in self.children for name in child.names()]

    def has_leaf_lengths(self) -> bool:
        return any(child.has_leaf_lengths() for child in self.children) if self.children else self.length is not None


def tree_data(tree: Tree, labels: Sequence[str]) -> object:
    """Plain data that `read_tree` reads back: `[[A, B, 2], C, 5]`, or `[[A, B], C]` with no heights."""
    if not tree.children:
        return labels[tree.cluster.bit_length() - 1]
    branches = [tree_data(child, labels) for child in tree.children]
    if tree.height is None:
        return branches
    height = exact_form(tree.height)
    return [*branches, int(height) if height.isdigit() else height]


def read_tree(node: Node, labels: tuple[str, ...]) -> Tree:
    return _named(_typed(node), node, labels)


def read_tree_problem(fields: dict[str, Node]) -> Problem:
    """From the fields of a `problem:` that gives a tree."""
    for key in fields.keys() - {"tree", "labels", "items"}:
        raise fields[key].error(f"'{key}' has no effect on a tree that is given.", f"Remove '{key}' or 'tree'.")
    return problem_of_tree(*_given_tree(fields["tree"], fields.get("labels")))


def _given_tree(node: Node, label_list: Node | None) -> tuple[tuple[str, ...], Tree]:
    """The labels, from left to right unless they are listed, and a tree whose heights rise to the root."""
    typed = _typed(node)
    check_count(len(typed.names()), node.line)
    labels = read_labels(label_list) if label_list else read_names(typed.names())
    tree = _named(typed, node, labels)
    for branch in tree.branches():
        first = labels[branch.leaves()[0].bit_length() - 1]
        if branch.height is None:
            raise node.error(f"A join above {quoted(first)} has no height.", _FIX)
        if any(branch.height < (child.height or ZERO) for child in branch.children):
            cause = f"The join at {exact_form(branch.height)}, above {quoted(first)}, is lower than what it joins."
            raise node.error(cause, "Give heights that rise towards the root.")
    return labels, tree


def _named(typed: _Typed, node: Node, labels: tuple[str, ...]) -> Tree:
    names = read_names(typed.names())
    if set(names) != set(labels):
        odd = min(set(names) ^ set(labels))
        raise node.error(f"The tree and the labels disagree about {quoted(odd)}.", "Name each point once in both.")
    leaves = (Tree(1 << labels.index(name)) for name in names)

    def build(each: _Typed) -> Tree:
        if not each.children:
            return next(leaves)
        children = tuple(build(child) for child in each.children)
        return Tree(union(child.cluster for child in children), children, each.height)

    return build(typed)


def _typed(node: Node) -> _Typed:
    if not node.is_scalar:
        return _from_lists(node)
    typed = _Parser(node).whole()
    return _heights_from_lengths(typed, node) if typed.has_leaf_lengths() else _lengths_as_heights(typed)


def _from_lists(node: Node) -> _Typed:
    if node.is_scalar:
        return _Typed(name=node)
    items = node.items or []
    if len(items) not in (2, 3):
        raise node.error("In a list, a join has two branches and then its height.", _FIX)
    height = read_value(items[2], "tree") if len(items) == 3 else None
    return _Typed(children=(_from_lists(items[0]), _from_lists(items[1])), height=height)


def _lengths_as_heights(typed: _Typed) -> _Typed:
    """Where no leaf has a length, `(A, B):2` can only mean a height."""
    height = typed.length if typed.height is None else typed.height
    return typed._replace(children=tuple(map(_lengths_as_heights, typed.children)), height=height)


def _heights_from_lengths(typed: _Typed, node: Node) -> _Typed:
    if not typed.children:
        return typed
    children = tuple(_heights_from_lengths(child, node) for child in typed.children)
    first = quoted(typed.names()[0].text)
    reached = [(child.height or ZERO) + child.length for child in children if child.length is not None]
    if len(reached) < len(children):
        raise node.error(f"A branch near {first} has no length.", "Give every branch a length, or none.")
    if float(max(reached) - min(reached)) > _LEVEL_WITHIN * float(max(reached)):
        cause = f"The branches near {first} reach heights of {' and '.join(map(exact_form, reached))}."
        raise node.error(cause, "In a dendrogram, every leaf is equally far from the root.")
    return typed._replace(children=children, height=max(reached))


class _Parser:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.tokens = list(re.finditer(_TOKEN, plain_typography(node.text).strip().removesuffix(";").rstrip()))[::-1]

    def whole(self) -> _Typed:
        typed = self._branch(0)
        if self.tokens:
            raise self.node.error(f"The tree goes on after its last bracket, at {quoted(self.tokens[-1][0])}.", _FIX)
        return typed

    def _branch(self, depth: int) -> _Typed:
        check_depth(depth, self.node.line)
        typed = self._join(depth) if self._takes("(") else _Typed(name=self._word())
        if self._takes("@"):
            typed = typed._replace(height=read_value(self._word(), "tree"))
        if self._takes(":"):
            typed = typed._replace(length=read_value(self._word(), "tree"))
        return typed

    def _join(self, depth: int) -> _Typed:
        children = [self._branch(depth + 1)]
        while self._takes(","):
            children.append(self._branch(depth + 1))
        if not self._takes(")"):
            raise self.node.error("A bracket in the tree is not closed.", _FIX)
        if self.tokens and not self.tokens[-1][3]:
            self.tokens.pop()  # Newick may name a join
        return _Typed(children=tuple(children)) if len(children) > 1 else children[0]

    def _takes(self, sign: str) -> bool:
        is_next = bool(self.tokens) and self.tokens[-1][3] == sign
        if is_next:
            self.tokens.pop()
        return is_next

    def _word(self) -> Node:
        if not self.tokens or self.tokens[-1][3]:
            raise self.node.error("The tree lacks a name or a number.", _FIX)
        token = self.tokens.pop()
        return Node(self.node.line, (token[1] or token[2] or token[4] or "").strip())
