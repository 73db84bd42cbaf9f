"""The practice server. It keeps nothing between requests, and never opens a set."""

import threading
from collections.abc import Sequence
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from dendrograde.practising import fresh_exercise, recipe_like
from dendrograde.sources import solvable
from dendrograde.web.answer_page import page, sheet_data
from dendrograde.web.pasted import pasted_problem
from dendrograde.web.views import PageWork, advice, walkthrough
from exercises.exercise import Exercise, Stamp, solved
from exercises.files.errors import InputError
from exercises.files.yaml_nodes import decode
from exercises.generator.recipe import CHOICES, MAX_SIZE
from exercises.pages.render.pdf import render_pdf
from exercises.sets.problem_set import PageStyle
from grader.checking import check_file
from grader.feedback.disclosure import Reveal
from grader.reading.answer import read_answer
from grader.reading.submission import read_submission, stated_exercises
from solutions_engine.methods import METHODS

MAX_REQUEST = 200_000  # bytes
MAX_POINTS = MAX_SIZE
SEARCHES = 2  # at once, so that making problems never crowds out checking
SEARCH_WAIT = 10  # seconds
_RECIPE_KEYS = ("method", "size", "dimensions", "metric", "distances", "given", "ward_height")
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'"
_PARTLY_OPENED = "Some of this file has no place on the page, so keep the original. 'dendrograde check' marks it whole."


def _body() -> dict[str, str]:
    body = request.get_json(silent=True)
    if not isinstance(body, dict) or not all(isinstance(value, str | int) for value in body.values()):
        raise InputError("The request must be a JSON object of text and whole numbers.")
    return {key: str(value) for key, value in body.items()}


def _answer() -> bytes:
    return _body().get("answer", "").encode(errors="replace")


def _sheet(exercises: Sequence[Exercise], stamp: Stamp | None = None) -> dict[str, Any]:
    return sheet_data(exercises, stamp and stamp._replace(student="")) | {"like": recipe_like(exercises[0].problem)}


def create_app() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST
    options = {key: list(names) for key, names in CHOICES.items()}
    options |= {"method": list(METHODS), "size": [str(n) for n in range(3, 13)], "dimensions": ["1", "2", "3"]}
    home = page("Hierarchical clustering", {"options": options}, "practice.js")
    searches = threading.BoundedSemaphore(SEARCHES)
    drawing = threading.Lock()  # a ReportLab font cannot be in two documents at once

    @app.get("/")
    def index() -> str:
        return home

    @app.post("/api/practice")
    def practice() -> dict[str, Any]:
        settings = {key: value for key, value in _body().items() if key in _RECIPE_KEYS}
        if settings.get("given", "points") != "points" and settings.get("distances") == "sqrt":
            del settings["distances"]  # a given matrix is friendlier in whole numbers, where the method allows
        if not searches.acquire(timeout=SEARCH_WAIT):
            raise ServiceUnavailable("Many problems are being made just now. Try again in a moment.")
        try:
            return _sheet([fresh_exercise(settings)])
        finally:
            searches.release()

    @app.post("/api/paste")
    def paste() -> dict[str, Any]:
        body = {"text": "", "method": "single", "given": "points", "metric": "euclidean"} | _body()
        problem = pasted_problem(body["text"], body["method"], body["given"], body["metric"])
        if problem.size > MAX_POINTS:
            raise InputError(
                f"This is past the limit of {MAX_POINTS} points.", "Use 'dendrograde solve' for larger problems."
            )
        return _sheet([solved(Exercise(problem)).exercise])

    @app.post("/api/open")
    def open_file() -> dict[str, Any]:
        submission = read_submission(decode(request.get_data()))
        exercises = [exercise for exercise, _ in stated_exercises(submission, MAX_POINTS)]
        works = [
            PageWork(each, read_answer(node, each)) for each, node in zip(exercises, submission.exercises, strict=True)
        ]
        notice = {} if all(work.is_whole for work in works) else {"notice": _PARTLY_OPENED}
        return (
            _sheet(exercises, submission.stamp)
            | {"student": submission.student, "works": [work.data for work in works]}
            | notice
        )

    @app.post("/api/check")
    def check() -> dict[str, Any]:
        hint = _body().get("hint", "")
        asked = Reveal(int(hint)) if hint in ("1", "2", "3", "4") else Reveal.WHERE
        return advice(check_file(_answer(), asked, MAX_POINTS), asked)

    @app.post("/api/solution")
    def solution() -> dict[str, Any]:
        return {"solutions": [walkthrough(*each) for each in solvable(_answer(), MAX_POINTS)]}

    @app.post("/api/feedback.pdf")
    def feedback() -> Response:
        document = check_file(_answer(), Reveal.VALUE, MAX_POINTS).document()
        with drawing:
            return Response(render_pdf(document, PageStyle()), mimetype="application/pdf")

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[dict[str, str | None], int]:
        ours = "dendrograde itself failed. This is not your fault."
        return {"error": ours if error.code == 500 else error.description}, error.code or 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(
            {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
        )
        return response

    return app
