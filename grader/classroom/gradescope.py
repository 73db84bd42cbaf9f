"""Gradescope's results.json for one submission. The exported autograder runs this module."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from exercises.files.errors import InputError
from exercises.sets.problem_set import ProblemSet, Student, load_set
from grader.classroom.attempts import Attempt, Sent, best_attempt
from grader.classroom.downloads import list_uploads, read_uploads
from grader.classroom.gradescope_marks import Scored, by_part, by_step
from grader.classroom.identity import Directory
from grader.feedback.disclosure import Reveal, disclose
from grader.marks import Result
from grader.whole_file import UNTOUCHED

Json = dict[str, Any]  # on its way to or from Gradescope
AT_ONCE = "visible"
VISIBILITIES = ("after_published", "after_due_date", AT_ONCE)
# Flags that say nothing about the answer, and that the student can put right by sending another file.
_FOR_THE_STUDENT = ("other-set", "other-variant", UNTOUCHED, "several-files", "our-fault")
_MOST_UNREAD = 20


def autograde(root: Path, visibility: str) -> Json:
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
    attempts = [best_attempt(files, problem_set, each) for each in students]
    attempt = min(attempts, key=lambda each: (len(_obstacles(each)), -each.score))
    if attempt.result is None:
        return _refused(f"Your file could not be read, so it has not been marked. {attempt.error}")
    if told := " ".join(_obstacles(attempt)):
        return _refused(f"{told} It has not been marked: upload your own completed answer.yaml, by itself.")
    result = attempt.result
    tests = [_reading(result), *(test | {"visibility": visibility} for test in _marks(result, visibility))]
    return _results(result.score, tests, {"status": result.status, "flags": [flag.code for flag in result.flags]})


def _obstacles(attempt: Attempt) -> list[str]:
    return [flag.message for flag in attempt.result.flags if flag.code in _FOR_THE_STUDENT] if attempt.result else []


def _reading(result: Result) -> Json:
    """It is shown at once, so it depends on the file and the items' names alone."""
    unread = "\n".join(map(str, result.unread[:_MOST_UNREAD]))
    status = "failed" if unread else "passed"
    return {"name": "Your file can be read", "status": status, "output": unread, "visibility": AT_ONCE}


def _marks(result: Result, visibility: str) -> Iterator[Json]:
    """A student who sees their marks at once can send the file again, so is shown no true value."""
    shown, split = (disclose(result, Reveal.KIND), by_part) if visibility == AT_ONCE else (result, by_step)
    if shown.flags:
        reasons = " ".join(flag.message for flag in shown.flags)
        yield {"name": "Needs review: the score is provisional", "status": "failed", "output": reasons}
    for each in shown.exercises:
        yield from (_test(each.exercise.name, scored) for scored in split(each))
    for name in shown.withdrawn:
        yield {"name": f"Exercise {name}", "status": "passed", "output": "It was withdrawn, and does not count."}


def _test(exercise: str, scored: Scored) -> Json:
    return {
        "name": f"Exercise {exercise}: {scored.name}",
        "score": round(scored.score, 4),
        "max_score": round(scored.max_score, 4),
        "output": "\n".join(scored.lines) or "All right.",
    }


def _submitters(metadata: Json, problem_set: ProblemSet) -> Iterator[Student]:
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


def _results(score: float, tests: list[Json], extra: Json) -> Json:
    return {
        "score": score,
        "stdout_visibility": "hidden",
        "test_output_format": "text",
        "extra_data": extra,
        "tests": tests,
    }


def _refused(cause: str) -> Json:
    """Gradescope insists on a score, so the zero comes with its reason, shown at once."""
    test = {"name": "Your file can be marked", "status": "failed", "output": cause, "visibility": AT_ONCE}
    return _results(0, [test], {"status": "not_marked"})


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results").mkdir(exist_ok=True)
    (folder / "results" / "results.json").write_text(json.dumps(autograde(folder, sys.argv[2])))
