"""Where an exercise's problems come from: a recipe, or the instructor's own, under each way that is compared."""

from dataclasses import dataclass, replace
from pathlib import Path

from exercises.files.errors import InputError
from exercises.files.problem_data import problem_data
from exercises.files.problems import read_method, read_problem, read_stated_problem
from exercises.files.yaml_nodes import Node, node_of
from exercises.generator.recipe import Recipe
from exercises.generator.settings import RECIPE_KEYS, Comparison, read_recipe, read_tree_recipe
from exercises.generator.varying import VARY_KEYS, read_varied
from solutions_engine.metrics import METRICS
from solutions_engine.problem import Problem

MOST_COMPARED = 5


@dataclass(frozen=True)
class Source:
    problems: tuple[Problem, ...]  # one for each part: 1a, 1b. With a recipe, they lack their data
    recipe: Recipe | None = None
    as_read: str = ""  # what a table of data was taken to be


def read_source(node: Node, fields: dict[str, Node], compare: Node | None, folder: Path) -> Source:
    comparisons = [_comparison(each) for each in compare.items or [compare]] if compare else []
    if compare and len(comparisons) > MOST_COMPARED:
        raise compare.error(f"'compare' lists more than the limit of {MOST_COMPARED}.", "Use a second exercise.")
    if "vary" in fields and fields["vary"].flag("vary"):
        source = _varied(node, fields, comparisons, compare or node, folder)
    elif "problem" in fields:
        source = _own(fields, comparisons, compare or node, folder)
    else:
        source = _generated(node, fields, comparisons)
    ways = [(problem.method, problem.metric) for problem in source.problems]
    for index, (method, _) in enumerate(ways):
        if ways[index] in ways[:index]:
            raise (compare or node).error(f"The exercise already uses {method}.", "Compare another method or metric.")
    return source


def _comparison(node: Node) -> Comparison:
    """`complete`, `manhattan`, or `{method: complete, metric: manhattan}`."""
    if node.pairs is None:
        is_metric = node.text.strip().lower() in METRICS
        fields = {"metric" if is_metric else "method": node}
    else:
        fields = node.fields("'compare'", ("method", "metric"))
    method = read_method(fields["method"], "compare") if "method" in fields else None
    return Comparison(method, fields["metric"].choice("metric", METRICS) if "metric" in fields else None)


def _generated(node: Node, fields: dict[str, Node], comparisons: list[Comparison]) -> Source:
    if "given" in fields and fields["given"].text.strip().lower() == "tree":
        return _of_recipe(read_tree_recipe(node, fields, comparisons), is_tree=True)
    return _of_recipe(read_recipe(node, fields, comparisons), is_tree=False)


def _of_recipe(recipe: Recipe, is_tree: bool) -> Source:
    return Source(tuple(recipe.problem(part)._replace(is_given_as_tree=is_tree) for part in recipe.parts), recipe)


def _varied(node: Node, fields: dict[str, Node], comparisons: list[Comparison], compare: Node, folder: Path) -> Source:
    if "problem" not in fields:
        raise fields["vary"].error("'vary' needs a 'problem' to vary.", "Remove it: generated problems all differ.")
    own = _own({key: value for key, value in fields.items() if key not in VARY_KEYS}, comparisons, compare, folder)
    problem = own.problems[0]
    varied = _of_recipe(read_varied(problem, node, fields, comparisons), problem.is_given_as_tree)
    return replace(varied, as_read=own.as_read)


def _own(fields: dict[str, Node], comparisons: list[Comparison], compare: Node, folder: Path) -> Source:
    for key in (key for key in RECIPE_KEYS if key in fields):
        cause = f"'{key}' is for generated problems, but this one is given."
        raise fields[key].error(cause, "Remove it, or move it under 'problem'.")
    stated = read_stated_problem(fields["problem"], folder)
    problem = stated.problem
    try:
        return Source((problem, *(_another_way(problem, each) for each in comparisons)), as_read=stated.as_read)
    except InputError as error:
        raise compare.error(error.cause, error.fix) from None


def _another_way(problem: Problem, comparison: Comparison) -> Problem:
    """It is read afresh, so that it passes every check that the first did."""
    changes = {key: value for key, value in comparison._asdict().items() if value}
    data = problem_data(problem) | changes
    if data.get("method") != problem.method:
        data.pop("ward_height", None)
    return read_problem(node_of(data))
