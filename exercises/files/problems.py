"""Reading and writing the `problem:` of a file."""

import math
from itertools import combinations
from typing import Any

from exercises.files.errors import InputError, quoted
from exercises.files.numbers import read_number
from exercises.files.yaml_nodes import Node, plain_typography
from solutions_engine.exact import ZERO, Exact, Rational, exact
from solutions_engine.linkage import GEOMETRIC
from solutions_engine.metrics import METRICS
from solutions_engine.problem import MAX_POINTS, METHODS, WARD_HEIGHTS, Problem, why_meaningless
from solutions_engine.working import exact_form

MAX_DIMENSIONS = 100
MAX_LABEL = 40
MAX_DIGITS = 20  # above or below the line of any given number
METHOD_ALIASES = {"upgma": "average", "wpgma": "weighted", "diana": "divisive"}
_KEYS = ("method", "metric", "points", "labels", "distances", "similarities", "ward_height")
_EMPTY = ("", "-", "~", "null", "–", "—")


def default_labels(count: int) -> tuple[str, ...]:
    return tuple(chr(ord("A") + i) if count <= 26 else f"P{i + 1}" for i in range(count))


def read_method(node: Node, what: str = "method") -> str:
    return METHOD_ALIASES.get(node.text.strip().lower()) or node.choice(what, METHODS)


def read_value(node: Node, what: str) -> Exact:
    """A number that an instructor gives."""
    try:
        number = read_number(node.string(what))
    except InputError as error:
        raise node.error(error.cause, error.fix) from None
    if number.thousands is not None:
        fix = f"Write {exact_form(number.value)} or {exact_form(number.thousands)}."
        raise node.error(f"{quoted(node.text)} could be a decimal or a whole number.", fix)
    value = number.value
    if len(value.terms) > 4 or max([value.denominator, *value.terms, *map(abs, value.terms.values())]) > 10**MAX_DIGITS:
        raise node.error(f"{quoted(node.text)} is too long.", f"Use at most {MAX_DIGITS} digits and four roots.")
    return value


def read_problem(node: Node) -> Problem:
    fields = node.fields("The problem", _KEYS)
    if "method" not in fields:
        raise node.error("The problem has no 'method'.", f"Add one of: {', '.join(METHODS)}.")
    given = [key for key in ("points", "distances", "similarities") if key in fields]
    if len(given) != 1:
        cause = f"The problem has {' and '.join(given) if given else 'no data'}."
        raise node.error(cause, "Give exactly one of 'points', 'distances' and 'similarities'.")
    method, data = read_method(fields["method"]), fields[given[0]]
    if "metric" in fields and given != ["points"]:
        raise fields["metric"].error(f"A metric has no effect on given {given[0]}.", "Remove 'metric'.")
    metric = fields["metric"].choice("metric", METRICS) if "metric" in fields else "euclidean"
    if reason := why_meaningless(method, metric, given == ["similarities"]):
        raise fields["method"].error(reason, "Use single, complete, average or weighted, or change the data.")
    problem = Problem(method, (), metric=metric, similarity=given == ["similarities"])
    if "ward_height" in fields:
        if method != "ward":
            raise fields["ward_height"].error("'ward_height' applies only to the ward method.", "Remove it.")
        problem = problem._replace(ward_height=fields["ward_height"].choice("ward_height", WARD_HEIGHTS))
    read = _with_points if given == ["points"] else _with_matrix
    return read(problem, data, fields.get("labels"))


def problem_data(problem: Problem) -> dict[str, Any]:
    """The problem as plain data in the shape of a file. Numbers are whole, or exact text."""
    data: dict[str, Any] = {"method": problem.method}
    if problem.sse_scale:
        data["ward_height"] = problem.ward_height
    if problem.points is not None:
        data["metric"] = problem.metric
        data["points"] = {a: list(map(_plain, p)) for a, p in zip(problem.labels, problem.points, strict=True)}
    else:
        data["labels"] = list(problem.labels)
        rows = [list(map(_plain, row)) for row in problem.matrix or ()]
        data["similarities" if problem.similarity else "distances"] = rows
    return data


def _plain(value: Exact | Rational) -> int | str:
    if isinstance(value, int):
        return value
    text = exact_form(value)
    return int(text) if text.removeprefix("-").isdigit() else str(value) if "√" in text else text


def _check_count(count: int, node: Node) -> None:
    if not 2 <= count <= MAX_POINTS:
        raise node.error(f"The problem has {count} point{'s' * (count != 1)}.", f"The limit is 2 to {MAX_POINTS}.")


