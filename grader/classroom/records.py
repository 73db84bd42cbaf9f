"""What is known of each student, and of the class: RESULTS/results.json."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from exercises.files.errors import InputError
from exercises.sets.problem_set import ProblemSet
from grader.classroom.first_release import first_release_settings
from grader.classroom.layout import RESULTS, UPLOAD
from grader.classroom.lms import Origin
from grader.classroom.overrides.override import Binding, Override
from grader.classroom.settings import Settings, settings_data, stored_settings
from grader.feedback.result_json import RESULT_FORMAT
from grader.marks import MARKING_RULES

GRADED, NEEDS_REVIEW, UNREADABLE, MISSING = "graded", "needs_review", "unreadable", "missing"
OVERRIDDEN = "overridden"


@dataclass(frozen=True)
class Record:
    student: str
    status: str = MISSING
    score: float | None = None  # only when graded
    provisional_score: float | None = None
    score_if_followed: float | None = None  # if follow-through was stopped, and would earn more
    flags: tuple[str, ...] = ()
    reason: str = ""  # why it needs attention, or the reason of its override
    trouble: str = ""  # the kind of attention that it needs, if any
    is_noted: bool = False  # an override says that they need none
    exercises: Mapping[str, float] = field(default_factory=dict)
    variant: str = ""  # that it was marked against
    file: str = ""  # the one that counts
    origin: Origin = Origin()
    digest: str = ""  # of their `History`
    deliveries: tuple[str, ...] = ()  # likewise
    entered: Override | None = None  # from a marks sheet
    override: Binding | None = None
    context: str = ""  # a digest of all else that the feedback depends on
    steps: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by exercise and step: marks earned, marks in all
    misconceptions: Mapping[str, str] = field(default_factory=dict)  # by code, the explanation
    diagnosed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # the same, for each exercise
    fits_variant: str = ""  # another variant that the work answers better
    odd_errors: Sequence[str] = ()

    @property
    def shown_score(self) -> float | None:
        return self.provisional_score if self.score is None else self.score


@dataclass(frozen=True)
class HandEdit:
    """A change that someone made in grades.csv, and that no override has yet made last."""

    student: str
    message: str
    copy: str  # the name of the file that keeps it
    override_then: str  # the digest of their override at the time


@dataclass(frozen=True)
class ClassResults:
    records: Sequence[Record] = ()
    unknown: Mapping[str, str] = field(default_factory=dict)  # files that are nobody's, with what is known of each
    settings: Settings = Settings()
    rules: int = MARKING_RULES
    grades_digest: str = ""  # of grades.csv as it was written
    hand_edits: Sequence[HandEdit] = ()
    uploads: Sequence[str] = ()  # the files in the folder `upload` that are up to date


def load_results(folder: Path, problem_set: ProblemSet) -> ClassResults | None:
    path = folder / RESULTS
    if not path.exists():
        return None
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > RESULT_FORMAT or data.get("rules", 1) > MARKING_RULES:
            raise InputError("These results are from a newer dendrograde.", "Upgrade to read them.", file=str(path))
        students = {each["student"] for each in data["students"]}
        if data["set"] != problem_set.id or not students <= {student.id for student in problem_set.students}:
            cause = "This folder holds the results of another set."
            raise InputError(cause, "Use a new --out folder.", file=str(folder))
        return _stored_results(data, folder, problem_set)
    except (ValueError, LookupError, TypeError, AttributeError):
        fix = "Restore it from a backup, or use a new --out folder."
        raise InputError("This file is damaged, or is not dendrograde's.", fix, file=str(path)) from None


def _stored_results(data: dict[str, Any], folder: Path, problem_set: ProblemSet) -> ClassResults:
    records = [_stored_record(each) for each in data["students"]]
    if "settings" in data:
        settings = stored_settings(data["settings"])
    else:
        settings = first_release_settings(folder, {each.student: each.context for each in records}, problem_set)
    return ClassResults(
        records,
        dict(data["unknown"]),
        settings,
        data.get("rules", 1),
        data.get("grades_digest", ""),
        [HandEdit(**each) for each in data.get("hand_edits", ())],
        data.get("uploads", [path.name for path in (folder / UPLOAD).glob("*-feedback.zip")]),
    )


def _stored_record(data: dict[str, Any]) -> Record:
    plain: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}
    lms = plain.pop("lms")
    plain["origin"] = Origin.restored(lms) if lms else Origin()
    plain["override"] = Binding(**data["override"]) if data["override"] else None
    plain["entered"] = Override(**data["entered"]) if data.get("entered") else None
    return Record(**plain)


def results_data(results: ClassResults, problem_set: ProblemSet) -> dict[str, Any]:
    return {
        "format": RESULT_FORMAT,
        "set": problem_set.id,
        "title": problem_set.title,
        "max_score": problem_set.max_score,
        "rules": results.rules,
        "settings": settings_data(results.settings),
        "students": [_record_data(record) for record in results.records],
        "unknown": dict(results.unknown),
        "grades_digest": results.grades_digest,
        "hand_edits": [asdict(edit) for edit in results.hand_edits],
        "uploads": list(results.uploads),
    }


def _record_data(record: Record) -> dict[str, Any]:
    plain = {key: list(value) if isinstance(value, tuple) else value for key, value in vars(record).items()}
    del plain["origin"]
    return plain | {
        "lms": record.origin.stored(),
        "override": asdict(record.override) if record.override else {},
        "entered": asdict(record.entered) if record.entered else None,
    }
