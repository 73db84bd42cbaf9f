import argparse
import secrets
import sys
from pathlib import Path

from dendrograde.cli.grade import change_line
from dendrograde.web.review.app import LOOPBACK, review_app
from dendrograde.web.serving import run_server
from exercises.pages.render.text import printable
from grader.classroom.desk import Desk
from grader.classroom.layout import RESULTS

EXAMPLES = """examples:
  dendrograde review hw3 results
  dendrograde review exam exam-results      a new folder, for typing in paper scripts"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", type=Path, metavar="SET")
    parser.add_argument("results", type=Path, metavar="RESULTS")
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    parser.add_argument("--no-open", dest="open", action="store_false", help="only print the address")


def run(arguments: argparse.Namespace) -> None:
    is_new = not (arguments.results / RESULTS).exists()
    desk = Desk(arguments.set, arguments.results)
    if is_new:
        print(f"There were no results in {arguments.results}, so everyone starts as missing.")
    with desk.looking() as now:
        for line in (*now.run.notes, *map(change_line, now.run.changes)):
            print(printable(line))
    token = secrets.token_urlsafe(24)
    run_server(review_app(desk, token), LOOPBACK, arguments.port, arguments.open and sys.stdout.isatty(), f"/{token}/")
