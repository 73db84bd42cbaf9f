"""A quiz that Canvas marks itself."""

import argparse

from exercises.pages.render.fonts import load_fonts
from exercises.sets.problem_set import load_set
from grader.banks.bank import bank_of
from grader.banks.qti import qti_zip


def build(arguments: argparse.Namespace) -> bytes:
    problem_set = load_set(arguments.source)
    bank = bank_of(problem_set, one_gap_each=True)
    content = qti_zip(bank, load_fonts(problem_set.style.font))
    print(*bank.notes, sep="\n")
    return content
