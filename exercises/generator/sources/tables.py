"""Sequences, presence tables and counts, evolved along a random tree so that they fall into groups."""

from collections.abc import Callable
from functools import partial

import numpy as np

from exercises.generator.arrays import Array
from exercises.generator.recipe import Recipe
from exercises.generator.sources.record import Draw, Source, endless, grids_between

BASES = np.frombuffer(b"ACGT", np.uint8).astype(int)
TRIES_EACH = 150  # each column is more work for the student, so it is worth searching longer for fewer
CELLS_IN_A_BATCH = 2_000_000

Change = Callable[[Array, Array], Array]  # the lineages, after so much time for each set


def _evolved(first: Array, size: int, change: Change, rng: np.random.Generator) -> Array:
    """From one row, split a random lineage and let them all change, until there are enough. It takes a time of 1."""
    sets = np.arange(len(first))
    times = rng.uniform(0.2, 1, (size - 1, len(first), 1, 1))
    times[0] *= rng.uniform(1, 1 + size / 2, times[0].shape)  # the first split is old, which leaves clear groups
    rows = first[:, None]
    for time in times / times.sum(axis=0):
        parent = rows[sets, rng.integers(0, rows.shape[1], len(sets))]
        rows = change(np.concatenate([rows, parent[:, None]], axis=1), time)
    return rows


def _letters(recipe: Recipe, kinds: int, rate: float, columns: int, rng: np.random.Generator, batch: int) -> Array:
    def mutated(rows: Array, time: Array) -> Array:
        changes = rng.random(rows.shape, np.float32) < rate * time
        return np.asarray((rows + changes * rng.integers(1, kinds, rows.shape, np.int8)) % kinds)

    return _evolved(rng.integers(0, kinds, (batch, columns), np.int8), recipe.size, mutated, rng).astype(int)


def _without_empty_columns(rows: Array, rng: np.random.Generator) -> Array:
    lucky = rng.integers(0, rows.shape[1], (len(rows), 1, rows.shape[2])) == np.arange(rows.shape[1])[:, None]
    return np.asarray(rows + (lucky & ~rows.any(axis=1, keepdims=True)))


def _sequences(recipe: Recipe, columns: int, rng: np.random.Generator, batch: int) -> Array:
    return np.asarray(BASES[_letters(recipe, len(BASES), 0.4, columns, rng, batch)])


def _presences(recipe: Recipe, columns: int, rng: np.random.Generator, batch: int) -> Array:
    return _without_empty_columns(_letters(recipe, 2, 0.5, columns, rng, batch), rng)


def _counts(recipe: Recipe, most: int, rng: np.random.Generator, batch: int) -> Array:
    def drifted(rows: Array, time: Array) -> Array:
        return np.asarray(rows + rng.normal(size=rows.shape) * np.sqrt(time))

    levels = _evolved(rng.normal(0, 0.5, (batch, recipe.axes)), recipe.size, drifted, rng)
    levels = (levels - levels.mean(axis=(1, 2), keepdims=True) + 1.2).clip(0)  # some kinds are absent
    scale = most * rng.uniform(0.8, 1, (batch, 1, 1)) / levels.max(axis=(1, 2), keepdims=True)
    return _without_empty_columns(np.rint(levels * scale).astype(int), rng)


def _by_columns(recipe: Recipe, draw: Draw, least: int, most: int) -> Source:
    """The grid is the number of columns. With fewer than `least`, the distances could be guessed."""
    grids = [recipe.dimensions] if recipe.dimensions else grids_between(max(recipe.size + 2, least), most)
    roomy = recipe.dimensions or min(max(5 * recipe.size, least), most)
    largest_batch = CELLS_IN_A_BATCH // (roomy * recipe.size**2)
    return Source(grids, roomy, endless(draw), tries_each=TRIES_EACH, largest_batch=largest_batch)


def sequences(recipe: Recipe) -> Source:
    return _by_columns(recipe, partial(_sequences, recipe), least=15, most=100)


def presences(recipe: Recipe) -> Source:
    return _by_columns(recipe, partial(_presences, recipe), least=10, most=60)


def counts(recipe: Recipe) -> Source:
    """The grid is the largest count."""
    grids = [recipe.grid] if recipe.grid else grids_between(10, 1000)
    return Source(grids, recipe.grid or 10 * recipe.size, endless(partial(_counts, recipe)))
