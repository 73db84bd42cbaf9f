"""An exercise for a format whose questions have one box each."""

from collections import Counter
from collections.abc import Sequence

from exercises.exercise import NO_WORKING, Ask, Exercise
from exercises.files.errors import InputError


def has_default_working(exercise: Exercise) -> bool:
    """`ask: [cut_count]` brings all the working with it, which nobody who wants a quiz has in mind."""
    return exercise.ask._replace(questions=()) == Ask()


def one_question_each(exercises: Sequence[Exercise]) -> list[Exercise]:
    """The questions, sharing the points. Each is drawn alone, so only a given tree may have several."""
    exercise, *compared = exercises
    questions, weights = exercise.ask.questions, exercise.weights
    names_working = (exercise.asks_start or exercise.ask.merges) and not has_default_working(exercise)
    if compared or names_working or not questions or (len(questions) > 1 and not exercise.problem.is_given_as_tree):
        fix = "Use --to scorm, or ask just one question, as in 'ask: [cut_count]' or 'ask: [which_tree]'."
        raise InputError("it needs several boxes, and a QTI question has one", fix)
    counts = Counter(each.part.name for each in questions)
    shares = {each: weights[each.part.name] / counts[each.part.name] for each in questions}
    if not any(shares.values()):
        raise InputError("its questions have no weight", "Change the rubric's 'weights'.")
    return [
        exercise._replace(
            ask=NO_WORKING._replace(questions=(each,)), points=exercise.points * share / sum(shares.values())
        )
        for each, share in shares.items()
        if share
    ]
