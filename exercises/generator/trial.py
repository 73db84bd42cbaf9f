"""A trial of a recipe on roomy data, to learn what can be asked of it and how often that comes up."""

from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from exercises.files.errors import InputError
from exercises.generator.arrays import Array
from exercises.generator.merits import Standard, standard_for
from exercises.generator.recipe import Asked, Part, Recipe
from exercises.generator.screen import LEAST_TO_COMPARE, is_usable, trees_of
from exercises.generator.sources import source_for

ENOUGH = 250  # usable sets
MOST_JUDGED = 500
MOST_BATCHES = 30
CELLS_IN_A_BATCH = 40_000


class Trial(NamedTuple):
    standard: Standard
    rate: float  # the share of all the sets tried that met it


def tried(recipe: Recipe, asked: Asked) -> Trial:
    """It has a seed of its own, so that late students are held to the same standard."""
    if source_for(recipe).is_exhaustive:  # too slow to try, and ordinary points show what is possible
        recipe = replace(recipe, distances="sqrt")
    source = source_for(recipe)
    batch = min(CELLS_IN_A_BATCH // recipe.size**2, source.largest_batch)
    batches: list[Array] = []
    usable: list[Array] = []
    for data in islice(source.batches(source.roomy_grid, np.random.default_rng(0), batch), MOST_BATCHES):
        batches.append(data)
        usable.append(data[is_usable(data, recipe, asked)])
        if sum(map(len, usable)) >= ENOUGH:
            break
    found = np.concatenate(usable)
    if not len(found) and recipe.size >= LEAST_TO_COMPARE:
        _refuse_same_trees(np.concatenate(batches), recipe, asked)
    standard = standard_for(found[:MOST_JUDGED], recipe, asked)
    return Trial(standard, standard.share * len(found) / (batch * len(batches)))


def _refuse_same_trees(data: Array, recipe: Recipe, asked: Asked) -> None:
    trees = {part: trees_of(data, recipe, part, asked) for part in recipe.parts}
    untied = np.all([each.calls.ties == 0 for each in trees.values()], axis=0)
    for one, other in combinations(recipe.parts, 2):
        if untied.any() and not (trees[one].differ_from(trees[other]) & untied).any():
            noun = recipe.problem(one).noun.many
            cause = f"{_both(one, other)} gave the same tree on every set of {recipe.size} {noun} that was tried."
            fix = "Compared trees must differ. Compare something else, or use more points or dimensions."
            raise InputError(cause[0].upper() + cause[1:], fix)


def _both(one: Part, other: Part) -> str:
    if one.metric == other.metric:
        return f"{one.clustering.title} and {other.clustering.title}"
    return " and ".join(f"{part.clustering.title} with {part.measure.title}" for part in (one, other))
