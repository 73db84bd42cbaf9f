"""Which of four drawings is the exercise's tree, with its leaves in another order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from exercises.files.errors import InputError
from exercises.files.trees import read_tree, tree_data
from exercises.files.yaml_nodes import Node
from exercises.questions import multiple_choice as choice
from exercises.questions.question import Fault, Occasion, Option, Part, Question
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, Tree, build_tree

_ATTEMPTS = 30


@dataclass(frozen=True)
class SameTree(Question):
    trees: tuple[Tree, ...]

    kind = "same_tree"
    part = Part("same_tree", "The same tree")
    answer_type = "choice"
    hint = "Compare the clusters, not the order of the leaves: any join can be turned round."
    sizes = choice.SIZES

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        options = choice.stated_fields(node, cls.kind)["options"]
        return cls(choice.read_options(options, lambda each: read_tree(each, labels)))

    def stated(self, labels: tuple[str, ...]) -> object:
        return {"options": [tree_data(tree, labels) for tree in self.trees]}

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        """Each tree is one regrouping from the next, and the right one is anywhere in that chain: no vote finds it."""
        problem, rng, right = occasion.solution.problem, occasion.rng, occasion.solution.tree
        legal = _legal_shapes(problem, choice.all_legal_paths(problem))
        first = right if problem.is_given_as_tree else _bare(right)  # heights would give the student's work away
        for _ in range(_ATTEMPTS):
            before = rng.randrange(choice.OPTIONS)
            chain = [first, *_wandered(first, before, rng), *_wandered(first, choice.OPTIONS - 1 - before, rng)]
            shapes = {choice.shape_of(tree) for tree in chain}
            if len(shapes) == choice.OPTIONS and len(shapes & legal) == 1:
                rng.shuffle(chain)
                return cls(tuple(_reordered(tree, right, rng) for tree in chain))
        raise InputError("its ties make too many trees right")

    def subject(self, problem: Problem) -> str:
        return "the drawing of the same tree"

    def prompt(self, problem: Problem) -> str:
        tree = "this dendrogram" if problem.is_given_as_tree else "the tree that you find"
        return f"Which drawing shows {tree}, with its leaves perhaps in another order?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int | None:
        shapes = [choice.shape_of(tree) for tree in self.trees]
        for wanted in (_legal_shapes(problem, [joins]), _legal_shapes(problem, choice.legal_paths(problem))):
            for index, shape in enumerate(shapes):
                if shape in wanted:
                    return index
        return None

    def options(self, problem: Problem) -> Sequence[Option]:
        return [Option(tree=tree) for tree in self.trees]

    def fault_of(self, problem: Problem, option: int) -> Fault:
        return Fault("It regroups the leaves. Standing side by side does not make them a cluster; only a join does.")


def _bare(tree: Tree) -> Tree:
    return choice.with_heights(tree, lambda height: None)


def _legal_shapes(problem: Problem, paths: Sequence[Sequence[Join]]) -> set[choice.Shape]:
    trees = map(build_tree, paths)
    return {choice.shape_of(tree if problem.is_given_as_tree else _bare(tree)) for tree in trees}


def _wandered(tree: Tree, steps: int, rng: Random) -> Iterator[Tree]:
    for _ in range(steps):
        tree = rng.choice(list(_regrouped(tree)))
        yield tree


def _regrouped(tree: Tree) -> Iterator[Tree]:
    """Each tree in which one `((a, b), c)` has become `(a, (b, c))`, at the same heights."""
    for inner, c in (tree.children, tree.children[::-1]) if tree.children else ():
        for changed in _regrouped(inner):
            yield tree._replace(children=(changed, c))
        has_room = c.height is None or inner.height is None or c.height <= inner.height
        for a, b in (inner.children, inner.children[::-1]) if inner.children and has_room else ():
            yield tree._replace(children=(a, Tree(b.cluster | c.cluster, (b, c), inner.height)))


def _reordered(tree: Tree, shown: Tree, rng: Random) -> Tree:
    """With its joins turned at random, but never into the order that is already shown."""
    turned = _turned(tree, rng)
    return turned._replace(children=turned.children[::-1]) if turned.leaves() == shown.leaves() else turned


def _turned(tree: Tree, rng: Random) -> Tree:
    children = [_turned(child, rng) for child in tree.children]
    rng.shuffle(children)
    return tree._replace(children=tuple(children))
