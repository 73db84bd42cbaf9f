"""Points with whole coordinates from 0 to the grid."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from exercises.generator.arrays import Array, lengths, shuffled
from exercises.generator.recipe import Recipe
from exercises.generator.sources.assembly import assembled, can_assemble
from exercises.generator.sources.record import GRIDS, Source, endless, grids_between
from exercises.generator.sources.whole_sets import whole_sets

MAX_WHOLE_SETS = 60_000
LEAST_GRID = {1: 20, 2: 10, 3: 8}  # by dimensions: on less, a few distances are so common that guessing pays
EXHAUSTIVE_REACH = {2: 300, 3: 80}  # by dimensions: the largest grid that is searched within seconds


def source(recipe: Recipe) -> Source:
    placed = partial(_placed, recipe)
    if recipe.needs_whole_roots and not (recipe.distances == "integer-merges" and can_assemble(recipe)):
        grids = _grids(recipe, EXHAUSTIVE_REACH[recipe.axes])
        return Source(grids, grids[-1], partial(_all_whole, recipe), placed, is_exhaustive=True)
    # Many single-linkage heights seldom all differ by chance, and heights are never all whole by chance.
    is_crowded = recipe.method == "single" and recipe.size > 8 and recipe.ties != "allow" and can_assemble(recipe)
    draw = assembled if recipe.needs_whole_roots or is_crowded else _chains if "chaining" in recipe.features else _blobs
    grids = _grids(recipe, GRIDS[-1])
    roomy = grids[0] if len(grids) == 1 else 10 * recipe.size * (3 if recipe.axes == 1 else 1)
    tries_each = 60 if recipe.size > 8 and draw is not assembled else 30
    return Source(grids, roomy, endless(partial(draw, recipe)), placed, tries_each=tries_each)


def _grids(recipe: Recipe, reach: int) -> list[int]:
    if recipe.similarity:
        return [(10**recipe.decimals - 1) * 10 // (9 + recipe.axes)]  # the widest pairs then nearly reach 0
    return [min(recipe.grid, reach)] if recipe.grid else grids_between(max(recipe.size, LEAST_GRID[recipe.axes]), reach)


def _all_whole(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Iterator[Array]:
    found = rng.permutation(whole_sets(recipe.size, recipe.axes, grid, MAX_WHOLE_SETS))
    by_axis = len(found), 1, recipe.axes
    found = np.take_along_axis(found, rng.random(by_axis).argsort(axis=2), axis=2) * rng.choice((-1, 1), by_axis)
    yield from (found[start : start + batch] for start in range(0, len(found), batch))


def _placed(recipe: Recipe, points: Array, grid: int, rng: np.random.Generator) -> Array:
    """Each set shifted within the grid, if its metrics allow. Mirroring it now would change what some mistakes give."""
    if not any(part.measure.needs_origin for part in recipe.parts):
        points = points - points.min(axis=1, keepdims=True)
        points += rng.integers(0, grid - points.max(axis=1, keepdims=True) + 1)
    return shuffled(points, rng)


def _fitted(points: Array, grid: int, rng: np.random.Generator) -> Array:
    """Real points scaled to fill most of the grid, and rounded."""
    by_axis = points.T.copy()
    by_axis -= by_axis.min(axis=1, keepdims=True)
    scale = grid * rng.uniform(0.8, 1, len(points)) / by_axis.max(axis=(0, 1))
    fitted: Array = np.rint(by_axis * scale).T.astype(int, order="C")
    return fitted


def _blobs(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Array:
    size, dimensions = recipe.size, recipe.axes
    groups = rng.integers(2, 3 + (size >= 7) + (size >= 12), (batch, 1))
    dealt = groups * rng.integers(1, 3, (batch, 1))  # each group is dealt one point or two, and the rest fall by chance
    group = np.where(np.arange(size) < dealt, np.arange(size) % groups, rng.integers(0, groups, (batch, size)))
    turn = 2 * np.pi * (group / groups + rng.random((batch, 1)))
    # The centres lie evenly along the line, or round a circle that is tilted in space.
    centres = (
        [group * 1.8] if dimensions == 1 else [np.cos(turn), np.sin(turn), np.cos(turn + rng.uniform(0, 6, (batch, 1)))]
    )
    points = np.stack(centres[:dimensions], axis=2)
    # Methods agree on tight groups, and similarities have little room, so both need some looser ones.
    widths = rng.uniform(0.45, 1.6 if recipe.compare or recipe.similarity else 0.9, (batch, 1, 1))
    points += rng.uniform(-1, 1, points.shape) * widths * (2 / groups[..., None]) ** 0.5
    if recipe.measure.needs_origin and size > 12:  # tight groups would leave too many points at nearly one angle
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
    shape = batch, recipe.size, recipe.axes
    headings = _directions(rng, (batch, 1, recipe.axes)) + 0.45 * rng.normal(size=shape).cumsum(axis=1)
    growth = rng.uniform(0.05, 0.6, (batch, 1, 1)) + rng.uniform(-0.1, 0.1, (*shape[:2], 1))
    strides = np.exp(growth.cumsum(axis=1) * min(1, 6 / recipe.size))
    strides[:, -1] *= 2 if "outlier" in recipe.features else 1
    return _fitted((headings / lengths(headings, "euclidean")[..., None] * strides).cumsum(axis=1), grid, rng)
