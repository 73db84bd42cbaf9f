"""The centre of a merged cluster: `(2.5, 4)`, `[2.5, 4]`, `(2,5; 4)`, `((1+4)/2, 4) = (2.5, 4)`, or `2.5` on a line."""

from exercises.files.brackets import split_outside, unwrapped
from exercises.files.errors import InputError, quoted
from exercises.files.numbers import read_number
from exercises.files.tables.cells import EMPTY
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import as_text
from grader.reading.written import Centre
from solutions_engine.problem import Problem

_SEPARATORS = (";", r",\s", ",", r"\s+")  # the first that gives enough coordinates is the one meant


def read_centre(node: Node, problem: Problem, unread: list[InputError]) -> Centre | None:
    text = as_text(node)
    if text.strip("()[], ") in EMPTY:
        return None
    dimension = len(problem.points[0]) if problem.points else None
    try:
        return Centre(text, node.line, tuple(map(read_number, _coordinates(text, dimension))))
    except InputError as error:
        unread.append(InputError(error.cause, error.fix, node.line))
        return Centre(text, node.line, None)


def _coordinates(text: str, dimension: int | None) -> list[str]:
    for typed in (split_outside(text, "[=≈]")[-1], text):
        inside = unwrapped(typed, "()", "[]", "{}") or typed
        if dimension == 1 and ", " not in inside and ";" not in inside:
            return [inside]
        for separator in _SEPARATORS:
            parts = split_outside(inside, separator)
            if len(parts) == dimension or (dimension is None and len(parts) > 1):
                return parts
            if len(parts) > 1 and separator != r",\s":
                break
    if dimension is None:
        return [text]
    example = ", ".join(["2.5"] * min(dimension, 5))
    raise InputError(
        f"{quoted(text)} is not a centre in {dimension}-D.", f"Write one number for each axis: ({example})."
    )
