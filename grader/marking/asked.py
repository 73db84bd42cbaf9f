"""Rule D: work that was not asked for is ignored. It neither earns, costs nor carries."""

from exercises.exercise import Exercise
from grader.reading.written import Answer, Table, WrittenStep


def asked_work(exercise: Exercise, answer: Answer) -> Answer:
    ask = exercise.ask
    return answer._replace(
        start=answer.start if judges_start(exercise) else Table(),
        steps=[_asked_of_step(exercise, step) for step in answer.steps if ask.merges],
        dendrogram=answer.dendrogram if ask.dendrogram else None,
    )


def judges_start(exercise: Exercise) -> bool:
    """A starting matrix is judged where it is asked for, and again in each part that shares it."""
    return exercise.ask.distances and exercise.problem.points is not None


def _asked_of_step(exercise: Exercise, step: WrittenStep) -> WrittenStep:
    ask = exercise.ask
    # A centre is part of the working of a row, so it is followed wherever rows are asked for.
    keeps_centre = exercise.problem.has_centres and (ask.centres or ask.updates)
    step = step._replace(centre=step.centre if keeps_centre else None)
    return step if ask.updates else step._replace(table=Table(), rounds=())
