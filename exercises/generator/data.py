"""What a batch of whole numbers stands for: distances in floats to sift, and exact problems to issue."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from exercises.generator.arrays import TINY, Array, cells, measured
from exercises.generator.recipe import Part, Recipe
from solutions_engine.exact import ZERO, Exact, exact
from solutions_engine.metrics import metric_named
from solutions_engine.metrics.record import OnArrays
from solutions_engine.problem import Problem

Fingerprints = tuple[bytes, ...]  # congruent problems share at least one


def distances_of(data: Array, recipe: Recipe, distance: OnArrays) -> Array:
    """The distances that the student works with. Similarities are given as how far they fall short of the most."""
    if original := recipe.original:
        values = data * float(original.unit)
        if original.problem.points is None:
            return np.sqrt(values) if original.has_roots else values
        return measured(values, distance)
    matrices = measured(data, distance)
    if recipe.rounds_up:
        matrices = np.ceil(matrices - TINY)
    return matrices / 10**recipe.decimals if recipe.similarity else matrices


def most_similar(recipe: Recipe) -> int:
    return (recipe.original and recipe.original.ceiling) or 1


def problem_of(data: Array, recipe: Recipe, part: Part) -> Problem:
    """The problem for one set of a batch."""
    problem = recipe.problem(part)
    if recipe.original:
        return recipe.original.with_data(problem, data.tolist())
    points = tuple(map(tuple, data.tolist()))
    if recipe.shows_data:
        return problem._replace(points=points)
    if recipe.rounds_up:
        rows = _rounded_up(data, recipe)
    else:
        rows = [[ZERO if p is q else recipe.measure.distance(p, q) for q in points] for p in points]
    return problem._replace(matrix=tuple(map(tuple, rows)))


def _rounded_up(data: Array, recipe: Recipe) -> list[list[Exact]]:
    scale = 10**recipe.decimals if recipe.similarity else 1
    whole = np.rint(distances_of(data[None], recipe, recipe.measure.on_arrays)[0] * scale).astype(int).tolist()
    return [[exact(1 - Fraction(d, scale) if recipe.similarity else d) for d in row] for row in whole]


def fingerprints(data: Array, recipe: Recipe) -> list[Fingerprints]:
    points = data * float(recipe.original.unit) if recipe.original else data
    return _fingerprints(points, distances_of(data, recipe, recipe.measure.on_arrays), recipe)


def fingerprints_of(problems: Sequence[Problem], recipe: Recipe) -> list[Fingerprints]:
    if recipe.shows_data:
        points = np.array([problem.points for problem in problems], float)
        return _fingerprints(points, measured(points, recipe.measure.on_arrays), recipe)
    matrices = np.array([problem.matrix for problem in problems], float)
    return _fingerprints(matrices, most_similar(recipe) - matrices if recipe.similarity else matrices, recipe)


def _fingerprints(points: Array, matrices: Array, recipe: Recipe) -> list[Fingerprints]:
    """Two problems are alike if they have the same distances, wherever they stand, or if their plots are congruent."""
    views = [matrices]
    if recipe.given == "points" and not recipe.measure.is_euclidean:
        views.append(measured(points, metric_named("euclidean").on_arrays))
    rounded = [np.sort(np.rint(cells(view) * 10 ** (recipe.decimals + 4)), axis=1) for view in views]
    return [
        tuple(bytes([view]) + row.tobytes() for view, row in enumerate(rows)) for rows in zip(*rounded, strict=True)
    ]
