"""Batches of candidate point sets."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from exercises.generator.arrays import Array, lengths
from exercises.generator.assembly import assembled
from exercises.generator.recipe import Recipe
from exercises.generator.whole_sets import whole_sets

MAX_WHOLE_SETS = 60_000


def is_exhaustive(recipe: Recipe) -> bool:
    assembles = recipe.distances == "integer-merges" and recipe.method in ("single", "complete", "divisive")
    return recipe.needs_whole_roots and not assembles


def is_assembled(recipe: Recipe) -> bool:
    """Many single-linkage heights seldom all differ by chance, and heights are never all whole by chance."""
    crowded = recipe.method == "single" and recipe.size > 8 and recipe.metric != "cosine" and recipe.ties != "allow"
    return not is_exhaustive(recipe) and (recipe.needs_whole_roots or crowded)


def batches(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Iterator[Array]:
    """Point sets that fit the grid. An exhaustive search ends; the others do not."""
    if is_exhaustive(recipe):
        found = rng.permutation(whole_sets(recipe.size, recipe.dimensions, grid, MAX_WHOLE_SETS))
        yield from (found[start : start + batch] for start in range(0, len(found), batch))
    else:
        make = assembled if is_assembled(recipe) else _chains if "chaining" in recipe.features else _blobs
        yield from (make(recipe, grid, rng, batch) for _ in count())


def placed(points: Array, recipe: Recipe, grid: int, rng: np.random.Generator) -> Array:
    """Each set turned, mirrored and shifted at random within 0..grid, with its points in random order."""
    sets, size, dimensions = points.shape
    points = np.take_along_axis(points, rng.random((sets, 1, dimensions)).argsort(axis=2), axis=2)
    if recipe.metric != "cosine":  # which depends on where the origin is
        points = points * rng.choice((-1, 1), (sets, 1, dimensions))
        points -= points.min(axis=1, keepdims=True)
        points += rng.integers(0, grid - points.max(axis=1, keepdims=True) + 1)
    return np.take_along_axis(points, rng.random((sets, size, 1)).argsort(axis=1), axis=1)


def _fitted(points: Array, grid: int, rng: np.random.Generator) -> Array:
    """Real points scaled to fill most of the grid, and rounded."""
    by_axis = points.T.copy()
    by_axis -= by_axis.min(axis=1, keepdims=True)
    scale = grid * rng.uniform(0.8, 1, len(points)) / by_axis.max(axis=(0, 1))
    fitted: Array = np.rint(by_axis * scale).T.astype(int, order="C")
    return fitted


def _blobs(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Array:
    size, dimensions = recipe.size, recipe.dimensions
    groups = rng.integers(2, 3 + (size >= 7) + (size >= 12), (batch, 1))
    group = np.where(np.arange(size) < 2 * groups, np.arange(size) % groups, rng.integers(0, groups, (batch, size)))
    turn = 2 * np.pi * (group / groups + rng.random((batch, 1)))
    # The centres lie evenly along the line, or round a circle that is tilted in space.
    centres = (
        [group * 1.8] if dimensions == 1 else [np.cos(turn), np.sin(turn), np.cos(turn + rng.uniform(0, 6, (batch, 1)))]
    )
    points = np.stack(centres[:dimensions], axis=2)
    points += rng.uniform(-1, 1, points.shape) * rng.uniform(0.45, 0.75, (batch, 1, 1)) * (2 / groups[..., None]) ** 0.5
    if recipe.metric == "cosine" and size > 12:  # tight groups would leave too many points at nearly one angle
        points += rng.uniform(-1, 1, points.shape)
    if "outlier" in recipe.features:
        points[:, 0] = points.mean(axis=1) + _directions(rng, (batch, dimensions)) * rng.uniform(1.5, 3.5, (batch, 1))
    return _fitted(points, grid, rng)


def _directions(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    vectors = rng.normal(size=shape)
    unit: Array = vectors / lengths(vectors, "euclidean")[..., None]
    return unit


def _chains(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Array:
    """A wandering line whose steps tend to grow, so that one cluster takes the points one by one."""
    shape = batch, recipe.size, recipe.dimensions
    headings = _directions(rng, (batch, 1, recipe.dimensions)) + 0.45 * rng.normal(size=shape).cumsum(axis=1)
    growth = rng.uniform(0.05, 0.6, (batch, 1, 1)) + rng.uniform(-0.1, 0.1, (*shape[:2], 1))
    strides = np.exp(growth.cumsum(axis=1) * min(1, 6 / recipe.size))
    strides[:, -1] *= 2 if "outlier" in recipe.features else 1
    return _fitted((headings / lengths(headings, "euclidean")[..., None] * strides).cumsum(axis=1), grid, rng)
