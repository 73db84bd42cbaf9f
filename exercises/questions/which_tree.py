"""Which of four dendrograms the method gives. The other three are what mistakes give."""

from collections.abc import Sequence

from exercises.files.errors import InputError
from exercises.questions import multiple_choice as choice
from exercises.questions.choosing import Occasion
from exercises.questions.drawings import DECIMALS, Drawing, bare, drawing_of, rounded
from exercises.questions.looks import Look, companions, look_of_tree
from exercises.questions.question import Fault, Part, Question
from exercises.questions.wrong_trees import MISCOPIED, WrongTree, wrong_trees
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, build_tree

LEAST_VISIBLE = 0.05  # of a drawing's height: two of one shape must differ by this much
SAME_SHAPE, LEVEL_JOINS = 0.5, 0.1  # what each does to the appeal of a wrong tree


class WhichTree(choice.ChoiceOfTrees):
    kind = "which_tree"
    part = Part("which_tree", "The right dendrogram")
    hint = "Find the first join on which the dendrograms disagree, and work out that one."
    needs_data = True

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        """Heights would give away a starting matrix that is asked for, so then only the shapes are drawn."""

        right = drawing_of(occasion.solution.tree)
        wrong = _candidates(occasion, right)
        if len(wrong) < choice.OPTIONS - 1:
            raise InputError("too few wrong trees can be told from the right one")
        looks = [_look(each.drawing, occasion, _appeal(each, right)) for each in wrong]
        places = companions(_look(right, occasion), looks, occasion.rng)
        trees = occasion.rng.sample([occasion.solution.tree, *(wrong[place].tree for place in places)], choice.OPTIONS)
        return cls(tuple(bare(tree) if occasion.asks_start else rounded(tree, occasion.decimals) for tree in trees))

    def subject(self, problem: Problem) -> str:
        return f"the dendrogram of the {problem.noun.many}"

    def prompt(self, problem: Problem) -> str:
        return f"Which of these dendrograms does {problem.clustering.title} give?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int:
        """On a student's wrong tree, the nearest option of its shape. Otherwise the one that is a legal tree."""
        own, options = drawing_of(build_tree(joins)), list(map(drawing_of, self.trees))
        alike = [each for each in options if each.has_shape_of(own)]
        if alike and list(joins) not in choice.legal_paths(problem):
            return options.index(min(alike, key=own.gap_from))
        legal = choice.legal_drawings(problem)
        if self.trees[0].height is None:
            shapes = [each.heights.keys() for each in legal]
            return options.index(max(options, key=lambda each: each.heights.keys() in shapes))
        return options.index(min(options, key=lambda each: min(map(each.gap_from, legal))))

    def fault_of(self, problem: Problem, option: int) -> Fault:
        drawn, wrong = drawing_of(self.trees[option]), wrong_trees(problem)
        if self.trees[option].height is None:
            causes = (each.fault_of_shape for each in wrong if each.drawing.heights.keys() == drawn.heights.keys())
        else:
            causes = (each.fault for each in wrong if _is_rounded_from(drawn, each))
        return next(causes, MISCOPIED)


def _is_rounded_from(drawn: Drawing, wrong: WrongTree) -> bool:
    """To however many decimals, since the rubric may have changed since the options were drawn."""
    roundings = (drawing_of(rounded(wrong.tree, places)) for places in DECIMALS)
    return not drawn.is_told_from(wrong.drawing, DECIMALS[0]) and 0 in map(drawn.gap_from, roundings)


def _candidates(occasion: Occasion, right: Drawing) -> list[WrongTree]:
    """The wrong trees that can be told from every legal one, and from each other."""
    problem = occasion.solution.problem
    seen = [drawing_of(build_tree(path)) for path in choice.all_legal_paths(problem, occasion.can_redraw)]
    other_legal_shapes = {each.shape for each in seen} - {right.shape}
    candidates = []
    for each in wrong_trees(problem):
        drawing = each.drawing
        if drawing.shape not in other_legal_shapes and all(_look_different(drawing, one, occasion) for one in seen):
            candidates.append(each)
            seen.append(drawing)
    return candidates


def _look_different(one: Drawing, other: Drawing, occasion: Occasion) -> bool:
    if one.has_shape_of(other) and (occasion.asks_start or one.gap_from(other) < LEAST_VISIBLE * max(one.meetings)):
        return False
    return one.is_told_from(other, occasion.decimals)


def _appeal(wrong: WrongTree, right: Drawing) -> float:
    appeal = wrong.appeal * (SAME_SHAPE if wrong.drawing.has_shape_of(right) else 1)
    # Whoever knows that their problem has no tie can rule out two joins at one height.
    has_level_joins = len(set(wrong.drawing.meetings)) < len(set(right.meetings))
    return appeal * LEVEL_JOINS if has_level_joins else appeal


def _look(drawing: Drawing, occasion: Occasion, appeal: float = 1.0) -> Look:
    if occasion.asks_start:
        return look_of_tree(drawing._replace(heights=dict.fromkeys(drawing.heights, 0.0), meetings=()), appeal)
    return look_of_tree(drawing, appeal)
