"""Which point sets make good problems, and how much work each is."""

from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import Array, distances, pairs
from exercises.generator.recipe import MAX_SIZE, STANDS_OUT, Recipe
from exercises.generator.runs import TINY, Run, run_method
from exercises.generator.sources import is_assembled, is_exhaustive
from solutions_engine.linkage import GEOMETRIC

CLASSIC = ("single", "complete", "average")
_TWINS = {"average": "weighted", "weighted": "average", "centroid": "median", "median": "centroid"}
_SAME_ON_A_LINE = {"centroid": "average", "median": "weighted"}


class Candidate(NamedTuple):
    points: Array
    shapes: tuple[bytes, ...]  # congruent problems share one of these
    heights: bytes
    work: int
    is_telling: bool  # whether the rival linkages give other trees, not just other values


def matrix_of(points: Array, recipe: Recipe) -> Array:
    """The distances that the student works with. Similarities are screened as 1 - s."""
    matrix = distances(points, recipe.metric)
    if recipe.rounds_up:
        matrix = np.ceil(matrix - TINY)
    return matrix / 10**recipe.decimals if recipe.given == "similarities" else matrix


def fingerprints(matrices: Array) -> list[bytes]:
    """The same for two matrices with the same values, wherever they stand. Congruent problems have that."""
    firsts, seconds = pairs(matrices.shape[1])
    values = np.sort(np.rint(matrices[:, firsts, seconds] * 1e6).astype(np.int64), axis=1)
    return [row.tobytes() for row in values]


def rival_linkages(recipe: Recipe) -> tuple[str, ...]:
    """The rules that a student might use instead, less those that this size or dimension cannot tell apart."""
    method = recipe.method
    if method == "divisive":
        return ()
    rivals = {*CLASSIC, "weighted", _TWINS.get(method, method), f"{method}!" if method in GEOMETRIC else method}
    if recipe.size == 3:
        rivals.discard(_TWINS.get(method, method))
    if recipe.dimensions == 1 and method in _SAME_ON_A_LINE:
        rivals -= {_SAME_ON_A_LINE[method], *(("average", "weighted") if recipe.size == 3 else ())}
    return tuple(sorted(rivals - {method}))


def screen(points: Array, recipe: Recipe, decimals: int) -> list[Candidate]:
    matrix = matrix_of(points, recipe)
    margin = float(recipe.margin(recipe.method, decimals)) - TINY
    run = run_method(recipe.method, matrix, watch_ties=True)
    keep = (
        _has_fitting_ties(run, recipe.ties, margin)
        & _has_features(run, recipe, margin)
        & (run.heights.min(axis=1) > margin)
    )
    keep &= _is_clustered(matrix, run, recipe)
    if recipe.distances == "integer-merges":
        keep &= _is_whole(_as_shown(run.heights, recipe)).all(axis=1)
    points, matrix, run = points[keep], matrix[keep], run.take(keep)
    keep, is_telling = _exposes_mistakes(points, matrix, run, recipe, margin)
    keep &= _is_spread(points, recipe)
    if recipe.compare:
        second = run_method(recipe.compare, matrix, watch_ties=True)
        ties = "forbid" if recipe.ties == "forbid" else "allow"
        keep &= _has_fitting_ties(second, ties, float(recipe.margin(recipe.compare, decimals)) - TINY)
        keep &= (second.tree != run.tree).any(axis=1) | (recipe.size < 5)
    points, matrix, run, is_telling = points[keep], matrix[keep], run.take(keep), is_telling[keep]
    heights = [row.tobytes() for row in np.rint(run.heights * 1e6)]
    described = shapes_of(points, matrix, recipe), heights, _work(matrix, run, recipe).tolist(), is_telling.tolist()
    return list(map(Candidate, points, *described))


def shapes_of(points: Array | None, matrix: Array, recipe: Recipe) -> list[tuple[bytes, ...]]:
    if points is None or recipe.given != "points" or recipe.metric in ("euclidean", "sqeuclidean"):
        return [(shape,) for shape in fingerprints(matrix)]
    return list(zip(fingerprints(matrix), fingerprints(distances(points, "sqeuclidean")), strict=True))


def _sizes(clusters: Array) -> Array:
    sizes: Array = (clusters[..., None] >> np.arange(MAX_SIZE) & 1).sum(axis=-1)
    return sizes


def _is_whole(values: Array) -> Array:
    whole: Array = np.abs(values - np.rint(values)) < TINY
    return whole


def _as_shown(values: Array, recipe: Recipe) -> Array:
    return values**2 / 2 if recipe.method == "ward" and recipe.ward_height == "increase" else values


