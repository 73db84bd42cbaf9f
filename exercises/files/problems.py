"""Reading the `problem:` of a file."""

from os import PathLike
from typing import NamedTuple

from exercises.files.errors import at_line, in_file
from exercises.files.naming import read_columns, read_labels, read_noun
from exercises.files.table_problems import empty_problem, require_meaning, what_was_read, with_data
from exercises.files.tables.cells import GIVEN, MATRICES, DataTable
from exercises.files.yaml_nodes import Node
from exercises.files.yaml_rows import has_named_rows, yaml_table
from solutions_engine.methods import METHODS
from solutions_engine.metrics import METRICS
from solutions_engine.problem import HEIGHTS, WARD_HEIGHTS, Problem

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
        from exercises.files.trees import read_tree_problem

        return StatedProblem(_with_words(read_tree_problem(fields), fields), "")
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
