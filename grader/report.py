"""Results as plain data, for JSON."""

from typing import Any

from exercises.errors import InputError
from grader import wording
from grader.marks import ExerciseResult, Result

RESULT_FORMAT = 1


def result_data(result: Result) -> dict[str, Any]:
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
            {
                "exercise": each.exercise.name,
                "part": mark.part,
                "kind": mark.kind,
                "step": mark.step,
                "round": mark.round,
                "clusters": list(map(each.exercise.problem.labels_of, mark.about)),
                "verdict": mark.verdict.value,
                "diagnosis": mark.diagnosis,
                "line": mark.line,
                "message": wording.message(mark, each.exercise),
            }
            for each in result.exercises
            for mark in each.marks
        ],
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
