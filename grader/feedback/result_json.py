"""Results as plain data, for JSON."""

from collections.abc import Iterable
from typing import Any

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from grader.feedback import wording
from grader.marks import CORRECT, Deduction, ExerciseResult, Mark, Result

RESULT_FORMAT = 1


def result_data(result: Result, with_correct: bool = True) -> dict[str, Any]:
    return {
        "format": RESULT_FORMAT,
        "status": result.status,
        "score": result.score,
        "max_score": result.max_score,
        "score_if_followed": result.score_if_followed,
        "deductions": [_deduction_data(one, each.exercise) for each in result.exercises for one in each.deductions],
        "flags": [flag.code for flag in result.flags],
        "reasons": [flag.message for flag in result.flags],
        "unread": list(map(error_data, result.unread)),
        "exercises": list(map(_summary, result.exercises)),
        "marks": [
            _mark_data(mark, each)
            for each in result.exercises
            for mark in each.marks
            if with_correct or mark.verdict != CORRECT
        ],
    }


def unmarked_data(status: str, unread: Iterable[InputError]) -> dict[str, Any]:
    errors = list(map(error_data, unread))
    return {"format": RESULT_FORMAT, "status": status, "score": None, "flags": [], "marks": [], "unread": errors}


def _deduction_data(deduction: Deduction, exercise: Exercise) -> dict[str, Any]:
    return {
        "exercise": exercise.name,
        "code": deduction.code or None,
        "title": wording.deduction_title(deduction),
        "share": deduction.share,
        "points": round(deduction.points, 2),
    }


def _mark_data(mark: Mark, result: ExerciseResult) -> dict[str, Any]:
    exercise = result.exercise
    return {
        "exercise": exercise.name,
        "part": mark.part,
        "kind": mark.kind,
        "key": mark.question.key if mark.question else None,
        "step": mark.step,
        "round": mark.round,
        "clusters": list(map(exercise.problem.labels_of, mark.clusters)),
        "verdict": mark.verdict,
        "points": round(mark.points, 4),
        "diagnosis": mark.diagnosis,
        "line": mark.line,
        "message": wording.message(mark, exercise, result.unread),
    }


def error_data(error: InputError) -> dict[str, Any]:
    return {"line": error.line, "cause": error.cause, "fix": error.fix}


def _summary(result: ExerciseResult) -> dict[str, Any]:
    exercise = result.exercise
    return {
        "name": exercise.name,
        "score": round(result.score, 2),
        "max_score": round(result.max_score, 2),
        "decimals": exercise.decimals,
        "parts": {part: {"score": round(a, 2), "max_score": round(b, 2)} for part, (a, b) in result.scores.items()},
        "deductions": [_deduction_data(each, exercise) for each in result.deductions],
        "diagnoses": [
            {
                "code": each.code,
                "title": wording.diagnosis_title(each.code),
                "explanation": wording.explanation(each, exercise),
            }
            for each in result.diagnoses
        ],
    }
