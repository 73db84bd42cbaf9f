"""Point sets built by running the clustering backwards: choose rising heights, and slide clusters that far apart."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import Array, lattice, lengths
from exercises.generator.recipe import STANDS_OUT, Recipe
from solutions_engine.metrics import metric_named

PLACEMENTS = 5  # tries for each join


class _Offsets(NamedTuple):
    """Lattice vectors by length: each usable length, where its vectors start, and how many it has."""

    vectors: Array
    lengths: Array
    starts: Array
    counts: Array


class _Sets(NamedTuple):
    """Sets part-way built. The last axis runs over them, since numpy is fastest along it."""

    points: Array  # coordinate, point
    owner: Array  # by point: its cluster
    heights: Array  # by join: an index into the lengths

    def where(self, wanted: Array) -> "_Sets":
        return _Sets(*(each.compress(wanted, axis=-1) for each in self))


def can_assemble(recipe: Recipe) -> bool:
    """Whether each height is the distance between two points, which sliding them both leaves alone."""
    linkage = recipe.parts[0].clustering.linkage
    return (linkage is None or linkage.weights is None) and not recipe.measure.needs_origin


def assembled(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Array:
    size, dimensions = recipe.size, recipe.axes
    reach = min(int(grid * (0.6 if recipe.method == "single" else 1.2)), (400, 120, 40)[dimensions - 1])
    apart = 4 if recipe.similarity else 1 if recipe.rounds_up else 0.25
    offsets = _offsets(dimensions, reach, recipe.metric, recipe.needs_whole_roots, apart)
    if len(offsets.lengths) <= size:
        return np.zeros((0, size, dimensions), int)
    heights = _heights(recipe, offsets.lengths, rng, batch)
    owner = np.tile(np.arange(size, dtype=np.int8)[:, None], len(heights))
    sets = _Sets(np.zeros((dimensions, *owner.shape), np.float32), owner, heights.T)
    for step in range(size - 1):
        joined = []
        for _ in range(PLACEMENTS):
            tried, fits = _join(sets, step, recipe, offsets, grid, rng)
            joined.append(tried.where(fits))
            sets = sets.where(~fits)
            if fits.all():
                break
        sets = _Sets(*(np.concatenate(each, axis=-1) for each in zip(*joined, strict=True)))
    return sets.points.T.astype(int, order="C")


@lru_cache(maxsize=4)
def _offsets(dimensions: int, reach: int, metric: str, whole: bool, apart: float) -> _Offsets:
    vectors = lattice(dimensions, reach).astype(np.float32)  # as the points are, so that equal lengths are equal
    length, power = lengths(vectors, metric), metric_named(metric).power
    keep = (length > 0) & (length <= reach**power)
    keep &= (length % 1 == 0) | (not whole)
    order = np.argsort(length[keep], kind="stable")
    values, starts, counts = np.unique(length[keep][order], return_index=True, return_counts=True)
    _, spaced = np.unique(np.ceil(values ** (1 / power) / apart), return_index=True)
    return _Offsets(vectors[keep][order], values[spaced], starts[spaced], counts[spaced])


def _heights(recipe: Recipe, values: Array, rng: np.random.Generator, batch: int) -> Array:
    """For each set, the rising heights of its joins, as indices into `values`."""
    size, nearest = recipe.size, recipe.method == "single"
    # Small heights are favoured more in some sets than others, which leaves a few wide gaps between clusters.
    bias = rng.uniform(0, 2 * size if nearest else 1, (batch, 1)) * np.linspace(0, 1, len(values)) / 4
    draws = rng.standard_exponential(bias.shape) * np.exp(bias)
    heights: Array = np.sort(draws.argsort(axis=1)[:, : size - 1], axis=1)
    shows_gaps = nearest and recipe.given == "points" and 4 < size <= 10 * recipe.axes and not recipe.features
    if shows_gaps or "outlier" in recipe.features:  # the last joins are well above the rest
        top = 1 if "outlier" in recipe.features or size < 9 else 2 + (size > 14)
        lift = np.searchsorted(values, STANDS_OUT * values[heights[:, -top - 1]]) - heights[:, -top]
        heights[:, -top:] += lift.clip(0)[:, None]
        heights = heights[heights[:, -1] < len(values)]
    if recipe.ties == "require":
        rows, tied = np.arange(len(heights)), rng.integers(0, size - 2, len(heights))
        heights[rows, tied + 1] = heights[rows, tied]
    return heights


def _join(
    sets: _Sets, step: int, recipe: Recipe, offsets: _Offsets, grid: int, rng: np.random.Generator
) -> tuple[_Sets, Array]:
    """Each set with two of its clusters joined at this step's height, and whether that worked."""
    points, owner, heights = sets
    each, height, nearest = np.arange(owner.shape[1]), heights[step], recipe.method == "single"
    crowd = (owner[:, None] == owner).sum(axis=0, dtype=np.int8).astype(np.float32)
    luck = rng.random((2, *owner.shape), np.float32) ** (crowd * (1.5 if nearest else 2))  # small clusters join first
    if "chaining" in recipe.features and step < recipe.size * 0.7:
        luck[0] += crowd
    fixed = owner == owner[luck[0].argmax(axis=0), each]
    moving = owner == owner[(luck[1] - 2 * fixed).argmax(axis=0), each]
    offset = offsets.vectors[offsets.starts[height] + (rng.random(len(each)) * offsets.counts[height]).astype(int)]
    # The pair that sets the height is roughly the one that faces each other, or faces away.
    facing = offset.T / lengths(offset, "euclidean") + 0.4 * rng.standard_normal(offset.T.shape, np.float32)
    along = (points * facing[:, None]).sum(axis=0) * (1 if nearest else -1)
    a, b = np.where(fixed, along, -np.inf).argmax(axis=0), np.where(moving, along, np.inf).argmin(axis=0)
    anchor = points[:, a, each]
    points = points + moving * (anchor + offset.T - points[:, b, each])[:, None]
    apart = lengths((points[:, None] - points[:, :, None]).transpose(1, 2, 3, 0), recipe.metric)
    rivals = (np.less_equal if nearest else np.greater_equal)(apart, offsets.lengths[height])
    is_alone = (rivals & fixed[:, None] & moving).sum(axis=(0, 1), dtype=np.int8) == 1
    extent = np.ptp((points - anchor[:, None]) * (fixed | moving), axis=1).max(axis=0)
    return _Sets(points, np.where(moving, owner[a, each], owner), heights), is_alone & (extent <= grid)