def _labels(nodes: list[Node]) -> tuple[str, ...]:
    labels: list[str] = []
    for node in nodes:
        label = " ".join(plain_typography(node.string("labels")).split())
        if "\ufffd" in label:
            raise node.error(f"The name {quoted(label)} is not in UTF-8.", "Save the file as UTF-8.")
        if not label or len(label) > MAX_LABEL or "|" in label or not label.isprintable():
            raise node.error(f"{quoted(label)} cannot name a point.", f"Use 1 to {MAX_LABEL} characters, without |.")
        if label in labels:
            raise node.error(f"The name {quoted(label)} is used twice.", "Give each point its own name.")
        labels.append(label)
    return tuple(labels)


def _listed_labels(node: Node) -> tuple[str, ...]:
    if node.items is None:
        raise node.error("'labels' must be a list.", "Write it like [A, B, C].")
    _check_count(len(node.items), node)
    return _labels(node.items)


def _point(node: Node) -> tuple[Rational, ...]:
    cells = node.items
    if cells is None:
        text = node.string("points")
        if text[:1] == "(" and text[-1:] == ")":
            cells = [Node(node.line, part) for part in text[1:-1].split(",")]
        elif "," in text:
            raise node.error(f"{quoted(text)} could be one coordinate or several.", "Write [1, 5] or 1.5.")
    cells = [node] if cells is None else cells
    if not 1 <= len(cells) <= MAX_DIMENSIONS or any(cell.is_blank for cell in cells):
        raise node.error(f"A point needs 1 to {MAX_DIMENSIONS} coordinates.", "Write it like A: [1, 2].")
    if any(cell.text.count("(") != cell.text.count(")") for cell in cells):
        raise node.error("YAML splits round brackets at their commas.", "Use square brackets: [1, 2].")
    values = [read_value(cell, "points") for cell in cells]
    if not all(value.is_rational for value in values):
        raise node.error("A coordinate cannot hold a root.", "Use whole numbers, decimals or fractions.")
    return tuple(value.terms.get(1, 0) if value.denominator == 1 else value.as_fraction() for value in values)


def _with_points(problem: Problem, data: Node, label_list: Node | None) -> Problem:
    if data.is_scalar:
        raise data.error("'points' must be names with coordinates, or a list.", "Write it like {A: [1, 2], B: [4, 6]}.")
    nodes = data.items or [value for _, value in data.pairs or ()]
    _check_count(len(nodes), data)
    if data.pairs and label_list:
        raise label_list.error("The points already have names.", "Remove 'labels'.")
    points = tuple(map(_point, nodes))
    if data.pairs:
        labels = _labels([key for key, _ in data.pairs])
    else:
        labels = _listed_labels(label_list) if label_list else default_labels(len(nodes))
    if len(labels) != len(points):
        raise data.error(f"There are {len(points)} points for {len(labels)} labels.", "Give one label for each.")
    for label, point, node in zip(labels, points, nodes, strict=True):
        if len(point) != len(points[0]):
            cause = f"Point {label} has {len(point)} coordinates, but {labels[0]} has {len(points[0])}."
            raise node.error(cause, "Give every point the same number of coordinates.")
        if fault := problem.measure.fault(point):
            raise node.error(f"Point {label} {fault}.", "Change it, or use another metric.")
    square = len(points) > 2 and points == tuple(zip(*points, strict=True))
    if data.items and square and not any(point[i] for i, point in enumerate(points)):
        fix = "Put it under 'distances', or name each row if these really are points."
        raise data.error("These points look like a distance matrix.", fix)
    return problem._replace(labels=labels, points=points)


def _rows(data: Node) -> list[list[Node]]:
    """A list of rows, or a block of text with one row on each line."""
    if data.pairs is not None:
        raise data.error("The matrix must be a list of rows.", "Write it like [[0, 2], [2, 0]].")
    lines = data.items or [Node(data.line + n, text) for n, text in enumerate(data.text.split("\n"), 1) if text.strip()]
    return [row.items or [Node(row.line, cell) for cell in row.text.replace(", ", " ").split()] for row in lines]


def _with_matrix(problem: Problem, data: Node, label_list: Node | None) -> Problem:
    rows = [row for row in _rows(data) if row]
    _check_count(len(_listed_labels(label_list)) if label_list else len(rows), data)
    lengths = [len(row) for row in rows]
    # Distances have a diagonal of zeros, so a triangle that starts with anything else has left it out.
    lacks_diagonal = (
        not problem.similarity and len(set(lengths)) == len(rows) and rows[0][0].text.strip("0.") not in _EMPTY
    )
    labels = _listed_labels(label_list) if label_list else default_labels(len(rows) + lacks_diagonal)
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
