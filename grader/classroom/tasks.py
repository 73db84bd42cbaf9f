"""Who must be marked in this run: those with a new file, and those whose feedback is outdated or gone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from exercises.files.errors import InputError, quoted, suggestion
from exercises.files.yaml_nodes import read_bytes
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.attempts import Sent
from grader.classroom.digests import digest_of
from grader.classroom.history import KeptFile, kept_upload, load_history
from grader.classroom.inputs import Inputs
from grader.classroom.layout import OVERRIDES, SCRIPTS, feedback_name
from grader.classroom.records import Record
from grader.classroom.request import Request
from grader.classroom.student import Task
from grader.classroom.student_files import has_feedback
from grader.marks import MARKING_RULES


def every_task(problem_set: ProblemSet, inputs: Inputs, request: Request) -> Iterator[Task]:
    records = {record.student: record for record in inputs.earlier.records}
    decimals = [plan.decimals for plan in problem_set.plans]
    shared = digest_of(MARKING_RULES, problem_set.title, problem_set.settings, decimals, inputs.settings.withheld_until)
    for student in problem_set.students:
        previous = records.get(student.id) or Record(student.id)
        if student.id in request.bindings:
            previous = replace(previous, override=request.bindings[student.id], context="rebound")
        task = task_for(student, previous, problem_set, inputs, request.out)
        picked = task.picked and task.picked.digest
        yield replace(task, context=digest_of(shared, task.override, task.entered, picked, student.name))


def task_for(student: Student, previous: Record, problem_set: ProblemSet, inputs: Inputs, out: Path) -> Task:
    entered, override = inputs.entered.get(student.id, previous.entered), inputs.decisions.overrides.get(student.id)
    override = override.on_top_of(entered) if override and entered else override or entered
    out_of = override.out_of(problem_set) if override else 0
    task = Task(student, previous, inputs.sent.get(student.id, ()), override, entered, out_of=out_of)
    return replace(task, picked=_picked(override.file, task, inputs, out)) if override and override.file else task


def is_due(task: Task, kinds: Sequence[str], out: Path) -> bool:
    if task.arrivals or task.context != task.previous.context:
        return True
    names = [feedback_name(task.student, kind) for kind in kinds] if has_feedback(task.previous) else []
    return not all((out / name).exists() for name in names)


def _picked(name: str, task: Task, inputs: Inputs, out: Path) -> Sent:
    """The file that an override names: a typed script, one of the student's own, or one that was nobody's."""
    folder, _, file = name.rpartition("/")
    if folder == SCRIPTS and (out / name).is_file():
        return Sent(kept_upload(name, {}), read_bytes(out / name))
    history = load_history(out, task.student, task.previous).with_arrivals(task.arrivals)
    files = [*history.files, *(stray.file for stray in inputs.strays)]
    found = [each for each in files if each.name == name] or [
        each for each in history.files if _short_name(each) == file
    ]
    if len(found) > 1 and found[0].name != name:
        cause, fix = "names several files", f"Use one of: {', '.join(each.name for each in found)}."
    elif not found:
        cause, fix = "is no file of theirs, and no unknown file", suggestion(name, [each.name for each in files][:20])
    else:
        sent = found[0].sent  # choosing it settles whose it is, but a group's file stays a group's
        return sent if sent.is_from_group else sent._replace(flags=())
    line = inputs.decisions.lines[task.student.id]
    raise InputError(f"For {task.student.id}, {quoted(name)} {cause}.", fix, line, str(out / OVERRIDES))


def _short_name(file: KeptFile) -> str:
    return file.name.rpartition("/")[2]
