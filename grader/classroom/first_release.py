"""The settings of a results folder that the first release made. It stored none, so they are read from its files."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from exercises.exercise import Rubric, default_weights
from exercises.files.settings import rubric_data
from exercises.sets.problem_set import ProblemSet
from grader.classroom.digests import digest_of
from grader.classroom.layout import FEEDBACK, MARKS
from grader.classroom.settings import UNTIL_RELEASED, Settings
from grader.feedback.disclosure import Reveal

_PARTS = ("distances", "merges", "updates", "dendrogram", "cut", "cophenetic")


def first_release_settings(folder: Path, contexts: Mapping[str, str], problem_set: ProblemSet) -> Settings:
    """`contexts` are its records', by student. Nothing shows until when values were withheld."""
    is_withheld = _has_withheld_context(contexts, problem_set) or _has_withheld_marks(folder)
    return Settings(UNTIL_RELEASED if is_withheld else None, html=any((folder / FEEDBACK).glob("*.html")))


def _has_withheld_context(contexts: Mapping[str, str], problem_set: ProblemSet) -> bool:
    """This is how it made the context of a student with no override. It cannot tell once the set has been changed."""
    decimals = [plan.decimals for plan in problem_set.plans]
    settings = [vars(each) | {"rubric": _as_stored(each.rubric)} for each in problem_set.settings]
    shared = digest_of(problem_set.title, settings, decimals, Reveal.KIND)
    return any(contexts.get(student.id) == digest_of(shared, None, student.name) for student in problem_set.students)


def _as_stored(rubric: Rubric) -> dict[str, object]:
    """If one weight was changed, it stored them all."""
    data, weights = rubric_data(rubric), {**default_weights(), **rubric.weights}
    return data | {"weights": {part: float(weights[part]) for part in _PARTS}} if "weights" in data else data


def _has_withheld_marks(folder: Path) -> bool:
    """It cannot tell if nobody lost a mark."""
    lost = list(_messages_of_lost_marks(folder))
    return bool(lost) and not any(" Expected " in message for message in lost)


def _messages_of_lost_marks(folder: Path) -> Iterator[str]:
    for path in (folder / MARKS).glob("*.json"):
        try:
            marks = json.loads(path.read_bytes()).get("marks", ())
        except ValueError:
            continue  # that student is told of when their file is needed
        yield from (mark["message"] for mark in marks if mark["verdict"] in ("wrong", "missing"))
