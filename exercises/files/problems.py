"""Reading and writing the `problem:` of a file."""

import math
from itertools import combinations
from typing import Any

from exercises.files.data_rows import ROW_READERS, Row, read_value
from exercises.files.naming import (
    check_count,
    default_labels,
    noun_data,
    read_columns,
    read_labels,
    read_names,
    read_noun,
)
from exercises.files.trees import read_given_tree, tree_data
from exercises.files.yaml_nodes import Node
from solutions_engine.data_kinds import DATA_KINDS, SEQUENCES
from solutions_engine.exact import ZERO, Exact, Rational, exact
from solutions_engine.given_tree import problem_of_tree
from solutions_engine.linkage import GEOMETRIC
from solutions_engine.methods import METHODS
from solutions_engine.metrics import METRICS, Metric
from solutions_engine.problem import HEIGHTS, WARD_HEIGHTS, Problem, why_meaningless
from solutions_engine.solve import solve
from solutions_engine.working import exact_form

METHOD_ALIASES = {"upgma": "average", "wpgma": "weighted", "diana": "divisive"}
DATA_KEYS = (*DATA_KINDS, "distances", "similarities")
_KEYS = ("method", "metric", *DATA_KEYS, "labels", "columns", "items", "ward_height", "heights", "tree")
_EMPTY = ("", "-", "~", "null", "–", "—")


def read_method(node: Node, what: str = "method") -> str:
    return METHOD_ALIASES.get(node.text.strip().lower()) or node.choice(what, METHODS)


def read_problem(node: Node) -> Problem:
    fields = node.fields("The problem", _KEYS)
    if "tree" in fields:
        return _with_words(_given_tree(fields), fields)
    if "method" not in fields:
        raise node.error("The problem has no 'method'.", f"Add one of: {', '.join(METHODS)}.")
    given = [key for key in DATA_KEYS if key in fields]
    if len(given) != 1:
        cause = f"The problem has {' and '.join(given) if given else 'no data'}."
        raise node.error(cause, f"Give exactly one of: {', '.join(DATA_KEYS)}.")
    method, key = read_method(fields["method"]), given[0]
    problem = Problem(method, (), similarity=key == "similarities")
    if key in DATA_KINDS:
        problem = _with_metric(problem, key, fields.get("metric"))
    for setting in ("metric", "columns"):
        if setting in fields and key not in DATA_KINDS:
            raise fields[setting].error(f"'{setting}' has no effect on given {key}.", f"Remove '{setting}'.")
    if reason := why_meaningless(method, problem.metric, problem.similarity):
        raise fields["method"].error(reason, "Use single, complete, average or weighted, or change the data.")
    if "ward_height" in fields:
        if method != "ward":
            raise fields["ward_height"].error("'ward_height' applies only to the ward method.", "Remove it.")
        problem = problem._replace(ward_height=fields["ward_height"].choice("ward_height", WARD_HEIGHTS))
    if "heights" in fields:
        problem = problem._replace(heights=fields["heights"].choice("heights", HEIGHTS))
        if reason := why_not_halved(problem):
            raise fields["heights"].error(reason, "Remove 'heights'.")
    read = _with_points if key in DATA_KINDS else _with_matrix
    return _with_words(read(problem, fields[key], fields.get("labels")), fields)


def why_not_halved(problem: Problem) -> str | None:
    """The reason that the problem cannot have the half heights that it asks for, if there is one."""
    if problem.heights == "half" and (problem.similarity or problem.sse_scale or not problem.clustering.linkage):
        return "'heights: half' is for merging by distances, not for similarities, sums of squares or splits."
    return None


def _given_tree(fields: dict[str, Node]) -> Problem:
    for key in fields.keys() - {"tree", "labels", "items"}:
        raise fields[key].error(f"'{key}' has no effect on a tree that is given.", f"Remove '{key}' or 'tree'.")
    return problem_of_tree(*read_given_tree(fields["tree"], fields.get("labels")))


