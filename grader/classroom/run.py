"""A grading run: read everything, mark who needs it, and change the results folder all at once."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from exercises.batch import for_each, jobs_for_class
from exercises.files.errors import InputError
from exercises.files.folders import Changes, holding
from exercises.sets.names import some_of
from exercises.sets.problem_set import ProblemSet
from grader.classroom.class_files import commit, outdated_student_files, uploads_for
from grader.classroom.copying import copying_evidence
from grader.classroom.digests import digest_of
from grader.classroom.grades_sheet import EditedGrades, edited_grades, grades_csv, is_settled
from grader.classroom.inputs import Inputs, read_inputs, refuse_bad_places
from grader.classroom.layout import GRADES, RESULTS, UPLOAD
from grader.classroom.records import ClassResults, Record
from grader.classroom.request import Change, Request, Run
from grader.classroom.returns import Attention, Uploads
from grader.classroom.settings import told
from grader.classroom.student_files import Graded, Grader
from grader.classroom.tasks import every_task, is_due
from grader.feedback.disclosure import reveal_until
from grader.marks import MARKING_RULES

UNKNOWN_STUDENT = "unknown-student"


def grade_class(problem_set: ProblemSet, request: Request) -> Run:
    refuse_bad_places(request)
    has_nothing_to_hold = request.dry_run and not request.out.exists()
    with nullcontext(Changes(request.out)) if has_nothing_to_hold else holding(request.out) as changes:
        if not (request.submissions or request.marks or (request.out / RESULTS).exists()):
            fix = "Give the submissions, or --marks."
            raise InputError("There are no results here yet.", fix, file=str(request.out))
        return grade_held(problem_set, read_inputs(problem_set, request), request, changes)


def grade_held(problem_set: ProblemSet, inputs: Inputs, request: Request, changes: Changes) -> Run:
    """For a caller that already holds the folder."""
    earlier, out = inputs.earlier, request.out
    before = {record.student: record for record in earlier.records}
    graded = _grade(problem_set, inputs, request, changes)
    after = before | {each.record.student: each.record for each in graded}
    records = [after[student.id] for student in problem_set.students]
    outdated = outdated_student_files(problem_set, inputs, records)
    uploads = uploads_for(problem_set, inputs, records, changes, outdated)
    grades = grades_csv(records, problem_set).encode(errors="replace")
    edited = edited_grades(out, earlier, inputs.directory)  # read late, as it may be saved while students are marked
    edits = [edit for edit in earlier.hand_edits if (out / edit.copy).exists()] + (edited.edits if edited else [])
    edits = [edit for edit in edits if not is_settled(edit, after[edit.student])]
    results = ClassResults(
        records, _unknown(inputs), inputs.settings, MARKING_RULES, digest_of(grades), edits, list(uploads.files)
    )
    moved = [Change(before[each.student], each) for each in records if _has_moved(before.get(each.student), each)]
    notes = [*_notes(inputs, graded), *_notes_on_files(out, edited, results, earlier)]
    copying, attention = copying_evidence(records, problem_set), list(_attention(results, uploads))
    run = Run(problem_set, results, moved, copying, attention, notes, uploads)
    if not request.dry_run:
        if edited:
            changes.write(edited.copy, edited.content)
        changes.write(GRADES, grades)
        commit(run, inputs, request, changes, outdated)
    return run


def _attention(results: ClassResults, uploads: Uploads) -> Iterator[Attention]:
    yield from (Attention(each.student, each.trouble, each.reason) for each in results.records if each.trouble)
    yield from (Attention(name, UNKNOWN_STUDENT, why) for name, why in results.unknown.items())
    yield from (Attention(edit.student, "hand-edit", edit.message) for edit in results.hand_edits)
    noted = {record.student for record in results.records if record.is_noted}
    yield from (each for each in uploads.attention if each.who not in noted)


def _grade(problem_set: ProblemSet, inputs: Inputs, request: Request, changes: Changes) -> list[Graded]:
    kinds = tuple(kind for kind, is_wanted in (("pdf", request.pdf), ("html", inputs.settings.html)) if is_wanted)
    if request.pdf:
        from exercises.pages.render.fonts import load_fonts

        load_fonts(problem_set.style.font)
    tasks = [task for task in every_task(problem_set, inputs, request) if is_due(task, kinds, request.out)]
    until = inputs.settings.withheld_until
    grader = Grader(problem_set, changes, kinds, until, reveal_until(until), request.dry_run)
    with_files = sum(bool(task.arrivals or task.previous.file) for task in tasks)
    return for_each(grader.grade, tasks, "Grading", jobs_for_class(with_files, request.pdf, request.jobs))


def _unknown(inputs: Inputs) -> dict[str, str]:
    settled = {*inputs.decisions.ignored, *(override.file for override in inputs.decisions.overrides.values())}
    return {stray.name: stray.why for stray in inputs.strays if stray.name not in settled}


def _has_moved(before: Record | None, after: Record) -> bool:
    return before is not None and (before.status, before.shown_score) != (after.status, after.shown_score)


def _notes(inputs: Inputs, graded: Sequence[Graded]) -> Iterator[str]:
    if inputs.earlier.rules != MARKING_RULES:
        yield "The marking rules have changed since these results were made, so everyone was marked again."
    yield from told(inputs.earlier.settings if inputs.earlier.records else None, inputs.settings)
    yield from inputs.notes
    if newer := [each.record.student for each in graded if each.has_newer_file]:
        yield f"A new file is taken to be the latest for {some_of(newer)}."
    if older := [each.record.student for each in graded if each.has_older_file]:
        yield f"A later file still counts for {some_of(older)}."
    if newer or older:
        yield "To choose another of a student's files, use 'dendrograde review', or 'file' in an override."


def _notes_on_files(out: Path, edited: EditedGrades | None, now: ClassResults, earlier: ClassResults) -> Iterator[str]:
    if edited:
        yield f"{GRADES} had been changed by hand. That version is kept as {out / edited.copy}."
    for path in sorted((out / UPLOAD).glob("[!.~]*")):
        if path.name not in (*now.uploads, *earlier.uploads):
            yield f"Out of date: {path}. Delete it, and give the LMS's own file with --gradebook."
