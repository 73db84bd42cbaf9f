"""Fresh problems for a student to practise on."""

import secrets
from collections.abc import Mapping

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import node_of
from exercises.generator.recipe import MAX_SIZE, Recipe
from exercises.generator.settings import RECIPE_KEYS, read_recipe
from solutions_engine.problem import Problem

CHOICE_OF = 8  # problems are sought for a small class, since the grid for one alone would be cramped
LARGEST_WHOLE = 7  # past this, points whose Euclidean distances are all whole are too rare


def recipe_like(problem: Problem) -> dict[str, str]:
    """The keys of a config's exercise that would give data of this kind."""
    recipe = {"method": problem.method, "size": str(min(max(problem.size, 3), MAX_SIZE))}
    if problem.is_given_as_tree:
        return recipe | {"method": "average", "given": "points", "metric": "euclidean", "dimensions": "2"}
    if problem.points is None:
        return recipe | {"given": "similarities" if problem.similarity else "distances"}
    recipe |= {"given": problem.kind, "metric": problem.metric}
    if not problem.data_kind.is_plotted:
        return recipe
    recipe["dimensions"] = str(min(len(problem.points[0]), 3))
    is_whole = all(value.is_rational and value.denominator == 1 for value in problem.given.values())
    is_by_design = problem.measure.is_euclidean and recipe["dimensions"] != "1" and 3 <= problem.size <= LARGEST_WHOLE
    return recipe | ({"distances": "integer"} if is_whole and is_by_design else {})


def recipe_from(settings: Mapping[str, str]) -> Recipe:
    node = node_of(dict(settings))
    return read_recipe(node, node.fields("A practice problem", RECIPE_KEYS))


def is_possible(settings: Mapping[str, str]) -> bool:
    try:
        recipe_from(settings)
    except InputError:
        return False
    return True


def fresh_problems(settings: Mapping[str, str], seed: int | None = None) -> list[Problem]:
    """A few different problems. `settings` are the keys of a config's exercise."""
    from exercises.generator.practice import practice_problems  # numpy is slow to import

    problems = practice_problems(recipe_from(settings), CHOICE_OF, secrets.randbits(48) if seed is None else abs(seed))
    if not problems:
        raise InputError("No problem of this kind could be found.", "Try another size, or other distances.")
    return problems


def least_decimals(problem: Problem) -> int:
    """The decimals that a set would ask for on data of this kind."""
    return recipe_from(recipe_like(problem)).decimals
