"""The public Python API: the commands, as functions. Bad input raises InputError."""

from collections.abc import Mapping
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any

from dendrograde.sources import Source, opened, solvable
from exercises.files.errors import InputError
from grader.checking import check_file
from grader.feedback.disclosure import Reveal
from solutions_engine.solve import Solution

__all__ = ["InputError", "check", "generate", "grade", "solve"]
Place = str | PathLike[str]


def solve(problem: Source) -> Solution:
    """Solve a problem file, or a mapping such as `{"method": "single", "points": [1, 2, 6]}`."""
    if isinstance(problem, Mapping) and "method" in problem:
        problem = {"problem": problem}
    exercises = solvable(problem)
    if len(exercises) > 1:
        raise InputError("The file holds several problems.", "Pass one at a time.")
    return exercises[0].solution


def check(answer: Source, hint: int = 4) -> dict[str, Any]:
    """Mark one answer, and return what `check --json` prints."""
    with opened(answer) as data:
        return check_file(data, Reveal(hint)).data()


def generate(
    config: Source,
    out: Place,
    *,
    roster: Place | None = None,
    count: int | None = None,
    encoding: str | None = None,
    pdf: bool = True,
    jobs: int = 1,
) -> list[str]:
    """Write or update a set, and return its students' ids."""
    from dendrograde.web.answer_page import assignment_page
    from exercises.sets.config import read_config
    from exercises.sets.publish import generate_set
    from exercises.sets.roster import choose_students

    with opened(config) as data:
        settings = read_config(data, Path(config).parent if isinstance(config, str | PathLike) else Path())
    students = choose_students(Path(roster) if roster else None, count, settings.versions, encoding=encoding).students
    return [student.id for student in generate_set(settings, students, Path(out), assignment_page, pdf, jobs).students]


def grade(
    problem_set: Place,
    submissions: Place | None,
    out: Place,
    *,
    marks: Place | None = None,
    pdf: bool = True,
    html: bool | None = None,
    gradebook: Place | None = None,
    column: str | None = None,
    encoding: str | None = None,
    withhold_until: datetime | None = None,
    release: bool = False,
    dry_run: bool = False,
    jobs: int = 1,
) -> dict[str, Any]:
    """Grade a folder, a zip or one file, and return what results.json holds. `out` remembers earlier settings."""
    from exercises.sets.problem_set import load_set
    from grader.classroom.records import results_data
    from grader.classroom.request import Request
    from grader.classroom.run import grade_class

    request = Request(
        Path(out),
        submissions=_path(submissions),
        marks=_path(marks),
        gradebook=_path(gradebook),
        column=column,
        encoding=encoding,
        withhold_until=withhold_until,
        release=release,
        html=html,
        pdf=pdf,
        dry_run=dry_run,
        jobs=jobs,
    )
    run = grade_class(load_set(Path(problem_set)), request)
    return results_data(run.results, run.problem_set)


def _path(place: Place | None) -> Path | None:
    return Path(place) if place else None