def _work(matrix: Array, run: Run, recipe: Recipe) -> Array:
    """The values to work out, with each that is not a whole number counted twice."""
    firsts, seconds = pairs(recipe.size)
    values = run.values[:, 0]
    if recipe.given == "points":
        values = np.concatenate([matrix[:, firsts, seconds], values], axis=1)
    work: Array = (~np.isnan(values) * (2 - _is_whole(_as_shown(values, recipe)))).sum(axis=1)
    return work


def _is_spread(points: Array, recipe: Recipe) -> Array:
    """Whether the points use every coordinate, and are not all on one line."""
    keep: Array = np.all(np.ptp(points, axis=1) > 0, axis=1)
    if recipe.metric == "cosine":
        keep &= np.all(points.sum(axis=2) > 0, axis=1)
    if recipe.dimensions > 1:
        gaps = points - points[:, :1]
        squares = (gaps * gaps).sum(axis=2)
        keep &= ((gaps * gaps[:, 1:2]).sum(axis=2) ** 2 != squares * squares[:, 1:2]).any(axis=1)
    return keep


def _is_clustered(matrix: Array, run: Run, recipe: Recipe) -> Array:
    """Whether the widest gap between clusters stands out from the usual gap between neighbours."""
    if recipe.size < 5 or recipe.features or is_exhaustive(recipe) or is_assembled(recipe):
        return np.ones(len(matrix), bool)
    gaps = (run if recipe.method == "single" else run_method("single", matrix)).heights
    gaps = np.sqrt(gaps) if recipe.metric == "sqeuclidean" else gaps
    clustered: Array = gaps[:, -1] >= STANDS_OUT * np.median(gaps, axis=1)
    return clustered


def _has_fitting_ties(run: Run, ties: str, margin: float) -> Array:
    if ties == "allow":
        return np.ones(len(run.lead), bool)
    fitting: Array = (run.lead >= margin) & (run.forked if ties == "require" else ~run.tied)
    return fitting


def _has_features(run: Run, recipe: Recipe, margin: float) -> Array:
    heights, parts = run.heights, run.parts
    keep = np.ones(len(heights), bool)
    adds_a_point = (parts & (parts - 1) == 0).any(axis=2)
    if "inversion" in recipe.features:
        keep &= (np.diff(heights, axis=1) <= -margin).any(axis=1)
    if "outlier" in recipe.features:
        keep &= adds_a_point[:, -1] & (heights[:, -1] >= STANDS_OUT * heights[:, :-1].max(axis=1))
    if "chaining" in recipe.features:  # one cluster takes at least half of the points, one at a time
        chain = np.zeros(heights.shape, int)
        made = parts.sum(axis=2)
        for step in range(heights.shape[1]):
            below = (made[:, :step, None] == parts[:, None, step]).any(axis=2)
            chain[:, step] = adds_a_point[:, step] * (1 + (chain[:, :step] * below).max(axis=1, initial=0))
        keep &= chain.max(axis=1) > recipe.size // 2
    return keep


def _exposes_mistakes(points: Array, matrix: Array, run: Run, recipe: Recipe, margin: float) -> tuple[Array, Array]:
    """Whether each likely mistake shows in the values and the heights; and whether it changes the tree too."""
    rivals = rival_linkages(recipe)
    keep, is_telling = np.ones(len(points), bool), np.ones(len(points), bool)

    def differs(other: Run) -> Array:
        visible: Array = (np.abs(other.heights - run.heights[keep]) >= margin).any(axis=1)
        return visible

    if rivals and len(points):
        true, *others = run_method(recipe.method, matrix, rivals).values.transpose(1, 0, 2)
        enough = 2 if recipe.size > 4 else 1  # two wrong values are needed to name a misconception
        for values in others:
            keep &= (np.abs(values - true) >= margin).sum(axis=1) >= enough
        for rival in rivals:
            other = run_method(rival, matrix[keep])
            if rival in CLASSIC and recipe.size > 4:
                is_telling[keep] &= (other.tree != run.tree[keep]).any(axis=1)
            # The two averages agree until unequal clusters merge, and the marker should be able to say which it was.
            uneven = np.ptp(_sizes(other.parts[:, :-1]), axis=2).any(axis=1) | (rival not in _TWINS or recipe.size < 5)
            keep[keep] = differs(other) & uneven
    if recipe.given == "points" and recipe.dimensions > 1:
        rival_matrix = distances(points, "manhattan" if recipe.metric == "euclidean" else "euclidean")
        keep &= (np.abs(rival_matrix - matrix) >= margin).sum(axis=(1, 2)) >= (4 if recipe.size > 3 else 2)
        keep[keep] = differs(run_method(recipe.method, rival_matrix[keep]))
    if recipe.dimensions == 3 and recipe.size > 3 and is_exhaustive(recipe):
        is_telling = np.linalg.matrix_rank(points - points[:, :1]) == 3  # among so few, being solid matters more
    return keep, is_telling
