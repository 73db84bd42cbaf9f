"""`vary: true`: a recipe for problems like the instructor's own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from exercises.files.yaml_nodes import Node
from exercises.generator.original import Original
from exercises.generator.recipe import CHOICES, MAX_SIZE, Recipe
from exercises.generator.settings import Comparison, checked, compared
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.solve import solve

VARY_KEYS = ("ties", "distances")  # the keys of a recipe that may stand beside it
MOST_COLUMNS = 100
MOST_UNITS = 10**9  # beyond this, floats cannot sift
MOST_ALL_WHOLE = 6  # points: larger sets with whole Euclidean distances are too rare to have one shape of tree
MOST_WHOLE_HEIGHTS = 8


def recipe_of(problem: Problem) -> Recipe:
    """The settings that a problem shows: its method, size, kind of data, conventions and names."""
    recipe = Recipe(
        problem.method,
        problem.size,
        given="similarities" if problem.similarity else "distances",
        ward_height=problem.ward_height,
        heights=problem.heights,
        names=problem.labels,
        items=problem.items,
    )
    if problem.points is None:
        return recipe
    dimensions = len(problem.column_names)
    recipe = replace(recipe, given=problem.kind, metric=problem.metric, dimensions=dimensions, columns=problem.columns)
    whole = replace(recipe, distances=whole_distances(problem))
    return whole if whole.needs_whole_roots else recipe


def whole_distances(problem: Problem) -> str:
    """The value of `distances` that describes a problem, so far as more like it can be found."""
    if not problem.points or len(problem.points[0]) > 3 or any(x.denominator > 1 for p in problem.points for x in p):
        return "sqrt"
    if problem.size <= MOST_ALL_WHOLE and _are_whole(problem.given.values()):
        return "integer"
    keeps_old_values = problem.clustering.linkage is None or problem.clustering.linkage.weights is None
    if keeps_old_values and problem.size <= MOST_WHOLE_HEIGHTS and _are_whole(s.value for s in solve(problem).steps):
        return "integer-merges"
    return "sqrt"


def _are_whole(values: Iterable[Exact]) -> bool:
    return all(value.is_rational and value.denominator == 1 for value in values)


def read_varied(problem: Problem, node: Node, fields: dict[str, Node], compare: Sequence[Comparison] = ()) -> Recipe:
    original = Original(problem)
    if reason := _why_fixed(original):
        raise fields["vary"].error(f"This problem cannot be varied: {reason}.", "Change it, or remove 'vary'.")
    recipe = replace(recipe_of(problem), original=original)
    if "ties" in fields:
        recipe = replace(recipe, ties=fields["ties"].choice("ties", CHOICES["ties"]))
    if "distances" in fields:  # whole distances can be let go, but not added
        recipe = replace(recipe, distances=fields["distances"].choice("distances", {"sqrt", recipe.distances}))
    return checked(compared(recipe, compare), node, fields)


def _why_fixed(original: Original) -> str | None:
    problem = original.problem
    if not 3 <= problem.size <= MAX_SIZE:
        return f"it has {problem.size} {problem.noun.many}, and variants have 3 to {MAX_SIZE}"
    if len(problem.column_names) > MOST_COLUMNS:
        return f"it has more than {MOST_COLUMNS} columns"
    if original.has_roots and (problem.similarity or any(len(d.terms) > 1 for d in problem.given.values())):
        return "its matrix holds sums of roots, or roots as similarities"
    if max(abs(number) for row in original.data for number in row) > MOST_UNITS:
        return "its numbers have more than nine figures"
    return None
