"""The practice server. It keeps nothing between requests, and never opens a set."""

import threading
from collections.abc import Mapping

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from dendrograde.practising import fresh_problems
from dendrograde.web.handlers import MAX_POINTS, Request, answer_in, handlers, hint_in, request_from
from dendrograde.web.practice_page import served_page
from dendrograde.web.sheets import Json
from exercises.files.errors import InputError
from exercises.pages.render.pdf import render_pdf
from exercises.sets.problem_set import PageStyle
from grader.checking import check_file
from solutions_engine.problem import Problem

MAX_REQUEST = 200_000  # bytes
SEARCHES = 2  # at once, so that making problems never crowds out checking
SEARCH_WAIT = 10  # seconds
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'"


def create_app() -> Flask:
    app = json_app()
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST
    home = served_page()
    searches = threading.BoundedSemaphore(SEARCHES)
    drawing = threading.Lock()  # a ReportLab font cannot be in two documents at once

    def search(settings: Mapping[str, str]) -> list[Problem]:
        if not searches.acquire(timeout=SEARCH_WAIT):
            raise ServiceUnavailable("Many problems are being made just now. Try again in a moment.")
        try:
            return fresh_problems(settings)
        finally:
            searches.release()

    by_name = handlers(search)

    @app.get("/")
    def index() -> str:
        return home

    @app.post("/api/<name>")
    def answer(name: str) -> Json:
        return by_name[name](_request()) if name in by_name else abort(404)

    @app.post("/api/feedback.pdf")
    def feedback() -> Response:
        document = check_file(answer_in(_request()), hint_in(_request()), MAX_POINTS).document()
        with drawing:
            return Response(render_pdf(document, PageStyle()), mimetype="application/pdf")

    return app


def json_app() -> Flask:
    """An app that tells its errors as JSON, and whose pages can fetch nothing from elsewhere."""
    app = Flask(__name__, static_folder=None)

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> tuple[Json, int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Json, int]:
        ours = "dendrograde itself failed. This is not your fault."
        return {"error": ours if error.code == 500 else error.description}, error.code or 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(
            {"Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
        )
        return response

    return app


def _request() -> Request:
    return request_from(request.get_json(silent=True))
