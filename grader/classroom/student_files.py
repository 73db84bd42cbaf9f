"""One student's files in a results folder: their marks, with all that they have sent, and their feedback."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from exercises.files.errors import InputError
from exercises.files.folders import Changes
from exercises.pages.model import Block, Callout, Document, Reader
from exercises.pages.render.html import render_html
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.attempts import our_fault
from grader.classroom.history import History, file_data, load_history
from grader.classroom.layout import feedback_name, marks_name
from grader.classroom.lms import needs_commented_answer
from grader.classroom.lms_feedback import commented_answer
from grader.classroom.overrides.applying import Outcome
from grader.classroom.overrides.points import Parts
from grader.classroom.records import GRADED, NEEDS_REVIEW, Record
from grader.classroom.student import Marked, Task, mark_student, unmarked_record
from grader.feedback.disclosure import Reveal
from grader.feedback.page import feedback_document, out_of, unread_listing
from grader.feedback.result_json import RESULT_FORMAT, error_data, result_data
from grader.marks import Result


@dataclass(frozen=True)
class Graded:
    record: Record
    has_older_file: bool = False  # this run brought one that a later file has replaced
    has_newer_file: bool = False  # this run brought one that replaces another


@dataclass(frozen=True)
class Grader:
    """What every student of a run shares. It is sent to each worker once."""

    problem_set: ProblemSet
    changes: Changes
    kinds: tuple[str, ...]  # of feedback
    withheld_until: datetime | None
    reveal: Reveal
    dry_run: bool = False

    def grade(self, task: Task) -> Graded:
        earlier = load_history(self.changes.folder, task.student, task.previous)
        history = earlier.with_arrivals(task.arrivals)
        try:
            marked = mark_student(task, history, self.problem_set, self.reveal)
            files = {} if self.dry_run else self._files(task.student, marked, history)
        except (OSError, InputError):
            raise  # a lost font is the instructor's to mend, and would fail every student
        except Exception as error:
            marked = _failed(task, history, error)
            files = {} if self.dry_run else {marks_name(task.student): _marks_text(marked, history)}
        for name, content in files.items():
            self.changes.write(name, content)
        if not (task.previous.digest and task.arrivals):
            return Graded(marked.record)
        latest = {each.digest for each in history.latest}
        is_older = latest.isdisjoint(each.digest for each in task.arrivals)
        return Graded(marked.record, is_older, latest.isdisjoint(each.digest for each in earlier.latest))

    def _files(self, student: Student, marked: Marked, history: History) -> dict[str, bytes | str]:
        files: dict[str, bytes | str] = {}
        if marked.attempt:
            files[marks_name(student)] = _marks_text(marked, history)
        kinds = (*self.kinds, "yaml") if needs_commented_answer(marked.record.origin) else self.kinds
        if kinds and has_feedback(marked.record):
            document = feedback_for(student, marked, self.problem_set, self.withheld_until)
            files |= {feedback_name(student, kind): self._rendered(kind, document, marked) for kind in kinds}
        return files

    def _rendered(self, kind: str, document: Document, marked: Marked) -> bytes | str:
        if kind == "pdf":
            from exercises.pages.render.pdf import render_pdf  # ReportLab is slow to import

            return render_pdf(document, self.problem_set.style)
        if kind == "html":
            return render_html(document)
        return commented_answer(marked.attempt.text if marked.attempt else "", marked.shown or Result([]), document)


def has_feedback(record: Record) -> bool:
    return bool(record.file) or record.status == GRADED


def feedback_for(
    student: Student, marked: Marked, problem_set: ProblemSet, withheld_until: datetime | None
) -> Document:
    record, notes = marked.record, list(_notes(marked, problem_set))
    work = marked.shown if marked.shown and marked.attempt and marked.attempt.result else Result([])
    override = marked.outcome.override
    has_total = override is not None and override.total is not None
    reader, withheld = Reader(student.id, student.name), withheld_until if work.exercises else None
    document = feedback_document(work, problem_set.title, reader, notes, withheld, set_by_hand=has_total)
    kind = "Provisional feedback" if record.status == NEEDS_REVIEW else document.kind
    badge = "" if record.shown_score is None else out_of(record.shown_score, problem_set.max_score)
    return document._replace(kind=kind, badge=badge, footer=problem_set.id)


def _notes(marked: Marked, problem_set: ProblemSet) -> Iterator[Block]:
    override, attempt = marked.outcome.override, marked.attempt
    if override and marked.outcome.is_overridden:
        change = f" Your score includes a change of {override.adjust:+g}." if override.adjust else ""
        yield Callout("Score set by your instructor", (override.reason or "Marked on paper.") + change)
    elif override and override.reason:
        yield Callout("From your instructor", override.reason)
    if override and override.comments:
        titles = Parts(problem_set).titles
        yield from (Callout(f"From your instructor · {titles[name]}", text) for name, text in override.comments.items())
    if attempt and attempt.error and marked.record.status != GRADED:
        yield Callout("Not marked", "Your file could not be read, so it has no score yet.", "unreadable")
        yield unread_listing([attempt.error])


def _failed(task: Task, history: History, error: Exception) -> Marked:
    """Its context matches no run, so the next one tries again."""
    flag, file = our_fault(error), history.latest[0].upload.path if history.latest else ""
    record = replace(unmarked_record(task, history), status=NEEDS_REVIEW, file=file, context="failed")
    return Marked(replace(record, flags=(flag.code,), reason=flag.message, trouble=flag.code), None, Outcome(), None)


def _marks_text(marked: Marked, history: History) -> str:
    """With the files themselves, so that they can be marked again without their download."""
    record, attempt = marked.record, marked.attempt
    data = result_data(marked.shown, with_correct=False) if marked.shown else {"format": RESULT_FORMAT}
    data |= {"student": record.student, "status": record.status, "score": record.score}
    data |= {"submission": attempt.text if attempt else "", "files": list(map(file_data, history.files))}
    if attempt and attempt.error:
        data["error"] = error_data(attempt.error)
    return json.dumps(data)
