"""Fresh problems for a student to practise on."""

import secrets
from collections.abc import Mapping

from exercises.exercise import Exercise, decimals_needed
from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Node
from exercises.generator.recipe import MAX_SIZE, RECIPE_KEYS, read_recipe
from solutions_engine.problem import Problem

CHOICE_OF = 8  # problems are sought for a small class, since the grid for one alone would be cramped


def recipe_like(problem: Problem) -> dict[str, str]:
    recipe = {"method": problem.method, "size": str(min(max(problem.size, 3), MAX_SIZE))}
    if problem.points is None:
        return recipe | {"given": "similarities" if problem.similarity else "distances"}
    recipe |= {"metric": problem.metric, "dimensions": str(min(len(problem.points[0]), 3))}
    return recipe | ({"ward_height": "increase"} if problem.sse_scale else {})


def fresh_exercise(settings: Mapping[str, str], seed: int | None = None) -> Exercise:
    """`settings` are the keys of a config's exercise."""
    from exercises.generator.search import Order, find_problems  # numpy is slow to import

    node = Node(0, pairs=[(Node(0, key), Node(0, value)) for key, value in settings.items()])
    recipe = read_recipe(node, node.fields("A practice problem", RECIPE_KEYS), None)
    order = Order(recipe, CHOICE_OF, [secrets.randbits(48) if seed is None else abs(seed)], recipe.decimals, reuse=True)
    try:
        solution = find_problems(order, lambda solutions: solutions[0]).problems[0]
    except InputError:
        raise InputError("No problem of this kind could be found.", "Try another size, or other distances.") from None
    return Exercise(solution.problem, decimals=decimals_needed(solution, recipe.decimals))
