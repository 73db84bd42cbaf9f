"""What pages say of a method's steps: one file for merges, and one for splits."""

from exercises.exercise import Exercise
from exercises.pages.steps.merges import MergePages
from exercises.pages.steps.pages import StepPages
from exercises.pages.steps.splits import SplitPages
from solutions_engine.methods import StepKind

_PAGES: dict[StepKind, type[StepPages]] = {"merge": MergePages, "split": SplitPages}


def step_pages(exercise: Exercise) -> StepPages:
    return _PAGES[exercise.problem.step_kind](exercise)
