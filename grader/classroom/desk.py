"""Reviewing a results folder one decision at a time. Each is an edit of overrides.yaml, and then a grading run."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from exercises.files.errors import InputError, in_file, quoted
from exercises.files.folders import Changes, holding
from exercises.files.writing import write_whole
from exercises.sets.problem_set import ProblemSet, Student, key_path, load_set
from grader.classroom.digests import digest_of
from grader.classroom.history import History, load_history
from grader.classroom.inputs import Inputs, read_inputs, refuse_bad_places
from grader.classroom.layout import FEEDBACK, GRADES, OVERRIDES, REPORT_PDF, RESULTS, SCRIPTS
from grader.classroom.overrides.editing import Entry, entry_of, with_entry
from grader.classroom.overrides.override import Binding, Override
from grader.classroom.overrides.reading import IGNORED, overrides_text, read_decisions
from grader.classroom.records import Record
from grader.classroom.request import Request, Run
from grader.classroom.run import grade_held
from grader.classroom.student import Marked, mark_student
from grader.classroom.tasks import task_for
from grader.feedback.disclosure import Reveal


@dataclass(frozen=True)
class Case:
    """One student, with nothing withheld."""

    student: Student
    marked: Marked
    history: History
    override: Override | None  # as overrides.yaml has it, even if it is outdated


@dataclass(frozen=True)
class Snapshot:
    """The results folder, just after a run."""

    out: Path
    run: Run
    inputs: Inputs

    @property
    def problem_set(self) -> ProblemSet:
        return self.run.problem_set

    def student(self, typed: str) -> Student:
        if student := self.inputs.directory.by_id_or_name(typed):
            return student
        raise InputError(f"No one student is called {quoted(typed)}.", "Give their id.")

    def record(self, student: Student) -> Record:
        return next(record for record in self.run.results.records if record.student == student.id)

    def case(self, student: Student) -> Case:
        record = self.record(student)
        history = load_history(self.out, student, record)
        task = task_for(student, record, self.problem_set, self.inputs, self.out)
        marked = mark_student(task, history, self.problem_set, Reveal.VALUE)
        return Case(student, marked, history, self.inputs.decisions.overrides.get(student.id))

    def state_of(self, student: Student) -> str:
        """It changes when they send another file, or someone else decides about them."""
        record = self.record(student)
        return digest_of(record.digest, record.override, record.shown_score)


@dataclass(frozen=True)
class _Step:
    """What undoing needs."""

    name: str
    before: bytes
    after: bytes
    binding: Binding | None


class Desk:
    """Its methods hold the folder, so they take turns with each other and with `grade`."""

    def __init__(self, set_folder: Path, out: Path) -> None:
        self.set_folder, self.out, self.overrides = set_folder, out, out / OVERRIDES
        self.steps: list[_Step] = []
        self._turn = threading.Lock()
        request = Request(out)
        refuse_bad_places(request)
        problem_set = load_set(set_folder)
        with holding(out) as changes:
            self._regrade(problem_set, request, changes)

    @property
    def problem_set(self) -> ProblemSet:
        return self._now.problem_set

    @contextmanager
    def looking(self) -> Iterator[Snapshot]:
        with self._held():
            yield self._now

    def decide(self, who: str, entry: Entry, seen: str) -> None:
        """`seen` is the student's `state_of` when the instructor looked."""
        with self._held() as changes:
            student = self._unchanged(who, seen)
            self._edit(student.id, entry, changes)

    def give(self, file: str, who: str) -> Student:
        with self._held() as changes:
            student = self._now.student(who)
            self._edit(student.id, self._for_another_file(student) | {"file": file}, changes)
            return student

    def ignore(self, file: str) -> None:
        with self._held() as changes:
            self._edit(IGNORED, [*self._now.inputs.decisions.ignored, file], changes)

    def enter_script(self, who: str, version: str, text: str, seen: str) -> None:
        """Each typing is a file of its own, so undoing goes back to the one before."""
        with self._held() as changes:
            student = self._unchanged(who, seen)
            name = f"{SCRIPTS}/{student.file_name}-{digest_of(text)[:8]}.yaml"
            (self.out / SCRIPTS).mkdir(parents=True, exist_ok=True)
            write_whole(self.out / name, text)
            entry = self._for_another_file(student) | {"file": name}
            self._edit(student.id, entry | {"version": version} if self._now.problem_set.versions else entry, changes)

    def undo(self) -> str:
        """Returns whom the decision was about."""
        with self._held() as changes:
            if not self.steps:
                raise InputError("There is nothing to undo.")
            step = self.steps[-1]
            if self.overrides.read_bytes() != step.after:
                raise InputError(f"{OVERRIDES} has been edited since.", "Open the student, and change the decision.")
            self._apply(step.before, step.name, step.binding, changes)
            return self.steps.pop().name

    @contextmanager
    def _held(self) -> Iterator[Changes]:
        """Whatever has changed on disk since the last run is graded first."""
        with self._turn, holding(self.out) as changes:
            if self._on_disk() != self._graded:
                self._regrade(load_set(self.set_folder), Request(self.out, jobs=1), changes)
            yield changes

    def _on_disk(self) -> list[object]:
        paths = [key_path(self.set_folder), *(self.out / name for name in (RESULTS, GRADES, OVERRIDES))]
        versions = [(path.stat().st_mtime_ns, path.stat().st_size) for path in paths if path.exists()]
        return [*versions, self._now.run.results.settings.withheld_until]

    def _regrade(self, problem_set: ProblemSet, request: Request, changes: Changes) -> None:
        out = self.out
        has_pdfs = not (out / RESULTS).exists() or (out / REPORT_PDF).exists() or any((out / FEEDBACK).glob("*.pdf"))
        inputs = read_inputs(problem_set, request)
        self._now = Snapshot(out, grade_held(problem_set, inputs, replace(request, pdf=has_pdfs), changes), inputs)
        self._graded = self._on_disk()

    def _unchanged(self, who: str, seen: str) -> Student:
        student = self._now.student(who)
        if self._now.state_of(student) != seen:
            raise InputError(f"{student.id} has changed since you opened them.", "Look again, and then decide.")
        return student

    def _for_another_file(self, student: Student) -> dict[str, str | bool]:
        """Points were for the file that is being replaced. A penalty or a comment is for the student."""
        override = self._now.inputs.decisions.overrides.get(student.id, Override())
        reason = override.reason if override.adjust or not override.touches_score else ""
        return {key: str(value) for key, value in entry_of(Override(reason, adjust=override.adjust)).items()}

    def _edit(self, name: str, entry: Entry | Sequence[str], changes: Changes) -> None:
        now, before = self._now, self.overrides.read_bytes()
        earlier = now.inputs.decisions
        text = with_entry(overrides_text(before), earlier, name, entry)
        try:
            later = read_decisions(text, now.problem_set, now.inputs.directory)
        except InputError as error:
            raise InputError(error.cause, error.fix) from None  # its line is in no file yet
        with in_file(self.overrides):
            if {**later.overrides, name: None} != {**earlier.overrides, name: None}:
                raise InputError("It cannot be changed safely.", "Start each override on a line of its own.")
        binding = next((each.override for each in now.run.results.records if each.student == name), None)
        self._apply(text.encode(errors="replace"), name, None, changes)
        self.steps.append(_Step(name, before, self.overrides.read_bytes(), binding))

    def _apply(self, content: bytes, name: str, binding: Binding | None, changes: Changes) -> None:
        before = self.overrides.read_bytes()
        write_whole(self.overrides, content)
        try:
            self._regrade(self._now.problem_set, Request(self.out, jobs=1, bindings={name: binding}), changes)
        except (InputError, OSError):
            write_whole(self.overrides, before)
            raise
