"""What is kept about each student, in RESULTS/results.json and grades.csv."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from exercises.files.csv_tables import as_cell
from exercises.files.errors import InputError
from exercises.sets.problem_set import ProblemSet, Student
from grader.feedback.result_json import RESULT_FORMAT
from grader.marks import Result


@dataclass
class Record:
    student: str
    status: str = "missing"  # graded, needs_review, unreadable or missing
    score: float | None = None  # only when graded
    provisional_score: float | None = None
    flags: list[str] = field(default_factory=list)
    reason: str = ""  # why it needs attention, or the reason of its override
    exercises: dict[str, float] = field(default_factory=dict)
    file: str = ""
    lms: dict[str, str] = field(default_factory=dict)  # lms, key, stem, time and file, for sending feedback back
    digest: str = ""  # of the submission
    deliveries: list[str] = field(default_factory=list)  # digests: of the download's files, then of a late file
    override: dict[str, str] = field(default_factory=dict)  # digests: of the override, and of the file it was made for
    context: str = ""  # a digest of all else that the feedback depends on
    steps: dict[str, list[int]] = field(default_factory=dict)  # by step: marks earned, marks in all
    misconceptions: dict[str, str] = field(default_factory=dict)  # by code, the explanation
    fits_variant: str = ""  # another variant that the work answers better
    odd_errors: list[str] = field(default_factory=list)

    @property
    def shown_score(self) -> float | None:
        return self.provisional_score if self.score is None else self.score

    def set_score(self, score: float | None, result: Result | None) -> None:
        """Set the status first: only a graded record has a score that counts."""
        self.score, self.provisional_score = (score, None) if self.status == "graded" else (None, score)
        self.exercises = {each.exercise.name: round(each.score, 2) for each in result.exercises} if result else {}


def marks_path(out: Path, student: Student) -> Path:
    return out.joinpath("marks", f"{student.file_name}.json")


def feedback_path(out: Path, student: Student, kind: str) -> Path:
    return out.joinpath("feedback", f"{student.file_name}.{kind}")


@dataclass
class ClassResults:
    records: list[Record]
    unknown: dict[str, str]  # files that belong to nobody in the set, with what is known of each


def load_results(folder: Path, problem_set: ProblemSet) -> ClassResults:
    path = folder / "results.json"
    if not path.exists():
        return ClassResults([], {})
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != RESULT_FORMAT:
            raise InputError("These results are from a newer dendrograde.", "Upgrade to read them.", file=str(path))
        if data["set"] != problem_set.id:
            raise InputError(
                "This folder holds the results of another set.", "Use a new --out folder.", file=str(folder)
            )
        return ClassResults([Record(**each) for each in data["students"]], dict(data["unknown"]))
    except (ValueError, LookupError, TypeError):
        raise InputError(
            "The stored results are damaged.", "Delete this file, and grade every submission again.", file=str(path)
        ) from None


def results_data(results: ClassResults, problem_set: ProblemSet) -> dict[str, Any]:
    head = {
        "format": RESULT_FORMAT,
        "set": problem_set.id,
        "title": problem_set.title,
        "max_score": problem_set.max_score,
    }
    return head | {"students": list(map(vars, results.records)), "unknown": results.unknown}


def as_csv(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    def cell(value: str | float | None) -> str:
        return (
            as_cell(value)
            if isinstance(value, str)
            else ""
            if value is None
            else f"{value:.2f}".rstrip("0").rstrip(".")
        )

    text = io.StringIO()
    csv.writer(text).writerows([header, *(map(cell, row) for row in rows)])
    return text.getvalue()


def grades_csv(records: Sequence[Record], problem_set: ProblemSet) -> str:
    names = [each.name for each in problem_set.settings if not each.void and len(problem_set.settings) > 1]
    header = ["student", "status", "score", "max_score", "provisional_score", "reason", "name", "variant"]
    most = problem_set.max_score
    rows = (
        [
            r.student,
            r.status,
            r.score,
            most,
            r.provisional_score,
            r.reason,
            s.name,
            s.variant,
            *map(r.exercises.get, names),
            r.file,
            r.lms.get("late", ""),
        ]
        for r, s in zip(records, problem_set.students, strict=True)
    )
    return as_csv([*header, *(f"exercise_{name}" for name in names), "file", "late"], rows)
