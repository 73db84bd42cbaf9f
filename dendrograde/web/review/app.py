"""The review server. It holds grades, so it answers only its own page, on this computer."""

import secrets

from flask import Flask, Response, abort, request

from dendrograde.web.app import json_app
from dendrograde.web.html_page import page
from dendrograde.web.review.actions import ACTIONS
from dendrograde.web.sheets import Json
from exercises.files.errors import InputError
from grader.classroom.desk import Desk

LOOPBACK = "127.0.0.1"
MAX_REQUEST = 1_000_000  # bytes
_BUNDLES = ("work", "sheet", "server", "review")


def review_app(desk: Desk, token: str) -> Flask:
    """The token is the first part of every path, so the page's own requests carry it."""
    app = json_app()
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST
    with desk.looking() as now:
        home = page(f"Review: {now.problem_set.title}", {}, _BUNDLES)

    @app.before_request
    def admit() -> None:
        # Another site can point its own name at this computer, or post to it from the instructor's browser.
        hosts = [f"{name}:{request.environ['SERVER_PORT']}" for name in (LOOPBACK, "localhost")]
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This page answers only itself.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            abort(403, "Open the whole address that 'dendrograde review' printed.")

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers.update({"X-Frame-Options": "DENY", "Referrer-Policy": "same-origin"})
        return response

    @app.get(f"/{token}/")
    def index() -> str:
        return home

    @app.post(f"/{token}/api/<name>")
    def act(name: str) -> Json:
        asked = request.get_json(silent=True)
        if not isinstance(asked, dict):
            raise InputError("The request must be a JSON object.")
        return ACTIONS[name](desk, asked) if name in ACTIONS else abort(404)

    @app.errorhandler(OSError)
    def cannot_reach(error: OSError) -> tuple[Json, int]:
        return {"error": f"{error.filename}: {error.strerror}."}, 500

    return app
