"""A grading run. Whoever has no file in it keeps their earlier submission."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from exercises.batch import run_batch, write_whole
from exercises.document import decode
from exercises.errors import InputError
from exercises.problem_set import ProblemSet, Student, load_set
from exercises.render.html import render_html
from grader.classroom import overrides
from grader.classroom.class_report import class_report
from grader.classroom.copying import copying_evidence
from grader.classroom.downloads import Upload, list_uploads, name_on_receipt, read_uploads
from grader.classroom.gradebook import Gradebook
from grader.classroom.identity import Directory
from grader.classroom.records import ClassResults, Record, as_csv, grades_csv, load_results, results_data
from grader.classroom.returns import write_returns
from grader.classroom.sitting import Sent, digest_of
from grader.classroom.student import Options, Task, grade_student
from grader.marks import Flag

MAX_HELD = 200_000_000  # bytes of answer files in one run
MOST_FILES = 50  # from one student
_UNCONFIRMED = Flag("unconfirmed-student", "The file gives this student's id, but the LMS gives another name.")


@dataclass
class Run:
    problem_set: ProblemSet
    results: ClassResults
    changes: list[tuple[Record, Record]]  # before and after, for each score or status that changed
    copying: list[tuple[str, str, str]]
    attention: list[tuple[str, str, str]] = field(default_factory=list)  # who, the kind of trouble, and why
    uploads: list[Path] = field(default_factory=list)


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
    book = Gradebook(gradebook, problem_set.title, column) if gradebook else None
    if options.pdf:
        from exercises.render.fonts import load_fonts

        load_fonts(problem_set.style.font)
    uploads = list_uploads(submissions, ignoring=out)
    sent, unknown = _sort_out(uploads, directory, {entry.key: entry.ids for entry in book.entries} if book else {})
    before = {record.student: record for record in earlier.records}
    settings = digest_of(
        problem_set.title, problem_set.settings, [plan["decimals"] for plan in problem_set.plans], options.reveal
    )
    tasks = []
    for index, student in enumerate(problem_set.students):
        previous, override = before.get(student.id) or Record(student.id), decisions.get(student.id)
        context = digest_of(settings, override, student.name)
        files = sent.get(student.id, [])
        if files and all("" < each.upload.time < previous.lms.get("time", "") for each in files):
            files = []  # an older download must not undo a later attempt
        if files or context != previous.context:
            tasks.append(Task(options, index, files, override, previous, context))
    if not options.dry_run:
        for name in ("marks", "feedback"):
            (out / name).mkdir(parents=True, exist_ok=True)
    graded = run_batch(grade_student, tasks, "Grading", jobs, per_job=16 if options.pdf else 100)
    after = before | {record.student: record for record in graded}
    records = [after[student.id] for student in problem_set.students]
    now_seen = {upload.path for upload in uploads}
    results = ClassResults(
        records, {path: why for path, why in earlier.unknown.items() if path not in now_seen} | unknown
    )
    changes = [
        (old, new)
        for new in records
        if (old := before.get(new.student)) and (old.status, old.shown_score) != (new.status, new.shown_score)
    ]
    run = Run(problem_set, results, changes, copying_evidence(records, problem_set))
    needy = [r for r in records if r.status != "graded" or (r.reason and "overridden" not in r.flags)]
    run.attention = [(r.student, r.flags[0] if r.flags else r.status, r.reason) for r in needy]
    run.attention += [(path, "unknown-student", why) for path, why in results.unknown.items()]
    filled = _fill(book, run, directory) if book else None
    if not options.dry_run:
        _write(run, options)
        if book and filled:
            run.uploads.append(out / "upload" / book.path.name)
            run.uploads[-1].parent.mkdir(exist_ok=True)
            write_whole(run.uploads[-1], filled)
    return run


def _sort_out(
    uploads: list[Upload], directory: Directory, known_ids: Mapping[str, Sequence[str]]
) -> tuple[dict[str, list[Sent]], dict[str, str]]:
    """Each student's files, and the files that are nobody's."""
    by_sender: dict[str, dict[str, list[Sent]]] = defaultdict(lambda: defaultdict(list))
    strays: list[Sent] = []
    owners: dict[str, Student] = {}
    receipts: dict[str, str] = {}
    held = 0
    for upload, content in zip(uploads, read_uploads(uploads), strict=True):
        try:
            text = "" if isinstance(content, InputError) else decode(content, "Send answer.yaml itself, as plain text.")
        except InputError as error:
            text, content = "", error.with_traceback(None)  # scans and oversized files are not kept in memory
        if (held := held + len(text)) > MAX_HELD:
            raise InputError(
                f"The answer files come to more than the limit of {MAX_HELD // 10**6} MB.", "Grade them in parts."
            )
        if upload.lms == "blackboard":  # only the receipt, which sorts first, gives the sender's name
            upload = upload._replace(name=receipts.setdefault(upload.key, "" if upload.file else name_on_receipt(text)))
        sender = upload.sender
        if owner := directory.owner(upload, text, known_ids):
            by_sender[owner.student.id][sender].append(
                Sent(upload, content, (_UNCONFIRMED,) * (not owner.is_confirmed))
            )
            owners[sender] = owner.student
        else:
            strays.append(Sent(upload, content))
    unknown = {}
    for stray in strays:  # one sender's files go together, though only one of them may say whose they are
        upload = stray.upload
        if upload.lms and upload.sender in owners:
            files = by_sender[owners[upload.sender].id][upload.sender]
            files.append(stray._replace(flags=files[0].flags))
        else:
            unknown[upload.path] = "Nobody in the set has this file's name or id."
    sent = {}
    for student_id, senders in by_sender.items():
        files = [each for theirs in senders.values() for each in theirs]
        if any(each.flags for each in files) and (confirmed := [each for each in files if not each.flags]):
            unknown |= {
                each.upload.path: f"The sender is not in the set, but the file claims to be {student_id}'s."
                for each in files
                if each.flags
            }
            files = confirmed
        elif len(senders.keys() - {""}) > 1:  # two LMS accounts: their times cannot be compared as attempts
            files = [each._replace(upload=each.upload._replace(time=""), flags=(_UNCONFIRMED,)) for each in files]
        sent[student_id] = sorted(files, key=lambda each: (each.upload.time, each.upload.may_be_answer), reverse=True)[
            :MOST_FILES
        ]
    return sent, unknown


def _fill(book: Gradebook, run: Run, directory: Directory) -> bytes:
    records = {record.student: record for record in run.results.records}
    by_lms_key = {record.lms["key"]: record.student for record in records.values() if record.lms.get("lms") == book.lms}
    rows = defaultdict(list)
    for entry in book.entries:
        student = directory.by_ids(entry.ids)
        by_upload = by_lms_key.get(entry.key) if entry.key else None
        namesakes = [] if student or by_upload else [each.id for each in directory.by_name(entry.name)]
        rows[by_upload or (student.id if student else namesakes[0] if len(namesakes) == 1 else "")].append(entry)
    scores: dict[int, float] = {}
    for record in records.values():
        entries = rows[record.student]
        entries = [each for each in entries if each.key and each.key == record.lms.get("key")] or entries
        if record.score is None:
            continue
        if len({(each.key, each.ids) for each in entries}) != 1:
            run.attention.append((record.student, "not-in-gradebook", "No single row of the gradebook is theirs."))
        elif book.is_excused(entries[0]):
            run.attention.append((record.student, "excused", "The gradebook excuses them, so it was left as it is."))
        else:
            scores |= {each.row: record.score for each in entries}
    return book.filled(scores, run.problem_set.max_score)


def _write(run: Run, options: Options) -> None:
    out, problem_set, records = options.out, run.problem_set, run.results.records
    write_whole(out / "results.json", json.dumps(results_data(run.results, problem_set), ensure_ascii=False) + "\n")
    write_whole(out / "grades.csv", grades_csv(records, problem_set))
    write_whole(out / "attention.csv", as_csv(("who", "kind", "reason"), run.attention))
    write_whole(out / "copying.csv", as_csv(("student", "other", "evidence"), run.copying))
    if not (out / "overrides.yaml").exists():
        write_whole(out / "overrides.yaml", overrides.TEMPLATE)
    report = class_report(records, problem_set)
    write_whole(out / "report.html", render_html(report))
    if options.pdf:
        from exercises.render.pdf import render_pdf

        write_whole(out / "report.pdf", render_pdf(report, problem_set.style))
    elif run.changes:
        (out / "report.pdf").unlink(missing_ok=True)
    run.uploads += write_returns(records, problem_set, out)
