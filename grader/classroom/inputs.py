"""All that a grading run reads. Whatever could stop the run does so here, before anyone is marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exercises.files.errors import InputError, in_file
from exercises.files.folders import refuse_to_take_over
from exercises.sets.problem_set import ProblemSet, key_path
from grader.classroom.attempts import Sent
from grader.classroom.downloads import list_uploads, read_uploads
from grader.classroom.gradebook import Gradebook, read_gradebook
from grader.classroom.history import KeptFile
from grader.classroom.identity import Directory
from grader.classroom.layout import GRADEBOOKS, OVERRIDES, WRITTEN_BY_RUNS, is_part_of_results
from grader.classroom.match_files import sort_out
from grader.classroom.overrides.marks_sheet import MarksSheet, load_marks
from grader.classroom.overrides.override import Override
from grader.classroom.overrides.reading import Decisions, load_decisions
from grader.classroom.records import ClassResults, load_results
from grader.classroom.request import Request
from grader.classroom.settings import Settings
from grader.classroom.strays import Arrivals, Stray, load_strays, strays_after


@dataclass(frozen=True)
class Inputs:
    directory: Directory
    earlier: ClassResults
    settings: Settings
    book: Gradebook | None
    decisions: Decisions
    entered: Mapping[str, Override | None]  # by this run's marks sheet
    sent: Mapping[str, Sequence[Sent]]
    strays: Sequence[Stray]
    notes: Sequence[str]


def refuse_bad_places(request: Request) -> None:
    out, submissions = request.out.resolve(), request.submissions
    if submissions and (submissions.resolve() == out or (submissions.is_dir() and is_part_of_results(submissions))):
        fix = "Give --out a folder of its own, such as 'results'."
        raise InputError("Results and submissions cannot share a folder.", fix, file=str(submissions))
    if any(each.name == "public" and key_path(each.parent).is_file() for each in (out, *out.parents)):
        raise InputError("This is the part of a set that is posted.", "Use a new --out folder.", file=str(request.out))


def read_inputs(problem_set: ProblemSet, request: Request) -> Inputs:
    out, directory = request.out, Directory(problem_set.students)
    earlier = load_results(out, problem_set)
    if earlier is None:
        refuse_to_take_over(out, WRITTEN_BY_RUNS, "dendrograde's results")
        earlier = ClassResults()
    decisions = load_decisions(out / OVERRIDES, problem_set, directory)
    settings = _settings(earlier.settings, request)
    book = _gradebook(settings, request, problem_set.title)
    if book:
        settings = replace(settings, heading=book.sheet.rows[book.sheet.header][book.column].strip())
    sheet = MarksSheet({}, [])
    if request.marks:
        entered = {record.student: record.entered for record in earlier.records}
        sheet = load_marks(request.marks, problem_set, directory, entered, request.encoding)
    strays, sent = load_strays(out, earlier.unknown), {}
    if request.submissions:
        arrivals = _arrivals(request.submissions, out, directory, book)
        given_away = {override.file for override in decisions.overrides.values()}
        strays, sent = strays_after(strays, arrivals, given_away), dict(arrivals.by_student)
    notes = [*sheet.notes, book.note] if book and book.note and request.gradebook else sheet.notes
    return Inputs(directory, earlier, settings, book, decisions, sheet.marks, sent, strays, notes)


def _settings(settings: Settings, request: Request) -> Settings:
    if request.release and request.withhold_until:
        raise InputError("Values cannot be both released and withheld.", "Give --release or --withhold-until.")
    if request.release or request.withhold_until:
        settings = replace(settings, withhold_until=request.withhold_until)
    if request.html is not None:
        settings = replace(settings, html=request.html)
    if request.gradebook:
        settings = replace(settings, gradebook=request.gradebook.name, heading=None, encoding=None)
    if request.encoding and (request.gradebook or not request.marks):
        settings = replace(settings, encoding=request.encoding)
    if request.column:
        if not settings.gradebook:
            raise InputError("There is no gradebook for --column to choose in.", "Give one with --gradebook.")
        settings = replace(settings, column=request.column, heading=None)
    return settings


def _gradebook(settings: Settings, request: Request, title: str) -> Gradebook | None:
    if not settings.gradebook:
        return None
    path = request.gradebook or request.out / GRADEBOOKS / settings.gradebook
    with in_file(path):
        if not (request.gradebook or path.exists()):
            raise InputError("The kept copy of the gradebook is gone.", "Give it again with --gradebook.")
        return read_gradebook(path, title, settings.heading or settings.column, settings.encoding)


def _arrivals(source: Path, out: Path, directory: Directory, book: Gradebook | None) -> Arrivals:
    uploads = list_uploads(source, ignoring=out)
    sent, unknown = sort_out(uploads, directory, book)
    nobodys = [upload for upload in uploads if upload.path in unknown]
    strays = [
        Stray(KeptFile(upload.path, Sent(upload, content)), unknown[upload.path])
        for upload, content in zip(nobodys, read_uploads(nobodys), strict=True)
    ]
    return Arrivals(str(source.resolve()), sent, strays)
