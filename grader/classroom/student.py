"""One student's share of a grading run: their record, and their feedback files. Workers run this."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from exercises.batch import write_whole
from exercises.errors import InputError
from exercises.pages.model import Block, Callout, Document, Reader
from exercises.problem_set import ProblemSet, Student, load_set
from grader import wording
from grader.classroom.copying import better_variant, odd_errors
from grader.classroom.downloads import Upload
from grader.classroom.overrides import Override
from grader.classroom.records import Record
from grader.classroom.returns import commented_answer
from grader.classroom.sitting import Sent, Sitting, digest_of, mark_sent, our_fault
from grader.disclosure import Reveal, disclose
from grader.feedback import feedback_document, out_of, unread_listing
from grader.marking import mark_answer
from grader.marks import CREDITED, Flag, Result
from grader.reading.written import Answer
from grader.report import RESULT_FORMAT, error_data, result_data


@dataclass(frozen=True)
class Options:
    set_folder: Path
    out: Path
    pdf: bool = True
    html: bool = False
    reveal: Reveal = Reveal.VALUE
    dry_run: bool = False


class Task(NamedTuple):
    options: Options
    position: int  # among the set's students
    files: list[Sent]  # empty to mark the stored submission again
    override: Override | None
    previous: Record
    context: str


def marks_path(out: Path, student: Student) -> Path:
    return out / "marks" / f"{student.file_name}.json"


def grade_student(task: Task) -> Record:
    problem_set = load_set(task.options.set_folder)
    student = problem_set.students[task.position]
    files = task.files or _stored(task, student)
    try:
        return _graded(task, files, problem_set, student)
    except (OSError, InputError):
        raise  # a full disk is the instructor's to mend, and would fail every student
    except Exception as error:
        return Record(student.id, "needs_review", flags=["our-fault"], reason=our_fault(error).message)


def _graded(task: Task, files: list[Sent], problem_set: ProblemSet, student: Student) -> Record:
    record = Record(student.id, reason="No file was found.", context=task.context)
    sitting = mark_sent(files, problem_set, student) if files else None
    if sitting:
        _describe(record, sitting, problem_set, student)
    if task.override:
        _apply(task.override, record, task.previous, sitting.result if sitting else None, problem_set, student)
    if not task.options.dry_run:
        _write_files(task, record, sitting, problem_set, student)
    return record


def _stored(task: Task, student: Student) -> list[Sent]:
    previous, path = task.previous, marks_path(task.options.out, student)
    if not previous.file:
        return []
    upload = Upload(path, None, previous.file, file="answer.yaml")._replace(**previous.lms)  # type: ignore[arg-type]
    try:
        kept = json.loads(path.read_bytes())
        content = kept["submission"].encode() if "error" not in kept else InputError(**kept["error"])
        return [Sent(upload, content, tuple(Flag(*doubt) for doubt in kept["doubts"]))]
    except (OSError, ValueError, LookupError, TypeError):
        return [Sent(upload, InputError(f"The stored copy in marks/{path.name} is lost.", "Grade their file again."))]


def _describe(record: Record, sitting: Sitting, problem_set: ProblemSet, student: Student) -> None:
    upload, result = sitting.upload, sitting.result
    record.file, record.digest = upload.path, sitting.digest if result else digest_of(str(sitting.error))
    record.lms = {key: getattr(upload, key) for key in ("lms", "key", "stem", "time", "file") if upload.lms}
    if result is None:
        record.status, record.reason = "unreadable", str(sitting.error)
        return
    record.status, record.flags = result.status, [flag.code for flag in result.flags]
    record.reason = " ".join(flag.message for flag in result.flags[:2])
    if result.unread and not result.flags:
        record.reason = f"Part of it could not be read: {result.unread[0]}"
    _set_score(record, result.score if result.exercises else None, result)
    for each in result.exercises:
        problem, prefix = each.exercise.problem, f"{each.exercise.name}: "
        tallies: dict[tuple[str, int], list[int]] = {}
        for mark in each.marks:
            key = ("", mark.step) if mark.part in ("merges", "updates") else (mark.part, 0)
            tally = tallies.setdefault(key, [0, 0])
            tally[0] += mark.verdict in CREDITED
            tally[1] += 1
        record.steps |= {
            prefix + (wording.part_title(part, problem) or f"Step {step}"): t for (part, step), t in tallies.items()
        }
        record.misconceptions |= {d.code: wording.explanation(d, each.exercise) for d in each.diagnoses}
    if sitting.submission and record.shown_score != problem_set.max_score:
        record.fits_variant = better_variant(sitting.submission, result, problem_set, student.variant)
        record.odd_errors = odd_errors(result)


def _set_score(record: Record, score: float | None, result: Result | None) -> None:
    record.score, record.provisional_score = (score, None) if record.status == "graded" else (None, score)
    record.exercises = {each.exercise.name: round(each.score, 2) for each in result.exercises} if result else {}


def _apply(
    override: Override,
    record: Record,
    previous: Record,
    result: Result | None,
    problem_set: ProblemSet,
    student: Student,
) -> None:
    """An override belongs to the file that the instructor had seen when they wrote it."""
    text = digest_of(override)
    seen = previous.digest if previous.context else record.digest
    record.override = previous.override if previous.override.get("text") == text else {"text": text, "file": seen}
    has_marks = bool(result and result.exercises)
    if record.override["file"] != record.digest:
        cause = "The submission has changed since your override. Remove it, or change its reason to keep it."
        return _send_for_review(record, "override-outdated", cause, result)
    if not (result and has_marks):
        exercises = [each for each in problem_set.exercises(student.variant) if not each.void]
        result = Result([mark_answer(each, Answer()) for each in exercises])
        parts = [(each.exercise.name, part) for each in result.exercises for part in each.scores]
        if override.total is None and not all({name, f"{name} {part}"} & override.parts.keys() for name, part in parts):
            return _send_for_review(
                record,
                "override-incomplete",
                "There is no marked file, so the override needs a total or every part.",
                None,
            )
    for each in result.exercises:
        name = each.exercise.name
        if name in override.parts:
            each.scores = {"total": (override.parts[name], each.max_score)}
        each.scores = {
            part: (override.parts.get(f"{name} {part}", earned), most) for part, (earned, most) in each.scores.items()
        }
    record.status, record.reason, record.flags = "graded", f"Override: {override.reason}", ["overridden"]
    _set_score(
        record, result.score if override.total is None else override.total, result if override.total is None else None
    )
    result.flags = []
    return None


def _send_for_review(record: Record, code: str, cause: str, result: Result | None) -> None:
    score = record.shown_score
    record.status, record.reason, record.flags = "needs_review", cause, [code, *record.flags]
    _set_score(record, score, result)


def _write_files(
    task: Task, record: Record, sitting: Sitting | None, problem_set: ProblemSet, student: Student
) -> None:
    options = task.options
    result = disclose(sitting.result, options.reveal) if sitting and sitting.result else None
    if sitting:
        data = (
            result_data(result, with_correct=False)
            if result
            else {"format": RESULT_FORMAT, "error": error_data(sitting.error or InputError(""))}
        )
        data |= {
            "student": student.id,
            "status": record.status,
            "score": record.score,
            "submission": sitting.text,
            "doubts": sitting.doubts,
        }
        write_whole(marks_path(options.out, student), json.dumps(data, check_circular=False))
    has_feedback = sitting is not None or record.status == "graded"
    wanted = {
        "pdf": options.pdf,
        "html": options.html,
        "yaml": record.lms.get("lms") == "canvas" and result is not None,
    }
    document = (
        _document(record, result, sitting, problem_set, student) if has_feedback and any(wanted.values()) else None
    )
    is_outdated = bool(task.previous.context) and (task.previous.digest, task.previous.context) != (
        record.digest,
        record.context,
    )
    for kind, is_wanted in wanted.items():
        if document and is_wanted:
            content = _render(kind, document, result, sitting.text if sitting else "", problem_set)
            write_whole(options.out / "feedback" / f"{student.file_name}.{kind}", content)
        elif is_outdated:
            (options.out / "feedback" / f"{student.file_name}.{kind}").unlink(missing_ok=True)


def _document(
    record: Record, result: Result | None, sitting: Sitting | None, problem_set: ProblemSet, student: Student
) -> Document:
    notes: list[Block] = []
    if "overridden" in record.flags:
        notes.append(Callout("Score set by your instructor", record.reason.removeprefix("Override: ")))
    elif sitting and sitting.error:
        notes += [
            Callout("Not marked", "Your file could not be read, so it has no score yet.", "unreadable"),
            unread_listing([sitting.error]),
        ]
    document = feedback_document(result or Result([]), problem_set.title, Reader(student.id, student.name), notes)
    score = record.shown_score
    kind = "Provisional feedback" if record.status == "needs_review" else document.kind
    return document._replace(
        kind=kind, badge="" if score is None else out_of(score, problem_set.max_score), footer=problem_set.id
    )


def _render(kind: str, document: Document, result: Result | None, text: str, problem_set: ProblemSet) -> bytes | str:
    if kind == "pdf":
        from exercises.render.pdf import render_pdf

        return render_pdf(document, problem_set.style)
    if kind == "html":
        from exercises.render.html import render_html

        return render_html(document)
    return commented_answer(text, result or Result([]), document)
