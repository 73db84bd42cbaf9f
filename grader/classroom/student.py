"""A group of students taken through grading: each one's record and feedback files. Workers run this."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from operator import attrgetter
from pathlib import Path
from sys import intern
from typing import NamedTuple

from exercises.files.errors import InputError
from exercises.files.writing import write_whole
from exercises.pages.model import Block, Callout, Document, Reader
from exercises.pages.render.html import render_html
from exercises.sets.problem_set import ProblemSet, load_set
from grader.classroom.attempts import Sent, Sitting, digest_of, mark_best, our_fault, read_sent
from grader.classroom.copying import better_variant, odd_errors
from grader.classroom.downloads import Upload
from grader.classroom.identity import GROUP_WORK
from grader.classroom.lms import Origin, needs_commented_answer
from grader.classroom.lms_feedback import commented_answer
from grader.classroom.overrides import Override, apply_override
from grader.classroom.records import Record, feedback_path, marks_path
from grader.feedback import wording
from grader.feedback.disclosure import Reveal, disclose
from grader.feedback.page import feedback_document, out_of, unread_listing
from grader.feedback.result_json import RESULT_FORMAT, error_data, result_data
from grader.marks import CREDITED, IN_STEPS, ExerciseResult, Flag, Result

MOST_AT_ONCE = 500_000  # bytes; large files swell in memory as they are read, so fewer of those go together


class Options(NamedTuple):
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
    position: int  # among the set's students
    files: list[Sent]  # empty to mark the stored submission again
    override: Override | None
    previous: Record
    context: str


def grade_group(options: Options, tasks: Sequence[Task]) -> list[Record]:
    problem_set = load_set(options.set_folder)
    stages = [_Grading.read, _Grading.mark, *[_Grading.render, _Grading.write] * (not options.dry_run)]
    records: list[Record] = []
    group, size = [], 0
    for task in tasks:
        group.append(_Grading(task, options, problem_set))
        size += group[-1].size
        if size > MOST_AT_ONCE or task is tasks[-1]:
            for stage, each in product(stages, group):
                each.attempt(stage)
            records += [each.record for each in group]
            group, size = [], 0
    return records


class _Grading:
    def __init__(self, task: Task, options: Options, problem_set: ProblemSet) -> None:
        self.task, self.options, self.problem_set = task, options, problem_set
        self.student = problem_set.students[task.position]
        self.files = task.files or self._stored()
        self.size = sum(len(each.content) for each in self.files if isinstance(each.content, bytes))
        self.record = Record(self.student.id, reason="No file was found.", context=task.context)
        self.sitting: Sitting | None = None
        self.has_failed = False

    def attempt(self, stage: Callable[["_Grading"], None]) -> None:
        try:
            if not self.has_failed:
                stage(self)
        except (OSError, InputError):
            raise  # a full disk is the instructor's to mend, and would fail every student
        except Exception as error:
            file, reason = self.files[0].upload.path if self.files else "", our_fault(error).message
            self.record = Record(self.student.id, "needs_review", flags=["our-fault"], reason=reason, file=file)
            self.has_failed = True

    def read(self) -> None:
        self.sittings = read_sent(self.files)

    def mark(self) -> None:
        self.result = None
        if self.sittings:
            self.sitting = mark_best(self.sittings, self.problem_set, self.student)
            self.result = self.sitting.result
            self._describe(self.sitting)
        if override := self.task.override:
            exercises = self.problem_set.exercises(self.student.variant)
            self.result = apply_override(override, self.record, self.task.previous, self.result, exercises)

    def render(self) -> None:
        out, record, sitting = self.options.out, self.record, self.sitting
        result = self.result and disclose(self.result, self.options.reveal)
        self.outputs: dict[Path, bytes | str] = {}
        if sitting:
            self.outputs[marks_path(out, self.student)] = _marks_file(record, sitting, result)
        kinds = self.options.kinds + ["yaml"] * needs_commented_answer(Origin.restored(record.lms))
        if kinds and (sitting or record.status == "graded"):
            document = self._document(result or Result([]))
            for kind in kinds:
                self.outputs[feedback_path(out, self.student, kind)] = self._feedback(kind, document, result)

    def write(self) -> None:
        basis = attrgetter("digest", "context", "status", "shown_score")
        if self.task.previous.context and basis(self.task.previous) != basis(self.record):
            for kind in ("pdf", "html", "yaml"):  # feedback with an old score is worse than none
                feedback_path(self.options.out, self.student, kind).unlink(missing_ok=True)
        for path, content in self.outputs.items():
            write_whole(path, content)

    def _stored(self) -> list[Sent]:
        previous = self.task.previous
        if not previous.file:
            return []
        path = marks_path(self.options.out, self.student)
        upload = Upload(path, None, previous.file, Origin.restored(previous.lms))
        try:
            kept = json.loads(path.read_bytes())
            content = kept["submission"].encode() if "error" not in kept else InputError(**kept["error"])
            return [Sent(upload, content, tuple(Flag(*doubt) for doubt in kept["doubts"]))]
        except (OSError, ValueError, LookupError, TypeError):
            lost = InputError(f"The stored copy in marks/{path.name} is lost.", "Grade their file again.")
            return [Sent(upload, lost)]

    def _describe(self, sitting: Sitting) -> None:
        record, upload, result = self.record, sitting.upload, sitting.result
        record.file, record.digest = upload.path, sitting.digest if result else digest_of(str(sitting.error))
        record.lms = upload.origin.stored()
        if result is None:
            record.status, record.reason = "unreadable", str(sitting.error)
            return
        record.status, record.flags = result.status, [flag.code for flag in result.flags]
        record.reason = " ".join([flag.message for flag in result.flags[:2]])
        if result.unread and not result.flags:
            record.reason = f"Part of it could not be read: {result.unread[0]}"
        record.set_score(result.score if result.exercises else None, result)
        for each in result.exercises:
            record.steps |= _tallies(each)
            record.misconceptions |= {d.code: wording.explanation(d, each.exercise) for d in each.diagnoses}
        is_groups = GROUP_WORK in record.flags
        if sitting.submission and not is_groups and record.shown_score != self.problem_set.max_score:
            record.fits_variant = better_variant(sitting.submission, result, self.problem_set, self.student.variant)
            record.odd_errors = odd_errors(result)

    def _document(self, result: Result) -> Document:
        record, problem_set, notes = self.record, self.problem_set, list[Block]()
        if "overridden" in record.flags:
            notes.append(Callout("Score set by your instructor", record.reason.removeprefix("Override: ")))
        elif self.sitting and self.sitting.error:
            notes.append(Callout("Not marked", "Your file could not be read, so it has no score yet.", "unreadable"))
            notes.append(unread_listing([self.sitting.error]))
        document = feedback_document(result, problem_set.title, Reader(self.student.id, self.student.name), notes)
        kind = "Provisional feedback" if record.status == "needs_review" else document.kind
        badge = "" if record.shown_score is None else out_of(record.shown_score, problem_set.max_score)
        return document._replace(kind=kind, badge=badge, footer=problem_set.id)

    def _feedback(self, kind: str, document: Document, result: Result | None) -> bytes | str:
        if kind == "pdf":
            from exercises.pages.render.pdf import render_pdf  # ReportLab is slow to import

            return render_pdf(document, self.problem_set.style)
        if kind == "html":
            return render_html(document)
        return commented_answer(self.sitting.text if self.sitting else "", result or Result([]), document)


def _tallies(result: ExerciseResult) -> dict[str, list[int]]:
    """For each step, and each other part: the marks that earned credit, and the marks in all."""
    tallies: dict[str | int, list[int]] = defaultdict(lambda: [0, 0])
    for mark in result.marks:
        tally = tallies[mark.step if mark.part in IN_STEPS else mark.part]
        tally[0] += mark.verdict in CREDITED
        tally[1] += 1
    name, problem = result.exercise.name, result.exercise.problem
    return {
        intern(f"{name}: {f'Step {key}' if isinstance(key, int) else wording.part_title(key, problem)}"): tally
        for key, tally in tallies.items()
    }


def _marks_file(record: Record, sitting: Sitting, result: Result | None) -> str:
    """The marks, and the submission itself, so that it can be marked again without its download."""
    data = result_data(result, with_correct=False) if result else {"format": RESULT_FORMAT}
    data |= {"student": record.student, "status": record.status, "score": record.score}
    data |= {"submission": sitting.text, "doubts": sitting.doubts}
    data |= {"error": error_data(sitting.error)} if sitting.error else {}
    return json.dumps(data)
