"""Which of four dendrograms the method gives. The other three are what misconceptions give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from exercises.files.errors import InputError
from exercises.files.trees import read_tree, tree_data
from exercises.files.yaml_nodes import Node
from exercises.questions import multiple_choice as choice
from exercises.questions.question import Fault, Occasion, Option, Part, Question
from solutions_engine.clusters import in_order, singletons
from solutions_engine.methods import Hand
from solutions_engine.problem import Problem
from solutions_engine.rivals import Rival, Stage, rivals_of, rules_under
from solutions_engine.solve import work_through
from solutions_engine.tree import Join, Tree, build_tree

_MISREAD = Fault("It has the heights of one tree, but some of its leaves have changed places.")
_PLAINLY_WRONG = ("similarities-as-distances",)  # its tree hangs upside down, so no one would choose it


@dataclass(frozen=True)
class WhichTree(Question):
    trees: tuple[Tree, ...]

    kind = "which_tree"
    part = Part("which_tree", "The right dendrogram")
    answer_type = "choice"
    hint = "Find the first join on which the dendrograms disagree, and work out that one."
    sizes = choice.SIZES
    needs_data = True

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        options = choice.stated_fields(node, cls.kind)["options"]
        return cls(choice.read_options(options, lambda each: read_tree(each, labels)))

    def stated(self, labels: tuple[str, ...]) -> object:
        return {"options": [tree_data(tree, labels) for tree in self.trees]}

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        problem, decimals, rng = occasion.solution.problem, occasion.decimals, occasion.rng
        legal = {build_tree(joins) for joins in choice.all_legal_paths(problem)}
        other_legal_shapes = {choice.shape_of(tree) for tree in legal} - {choice.shape_of(occasion.solution.tree)}
        trees = [occasion.solution.tree]
        for tree in _wrong_trees(problem, trees, rng):
            is_new = all(choice.are_told_apart(tree, other, decimals) for other in (*legal, *trees))
            if is_new and choice.shape_of(tree) not in other_legal_shapes:
                trees.append(tree)
            if len(trees) == choice.OPTIONS:
                rng.shuffle(trees)
                return cls(tuple(choice.rounded(each, decimals) for each in trees))
        raise InputError("too few wrong trees can be told from the right one")

    def subject(self, problem: Problem) -> str:
        return f"the dendrogram of the {problem.noun.many}"

    def prompt(self, problem: Problem) -> str:
        return f"Which of these dendrograms does {problem.clustering.title} give?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int:
        """On a student's wrong tree, the nearest option of its shape. Otherwise the one that is a legal tree."""
        own = build_tree(joins)
        alike = [tree for tree in self.trees if _have_one_shape(tree, own)]
        if alike and list(joins) not in choice.legal_paths(problem):
            return self.trees.index(min(alike, key=lambda tree: choice.widest_gap(tree, own)))
        return self.trees.index(min(self.trees, key=lambda tree: choice.gap_from_legal(tree, problem)))

    def options(self, problem: Problem) -> Sequence[Option]:
        return [Option(tree=tree) for tree in self.trees]

    def fault_of(self, problem: Problem, option: int) -> Fault:
        for rival in _rivals(problem):
            if choice.is_drawing_of(self.trees[option], _tree_under(problem, rival)):
                return Fault(rival.explanation, rival.code)
        return _MISREAD


def _clusters(tree: Tree) -> set[int]:
    return {branch.cluster for branch in tree.branches()}


def _have_one_shape(one: Tree, other: Tree) -> bool:
    """Joins at one height look alike in whichever order they were made."""
    return _clusters(one) == _clusters(other) or choice.shape_of(one) == choice.shape_of(other)


def _rivals(problem: Problem) -> list[Rival]:
    """Mistakes of method. Another scale draws the same tree, and a convention is not what this question tests."""
    of_method = [rival for rival in rivals_of(problem) if rival.stage in (Stage.CHOICE, Stage.UPDATE)]
    of_metric = [rival for rival in rivals_of(problem) if rival.metric and rival.code != "squared-distances"]
    return [rival for rival in (*of_method, *of_metric) if rival.code not in _PLAINLY_WRONG]


def _tree_under(problem: Problem, rival: Rival) -> Tree:
    return work_through(problem, rules_under(problem, [rival]), Hand()).tree


def _wrong_trees(problem: Problem, found: Sequence[Tree], rng: Random) -> Iterator[Tree]:
    """Those of another shape first, since a shape can be seen at a glance. `found` grows as the caller takes them."""
    rivals = _rivals(problem)
    rng.shuffle(rivals)
    rivals.sort(key=lambda rival: not choice.is_common(rival, problem))
    waiting = []
    for rival in rivals:
        tree = _tree_under(problem, rival)
        if _is_upside_down(tree, problem) and not problem.clustering.has_centres:
            continue
        has_tied_joins = choice.shape_of(tree) != _clusters(tree)  # which a generated problem never has
        if has_tied_joins or any(_have_one_shape(tree, other) for other in found):
            waiting.append(tree)
        else:
            yield tree
    yield from waiting
    swaps = list(combinations(singletons(problem.everything), 2))
    rng.shuffle(swaps)
    yield from (_swapped(rng.choice(found), a | b) for a, b in swaps)


def _is_upside_down(tree: Tree, problem: Problem) -> bool:
    """Whether some join is drawn under one that it holds."""
    heights = [(child.height, branch.height) for branch in tree.branches() for child in branch.children]
    return any(inner != outer and (inner > outer) != problem.similarity for inner, outer in heights if inner and outer)


def _swapped(tree: Tree, pair: int) -> Tree:
    """With two leaves in each other's places, and its branches in the usual order."""
    cluster = tree.cluster ^ pair if (tree.cluster & pair).bit_count() == 1 else tree.cluster
    children = {child.cluster: child for child in (_swapped(each, pair) for each in tree.children)}
    return Tree(cluster, tuple(children[each] for each in in_order(*children)) if children else (), tree.height)
