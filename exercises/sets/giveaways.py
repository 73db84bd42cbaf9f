"""Refusing a multiple choice whose options would give away other answers on the same data."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from exercises.files.errors import InputError
from exercises.questions import QUESTIONS
from exercises.sets.exercise_config import ExerciseConfig


def refuse_giveaways(exercises: Sequence[ExerciseConfig]) -> None:
    """A tree that is given is exempt, since it already shows all that an option could."""
    numbered = [(number, each) for number, each in enumerate(exercises, 1) if not each.void]
    numbered = [(number, each) for number, each in numbered if not each.source.problems[0].is_given_as_tree]
    for _, exercise in numbered:
        for kind in exercise.choices:
            for spoilt in _spoilt_by(kind, exercise, is_own=True):
                cause = f"What '{kind}' shows would give away the answer to '{spoilt}'."
                fix = f"Make it an exercise of its own, on other data, with 'ask: [{kind}]'."
                raise InputError(cause, fix, exercise.line)
    for (_, exercise), (number, other) in permutations(numbered, 2):
        for kind in exercise.choices if _have_same_data(exercise, other) else ():
            for spoilt in _spoilt_by(kind, other, is_own=False):
                cause = f"What '{kind}' shows would give away '{spoilt}' in exercise {number}, which has the same data."
                raise InputError(cause, "Add 'vary: true' to one of them, or use other data.", exercise.line)


def _spoilt_by(kind: str, exercise: ExerciseConfig, is_own: bool) -> Iterator[str]:
    """The items of the exercise's `ask` that this choice tells about. `is_own` if it is one of them itself."""
    ask, problem = exercise.ask, exercise.source.problems[0]
    shows_heights = QUESTIONS[kind].shows_distances or not is_own
    parts = {
        "compare": len(exercise.source.problems) > 1,
        "merges": ask.merges,
        "tree_heights": ask.tree_heights,
        "dendrogram": ask.dendrogram,
        "distances": ask.distances and problem.points is not None and shows_heights,
    }
    yield from (name for name, is_asked in parts.items() if is_asked)
    for other in (*(each.kind for each in ask.questions), *exercise.chosen):
        if QUESTIONS[other].answer_type != "text" and not (is_own and other == kind):
            yield other


def _have_same_data(one: ExerciseConfig, other: ExerciseConfig) -> bool:
    if one.source.recipe or other.source.recipe:
        return False
    first, second = one.source.problems[0], other.source.problems[0]
    return (first.points, first.matrix) == (second.points, second.matrix)
