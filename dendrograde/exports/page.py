"""A set's answer page with Python inside it, so that it checks and opens any answer file."""

import argparse

from dendrograde.web.answer_page import set_data
from dendrograde.web.html_page import page
from dendrograde.web.runtime import python_tail
from exercises.sets.problem_set import load_set


def build(arguments: argparse.Namespace) -> str:
    problem_set = load_set(arguments.source)
    tail = python_tail()
    bundles = ["work", "sheet", "set", "python", "checking", "assignment"]
    return page(problem_set.title, set_data(problem_set) | {"hasPython": True}, bundles, tail)
