"""Which of four dendrograms the method gives. The other three are what misconceptions give."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.files.errors import InputError
from exercises.files.trees import read_tree, tree_data
from exercises.files.yaml_nodes import Node
from exercises.questions import multiple_choice as choice
from exercises.questions.looks import companions, look_of_tree
from exercises.questions.question import Fault, Occasion, Option, Part, Question
from exercises.questions.wrong_trees import MISCOPIED, wrong_trees
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, Tree, build_tree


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
        """Heights would give away a starting matrix that is asked for, so then only the shapes are drawn."""
        problem, decimals, rng = occasion.solution.problem, occasion.decimals, occasion.rng

        def drawn(tree: Tree) -> Tree:
            return choice.bare(tree) if occasion.asks_start else choice.rounded(tree, decimals)

        def are_alike(one: Tree, other: Tree) -> bool:
            if occasion.asks_start:
                return _have_one_shape(one, other)
            return not choice.are_told_apart(one, other, decimals)

        right, legal = (
            occasion.solution.tree,
            set(map(build_tree, choice.all_legal_paths(problem, occasion.can_redraw))),
        )
        other_legal_shapes = set(map(choice.shape_of, legal)) - {choice.shape_of(right)}
        appeals: dict[Tree, float] = {}
        for each in wrong_trees(problem):
            is_new = not any(are_alike(each.tree, other) for other in (*legal, *appeals))
            if is_new and choice.shape_of(each.tree) not in other_legal_shapes:
                appeals[each.tree] = each.appeal / 10 if _levels(each.tree) < _levels(right) else each.appeal
        if len(appeals) < choice.OPTIONS - 1:
            raise InputError("too few wrong trees can be told from the right one")
        wrong = list(map(drawn, appeals))
        looks = list(map(look_of_tree, wrong, appeals.values()))
        trees = [drawn(right), *(wrong[place] for place in companions(look_of_tree(drawn(right)), looks, rng))]
        rng.shuffle(trees)
        return cls(tuple(trees))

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
            shapes = [_clusters(build_tree(path)) for path in legal]
            return max(range(choice.OPTIONS), key=lambda index: _clusters(self.trees[index]) in shapes)
        return self.trees.index(min(self.trees, key=lambda tree: choice.gap_from_legal(tree, problem)))

    def options(self, problem: Problem) -> Sequence[Option]:
        return [Option(tree=tree) for tree in self.trees]

    def fault_of(self, problem: Problem, option: int) -> Fault:
        causes = (each.fault for each in wrong_trees(problem) if choice.is_drawing_of(self.trees[option], each.tree))
        return next(causes, MISCOPIED)


def _levels(tree: Tree) -> int:
    """A tree with two joins at one height can be ruled out by anyone who knows that their problem has no tie."""
    return len({branch.height for branch in tree.branches()})


def _clusters(tree: Tree) -> set[int]:
    return {branch.cluster for branch in tree.branches()}


def _have_one_shape(one: Tree, other: Tree) -> bool:
    """Joins at one height look alike in whichever order they were made."""
    return _clusters(one) == _clusters(other) or choice.shape_of(one) == choice.shape_of(other)
