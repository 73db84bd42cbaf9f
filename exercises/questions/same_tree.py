"""Which of four drawings is the exercise's tree, with its leaves in another order."""

from collections.abc import Iterator, Sequence
from random import Random

from exercises.files.errors import InputError
from exercises.questions import multiple_choice as choice
from exercises.questions.choosing import Occasion
from exercises.questions.drawings import Shape, bare, drawing_of
from exercises.questions.looks import companions, look_of_tree
from exercises.questions.question import Fault, Part, Question
from exercises.questions.tree_changes import regrouped, turned, with_swaps
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, Tree, build_tree

WALKS, STEPS = 4, 4  # the wrong trees are found by walks from the right one, with one change at each step


class SameTree(choice.ChoiceOfTrees):
    kind = "same_tree"
    part = Part("same_tree", "The same tree")
    hint = "Compare the clusters, not the order of the leaves: any join can be turned round."

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        problem, rng, right = occasion.solution.problem, occasion.rng, occasion.solution.tree
        legal = _legal_shapes(problem, choice.all_legal_paths(problem, occasion.can_redraw))
        first = right if problem.is_given_as_tree else bare(right)  # heights would give the work away
        nearby = {drawing_of(tree).shape: tree for _ in range(WALKS) for tree in _wandered(first, rng)}
        wrong = [tree for shape, tree in nearby.items() if shape not in legal]
        if len(wrong) < choice.OPTIONS - 1:
            raise InputError("its ties make too many trees right")
        look, *others = (look_of_tree(drawing_of(tree)) for tree in (first, *wrong))
        trees = [first, *(wrong[place] for place in companions(look, others, rng))]
        rng.shuffle(trees)
        return cls(tuple(_reordered(tree, right, rng) for tree in trees))

    def subject(self, problem: Problem) -> str:
        return "the drawing of the same tree"

    def prompt(self, problem: Problem) -> str:
        tree = "this dendrogram" if problem.is_given_as_tree else "the tree that you find"
        return f"Which drawing shows {tree}, with its leaves perhaps in another order?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int | None:
        shapes = [drawing_of(tree).shape for tree in self.trees]
        for wanted in (_legal_shapes(problem, [joins]), _legal_shapes(problem, choice.legal_paths(problem))):
            for index, shape in enumerate(shapes):
                if shape in wanted:
                    return index
        return None

    def fault_of(self, problem: Problem, option: int) -> Fault:
        text = "It regroups the leaves. Standing side by side does not make them a cluster; only a join does."
        return Fault(text, "read-leaf-order")


def _legal_shapes(problem: Problem, paths: Sequence[Sequence[Join]]) -> set[Shape]:
    trees = map(build_tree, paths)
    return {drawing_of(tree if problem.is_given_as_tree else bare(tree)).shape for tree in trees}


def _wandered(tree: Tree, rng: Random) -> Iterator[Tree]:
    for _ in range(STEPS):
        tree = rng.choice([*regrouped(tree)] if rng.random() < 0.5 else with_swaps(tree, 1, rng))
        yield tree


def _reordered(tree: Tree, shown: Tree, rng: Random) -> Tree:
    """With its joins turned at random, but never into the order that is already shown."""
    tree = turned(tree, rng)
    return tree._replace(children=tree.children[::-1]) if tree.leaves() == shown.leaves() else tree
