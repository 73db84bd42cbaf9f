"""Chosen points made into problems, whose promises are checked again in exact arithmetic."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np

from exercises.files.naming import default_labels
from exercises.generator.arrays import Array
from exercises.generator.recipe import Recipe
from exercises.generator.screen import matrix_of
from solutions_engine.clusters import singletons
from solutions_engine.exact import ZERO, exact
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution, solve

Kept = TypeVar("Kept")
Keep = Callable[[tuple[Solution, ...]], Kept]  # what to keep of a problem's solutions, one for each method


def proved(point_sets: Sequence[Array], recipe: Recipe, decimals: int, keep: Keep[Kept]) -> list[Kept | None]:
    """None stands for a set that breaks a promise."""
    solved = [_solved(points, recipe) for points in point_sets]
    return [keep(solutions) if _is_proved(solutions, recipe, decimals) else None for solutions in solved]


def _solved(coordinates: Array, recipe: Recipe) -> tuple[Solution, ...]:
    labels = default_labels(recipe.size)
    problem = Problem(recipe.method, labels, tuple(map(tuple, coordinates.tolist())), recipe.metric)
    if recipe.given != "points":
        points = singletons(problem.everything)
        rows = [[problem.start.get(a | b, ZERO) for b in points] for a in points]
        if recipe.rounds_up:
            similarity = recipe.given == "similarities"
            scale = 10**recipe.decimals if similarity else 1
            whole = np.rint(matrix_of(coordinates[None], recipe)[0] * scale).astype(int).tolist()
            rows = [[exact(1 - Fraction(d, scale) if similarity else d) for d in row] for row in whole]
        problem = Problem(
            recipe.method, labels, matrix=tuple(map(tuple, rows)), similarity=recipe.given == "similarities"
        )
    if recipe.compare or recipe.ward_height != "distance":
        heights = {"ward": recipe.ward_height}
        return tuple(solve(problem._replace(method=m, ward_height=heights.get(m, "distance"))) for m in recipe.methods)
    return (solve(problem),)


def _is_proved(solutions: tuple[Solution, ...], recipe: Recipe, decimals: int) -> bool:
    first = solutions[0]
    if recipe.given != "similarities" and recipe.distances != "sqrt":
        whole = [step.height for step in first.steps]
        if recipe.distances == "integer":
            whole = list(first.problem.given.values())
        if not all(value.is_rational and value.denominator == 1 for value in whole):
            return False
    if recipe.ties != "forbid":
        return recipe.ties == "allow" or first.has_ties
    for solution in solutions:
        margin = exact(recipe.margin(solution.problem.method, decimals))
        close = [(a, b) for a, b in solution.contests() if abs(a.estimate - b.estimate) < 2 * margin.estimate]
        if solution.has_ties or any(abs(a - b) < margin for a, b in close):
            return False
    return True
