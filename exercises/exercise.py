"""An exercise: a problem, what is asked about it, and how that is marked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exercises.questions import QUESTIONS
from exercises.questions.question import Question
from solutions_engine.exact import ZERO
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution, solve
from solutions_engine.working import decimal_form

WORKING_WEIGHTS = {"distances": 20.0, "merges": 35.0, "updates": 30.0, "centres": 15.0, "dendrogram": 15.0}
MAX_DECIMALS = 12
SELF_CHECKS = ("reading", "hints", "full")


class Ask(NamedTuple):
    """The parts that a student must write. In divisive work, `updates` are the rounds."""

    distances: bool = True  # has no effect unless the problem gives points
    merges: bool = True
    updates: bool = True  # needs `merges`
    dendrogram: bool = True
    steps: int | None = None  # only the first so many merges or splits
    questions: tuple[Question, ...] = ()
    centres: bool = False  # the centre of each new cluster; needs `merges`
    tree_heights: bool = False  # the dendrogram must carry its heights; needs `dendrogram`


NO_WORKING = Ask(distances=False, merges=False, updates=False, dendrogram=False)


class Rubric(NamedTuple):
    weights: Mapping[str, float] = {}  # by part, those that the instructor has changed
    follow_through: float = 1.0  # the share of a mark that follow-through earns
    exact: bool = False  # whether a rounded value loses its mark
    whole_matrices: bool = False  # whether each update must recopy the old cells
    penalties: Mapping[str, float] = {}  # by misconception, the shares that the instructor has changed


def default_weights() -> dict[str, float]:
    """Of every part that an exercise can have."""
    return WORKING_WEIGHTS | {question.part.name: question.part.weight for question in QUESTIONS.values()}


def changed_weights(weights: Mapping[str, float]) -> dict[str, float]:
    defaults = default_weights()
    return {part: weights[part] for part in defaults if weights.get(part, defaults[part]) != defaults[part]}


class Exercise(NamedTuple):
    problem: Problem
    ask: Ask = Ask()
    rubric: Rubric = Rubric()
    decimals: int = 2
    points: float = 100.0
    name: str = "1"  # "2a" and "2b" are the same data under two linkages
    shares_start: bool = False  # works from the starting matrix written for the exercise before it
    instructions: str = ""
    void: bool = False  # issued, but no longer counted

    @property
    def weights(self) -> dict[str, float]:
        """By part: those of the working, and of the questions that are asked."""
        of_questions = {question.part.name: question.part.weight for question in self.ask.questions}
        return {**WORKING_WEIGHTS, **of_questions, **self.rubric.weights}

    @property
    def asks_start(self) -> bool:
        return self.ask.distances and self.problem.points is not None and not self.shares_start

    @property
    def states_method(self) -> bool:
        """Whether the student is given a method to follow, rather than a tree to read or a method to find."""
        ask = self.ask
        if self.problem.is_given_as_tree:
            return False
        has_working = ask.distances or ask.merges or ask.dendrogram
        on_tree = [each for each in ask.questions if each.answer_type != "text"]
        return has_working or not on_tree or any(each.needs_method for each in on_tree)

    @property
    def steps_asked(self) -> int:
        return min(self.ask.steps or self.problem.size, self.problem.size - 1) if self.ask.merges else 0


def siblings_of(exercise: Exercise, exercises: Sequence[Exercise]) -> list[Problem]:
    """The other problems that are set on the same data."""
    problem = exercise.problem
    others = (each.problem for each in exercises if each is not exercise)
    return [other for other in others if (other.points, other.matrix) == (problem.points, problem.matrix)]


class Stamp(NamedTuple):
    """What ties an answer file to a set. A student can edit it, so a grade never rests on it alone."""

    set_id: str
    variant: str
    student: str = ""
    self_check: str = "reading"


class Solved(NamedTuple):
    exercise: Exercise
    solution: Solution


def solved(exercise: Exercise) -> Solved:
    """The exercise, with its decimals raised as far as its solution needs."""
    solution = solve(exercise.problem)
    return Solved(exercise._replace(decimals=decimals_needed(solution, exercise.decimals)), solution)


def decimals_needed(solution: Solution, least: int = 2) -> int:
    """The fewest decimals at which each winner can be told from its nearest rival, and from zero."""
    contests = [*solution.contests(), *((step.height, ZERO) for step in solution.steps if step.height != ZERO)]
    for decimals in range(least, MAX_DECIMALS):
        close = [(a, b) for a, b in contests if abs(a.estimate - b.estimate) < 0.999 * 10**-decimals]
        if all(b is not ZERO and decimal_form(a, decimals) != decimal_form(b, decimals) for a, b in close):
            return decimals
    return MAX_DECIMALS
