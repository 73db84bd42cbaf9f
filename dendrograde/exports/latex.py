"""One student's problems and their solution, as LaTeX to paste into an exam."""

import argparse
from pathlib import Path

from dendrograde.exports.choosing import chosen_student
from dendrograde.sources import solvable
from exercises.exercise import Solved
from exercises.files.errors import InputError
from exercises.pages.render.latex import render_latex
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import exercise_blocks
from exercises.sets.problem_set import load_set
from solutions_engine.solve import solve


def build(arguments: argparse.Namespace) -> str:
    return _latex(_exercises(arguments.source, arguments.student), arguments.part)


def _exercises(source: Path, student: str | None) -> list[Solved]:
    if not source.is_dir():
        return solvable(source)
    problem_set = load_set(source)
    first = problem_set.students[0]
    if not student and len(problem_set.variants) > 1:
        raise InputError("The set has several variants.", f"Name one, such as --student {first.id}.")
    issued = problem_set.exercises((chosen_student(problem_set, student) if student else first).variant)
    return [Solved(each, solve(each.problem)) for each in issued]


def _latex(solved: list[Solved], part: str) -> str:
    chosen, solutions = zip(*solved, strict=True)
    pieces = []
    if part != "solution":
        pieces += ["% Problem", render_latex(exercise_blocks(chosen))]
    if part != "problem":
        pieces += [r"\subsection*{Solution}", render_latex(solution_blocks(chosen, solutions))]
    return "\n".join(pieces)
