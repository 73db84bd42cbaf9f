"""Data like the instructor's own: enlarged a little, then changed one point at a time while its tree keeps its shape.

The grid is the most that it is enlarged, as a percentage.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from exercises.generator.arrays import TINY, Array, shuffled
from exercises.generator.data import distances_of
from exercises.generator.original import Original
from exercises.generator.recipe import Asked, Recipe
from exercises.generator.screen import has_original_shape, trees_of, unclear_decisions
from exercises.generator.sources.record import Source, endless, in_random_order

ENLARGEMENTS = (100, 150, 200, 300, 500, 1000)
CHANGES_A_POINT = 5
WRONG_SHAPE = 1000  # outweighs every other fault
NOT_EUCLIDEAN = 0.002  # of the largest square: how negative an eigenvalue rounding may make

Rng = np.random.Generator


def source(recipe: Recipe, original: Original) -> Source:
    tries = {"tries_each": 10, "largest_batch": 50_000 // (recipe.size * max(recipe.size, len(original.data[0])))}
    if not recipe.shows_data:
        draw, placed = partial(_walk, recipe, _enlarged_matrices, _changed_matrices), _shuffled_matrices
    elif recipe.kind in ("sequences", "binary"):
        draw, placed = partial(_walk, recipe, _lengthened, _changed_letters), in_random_order
    else:
        draw, placed = partial(_walk, recipe, _enlarged_points, _moved_points), in_random_order
    return Source(ENLARGEMENTS, 300, endless(draw), placed, **tries)  # type: ignore[arg-type]


def _walk(
    recipe: Recipe,
    start: Callable[[Original, Array, int, Rng], Array],
    change: Callable[[Original, Array, Rng], Array],
    percent: int,
    rng: Rng,
    batch: int,
) -> Array:
    """A change is kept unless it adds a fault, so ties drop out along the way."""
    original = recipe.original
    assert original is not None
    data = start(original, np.tile(original.data, (batch, 1, 1)), percent, rng)
    faults = _faults(data, recipe, original)
    for _ in range(CHANGES_A_POINT * recipe.size):
        tried = change(original, data, rng)
        new_faults = _faults(tried, recipe, original)
        kept = new_faults <= faults
        data[kept], faults[kept] = tried[kept], new_faults[kept]
    return np.asarray(data[faults == 0])


def _faults(data: Array, recipe: Recipe, original: Original) -> Array:
    part = recipe.parts[0]
    trees = trees_of(data, recipe, part, Asked())
    faults = unclear_decisions(trees, recipe.ties, float(recipe.margin(part, recipe.decimals)))
    faults = faults + WRONG_SHAPE * ~has_original_shape(trees, recipe)
    if recipe.shows_data:
        return np.asarray(faults)
    distances, own = (distances_of(each, recipe, part.measure.on_arrays) for each in (data, np.array([original.data])))
    if not _detours(own).any():
        faults = faults + _detours(distances)
    if recipe.has_centres:
        faults = faults + (_bend(distances) - max(NOT_EUCLIDEAN, _bend(own)[0])).clip(0) * WRONG_SHAPE
    return np.asarray(faults)


def _detours(distances: Array) -> Array:
    """How often the way through a third point is shorter than the direct one."""
    shortest = (distances[:, :, :, None] + distances[:, None]).min(axis=2)
    return np.asarray((shortest < distances - TINY).sum(axis=(1, 2)))


def _bend(distances: Array) -> Array:
    """How far the distances are from being those of any points."""
    squares = distances**2
    centred = squares - squares.mean(axis=1, keepdims=True)
    centred -= centred.mean(axis=2, keepdims=True)
    return np.asarray(-np.linalg.eigvalsh(-centred / 2)[:, 0] / squares.max(axis=(1, 2)))


def _factors(data: Array, percent: int, rng: Rng) -> Array:
    return rng.uniform(1, percent / 100, (len(data), 1, 1))


def _one_row(data: Array, rng: Rng) -> Array:
    return np.asarray(np.arange(data.shape[1])[:, None] == rng.integers(0, data.shape[1], (len(data), 1, 1)))


def _in_steps(original: Original, offsets: Array) -> Array:
    return np.asarray(np.rint(offsets / original.column_steps).astype(int) * original.column_steps)


def _enlarged_points(original: Original, data: Array, percent: int, rng: Rng) -> Array:
    corner = 0 if original.problem.measure.is_fraction else data.min(axis=1, keepdims=True)
    return np.asarray(corner + _in_steps(original, (data - corner) * _factors(data, percent, rng)))


def _moved_points(original: Original, data: Array, rng: Rng) -> Array:
    """A coordinate that is nowhere negative stays so, and one that is the same for all is left alone."""
    spans, own = np.ptp(data, axis=1, keepdims=True), np.array(original.data)
    strides = np.maximum(spans * rng.uniform(0.01, 0.1, spans.shape), 0.8 * np.array(original.column_steps))
    strides *= np.ptp(own, axis=0) > 0
    moved = data + _one_row(data, rng) * _in_steps(original, rng.normal(size=spans.shape) * strides)
    return np.asarray(np.where(own.min(axis=0) >= 0, np.abs(moved), moved))


def _lengthened(original: Original, data: Array, percent: int, rng: Rng) -> Array:
    """Columns with no names may be drawn afresh from the original's, and more of them."""
    if original.problem.columns:
        return data
    columns = rng.integers(0, data.shape[2], (len(data), 1, min(data.shape[2] * percent // 100, 100)))
    return np.take_along_axis(data, columns, axis=2)


def _changed_letters(original: Original, data: Array, rng: Rng) -> Array:
    changes = _one_row(data, rng) & (rng.random((len(data), 1, data.shape[2])) < max(1.5 / data.shape[2], 0.03))
    fresh = rng.choice(np.ravel(original.data), data.shape)
    borrowed = shuffled(data, rng)  # mostly another's letter, so that the rows go on looking related
    return np.where(changes, np.where(rng.random(data.shape) < 0.25, fresh, borrowed), data)


def _within_bounds(original: Original, data: Array) -> Array:
    most = None if original.ceiling is None else max(np.max(original.data), int(original.ceiling / original.unit))
    return np.asarray(np.ceil(data).astype(int).clip(1, most) * ~np.eye(data.shape[1], dtype=bool))


def _enlarged_matrices(original: Original, data: Array, percent: int, rng: Rng) -> Array:
    """Each point is also lifted away from all the others, which leaves the triangle inequality room to spare."""
    nearest = np.where(data > 0, data, data.max()).min(axis=2, keepdims=True)
    lifts = rng.uniform(0, 0.3, nearest.shape) * nearest
    return _within_bounds(original, (data + lifts + lifts.swapaxes(1, 2)) * _factors(data, percent, rng))


def _changed_matrices(original: Original, data: Array, rng: Rng) -> Array:
    """One point moves nearer to all the others or farther, and a few of its distances change by themselves."""
    nearest = np.where(data > 0, data, data.max()).min(axis=2, keepdims=True)
    together = rng.normal(size=nearest.shape) * (0.15 * nearest).clip(0.6)
    alone = rng.normal(size=data.shape) * (0.1 * data).clip(0.8) * (rng.random(data.shape) < 2 / data.shape[1])
    changes = np.rint(together + alone) * _one_row(data, rng)
    return _within_bounds(original, data + changes + changes.swapaxes(1, 2))


def _shuffled_matrices(data: Array, grid: int, rng: Rng) -> Array:
    order = shuffled(np.broadcast_to(np.arange(data.shape[1])[:, None], (*data.shape[:2], 1)), rng)
    return np.take_along_axis(np.take_along_axis(data, order, axis=1), order.swapaxes(1, 2), axis=2)
