"""What a page can ask of Python. The server and the browser's own Python both answer with these functions.

A handler takes the request's fields, all as text, and gives JSON. Bad input raises InputError.
"""

import base64
import binascii
from collections.abc import Callable, Mapping
from functools import partial

from dendrograde.alike import Supply, exercises_like, have_same_data
from dendrograde.sources import solvable
from dendrograde.web.advice import advice
from dendrograde.web.menu import exercise_chosen
from dendrograde.web.pasted import pasted_problem
from dendrograde.web.sheets import Json, sheet_data
from dendrograde.web.submitting import submitted
from dendrograde.web.walkthrough import walkthrough
from dendrograde.web.written import written_data
from exercises.exercise import Exercise, solved
from exercises.files.answer_file import stamp_lines
from exercises.files.errors import InputError
from exercises.files.yaml_nodes import decode
from exercises.generator.recipe import MAX_SIZE
from exercises.pages import statement
from exercises.pages.model import Paragraph
from exercises.pages.render.html import html_blocks
from exercises.pages.tables import data_blocks
from grader.checking import check_file
from grader.feedback.disclosure import Reveal
from grader.reading.answer import read_answer
from grader.reading.submission import Submission, read_submission, stated_exercises, stated_problems

Request = Mapping[str, str]
Handler = Callable[[Request], Json]
MAX_POINTS = MAX_SIZE


def handlers(supply: Supply) -> dict[str, Handler]:
    """By name. Fresh problems come from the supply: the generator on a server, and a bank in a browser."""
    plain = {
        "check": check,
        "submit": submit,
        "identify": identify,
        "read": read,
        "open": open_file,
        "paste": paste,
        "solution": solution,
    }
    return plain | {"practice": partial(practice, supply), "like": partial(like, supply)}


def request_from(body: object) -> Request:
    if not isinstance(body, dict) or not all(isinstance(value, str | int) for value in body.values()):
        raise InputError("The request must be a JSON object of text and whole numbers.")
    return {name: str(value) for name, value in body.items()}


def answer_in(request: Request) -> bytes:
    return request.get("answer", "").encode(errors="replace")


def hint_in(request: Request) -> Reveal:
    by_number = {str(int(reveal)): reveal for reveal in Reveal if reveal >= Reveal.WHERE}
    return by_number.get(request.get("hint", ""), Reveal.WHERE)


def _file_in(request: Request) -> Submission:
    try:
        return read_submission(decode(base64.b64decode(request.get("file", "").encode())))
    except binascii.Error:
        raise InputError("The file did not arrive whole.", "Open it again.") from None


def _exercises(submission: Submission) -> list[Exercise]:
    return [each.exercise for each in stated_exercises(submission, MAX_POINTS)]


def check(request: Request) -> Json:
    asked = hint_in(request)
    return advice(check_file(answer_in(request), asked, MAX_POINTS), asked, bool(request.get("feedback")))


def submit(request: Request) -> Json:
    return submitted(answer_in(request), MAX_POINTS)


def identify(request: Request) -> Json:
    """Whose a file says that it is."""
    submission = _file_in(request)
    stamp = submission.stamp
    return {"student": submission.student, "stamp": stamp_lines(stamp) if stamp else []}


def read(request: Request) -> Json:
    """A file's work on the exercises of the page's `sheet`. With a stamp, what it says that they are does not count."""
    exercises, submission = _exercises(read_submission(request.get("sheet", ""))), _file_in(request)
    if len(submission.exercises) != len(exercises) or (not submission.stamp and _has_other_data(submission, exercises)):
        raise InputError("That file does not have the same exercises as this page.", "Is it the right file?")
    return {"written": _written(submission, exercises)}


def _has_other_data(submission: Submission, exercises: list[Exercise]) -> bool:
    try:
        stated = stated_problems(submission)
    except InputError:
        return False  # an answer need not state its problem
    return not all(have_same_data(a.problem, b.problem) for a, b in zip(stated, exercises, strict=True))


def open_file(request: Request) -> Json:
    """The exercises that a file states, and its work on them."""
    submission = _file_in(request)
    exercises = _exercises(submission)
    sheet = sheet_data(exercises, submission.stamp) | {"student": submission.student}
    return {"sheet": sheet, "written": _written(submission, exercises)}


def _written(submission: Submission, exercises: list[Exercise]) -> list[Json]:
    pairs = zip(submission.exercises, exercises, strict=True)
    return [written_data(read_answer(node, exercise)) for node, exercise in pairs]


def paste(request: Request) -> Json:
    text, given, metric = (request.get(name, "") for name in ("text", "given", "metric"))
    pasted = pasted_problem(text, request.get("method", "single"), given, metric)
    problem = pasted.problem
    if problem.size > MAX_POINTS:
        fix = "Use 'dendrograde solve' for larger problems."
        raise InputError(f"This is past the limit of {MAX_POINTS} {problem.noun.many}.", fix)
    exercise = solved(Exercise(problem)).exercise
    as_read = [Paragraph(pasted.as_read), Paragraph(statement.introduction(exercise)), *data_blocks(exercise)]
    return {"sheet": sheet_data([exercise], None), "html": html_blocks(as_read)}


def solution(request: Request) -> Json:
    return {"solutions": [walkthrough(*each) for each in solvable(answer_in(request), MAX_POINTS)]}


def practice(supply: Supply, request: Request) -> Json:
    """A problem of the kind chosen from the menu."""
    return sheet_data([exercise_chosen(request, supply)], None)


def like(supply: Supply, request: Request) -> Json:
    """The answer's exercises on new data. A misconception that is named in `exposing` would show in them."""
    exercises = _exercises(read_submission(request.get("answer", "")))
    return sheet_data(exercises_like(exercises, supply, exposing=request.get("exposing", "")), None)
