"""Results as plain data, for JSON."""

from collections.abc import Iterable
from typing import Any

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from grader.feedback import wording
from grader.marks import CORRECT, ExerciseResult, Mark, Result

RESULT_FORMAT = 1


def result_data(result: Result, with_correct: bool = True) -> dict[str, Any]:
    return {
        "format": RESULT_FORMAT,
        "status": result.status,
        "score": result.score,
        "max_score": result.max_score,
        "flags": [flag.code for flag in result.flags],
        "reasons": [flag.message for flag in result.flags],
        "unread": list(map(error_data, result.unread)),
        "exercises": list(map(_summary, result.exercises)),
        "marks": [
            _mark_data(mark, each.exercise)
            for each in result.exercises
            for mark in each.marks
            if with_correct or mark.verdict != CORRECT
        ],
    }


def unmarked_data(status: str, unread: Iterable[InputError]) -> dict[str, Any]:
    errors = list(map(error_data, unread))
    return {"format": RESULT_FORMAT, "status": status, "score": None, "flags": [], "marks": [], "unread": errors}


def _mark_data(mark: Mark, exercise: Exercise) -> dict[str, Any]:
    return {
        "exercise": exercise.name,
        "part": mark.part,
        "kind": mark.kind,
        "step": mark.step,
        "round": mark.round,
        "clusters": list(map(exercise.problem.labels_of, mark.about)),
        "verdict": mark.verdict,
        "diagnosis": mark.diagnosis,
        "line": mark.line,
        "message": wording.message(mark, exercise),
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
        "diagnoses": [
            {
                "code": each.code,
                "title": wording.diagnosis_title(each.code),
                "explanation": wording.explanation(each, exercise),
            }
            for each in result.diagnoses
        ],
    }
