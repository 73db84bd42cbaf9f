"""Batches of data are arrays of (set, point, coordinate), and batches of matrices are (set, point, point)."""

from functools import cache
from typing import Any

import numpy as np

from solutions_engine.metrics import metric_named
from solutions_engine.metrics.record import OnArrays

Array = np.ndarray[Any, Any]
TINY = 1e-9  # floats this close stand for equal numbers


def lattice(dimensions: int, reach: int) -> Array:
    """All the integer vectors with no coordinate beyond `reach`."""
    vectors: Array = np.indices((2 * reach + 1,) * dimensions, dtype=np.int32).reshape(dimensions, -1).T - reach
    return vectors


def lengths(vectors: Array, metric: str) -> Array:
    """The length of each vector along the last axis."""
    by_axis = np.moveaxis(vectors, -1, 0)
    return np.asarray(metric_named(metric).on_arrays(by_axis, 0), dtype=np.result_type(vectors, np.float32))


def measured(points: Array, distance: OnArrays) -> Array:
    by_axis = points.T.astype(float, order="C")  # numpy is far faster when the long axis is last
    return np.ascontiguousarray(distance(by_axis[:, None], by_axis[:, :, None]).T)


@cache
def pairs(size: int) -> tuple[Array, ...]:
    """The first and the second index of each pair of so many points."""
    return np.triu_indices(size, 1)


def cells(matrices: Array) -> Array:
    """The value for each pair of points."""
    firsts, seconds = pairs(matrices.shape[1])
    values: Array = matrices[:, firsts, seconds]
    return values


def is_whole(values: Array) -> Array:
    whole: Array = np.abs(values - np.rint(values)) < TINY
    return whole


def shuffled(data: Array, rng: np.random.Generator) -> Array:
    """Each set with its points in random order."""
    return np.take_along_axis(data, rng.random((*data.shape[:2], 1)).argsort(axis=1), axis=1)
