"""A grading run. Whoever has no file in it keeps their earlier submission."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from exercises.batch import in_groups, jobs_for_class, run_batch
from exercises.files.writing import write_whole
from exercises.pages.render.html import render_html
from exercises.sets.problem_set import ProblemSet, load_set
from grader.classroom import overrides
from grader.classroom.attempts import Sent, digest_of
from grader.classroom.class_report import class_report
from grader.classroom.copying import copying_evidence
from grader.classroom.downloads import list_uploads
from grader.classroom.gradebook import read_gradebook
from grader.classroom.identity import Directory
from grader.classroom.lms import Origin
from grader.classroom.match_files import sort_out
from grader.classroom.records import ClassResults, Record, as_csv, feedback_path, grades_csv, load_results, results_data
from grader.classroom.returns import Standing, prepare_uploads
from grader.classroom.student import Options, Task, grade_group


@dataclass
class Run:
    problem_set: ProblemSet
    results: ClassResults
    changes: list[tuple[Record, Record]]  # before and after, for each score or status that changed
    copying: list[tuple[str, str, str]]
    attention: list[tuple[str, str, str]] = field(default_factory=list)  # who, the kind of trouble, and why
    uploads: list[Path] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # how to upload them
    note: str = ""  # on how the gradebook was read
    outdated: list[Path] = field(default_factory=list)  # gradebooks that an earlier run filled in


def grade_class(
    options: Options,
    submissions: Path,
    gradebook: Path | None = None,
    column: str | None = None,
    jobs: int | None = None,
) -> Run:
    problem_set, out = load_set(options.set_folder), options.out
    directory = Directory(problem_set.students)
    # Whatever could stop the run is read before anything is written.
    earlier = load_results(out, problem_set)
    decisions = overrides.load_overrides(out / "overrides.yaml", problem_set, directory)
    book = read_gradebook(gradebook, problem_set.title, column) if gradebook else None
    if options.pdf:
        from exercises.pages.render.fonts import load_fonts

        load_fonts(problem_set.style.font)
    uploads = list_uploads(submissions, ignoring=out)
    sent, unknown = sort_out(uploads, directory, book)
    is_alone = uploads[0].container == submissions and uploads[0].entry is None
    if is_alone:
        unknown = {path: why for path, why in earlier.unknown.items() if path != uploads[0].path} | unknown
    before = {record.student: record for record in earlier.records}
    deliveries = {}
    for student in problem_set.students:
        previous = before.get(student.id) or Record(student.id)
        sent[student.id], deliveries[student.id] = _news(sent.get(student.id, []), previous, is_alone)
    after = before | _grade(list(_tasks(problem_set, options, sent, before, decisions)), options, jobs)
    records = [after[student.id] for student in problem_set.students]
    for record in records:
        record.deliveries = deliveries[record.student]
    results = ClassResults(records, unknown)
    changes = [
        (old, new)
        for new in records
        if (old := before.get(new.student)) and (old.status, old.shown_score) != (new.status, new.shown_score)
    ]
    run = Run(problem_set, results, changes, copying_evidence(records, problem_set))
    needy = [r for r in records if r.status != "graded" or (r.reason and "overridden" not in r.flags)]
    run.attention = [(r.student, r.flags[0] if r.flags else r.status, r.reason) for r in needy]
    run.attention += [(path, "unknown-student", why) for path, why in results.unknown.items()]
    standings = [
        Standing(student, Origin.restored(record.lms), record.score)
        for student, record in zip(problem_set.students, records, strict=True)
    ]
    returns = prepare_uploads(problem_set, standings, book, partial(feedback_path, out))
    run.attention += returns.attention
    if not options.dry_run:
        _write(run, options)
        run.steps = returns.steps
        run.note = book.note if book else ""
        for path in (out / "upload").glob("*-feedback.zip"):
            path.unlink()
        for name, content in returns.files.items():
            run.uploads.append(out / "upload" / name)
            run.uploads[-1].parent.mkdir(exist_ok=True)
            write_whole(run.uploads[-1], content)
        if changes and not book:
            run.outdated = [path for path in sorted((out / "upload").glob("*")) if path not in run.uploads]
    return run


def _news(files: list[Sent], previous: Record, is_alone: bool) -> tuple[list[Sent], list[str]]:
    """The files to mark, and the student's deliveries. Running an old download again must not undo a late file."""
    delivery = digest_of(*(each.content for each in files))
    is_older = all(each.upload.origin.is_before(Origin.restored(previous.lms)) for each in files)
    if is_older or (not is_alone and delivery in previous.deliveries[:-1]):
        return [], previous.deliveries
    return files, [*previous.deliveries[:1], delivery] if is_alone else [delivery]


def _tasks(
    problem_set: ProblemSet,
    options: Options,
    sent: dict[str, list[Sent]],
    before: dict[str, Record],
    decisions: dict[str, overrides.Override],
) -> Iterator[Task]:
    """One for each student whose file is new, or whose feedback is outdated or gone. Each takes its files away."""
    decimals = [plan.decimals for plan in problem_set.plans]
    settings = digest_of(problem_set.title, problem_set.settings, decimals, options.reveal)
    for position, student in enumerate(problem_set.students):
        previous, override = before.get(student.id) or Record(student.id), decisions.get(student.id)
        files, context = sent.pop(student.id), digest_of(settings, override, student.name)
        has_feedback = (feedback_path(options.out, student, kind).exists() for kind in options.kinds)
        if files or context != previous.context or (previous.file and not all(has_feedback)):
            yield Task(position, files, override, previous, context)


def _grade(tasks: list[Task], options: Options, most_jobs: int | None) -> dict[str, Record]:
    if not options.dry_run:
        for name in ("marks", "feedback"):
            (options.out / name).mkdir(parents=True, exist_ok=True)
    jobs = jobs_for_class(sum(bool(task.files or task.previous.file) for task in tasks), options.pdf, most_jobs)
    groups: list[Callable[[], list[Record]]] = [partial(grade_group, options, each) for each in in_groups(tasks, jobs)]
    tasks.clear()  # so that each group's files are freed once it is graded
    return {record.student: record for group in run_batch(groups, "Grading", jobs) for record in group}


def _write(run: Run, options: Options) -> None:
    out, problem_set, records = options.out, run.problem_set, run.results.records
    write_whole(
        out / "results.json",
        json.dumps(results_data(run.results, problem_set), ensure_ascii=False, check_circular=False) + "\n",
    )
    write_whole(out / "grades.csv", grades_csv(records, problem_set))
    write_whole(out / "attention.csv", as_csv(("who", "kind", "reason"), run.attention))
    write_whole(out / "copying.csv", as_csv(("student", "other", "evidence"), run.copying))
    if not (out / "overrides.yaml").exists():
        write_whole(out / "overrides.yaml", overrides.TEMPLATE)
    report = class_report(records, problem_set)
    write_whole(out / "report.html", render_html(report))
    if options.pdf:
        from exercises.pages.render.pdf import render_pdf

        write_whole(out / "report.pdf", render_pdf(report, problem_set.style))
    elif run.changes:
        (out / "report.pdf").unlink(missing_ok=True)
