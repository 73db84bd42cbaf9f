"""Finishing a run: the files that speak of the whole class, and the removal of those that are outdated."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from exercises.files.csv_tables import csv_text
from exercises.files.folders import Changes
from exercises.files.writing import write_whole
from exercises.pages.render.html import render_html
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom import layout
from grader.classroom.class_report import class_report
from grader.classroom.inputs import Inputs
from grader.classroom.overrides.reading import TEMPLATE
from grader.classroom.records import Record, results_data
from grader.classroom.request import Request, Run
from grader.classroom.returns import Standing, Uploads, prepare_uploads
from grader.classroom.strays import strays_text


def outdated_student_files(problem_set: ProblemSet, inputs: Inputs, records: Sequence[Record]) -> set[str]:
    """Feedback with an old score is worse than none. What this run wrote again is spared when they are removed."""
    before = {record.student: record for record in inputs.earlier.records}
    stops_html = inputs.earlier.settings.html and not inputs.settings.html
    names = set()
    for student, record in zip(problem_set.students, records, strict=True):
        previous = before.get(student.id)
        if previous and _basis(previous) != _basis(record):
            names |= {layout.feedback_name(student, kind) for kind in layout.FEEDBACK_KINDS}
        if previous and previous.file and not record.file:
            names.add(layout.marks_name(student))
        if stops_html:
            names.add(layout.feedback_name(student, "html"))
    return names


def _basis(record: Record) -> tuple[object, ...]:
    return record.digest, record.context, record.status, record.shown_score


def uploads_for(
    problem_set: ProblemSet, inputs: Inputs, records: Sequence[Record], changes: Changes, outdated: set[str]
) -> Uploads:
    def feedback_file(student: Student, kind: str) -> Path:
        name = layout.feedback_name(student, kind)
        return changes.staged(name) if name in outdated else changes.newest(name)

    pairs = zip(problem_set.students, records, strict=True)
    standings = [Standing(student, record.origin, record.score) for student, record in pairs]
    return prepare_uploads(problem_set, standings, inputs.book, feedback_file)


def commit(run: Run, inputs: Inputs, request: Request, changes: Changes, outdated: set[str]) -> None:
    """grades.csv must have been written. It moves first, as it is the likeliest to be open in another program."""
    data = results_data(run.results, run.problem_set)
    changes.write(layout.RESULTS, json.dumps(data, ensure_ascii=False) + "\n")
    changes.write(layout.ATTENTION, csv_text(("who", "kind", "reason"), run.attention))
    changes.write(layout.COPYING, csv_text(("student", "other", "evidence"), run.copying))
    for name, content in run.uploads.files.items():
        changes.write(f"{layout.UPLOAD}/{name}", content)
    if inputs.strays:
        changes.write(layout.STRAYS, strays_text(inputs.strays))
    if request.gradebook:
        changes.write(f"{layout.GRADEBOOKS}/{inputs.settings.gradebook}", request.gradebook.read_bytes())
    _write_report(run, changes, request.pdf)
    changes.commit(first=layout.GRADES, removing=[*outdated, *_outdated_class_files(run, inputs)])
    if not (request.out / layout.OVERRIDES).exists():
        write_whole(request.out / layout.OVERRIDES, TEMPLATE)


def _write_report(run: Run, changes: Changes, pdf: bool) -> None:
    report = class_report(run.results.records, run.problem_set, run.results.settings.withheld_until is not None)
    changes.write(layout.REPORT_HTML, render_html(report))
    if pdf:
        from exercises.pages.render.pdf import render_pdf  # ReportLab is slow to import

        changes.write(layout.REPORT_PDF, render_pdf(report, run.problem_set.style))


def _outdated_class_files(run: Run, inputs: Inputs) -> Iterator[str]:
    earlier = inputs.earlier
    yield layout.STRAYS
    yield from (f"{layout.UPLOAD}/{name}" for name in earlier.uploads)
    if earlier.settings.gradebook.casefold() not in ("", inputs.settings.gradebook.casefold()):
        yield f"{layout.GRADEBOOKS}/{earlier.settings.gradebook}"
    if list(map(_basis, earlier.records)) != list(map(_basis, run.results.records)):
        yield layout.REPORT_PDF
