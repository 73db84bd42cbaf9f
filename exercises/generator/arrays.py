"""Distances within batches of point sets, which are arrays of (set, point, coordinate)."""

from functools import cache
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def lattice(dimensions: int, reach: int) -> Array:
    """All the integer vectors with no coordinate beyond `reach`."""
    vectors: Array = np.indices((2 * reach + 1,) * dimensions, dtype=np.int32).reshape(dimensions, -1).T - reach
    return vectors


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
        by_axis = points.T.copy()  # numpy is far faster when the long axis is last
        return lengths((by_axis[:, None] - by_axis[:, :, None]).T, metric).copy()
    unit = points / np.maximum(lengths(points, "euclidean"), 1e-9)[..., None]
    cosines: Array = unit @ unit.transpose(0, 2, 1)
    return 1 - cosines


@cache
def pairs(size: int) -> tuple[Array, ...]:
    """The first and the second index of each pair of so many points."""
    return np.triu_indices(size, 1)
