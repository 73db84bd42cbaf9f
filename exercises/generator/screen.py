"""Which sets of data are usable at all, and how good and how much work each of those is."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import TINY, Array, cells, is_whole
from exercises.generator.data import Fingerprints, distances_of, fingerprints
from exercises.generator.exposure import Sheet, Work
from exercises.generator.features import HAS_FEATURE
from exercises.generator.floats import plain_trees
from exercises.generator.floats.trees import Trees, shapes
from exercises.generator.merits import Standard, shortfalls
from exercises.generator.recipe import Asked, Part, Recipe

LEAST_TO_COMPARE = 4  # points; three have one tree by every linkage


class Candidate(NamedTuple):
    data: Array
    fingerprints: Fingerprints
    heights: bytes
    work: int
    shortfall: int  # 0 if it meets the whole standard


def screen(data: Array, recipe: Recipe, asked: Asked, standard: Standard) -> list[Candidate]:
    data = data[is_usable(data, recipe, asked)]
    if not len(data):
        return []
    right = Work(Sheet(data, recipe, recipe.parts[0], Asked()))
    heights = [row.tobytes() for row in np.rint(right.heights * 10 ** (recipe.decimals + 4))]
    values = np.hstack([right.start, right.updates]) if recipe.shows_data else right.updates
    work = (~np.isnan(values) * (2 - is_whole(values))).sum(axis=1)  # a value that is not whole counts twice
    shortfall = shortfalls(data, recipe, asked, standard)
    return list(map(Candidate, data, fingerprints(data, recipe), heights, work.tolist(), shortfall.tolist()))


def is_usable(data: Array, recipe: Recipe, asked: Asked) -> Array:
    """Whether each set is all that the recipe says."""
    trees = [trees_of(data, recipe, part, asked) for part in recipe.parts]
    usable = _is_spread(data, recipe) & _has_whole_numbers(data, trees[0], recipe)
    for part, each in zip(recipe.parts, trees, strict=True):
        ties = recipe.ties if each is trees[0] or recipe.ties == "forbid" else "allow"
        usable &= unclear_decisions(each, ties, float(recipe.margin(part, asked.decimals))) == 0
    if recipe.similarity and not recipe.original:  # which must stay above 0
        usable &= distances_of(data, recipe, recipe.measure.on_arrays).max(axis=(1, 2)) < 1
    if recipe.size >= LEAST_TO_COMPARE:
        for one, other in combinations(trees, 2):
            usable &= one.differ_from(other)
    joins, heights = trees[0].from_leaves(trees[0].parts), trees[0].from_leaves(trees[0].levels)
    for feature in recipe.features:
        usable &= HAS_FEATURE[feature](joins, heights, float(recipe.margin(recipe.parts[0], asked.decimals)) - TINY)
    if recipe.original:
        usable &= has_original_shape(trees[0], recipe) & _has_other_heights(trees[0], recipe, asked)
    return usable


def trees_of(data: Array, recipe: Recipe, part: Part, asked: Asked) -> Trees:
    distances = distances_of(data, recipe, part.measure.on_arrays)
    return plain_trees(part.clustering, distances, float(recipe.margin(part, asked.decimals)))


def unclear_decisions(trees: Trees, ties: str, margin: float) -> Array:
    """Ties and close calls that the recipe does not want, and heights too near to 0."""
    return np.asarray(trees.calls.faults(ties) + (trees.levels <= margin - TINY).sum(axis=1))


def has_original_shape(trees: Trees, recipe: Recipe) -> Array:
    return np.asarray(recipe.original is None or trees.shapes() == shapes(np.array([recipe.original.joins])))


def _has_other_heights(trees: Trees, recipe: Recipe, asked: Asked) -> Array:
    own = trees_of(np.array([recipe.original and recipe.original.data]), recipe, recipe.parts[0], asked)
    return np.asarray((np.abs(trees.levels - own.levels) > TINY).any(axis=1))


def _has_whole_numbers(data: Array, trees: Trees, recipe: Recipe) -> Array:
    if recipe.similarity or recipe.distances == "sqrt":
        return np.ones(len(data), bool)
    if recipe.distances == "integer":
        return np.asarray(is_whole(cells(distances_of(data, recipe, recipe.measure.on_arrays))).all(axis=1))
    return np.asarray(is_whole(Work(Sheet(data, recipe, recipe.parts[0], Asked())).heights).all(axis=1))


def _is_spread(data: Array, recipe: Recipe) -> Array:
    """Whether no row is empty where that matters, and points use every coordinate and are not all on one line."""
    spread = np.ones(len(data), bool)
    if recipe.kind in ("binary", "counts") or any(part.measure.needs_origin for part in recipe.parts):
        spread &= np.all(np.any(data, axis=2), axis=1)
    if recipe.kind == "points" and recipe.original is None:
        spread &= np.all(np.ptp(data, axis=1) > 0, axis=1)
        gaps = data - data[:, :1]
        squares = (gaps * gaps).sum(axis=2)
        on_first_line = (gaps * gaps[:, 1:2]).sum(axis=2) ** 2 == squares * squares[:, 1:2]
        spread &= ~on_first_line.all(axis=1) | (recipe.dimensions == 1)
    return spread
