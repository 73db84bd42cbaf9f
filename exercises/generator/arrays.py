"""Distances within batches of point sets, which are arrays of (set, point, coordinate)."""

from functools import cache
from typing import Any

import numpy as np

from solutions_engine.metrics import metric_named

Array = np.ndarray[Any, Any]


def lattice(dimensions: int, reach: int) -> Array:
    """All the integer vectors with no coordinate beyond `reach`."""
    vectors: Array = np.indices((2 * reach + 1,) * dimensions, dtype=np.int32).reshape(dimensions, -1).T - reach
    return vectors


def lengths(vectors: Array, metric: str) -> Array:
    """The length of each vector along the last axis."""
    by_axis = np.moveaxis(vectors, -1, 0)
    return np.asarray(metric_named(metric).on_arrays(by_axis, 0), dtype=np.result_type(vectors, np.float32))


def distances(points: Array, metric: str) -> Array:
    by_axis = points.T.astype(float, order="C")  # numpy is far faster when the long axis is last
    return np.ascontiguousarray(metric_named(metric).on_arrays(by_axis[:, None], by_axis[:, :, None]).T)


@cache
def pairs(size: int) -> tuple[Array, ...]:
    """The first and the second index of each pair of so many points."""
    return np.triu_indices(size, 1)
