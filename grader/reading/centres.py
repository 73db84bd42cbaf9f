"""The centre of a merged cluster: `(2.5, 4)`, `[2.5, 4]`, `(2,5; 4)`, `((1+4)/2, 4) = (2.5, 4)`, or `2.5` on a line."""

from exercises.files.errors import InputError, quoted
from exercises.files.numbers import read_number
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import as_text, outside_brackets, unwrapped
from grader.reading.table_layout import EMPTY
from grader.reading.written import Centre
from solutions_engine.problem import Problem

_BRACKET = r"[(\[{}\])]"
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
    for typed in (_split(text, "[=≈]")[-1], text):
        inside = unwrapped(typed, "()") or unwrapped(typed, "[]") or unwrapped(typed, "{}") or typed
        if dimension == 1 and ", " not in inside and ";" not in inside:
            return [inside]
        for separator in _SEPARATORS:
            parts = _split(inside, separator)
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


def _split(text: str, separator: str) -> list[str]:
    parts, start = [], 0
    for found in outside_brackets(text, f"{_BRACKET}|{separator}"):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]
