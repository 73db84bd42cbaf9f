"""The `features` that a recipe may ask its trees to have. Each takes joins from the leaves up."""

from collections.abc import Callable

import numpy as np

from exercises.generator.arrays import Array
from exercises.generator.recipe import STANDS_OUT


def _adds_a_point(parts: Array) -> Array:
    return np.asarray((parts & (parts - 1) == 0).any(axis=2))


def _has_inversion(parts: Array, heights: Array, margin: float) -> Array:
    return np.asarray((np.diff(heights, axis=1) <= -margin).any(axis=1))


def _has_outlier(parts: Array, heights: Array, margin: float) -> Array:
    return np.asarray(_adds_a_point(parts)[:, -1] & (heights[:, -1] >= STANDS_OUT * heights[:, :-1].max(axis=1)))


def _has_chain(parts: Array, heights: Array, margin: float) -> Array:
    """Whether one cluster takes at least half of the points, one at a time."""
    chain, made, adds_a_point = np.zeros(heights.shape, int), parts.sum(axis=2), _adds_a_point(parts)
    for step in range(heights.shape[1]):
        below = (made[:, :step, None] == parts[:, None, step]).any(axis=2)
        chain[:, step] = adds_a_point[:, step] * (1 + (chain[:, :step] * below).max(axis=1, initial=0))
    return np.asarray(chain.max(axis=1) > (heights.shape[1] + 1) // 2)


HAS_FEATURE: dict[str, Callable[[Array, Array, float], Array]] = {
    "inversion": _has_inversion,
    "outlier": _has_outlier,
    "chaining": _has_chain,
}
