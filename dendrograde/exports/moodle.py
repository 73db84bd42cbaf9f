"""A question bank that Moodle marks itself."""

import argparse

from exercises.pages.render.fonts import load_fonts
from exercises.sets.problem_set import load_set
from grader.banks.bank import bank_of
from grader.banks.moodle import moodle_xml


def build(arguments: argparse.Namespace) -> bytes:
    problem_set = load_set(arguments.source)
    bank = bank_of(problem_set)
    content = moodle_xml(bank, load_fonts(problem_set.style.font))
    print(*bank.notes, sep="\n")
    return content
