"""One student's problems and their solution, as LaTeX to paste into an exam."""

import argparse
from pathlib import Path

from dendrograde.sources import solvable
from exercises.exercise import Solved
from exercises.files.errors import InputError, quoted
from exercises.pages.render.latex import render_latex
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import as_printed, exercise_blocks
from exercises.sets.problem_set import load_set
from solutions_engine.solve import solve


def build(arguments: argparse.Namespace) -> str:
    return _latex(_exercises(arguments.source, arguments.student), arguments.part)


def _exercises(source: Path, student: str | None) -> list[Solved]:
    if not source.is_dir():
        return solvable(source)
    problem_set = load_set(source)
    variants = {name: name for name in problem_set.variants} | {each.id: each.variant for each in problem_set.students}
    if student not in variants and (student or len(problem_set.variants) > 1):
        cause = f"The set has no student {quoted(student)}." if student else "The set has several variants."
        raise InputError(cause, f"Name one, such as --student {problem_set.students[0].id}.")
    issued = as_printed(problem_set, variants[student or problem_set.students[0].id])
    return [Solved(each, solve(each.problem)) for each in issued]


def _latex(solved: list[Solved], part: str) -> str:
    chosen, solutions = zip(*solved, strict=True)
    pieces = []
    if part != "solution":
        pieces += ["% Problem", render_latex(exercise_blocks(chosen))]
    if part != "problem":
        pieces += [r"\subsection*{Solution}", render_latex(solution_blocks(chosen, solutions))]
    return "\n".join(pieces)
