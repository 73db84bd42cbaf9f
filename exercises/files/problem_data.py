"""Writing the `problem:` of a handout or a stored set."""

from typing import Any

from exercises.files.data_rows import Values
from exercises.files.naming import noun_data
from exercises.files.trees import tree_data
from solutions_engine.data_kinds import SEQUENCES
from solutions_engine.exact import Exact, Rational
from solutions_engine.problem import Problem
from solutions_engine.solve import solve
from solutions_engine.working import exact_form


def problem_data(problem: Problem) -> dict[str, Any]:
    """The problem as plain data in the shape of a file. Numbers are whole, or exact text."""
    data: dict[str, Any] = {} if problem.is_given_as_tree else {"method": problem.method}
    if problem.heights != "whole":
        data["heights"] = problem.heights
    if problem.sse_scale:
        data["ward_height"] = problem.ward_height
    if problem.items:
        data["items"] = noun_data(problem.items)
    if problem.columns:
        data["columns"] = list(problem.columns)
    if problem.is_given_as_tree:
        data |= {"labels": list(problem.labels), "tree": tree_data(solve(problem).tree, problem.labels)}
    elif problem.points is not None:
        data["metric"] = problem.metric
        data[problem.kind] = {a: _plain_row(problem, p) for a, p in zip(problem.labels, problem.points, strict=True)}
    else:
        data["labels"] = list(problem.labels)
        rows = [list(map(_plain, row)) for row in problem.matrix or ()]
        data["similarities" if problem.similarity else "distances"] = rows
    return data


def _plain_row(problem: Problem, row: Values) -> str | list[int | str]:
    return "".join(map(SEQUENCES.spell, row)) if problem.data_kind is SEQUENCES else list(map(_plain, row))


def _plain(value: Exact | Rational) -> int | str:
    if isinstance(value, int):
        return value
    text = exact_form(value)
    return int(text) if text.removeprefix("-").isdigit() else str(value) if "√" in text else text