def _with_metric(problem: Problem, kind: str, named: Node | None) -> Problem:
    if named is None:
        return problem._replace(kind=kind, metric=DATA_KINDS[kind].metric)
    metric = METRICS[named.choice("metric", METRICS)]
    if kind == "points" and kind not in metric.kinds:  # rows of numbers, which the metric says more about
        kind = next((each for each in metric.kinds if each != "sequences"), kind)
    if reason := why_unmeasurable(kind, metric):
        raise named.error(*reason)
    return problem._replace(kind=kind, metric=metric.name)


def why_unmeasurable(kind: str, metric: Metric) -> tuple[str, str] | None:
    """The cause and the fix, if the metric is not for this kind of data."""
    if kind in metric.kinds:
        return None
    fitting = [each.name for each in METRICS.values() if kind in each.kinds]
    return f"The {metric.name} metric does not apply to '{kind}'.", f"Use one of: {', '.join(fitting)}."


def _with_words(problem: Problem, fields: dict[str, Node]) -> Problem:
    if "items" in fields:
        problem = problem._replace(items=read_noun(fields["items"]))
    if "columns" in fields:
        columns, count = read_columns(fields["columns"]), len(problem.column_names)
        if len(columns) != count:
            cause = f"'columns' has {len(columns)} names, but each {problem.noun.one} has {count} values."
            raise fields["columns"].error(cause, "Give one name for each value in a row.")
        problem = problem._replace(columns=columns)
    return problem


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


def _plain_row(problem: Problem, row: Row) -> str | list[int | str]:
    return "".join(map(SEQUENCES.spell, row)) if problem.data_kind is SEQUENCES else list(map(_plain, row))


def _plain(value: Exact | Rational) -> int | str:
    if isinstance(value, int):
        return value
    text = exact_form(value)
    return int(text) if text.removeprefix("-").isdigit() else str(value) if "√" in text else text


def _with_points(problem: Problem, data: Node, label_list: Node | None) -> Problem:
    if data.is_scalar:
        cause = f"'{problem.kind}' must be names with their rows, or a list."
        raise data.error(cause, "Write it like {A: [1, 0], B: [0, 1]}, or {A: ACGT, B: AGGT} for sequences.")
    nodes = data.items or [value for _, value in data.pairs or ()]
    check_count(len(nodes), data)
    if data.pairs and label_list:
        raise label_list.error("The points already have names.", "Remove 'labels'.")
    points = tuple(map(ROW_READERS[problem.kind], nodes))
    if data.pairs:
        labels = read_names([key for key, _ in data.pairs])
    else:
        labels = read_labels(label_list) if label_list else default_labels(len(nodes))
    if len(labels) != len(points):
        raise data.error(f"There are {len(points)} points for {len(labels)} labels.", "Give one label for each.")
    problem = problem._replace(labels=labels, points=points)
    _check_rows(problem, nodes)
    square = len(points) > 2 and points == tuple(zip(*points, strict=True))
    if data.items and square and problem.kind == "points" and not any(point[i] for i, point in enumerate(points)):
        fix = "Put it under 'distances', or name each row if these really are points."
        raise data.error("These points look like a distance matrix.", fix)
    return problem


def _check_rows(problem: Problem, nodes: list[Node]) -> None:
    kind, points = problem.data_kind, problem.points or ()
    one = kind.noun.one
    for label, point, node in zip(problem.labels, points, nodes, strict=True):
        if len(point) != len(points[0]):
            cause = (
                f"{one.title()} {label} has {len(point)} {kind.values}, but {problem.labels[0]} has {len(points[0])}."
            )
            raise node.error(cause, f"Give every {one} the same number of {kind.values}.")
        if fault := problem.measure.fault(point):
            raise node.error(f"{one.title()} {label} {fault}.", "Change it, or use another metric.")


def _rows(data: Node) -> list[list[Node]]:
    """A list of rows, or a block of text with one row on each line."""
    if data.pairs is not None:
        raise data.error("The matrix must be a list of rows.", "Write it like [[0, 2], [2, 0]].")
    lines = data.items or [Node(data.line + n, text) for n, text in enumerate(data.text.split("\n"), 1) if text.strip()]
    return [row.items or [Node(row.line, cell) for cell in row.text.replace(", ", " ").split()] for row in lines]


