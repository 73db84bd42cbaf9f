"""What a grading run is asked to do, and what it reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from exercises.sets.problem_set import ProblemSet
from grader.classroom.copying import Evidence
from grader.classroom.overrides.override import Binding
from grader.classroom.records import ClassResults, Record
from grader.classroom.returns import Attention, Uploads


@dataclass(frozen=True)
class Request:
    """A setting that is None stays as the results folder remembers it."""

    out: Path
    submissions: Path | None = None
    marks: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    encoding: str | None = None  # of the gradebook and marks given here
    withhold_until: datetime | None = None
    release: bool = False
    html: bool | None = None
    pdf: bool = True
    dry_run: bool = False
    jobs: int | None = None
    # For `review`, which knows what its user has seen. None binds the student's override to their present files.
    bindings: Mapping[str, Binding | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    before: Record
    after: Record


@dataclass(frozen=True)
class Run:
    problem_set: ProblemSet
    results: ClassResults
    changes: Sequence[Change]  # of score or status
    copying: Sequence[Evidence]
    attention: Sequence[Attention]
    notes: Sequence[str]
    uploads: Uploads
