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
from grader.classroom.overrides import Override, apply_override
from grader.classroom.records import Record, feedback_path, marks_path
from grader.classroom.returns import commented_answer
from grader.classroom.sitting import Sent, Sitting, digest_of, mark_sent, our_fault
from grader.disclosure import Reveal, disclose
from grader.feedback import feedback_document, out_of, unread_listing
from grader.marks import CREDITED, Flag, Result
from grader.report import RESULT_FORMAT, error_data, result_data


@dataclass(frozen=True)
class Options:
    set_folder: Path
    out: Path
    pdf: bool = True
    html: bool = False
    reveal: Reveal = Reveal.VALUE
    dry_run: bool = False

    @property
    def kinds(self) -> list[str]:
        return ["pdf"] * self.pdf + ["html"] * self.html


class Task(NamedTuple):
    options: Options
    position: int  # among the set's students
    files: list[Sent]  # empty to mark the stored submission again
    override: Override | None
    previous: Record
    context: str


def grade_student(task: Task) -> Record:
    problem_set = load_set(task.options.set_folder)
    student = problem_set.students[task.position]
    files = task.files or _stored(task, student)
    try:
        return _graded(task, files, problem_set, student)
    except (OSError, InputError):
        raise  # a full disk is the instructor's to mend, and would fail every student
    except Exception as error:
        file = files[0].upload.path if files else ""
        return Record(student.id, "needs_review", flags=["our-fault"], reason=our_fault(error).message, file=file)


def _graded(task: Task, files: list[Sent], problem_set: ProblemSet, student: Student) -> Record:
    record = Record(student.id, reason="No file was found.", context=task.context)
    sitting = mark_sent(files, problem_set, student) if files else None
    if sitting:
        _describe(record, sitting, problem_set, student)
    if task.override:
        result = sitting.result if sitting else None
        result = apply_override(task.override, record, task.previous, result, problem_set.exercises(student.variant))
        if sitting:
            sitting.result = result
    if not task.options.dry_run:
        _write_files(task, record, sitting, problem_set, student)
    return record


def _stored(task: Task, student: Student) -> list[Sent]:
    previous, path = task.previous, marks_path(task.options.out, student)
    if not previous.file:
        return []
    upload = Upload(path, None, previous.file, **{"file": "answer.yaml"} | previous.lms)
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
    record.set_score(result.score if result.exercises else None, result)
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


def _write_marks(path: Path, record: Record, sitting: Sitting, result: Result | None) -> None:
    """The marks, and the submission itself, so that it can be marked again without its download."""
    data = result_data(result, with_correct=False) if result else {"format": RESULT_FORMAT}
    data |= {"student": record.student, "status": record.status, "score": record.score}
    data |= {"submission": sitting.text, "doubts": sitting.doubts}
    data |= {"error": error_data(sitting.error)} if sitting.error else {}
    write_whole(path, json.dumps(data, check_circular=False))


def _write_files(
    task: Task, record: Record, sitting: Sitting | None, problem_set: ProblemSet, student: Student
) -> None:
    options, previous = task.options, task.previous
    result = disclose(sitting.result, options.reveal) if sitting and sitting.result else None
    if sitting:
        _write_marks(marks_path(options.out, student), record, sitting, result)
    kinds = options.kinds + ["yaml"] * (record.lms.get("lms") == "canvas" and result is not None)
    if previous.context and (previous.digest != record.digest or previous.context != record.context):
        for kind in ("pdf", "html", "yaml"):  # feedback with an old score is worse than none
            feedback_path(options.out, student, kind).unlink(missing_ok=True)
    if kinds and (sitting or record.status == "graded"):
        document = _document(record, result, sitting, problem_set, student)
        for kind in kinds:
            content = _render(kind, document, result, sitting.text if sitting else "", problem_set)
            write_whole(feedback_path(options.out, student, kind), content)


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
