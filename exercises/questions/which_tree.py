"""Which of four dendrograms the method gives. The other three are what mistakes give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from exercises.files.errors import InputError
from exercises.questions import multiple_choice as choice
from exercises.questions.looks import companions, look_of_tree
from exercises.questions.question import Fault, Occasion, Part, Question
from exercises.questions.wrong_trees import MISCOPIED, wrong_trees
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, Tree, build_tree

LEAST_VISIBLE = 0.05  # of a drawing's height: two of one shape must differ by this much
SAME_SHAPE, LEVEL_JOINS = 0.5, 0.1  # what each does to the appeal of a wrong tree


@dataclass(frozen=True)
class WhichTree(choice.ChoiceOfTrees):
    kind = "which_tree"
    part = Part("which_tree", "The right dendrogram")
    hint = "Find the first join on which the dendrograms disagree, and work out that one."
    needs_data = True

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        """Heights would give away a starting matrix that is asked for, so then only the shapes are drawn."""

        def drawn(tree: Tree) -> Tree:
            return choice.bare(tree) if occasion.asks_start else choice.rounded(tree, occasion.decimals)

        appeals = _candidates(occasion)
        if len(appeals) < choice.OPTIONS - 1:
            raise InputError("too few wrong trees can be told from the right one")
        right, wrong = drawn(occasion.solution.tree), list(map(drawn, appeals))
        places = companions(look_of_tree(right), list(map(look_of_tree, wrong, appeals.values())), occasion.rng)
        return cls(tuple(occasion.rng.sample([right, *(wrong[place] for place in places)], choice.OPTIONS)))

    def subject(self, problem: Problem) -> str:
        return f"the dendrogram of the {problem.noun.many}"

    def prompt(self, problem: Problem) -> str:
        return f"Which of these dendrograms does {problem.clustering.title} give?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int:
        """On a student's wrong tree, the nearest option of its shape. Otherwise the one that is a legal tree."""
        own, legal = build_tree(joins), choice.legal_paths(problem)
        alike = [tree for tree in self.trees if _have_one_shape(tree, own)]
        if alike and list(joins) not in legal:
            return self.trees.index(min(alike, key=lambda tree: choice.widest_gap(tree, own)))
        if self.trees[0].height is None:
            shapes = [choice.clusters_of(build_tree(path)) for path in legal]
            return max(range(choice.OPTIONS), key=lambda index: choice.clusters_of(self.trees[index]) in shapes)
        return self.trees.index(min(self.trees, key=lambda tree: choice.gap_from_legal(tree, problem)))

    def fault_of(self, problem: Problem, option: int) -> Fault:
        drawn = self.trees[option]
        for each in wrong_trees(problem):
            if choice.is_drawing_of(drawn, each.tree):
                return each.fault_of_shape if drawn.height is None else each.fault
        return MISCOPIED


def _candidates(occasion: Occasion) -> dict[Tree, float]:
    """The wrong trees that can be told from every legal one and from each other, and how much each is wanted."""
    problem, right = occasion.solution.problem, occasion.solution.tree
    legal = set(map(build_tree, choice.all_legal_paths(problem, occasion.can_redraw)))
    other_legal_shapes = set(map(choice.shape_of, legal)) - {choice.shape_of(right)}
    appeals: dict[Tree, float] = {}
    for each in wrong_trees(problem):
        if choice.shape_of(each.tree) in other_legal_shapes or _looks_like_one(each.tree, [*legal, *appeals], occasion):
            continue
        appeals[each.tree] = each.appeal * (SAME_SHAPE if _have_one_shape(each.tree, right) else 1)
        if _levels(each.tree) < _levels(right):  # whoever knows that their problem has no tie can rule it out
            appeals[each.tree] *= LEVEL_JOINS
    return appeals


def _looks_like_one(tree: Tree, others: Iterable[Tree], occasion: Occasion) -> bool:
    visible = LEAST_VISIBLE * max(choice.meeting_heights(tree).values())
    return any(
        (_have_one_shape(tree, other) and (occasion.asks_start or choice.widest_gap(tree, other) < visible))
        or not choice.are_told_apart(tree, other, occasion.decimals)
        for other in others
    )


def _levels(tree: Tree) -> int:
    return len({branch.height for branch in tree.branches()})


def _have_one_shape(one: Tree, other: Tree) -> bool:
    """Joins at one height look alike in whichever order they were made."""
    return choice.clusters_of(one) == choice.clusters_of(other) or choice.shape_of(one) == choice.shape_of(other)