def _with_matrix(problem: Problem, data: Node, label_list: Node | None) -> Problem:
    rows = [row for row in _rows(data) if row]
    check_count(len(read_labels(label_list)) if label_list else len(rows), data)
    lengths = [len(row) for row in rows]
    # Distances have a diagonal of zeros, so a triangle that starts with anything else has left it out.
    lacks_diagonal = (
        not problem.similarity and len(set(lengths)) == len(rows) and rows[0][0].text.strip("0.") not in _EMPTY
    )
    labels = read_labels(label_list) if label_list else default_labels(len(rows) + lacks_diagonal)
    size = len(labels)
    if lengths == list(range(1, size)):  # a lower triangle with no diagonal
        rows.insert(0, [])
    elif lengths in (list(range(size, 0, -1)), list(range(size - 1, 0, -1))):  # an upper triangle
        rows = [[Node(row[0].line)] * (size - len(row)) + row for row in rows]
    elif len(rows) != size:
        raise data.error(f"The matrix has {len(rows)} rows for {size} labels.", "Give one row for each label.")
    elif lengths != list(range(1, size + 1)):
        for label, row in zip(labels, rows, strict=True):
            if len(row) != size:
                raise row[0].error(f"Row {label} has {len(row)} values, not {size}.", "Give one for each label.")
    given = {(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row) if cell.text not in _EMPTY}
    values = {place: read_value(cell, "matrix") for place, cell in given.items()}
    for (i, j), value in values.items():
        cell, a, b = given[i, j], labels[i], labels[j]
        if not problem.similarity and i == j and value != ZERO:
            raise cell.error(f"The distance from {a} to itself is {cell.text}.", "Make it 0, or use 'similarities'.")
        if not problem.similarity and value < ZERO:
            raise cell.error(f"The distance from {a} to {b} is negative ({cell.text}).", "Make it 0 or more.")
        if i > j and values.get((j, i), value) != value:
            cause = f"The matrix is not symmetric: {a} to {b} is {cell.text}, but {b} to {a} is {given[j, i].text}."
            raise cell.error(cause, "Make them equal.")
    for i, j in combinations(range(size), 2):
        if (i, j) not in values and (j, i) not in values:
            raise data.error(f"The matrix has no value for {labels[i]} and {labels[j]}.", "Fill it in.")
    diagonal = exact(1 if problem.similarity else 0)
    matrix = tuple(tuple(values.get((i, j)) or values.get((j, i), diagonal) for j in range(size)) for i in range(size))
    if problem.method in GEOMETRIC and not is_euclidean(matrix):
        cause = f"The {problem.method} method needs Euclidean distances, and no set of points has these."
        raise data.error(cause, "Check the matrix, or use single, complete, average or weighted.")
    return problem._replace(labels=labels, matrix=matrix)


def is_euclidean(matrix: tuple[tuple[Exact, ...], ...]) -> bool:
    """Whether points exist with about these distances: a textbook's rounded table should pass.

    The doubly centred squares must have no eigenvalue below -5% of the largest square, which a
    Cholesky factorisation shows without importing numpy.
    """
    if any(len(value.terms) > 1 for row in matrix for value in row):
        return False  # the square of a sum of roots has no exact root after an update
    squares = [[value.estimate**2 for value in row] for row in matrix]
    means = [sum(row) / len(row) for row in squares]
    grand, slack = sum(means) / len(means), 0.05 * max(map(max, squares)) or 1.0
    factor: list[list[float]] = []
    for i, row in enumerate(squares):
        new: list[float] = []
        for j, old in enumerate(factor):
            gram = (means[i] + means[j] - grand - row[j]) / 2
            new.append((gram - sum(a * b for a, b in zip(new, old, strict=False))) / old[j])
        pivot = means[i] - grand / 2 + slack - sum(a * a for a in new)
        if pivot <= 0:
            return False
        factor.append([*new, math.sqrt(pivot)])
    return True
