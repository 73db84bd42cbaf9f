"""The marking rules of docs/marking.md, from what a student wrote to marks and a score. Nothing here is worded."""

from collections.abc import Sequence

from exercises.exercise import Exercise
from grader.marking.asked import asked_work
from grader.marking.diagnosis import Diagnosed, diagnose
from grader.marking.follow_through import first_stop, unpaid
from grader.marking.judge import AlignedAnswer
from grader.marking.score import deductions, part_scores, with_points
from grader.marks import ExerciseResult
from grader.reading.written import Answer
from solutions_engine.problem import Problem


def mark_answer(exercise: Exercise, written: Answer, siblings: Sequence[Problem] = ()) -> ExerciseResult:
    """`siblings` are the same data under the other methods of a `compare` group."""
    answer = asked_work(exercise, written)
    diagnosed = diagnose(AlignedAnswer(exercise, answer), siblings)
    if diagnosed.answers_other_part:  # it was paid for there, so here only what is correct counts
        return _scored(exercise, answer, diagnosed, stop=0)
    stop = first_stop(diagnosed.findings) if diagnosed.judgement.wrong else None
    result = _scored(exercise, answer, diagnosed, stop)
    if stop is None:
        return result
    if_followed = _scored(exercise, answer, diagnosed, stop=None)
    return result._replace(stopped_at=diagnosed.findings[stop].mark, if_followed=if_followed)


def _scored(exercise: Exercise, answer: Answer, diagnosed: Diagnosed, stop: int | None) -> ExerciseResult:
    marks = with_points(exercise, diagnosed.findings, unpaid(diagnosed.findings, stop))
    judgement = diagnosed.judgement
    return ExerciseResult(
        exercise,
        marks,
        judgement.steps,
        part_scores(marks),
        answer.dendrogram,
        judgement.legal,
        diagnosed.diagnoses,
        deductions(marks, diagnosed.prices),
    )
