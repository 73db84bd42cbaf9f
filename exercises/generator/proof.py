"""Chosen data made into problems, whose promises are checked again in exact arithmetic."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from exercises.generator.arrays import Array
from exercises.generator.data import problem_of
from exercises.generator.floats.trees import shapes
from exercises.generator.recipe import Part, Recipe
from exercises.generator.screen import LEAST_TO_COMPARE
from solutions_engine.exact import exact
from solutions_engine.solve import Solution, solve

Kept = TypeVar("Kept")
# What to keep of a problem's solutions, one for each part; or None, to have another problem drawn.
Keep = Callable[[tuple[Solution, ...]], Kept | None]


def proved(sets: Sequence[Array], recipe: Recipe, decimals: int, keep: Keep[Kept]) -> list[Kept | None]:
    """None stands for a set that breaks a promise, or is not kept."""
    solved = (tuple(solve(problem_of(data, recipe, part)) for part in recipe.parts) for data in sets)
    return [keep(solutions) if _keeps_promises(solutions, recipe, decimals) else None for solutions in solved]


def _keeps_promises(solutions: tuple[Solution, ...], recipe: Recipe, decimals: int) -> bool:
    first = solutions[0]
    trees = {frozenset(step.cluster for step in solution.steps) for solution in solutions}
    if len(trees) < len(solutions) and recipe.size >= LEAST_TO_COMPARE:
        return False
    if not (_is_whole_enough(first, recipe) and _has_original_shape(first, recipe)):
        return False
    if recipe.ties != "forbid":
        return recipe.ties == "allow" or first.has_ties
    return all(_is_clear_cut(each, part, recipe, decimals) for each, part in zip(solutions, recipe.parts, strict=True))


def _is_whole_enough(solution: Solution, recipe: Recipe) -> bool:
    whole = {
        "sqrt": [],
        "integer": solution.problem.given.values(),
        "integer-merges": (s.height for s in solution.steps),
    }
    return recipe.similarity or all(value.is_rational and value.denominator == 1 for value in whole[recipe.distances])


def _has_original_shape(solution: Solution, recipe: Recipe) -> bool:
    if recipe.original is None:
        return True
    own, original = shapes(np.array([[join.parts for join in solution.joins], recipe.original.joins]))
    return bool(own == original)


def _is_clear_cut(solution: Solution, part: Part, recipe: Recipe, decimals: int) -> bool:
    margin = exact(recipe.margin(part, decimals))
    close = [(a, b) for a, b in solution.contests() if abs(a.estimate - b.estimate) < 2 * margin.estimate]
    return not solution.has_ties and all(abs(a - b) >= margin for a, b in close)
