"""A few problems at once, for practice. They need not be equally hard, so the best of a handful will do."""

from itertools import islice

import numpy as np

from exercises.generator.arrays import Array
from exercises.generator.data import fingerprints, problem_of
from exercises.generator.merits import merits_of
from exercises.generator.proof import proved
from exercises.generator.recipe import Asked, Recipe
from exercises.generator.screen import is_usable
from exercises.generator.sources import Source, source_for
from solutions_engine.problem import Problem

CHOICE = 3  # usable sets to choose among, for each that is wanted
TRIES_EACH = 40  # on each grid
PATIENCE = 100  # batches on the roomy grid, when no grid gave enough at once


def practice_problems(recipe: Recipe, count: int, seed: int) -> list[Problem]:
    """Up to so many different problems."""
    problems = proved(_sifted(recipe, count, seed), recipe, recipe.decimals, lambda solutions: solutions[0].problem)
    return [problem for problem in problems if problem]


def unproved_problems(recipe: Recipe, count: int, seed: int) -> list[Problem]:
    """For a caller that will check each one exactly, under a method of its own."""
    return [problem_of(data, recipe, recipe.parts[0]) for data in _sifted(recipe, count, seed)]


def _sifted(recipe: Recipe, count: int, seed: int) -> list[Array]:
    source, rng, asked = source_for(recipe), np.random.default_rng(seed), Asked(decimals=recipe.decimals)
    enough = count if source.is_exhaustive else CHOICE * count
    attempts = [*((grid, 1) for grid in source.grids), (source.roomy_grid, PATIENCE)]
    best, best_grid = np.zeros(0), 0
    for grid, batches in attempts:
        found = _usable(recipe, source, grid, batches, enough, rng)
        if len(found) > len(best):
            best, best_grid = found, grid
        if len(best) >= enough:
            break
    if not len(best):
        return []
    return list(source.placed(_best_first(best[: CHOICE * count], recipe, asked)[:count], best_grid, rng))


def _usable(recipe: Recipe, source: Source, grid: int, batches: int, enough: int, rng: np.random.Generator) -> Array:
    found: dict[bytes, Array] = {}
    for data in islice(source.batches(grid, rng, min(TRIES_EACH * enough // CHOICE, source.largest_batch)), batches):
        usable = data[is_usable(data, recipe, Asked(decimals=recipe.decimals))]
        found |= {marks[0]: each for marks, each in zip(fingerprints(usable, recipe), usable, strict=True)}
        if len(found) >= enough:
            break
    return np.array(list(found.values()))


def _best_first(data: Array, recipe: Recipe, asked: Asked) -> Array:
    shortfalls = np.sum([~merit.is_met() * merit.rank.weight for merit in merits_of(data, recipe, asked)], axis=0)
    return np.asarray(data[np.argsort(shortfalls, kind="stable")])
