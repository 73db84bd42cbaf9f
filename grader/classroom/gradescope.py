"""Gradescope's results.json for one submission. The exported autograder runs this module."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from exercises.files.errors import InputError
from exercises.sets.problem_set import ProblemSet, Student, load_set
from grader.classroom.attempts import Sent, best_attempt
from grader.classroom.downloads import list_uploads, read_uploads
from grader.classroom.identity import Directory
from grader.feedback import wording
from grader.marks import CORRECT, ExerciseResult

VISIBILITIES = ("after_published", "after_due_date", "visible")
# Flags that say nothing about the answer, and that the student can put right by sending another file.
_FOR_THE_STUDENT = ("other-set", "other-variant", "untouched", "several-files", "our-fault")


def autograde(root: Path, visibility: str) -> dict[str, Any]:
    problem_set = load_set(root / "source" / "set")
    metadata = json.loads((root / "submission_metadata.json").read_bytes())
    students = list(_submitters(metadata, problem_set))
    if not students:
        return _refused("Your Gradescope account matches nobody on this assignment's roster. Tell your instructor.")
    try:
        uploads = [replace(each, origin=replace(each.origin, time="")) for each in list_uploads(root / "submission")]
    except InputError:
        return _refused("No file was found. Upload answer.yaml.")
    files = list(map(Sent, uploads, read_uploads(uploads)))
    # A group may hand in any one member's variant.
    attempt = max((best_attempt(files, problem_set, each) for each in students), key=attrgetter("score"))
    result = attempt.result
    if result is None:
        return _refused(f"Your file could not be read, so it has not been marked. {attempt.error}")
    if told := [flag.message for flag in result.flags if flag.code in _FOR_THE_STUDENT]:
        return _refused(f"{' '.join(told)} It has not been marked: upload your own completed answer.yaml, by itself.")
    unread = "\n".join(map(str, result.unread[:20]))
    tests = [
        {
            "name": "Your file can be read",
            "status": "failed" if unread else "passed",
            "output": unread,
            "visibility": "visible",
        }
    ]
    if result.flags:
        reasons = " ".join(flag.message for flag in result.flags)
        tests.append(
            {
                "name": "Needs review: the score is provisional",
                "status": "failed",
                "output": reasons,
                "visibility": visibility,
            }
        )
    tests += [test | {"visibility": visibility} for each in result.exercises for test in _tests(each)]
    return _results(
        round(result.score, 2), tests, {"status": result.status, "flags": [flag.code for flag in result.flags]}
    )


def _submitters(metadata: dict[str, Any], problem_set: ProblemSet) -> Iterator[Student]:
    directory = Directory(problem_set.students)
    for user in metadata.get("users") or ():
        email = str(user.get("email") or "")
        ids = filter(None, (str(user.get("sid") or ""), email))
        # The start of an address may be a stranger's id, so a known name outranks it.
        by_name = directory.by_ids_and_name([email.partition("@")[0]], str(user.get("name") or ""))
        if student := directory.by_ids(ids):
            yield student
        elif len(by_name) == 1:
            yield from by_name


def _results(score: float, tests: list[Any], extra: dict[str, Any]) -> dict[str, Any]:
    return {
        "score": score,
        "stdout_visibility": "hidden",
        "test_output_format": "text",
        "extra_data": extra,
        "tests": tests,
    }


def _refused(cause: str) -> dict[str, Any]:
    """Gradescope insists on a score, so the zero comes with its reason, shown at once."""
    test = {"name": "Your file can be marked", "status": "failed", "output": cause, "visibility": "visible"}
    return _results(0, [test], {"status": "not_marked"})


def _tests(result: ExerciseResult) -> Iterator[dict[str, Any]]:
    exercise = result.exercise
    for place, group in groupby(result.marks, lambda mark: wording.place(mark, exercise.problem).partition(",")[0]):
        marks = list(group)
        notes = [wording.message(mark, exercise) for mark in marks if mark.verdict != CORRECT]
        notes += [
            wording.explanation(each, exercise)
            for each in result.diagnoses
            if each.example.subject in {m.subject for m in marks}
        ]
        yield {
            "name": f"Exercise {exercise.name}: {place}",
            "score": round(max(0.0, sum(mark.points for mark in marks)), 3),
            "max_score": round(sum(mark.worth for mark in marks), 3),
            "output": "\n".join(notes) or "All right.",
        }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results").mkdir(exist_ok=True)
    (folder / "results" / "results.json").write_text(json.dumps(autograde(folder, sys.argv[2])))
