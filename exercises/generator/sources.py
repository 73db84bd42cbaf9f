"""Batches of candidate point sets, as arrays of (set, point, coordinate)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from typing import Any

import numpy as np

from exercises.generator.recipe import Recipe
from exercises.generator.whole_sets import lattice, whole_sets

Array = np.ndarray[Any, Any]
STANDS_OUT = 1.5  # how much higher than the joins below it an outlier, or a gap between clusters, must be
PLACEMENTS = 5  # tries for each join of an assembled set
MAX_WHOLE_SETS = 60_000


def lengths(gaps: Array, metric: str) -> Array:
    """The length of each vector along the last axis."""
    sides = [gaps[..., axis] for axis in range(gaps.shape[-1])]
    total: Array
    if metric == "manhattan":
        total = np.sum(np.abs(sides), axis=0)
    elif metric == "chebyshev":
        total = np.max(np.abs(sides), axis=0)
    else:
        total = sum((side * side for side in sides[1:]), sides[0] * sides[0])
    return np.sqrt(total) if metric == "euclidean" else total.astype(float)


def distances(points: Array, metric: str) -> Array:
    if metric != "cosine":
        by_axis = points.T.copy()
        return lengths((by_axis[:, None] - by_axis[:, :, None]).T, metric).copy()
    unit = points / np.maximum(lengths(points, "euclidean"), 1e-9)[..., None]
    cosines: Array = unit @ unit.transpose(0, 2, 1)
    return 1 - cosines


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
        found = np.array(list(islice(whole_sets(recipe.size, recipe.dimensions, grid), MAX_WHOLE_SETS)), dtype=int)
        found = rng.permutation(found.reshape(-1, recipe.size, recipe.dimensions))
        return (found[start : start + batch] for start in range(0, len(found), batch))
    make = _assembled if is_assembled(recipe) else _chains if "chaining" in recipe.features else _blobs
    return (make(recipe, grid, rng, batch) for _ in count())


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
    by_axis = points.T.copy()  # numpy reduces far faster when the long axis is last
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


@lru_cache(maxsize=4)
def _steps(dimensions: int, reach: int, metric: str, whole: bool, apart: float) -> tuple[Array, Array, Array, Array]:
    """Lattice vectors by length: the vectors, then each usable length, where its vectors start, and how many."""
    vectors = lattice(dimensions, reach)
    length = lengths(vectors, metric)
    keep = (length > 0) & (length <= (reach * reach if metric == "sqeuclidean" else reach))
    keep &= (length % 1 == 0) | (not whole)
    order = np.argsort(length[keep], kind="stable")
    values, starts, counts = np.unique(length[keep][order], return_index=True, return_counts=True)
    _, spaced = np.unique(np.ceil((np.sqrt(values) if metric == "sqeuclidean" else values) / apart), return_index=True)
    return vectors[keep][order], values[spaced], starts[spaced], counts[spaced]


def _assembled(recipe: Recipe, grid: int, rng: np.random.Generator, batch: int) -> Array:
    """Run the clustering backwards: choose rising heights, and slide two clusters to exactly that distance."""
    size, nearest = recipe.size, recipe.method == "single"
    reach = min(int(grid * (0.6 if nearest else 1.2)), (400, 120, 40)[recipe.dimensions - 1])
    apart = 4 if recipe.given == "similarities" else 1 if recipe.rounds_up else 0.25
    vectors, values, starts, counts = _steps(recipe.dimensions, reach, recipe.metric, recipe.needs_whole_roots, apart)
    points: Array = np.zeros((batch, size, recipe.dimensions), dtype=np.int32)
    if len(values) < size + 1:
        return points[:0]
    # Small heights are favoured more in some sets than others, which leaves a few wide gaps between clusters.
    bias = rng.uniform(0, 2 * size if nearest else 1, (batch, 1)) * np.linspace(0, 1, len(values)) / 4
    heights = np.sort((rng.gumbel(size=bias.shape) - bias).argsort(axis=1)[:, 1 - size :], axis=1)
    shows_gaps = nearest and recipe.given == "points" and 4 < size <= 10 * recipe.dimensions and not recipe.features
    if shows_gaps or "outlier" in recipe.features:  # the last joins are well above the rest
        top = 1 if "outlier" in recipe.features or size < 9 else 2 + (size > 14)
        lift = np.searchsorted(values, STANDS_OUT * values[heights[:, -top - 1]]) - heights[:, -top]
        heights[:, -top:] += lift.clip(0)[:, None]
        heights = heights[heights[:, -1] < len(values)]
        points, batch = points[: len(heights)], len(heights)
    if recipe.ties == "require":
        tied = rng.integers(0, size - 2, batch)
        heights[np.arange(batch), tied + 1] = heights[np.arange(batch), tied]
    owner: Array = np.tile(np.arange(size), (batch, 1))
    for step in range(size - 1):
        waiting = np.arange(len(points))
        for _ in range(PLACEMENTS):
            rows = np.arange(len(waiting))
            now, groups, height = points[waiting], owner[waiting], heights[waiting, step]
            crowd = (groups[:, :, None] == groups[:, None]).sum(axis=2)
            luck = rng.random((2, *groups.shape)) ** (crowd * (1.5 if nearest else 2))  # small clusters join first
            luck[0] += crowd * ("chaining" in recipe.features and step < size * 0.7)
            fixed = groups == groups[rows, luck[0].argmax(axis=1), None]
            moving = groups == groups[rows, np.where(fixed, -1, luck[1]).argmax(axis=1), None]
            offset = vectors[starts[height] + rng.integers(0, counts[height])]
            # The pair that sets the height is roughly the one that faces each other, or faces away.
            facing = (offset / lengths(offset, "euclidean")[:, None] + 0.4 * rng.normal(size=offset.shape))[:, None]
            along = (now * facing).sum(axis=2) * (1 if nearest else -1)
            a, b = np.where(fixed, along, -np.inf).argmax(axis=1), np.where(moving, along, np.inf).argmin(axis=1)
            now += moving[..., None] * (now[rows, a] + offset - now[rows, b])[:, None].astype(np.int32)
            beyond = (distances(now, recipe.metric) - values[height, None, None]) * (1 if nearest else -1)
            fits = ((beyond < 1e-9) & fixed[:, :, None] & moving[:, None]).sum(axis=(1, 2)) == 1
            joined = (fixed | moving)[..., None]
            fits &= np.ptp(np.where(joined, now, now[rows, a, None]), axis=1).max(axis=1) <= grid
            points[waiting[fits]] = now[fits]
            owner[waiting[fits]] = np.where(moving, groups[rows, a, None], groups)[fits]
            waiting = waiting[~fits]
            if not len(waiting):
                break
        points, owner, heights = (np.delete(each, waiting, axis=0) for each in (points, owner, heights))
        if not len(points):
            break
    return points.astype(int)
