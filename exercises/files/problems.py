"""Reading and writing the `problem:` of a file."""

from os import PathLike
from typing import Any, NamedTuple

from exercises.files.data_rows import Values
from exercises.files.errors import at_line, in_file
from exercises.files.naming import noun_data, read_columns, read_labels, read_noun
from exercises.files.table_problems import empty_problem, require_meaning, what_was_read, with_data
from exercises.files.tables.cells import GIVEN, MATRICES, DataTable
from exercises.files.trees import read_given_tree, tree_data
from exercises.files.yaml_nodes import Node
from exercises.files.yaml_rows import has_named_rows, yaml_table
from solutions_engine.data_kinds import SEQUENCES
from solutions_engine.exact import Exact, Rational
from solutions_engine.given_tree import problem_of_tree
from solutions_engine.methods import METHODS
from solutions_engine.metrics import METRICS
from solutions_engine.problem import HEIGHTS, WARD_HEIGHTS, Problem
from solutions_engine.solve import solve
from solutions_engine.working import exact_form

METHOD_ALIASES = {"upgma": "average", "wpgma": "weighted", "diana": "divisive"}
_KEYS = ("method", "metric", *GIVEN, "labels", "columns", "items", "ward_height", "heights", "tree")


class StatedProblem(NamedTuple):
    problem: Problem
    as_read: str  # what its table was taken to be; empty if the data was plain YAML


def read_method(node: Node, what: str = "method") -> str:
    return METHOD_ALIASES.get(node.text.strip().lower()) or node.choice(what, METHODS)


def read_problem(node: Node) -> Problem:
    return read_stated_problem(node, None).problem


def read_stated_problem(node: Node, folder: PathLike[str] | None) -> StatedProblem:
    """`folder` is where a data file may be. It is None for a file from a student or a browser, which opens no other."""
    fields = node.fields("The problem", _KEYS)
    if "tree" in fields:
        return StatedProblem(_with_words(_given_tree(fields), fields), "")
    if "method" not in fields:
        raise node.error("The problem has no 'method'.", f"Add one of: {', '.join(METHODS)}.")
    keys = [key for key in GIVEN if key in fields]
    if len(keys) != 1:
        cause = f"The problem has {' and '.join(keys) if keys else 'no data'}."
        raise node.error(cause, f"Give exactly one of: {', '.join(GIVEN)}.")
    method, given, data = read_method(fields["method"]), keys[0], fields[keys[0]]
    labels = read_labels(fields["labels"]) if "labels" in fields else ()
    table = _read_data(data, given, labels, folder)
    for setting in ("metric", "columns"):
        if setting in fields and table.given in MATRICES:
            raise fields[setting].error(f"'{setting}' has no effect on given {table.given}.", f"Remove '{setting}'.")
    metric = fields["metric"].choice("metric", METRICS) if "metric" in fields else None
    with at_line(fields.get("metric", node).line):
        problem = empty_problem(method, table.given, metric)
    with at_line(fields["method"].line):
        require_meaning(problem)
    with in_file(table.file) if table.file else at_line(data.line):
        problem = with_data(problem, table, labels)
    problem = _with_words(_with_conventions(problem, fields), fields)
    return StatedProblem(problem, what_was_read(problem, table) if data.is_scalar or table.given != given else "")


def _read_data(node: Node, given: str, labels: tuple[str, ...], folder: PathLike[str] | None) -> DataTable:
    if has_named_rows(node, given):
        return yaml_table(node, given)
    from exercises.files.stated_data import read_stated  # with every reader of tables, which `check` seldom needs

    return read_stated(node, given, labels, folder)


def _with_conventions(problem: Problem, fields: dict[str, Node]) -> Problem:
    if "ward_height" in fields:
        if problem.method != "ward":
            raise fields["ward_height"].error("'ward_height' applies only to the ward method.", "Remove it.")
        problem = problem._replace(ward_height=fields["ward_height"].choice("ward_height", WARD_HEIGHTS))
    if "heights" in fields:
        problem = problem._replace(heights=fields["heights"].choice("heights", HEIGHTS))
        if reason := why_not_halved(problem):
            raise fields["heights"].error(reason, "Remove 'heights'.")
    return problem


def why_not_halved(problem: Problem) -> str | None:
    """The reason that the problem cannot have the half heights that it asks for, if there is one."""
    if problem.heights == "half" and (problem.similarity or problem.sse_scale or not problem.clustering.linkage):
        return "'heights: half' is for merging by distances, not for similarities, sums of squares or splits."
    return None


def _given_tree(fields: dict[str, Node]) -> Problem:
    for key in fields.keys() - {"tree", "labels", "items"}:
        raise fields[key].error(f"'{key}' has no effect on a tree that is given.", f"Remove '{key}' or 'tree'.")
    return problem_of_tree(*read_given_tree(fields["tree"], fields.get("labels")))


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


def _plain_row(problem: Problem, row: Values) -> str | list[int | str]:
    return "".join(map(SEQUENCES.spell, row)) if problem.data_kind is SEQUENCES else list(map(_plain, row))


def _plain(value: Exact | Rational) -> int | str:
    if isinstance(value, int):
        return value
    text = exact_form(value)
    return int(text) if text.removeprefix("-").isdigit() else str(value) if "√" in text else text
