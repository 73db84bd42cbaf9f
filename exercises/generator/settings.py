"""Reading a recipe from the keys of a config's exercise, and refusing one that no problem could fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from exercises.files.naming import read_columns, read_labels, read_noun
from exercises.files.problems import read_method, why_not_halved
from exercises.files.table_problems import why_unmeasurable
from exercises.files.yaml_nodes import Node
from exercises.generator.recipe import CHOICES, MAX_SIZE, Part, Recipe
from solutions_engine.data_kinds import DATA_KINDS, POINTS
from solutions_engine.methods import method_named
from solutions_engine.metrics import METRICS
from solutions_engine.problem import why_meaningless

MAX_GRID = 1000
FEATURES = ("chaining", "outlier", "inversion")
RECIPE_KEYS = ("method", "size", "dimensions", "grid", *CHOICES, "features", "labels", "items", "columns")


class Columns(NamedTuple):
    usual: int | None  # None where the generator chooses, since more columns are its only room to grow
    most: int


COLUMNS = {
    "points": Columns(2, 3),
    "sequences": Columns(None, 100),
    "binary": Columns(None, 60),
    "counts": Columns(4, 20),
}


class Comparison(NamedTuple):
    """What a further part changes."""

    method: str | None = None
    metric: str | None = None


class Fault(NamedTuple):
    key: str
    cause: str
    fix: str


def read_recipe(node: Node, fields: dict[str, Node], compare: Sequence[Comparison] = ()) -> Recipe:
    if "method" not in fields:
        raise node.error("This exercise has no 'method'.", "Add one, such as 'method: single', or give a 'problem'.")
    return _completed(_with_data(Recipe(read_method(fields["method"])), fields), node, fields, compare)


def read_tree_recipe(node: Node, fields: dict[str, Node], compare: Sequence[Comparison]) -> Recipe:
    """For `given: tree`: the recipe for a hidden matrix, of which students see only the dendrogram."""
    method = read_method(fields["method"]) if "method" in fields else "complete"
    if method_named(method).can_invert:
        raise fields["method"].error("A tree that is given cannot have inversions.", "Remove 'method'.")
    if compare:
        raise fields["given"].error("A tree that is given has no data to cluster another way.", "Remove 'compare'.")
    recipe = _with_data(Recipe(method), {key: value for key, value in fields.items() if key != "given"})
    return _completed(replace(recipe, given="distances"), node, fields, ())


def _completed(recipe: Recipe, node: Node, fields: dict[str, Node], compare: Sequence[Comparison]) -> Recipe:
    recipe = _with_size(recipe, fields)
    if listed := fields.get("features"):
        features = {item.choice("features", FEATURES) for item in listed.items or [listed]}
        recipe = replace(recipe, features=tuple(sorted(features)))
    recipe = compared(recipe, compare)
    if not (recipe.shows_data or "distances" in fields or recipe.has_centres or recipe.measure.is_fraction):
        recipe = replace(recipe, distances="integer")
    return checked(recipe, node, fields)


def compared(recipe: Recipe, compare: Sequence[Comparison]) -> Recipe:
    parts = (Part(each.method or recipe.method, each.metric or recipe.metric) for each in compare)
    return replace(recipe, compare=tuple(parts))


def checked(recipe: Recipe, node: Node, fields: dict[str, Node]) -> Recipe:
    for faults in (_part_faults, _data_faults, _number_faults):
        for fault in faults(recipe):
            raise fields.get(fault.key, node).error(fault.cause, fault.fix)
    return recipe


def _with_data(recipe: Recipe, fields: dict[str, Node]) -> Recipe:
    """Each of `given` and `metric` has the default that suits the other."""
    chosen: dict[str, Any] = {key: fields[key].choice(key, names) for key, names in CHOICES.items() if key in fields}
    if "metric" in chosen:
        chosen.setdefault("given", METRICS[chosen["metric"]].kinds[0])
    elif chosen.get("given") in DATA_KINDS:
        chosen["metric"] = DATA_KINDS[chosen["given"]].metric
    if "grid" in fields:
        chosen["grid"] = fields["grid"].integer("grid", 2, MAX_GRID)
    if "items" in fields:
        chosen["items"] = read_noun(fields["items"])
    return replace(recipe, **chosen)


def _with_size(recipe: Recipe, fields: dict[str, Node]) -> Recipe:
    usual, most = COLUMNS[recipe.kind]
    names = read_labels(fields["labels"]) if "labels" in fields else ()
    columns = read_columns(fields["columns"]) if "columns" in fields else ()
    size = _count(fields, "size", "labels", len(names), range(3, MAX_SIZE + 1))
    dimensions = _count(fields, "dimensions", "columns", len(columns), range(1, most + 1))
    return replace(recipe, size=size or recipe.size, dimensions=dimensions or usual, names=names, columns=columns)


def _count(fields: dict[str, Node], key: str, names_key: str, names: int, allowed: range) -> int:
    """A count that is stated, or implied by a list of names; 0 if neither."""
    count = fields[key].integer(key, allowed[0], allowed[-1]) if key in fields else names
    if names and names != count:
        raise fields[names_key].error(f"'{names_key}' has {names} names, but '{key}' is {count}.", f"Remove '{key}'.")
    if names and names not in allowed:
        fix = f"This kind of problem can be generated with {allowed[0]} to {allowed[-1]}."
        raise fields[names_key].error(f"'{names_key}' has {names} names.", fix)
    return count


def _part_faults(recipe: Recipe) -> Iterator[Fault]:
    for part in recipe.parts:
        if part.metric != recipe.metric and not recipe.shows_data:
            yield Fault("ask", "A given matrix cannot be measured by another metric.", "Compare methods instead.")
        if unfit := why_unmeasurable(recipe.kind, part.measure):
            yield Fault("metric", *unfit)
        if reason := why_meaningless(part.method, part.metric, recipe.similarity):
            yield Fault("method", reason, "Use single, complete, average or weighted, or change the data.")
        if reason := why_not_halved(recipe.problem(part)):
            yield Fault("heights", reason, "Remove 'heights'.")
    if recipe.ward_height != "distance" and "ward" not in recipe.methods:
        yield Fault("ward_height", "'ward_height' applies only to the ward method.", "Remove it.")
    if "inversion" in recipe.features and (not method_named(recipe.method).can_invert or recipe.dimensions == 1):
        cause = "Only centroid and median linkage can have an inversion, and not on a line."
        yield Fault("features", cause, "Use one of them, in 2 or 3 dimensions.")


def _data_faults(recipe: Recipe) -> Iterator[Fault]:
    for part in recipe.parts:
        if recipe.dimensions and recipe.dimensions < part.measure.least_dimensions:
            least = part.measure.least_dimensions
            cause = f"The {part.metric} metric needs at least {least} dimensions to tell points apart."
            yield Fault("dimensions", cause, f"Use {least} or more.")
    if recipe.similarity and (recipe.grid or recipe.metric != POINTS.metric):
        yield Fault("given", "Similarities run from 0 to 1, and have no grid or metric.", "Remove 'grid' and 'metric'.")
    if recipe.grid and COLUMNS[recipe.kind].usual is None:
        yield Fault("grid", f"'{recipe.kind}' data has no grid.", "Set the number of columns with 'dimensions'.")
    if recipe.columns and not recipe.shows_data:
        yield Fault("columns", f"'columns' has no effect on given {recipe.given}.", "Remove 'columns'.")


def _number_faults(recipe: Recipe) -> Iterator[Fault]:
    if recipe.measure.is_fraction and recipe.distances != "sqrt":
        cause = f"Values of the {recipe.metric} metric lie between 0 and 1, so they cannot be whole."
        yield Fault("distances", cause, "Remove 'distances'.")
    if recipe.needs_whole_roots and recipe.distances == "integer" and recipe.size > 8:
        cause = f"Sets of {recipe.size} points with whole Euclidean distances are too rare to set."
        fix = "Use at most 7 points, 'distances: integer-merges', another metric, or 'dimensions: 1'."
        yield Fault("size", cause, fix)
