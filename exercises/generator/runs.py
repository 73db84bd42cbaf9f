"""A method run on many matrices at once, in floats. It only sifts: `search` proves what is issued."""

from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import Array, pairs
from solutions_engine.linkage import GEOMETRIC, LINKAGES

TINY = 1e-9


class Run(NamedTuple):
    """One row for each matrix. Joins run from the leaves up."""

    heights: Array
    parts: Array  # the two clusters of each join, as bit sets
    lead: Array  # the least by which a winner beats a value that it does not tie with
    tied: Array
    forked: Array  # whether there is a tie whose choices exclude each other
    values: Array  # the new values of all the steps, padded with nan: by the method, then by each rival rule

    def take(self, rows: Array) -> "Run":
        return Run(*(each[rows] for each in self))

    @property
    def tree(self) -> Array:
        return np.sort(self.parts.sum(axis=2), axis=1)


def _update(method: str, left: Array, right: Array, between: Array, sizes: tuple[Array, Array, Array]) -> Array:
    """`solutions_engine.linkage` on arrays. A method that ends in "!" is applied to unsquared values."""
    if method in ("single", "complete"):
        return np.asarray((np.minimum if method == "single" else np.maximum)(left, right))
    a, b, c, divisor = LINKAGES[method.rstrip("!")].weights(*sizes)  # type: ignore[arg-type, misc]
    if method in GEOMETRIC:
        return np.asarray(np.sqrt(np.maximum(a * left**2 + b * right**2 + c * between**2, 0) / divisor))
    return np.asarray((a * left + b * right + c * between) / divisor)


def run_method(method: str, distances: Array, rivals: tuple[str, ...] = (), watch_ties: bool = False) -> Run:
    if method == "divisive":
        return _run_divisive(distances)
    count, size, _ = distances.shape
    rows = np.arange(count)
    matrix = distances.copy()
    clusters, sizes = np.tile(1 << np.arange(size), (count, 1)), np.ones((count, size))
    lead, tied, forked = np.full(count, np.inf), np.zeros(count, bool), np.zeros(count, bool)
    heights, parts = [], []
    values: dict[str, list[Array]] = {name: [] for name in (method, *rivals)}
    for last in range(size - 1, 0, -1):  # the clusters left are 0..last
        firsts, seconds = pairs(last + 1)
        cells = matrix[:, firsts, seconds]
        best = cells.argmin(axis=1)
        a, b, height = firsts[best], seconds[best], cells[rows, best]
        if watch_ties:
            behind = cells - height[:, None]
            level = behind < TINY
            lead = np.minimum(lead, np.where(level, np.inf, behind).min(axis=1))
            level[rows, best] = False
            tie_rows, tie_cells = np.nonzero(level)
            tied[tie_rows] = True
            ends = firsts[tie_cells], seconds[tie_cells]
            forked[tie_rows[np.any([end == own[tie_rows] for end in ends for own in (a, b)], axis=0)]] = True
        heights.append(height)
        parts.append(np.stack([clusters[rows, a], clusters[rows, b]], axis=1))
        old = matrix[rows, a], matrix[rows, b], height[:, None], (sizes[rows, a, None], sizes[rows, b, None], sizes)
        for name, found in values.items():
            found.append(_update(name, *old))
            found[-1][rows, a] = found[-1][rows, b] = np.nan
        matrix[rows, a] = matrix[rows, :, a] = values[method][-1]
        clusters[rows, a] += clusters[rows, b]
        sizes[rows, a] += sizes[rows, b]
        # The last cluster takes the place of the one that has gone.
        clusters[rows, b], sizes[rows, b] = clusters[:, last], sizes[:, last]
        matrix[rows, b] = matrix[:, last]
        matrix[rows, :, b] = matrix[:, :, last]
        matrix, clusters, sizes = matrix[:, :last, :last], clusters[:, :last], sizes[:, :last]
    joined = np.stack([np.concatenate(found, axis=1) for found in values.values()], axis=1)
    return Run(np.stack(heights, axis=1), np.stack(parts, axis=1), lead, tied, forked, joined)


def _run_divisive(distances: Array) -> Run:
    """`solutions_engine.divisive` on arrays. Rows whose split is over sit out the remaining rounds."""
    count, size, _ = distances.shape
    rows, bits = np.arange(count), 1 << np.arange(size)
    owner = np.zeros((count, size), int)
    lead, tied, forked = np.full(count, np.inf), np.zeros(count, bool), np.zeros(count, bool)
    heights, parts, values = [], [], []
    for step in range(1, size):
        together = owner[:, :, None] == owner[:, None]
        reach = np.where(together.sum(axis=2) > 1, (distances * together).max(axis=2), -np.inf)
        rest = together[rows, reach.argmax(axis=1)]
        heights.append(reach.max(axis=1))
        behind = heights[-1] - np.where(rest, -np.inf, reach).max(axis=1)
        tied |= behind < TINY
        lead = np.minimum(lead, np.where(behind < TINY, np.inf, behind))
        splinter = np.zeros_like(rest)
        is_pair = rest.sum(axis=1) == 2
        splinter[is_pair, rest[is_pair].argmax(axis=1)] = True
        rest &= ~splinter
        while len(busy := np.flatnonzero(rest.sum(axis=1) > 1)):
            near, far = (
                np.einsum("ijk,ik->ij", distances[busy], side[busy].astype(float)) for side in (rest, splinter)
            )
            left = splinter[busy].sum(axis=1, keepdims=True)
            value = near / (rest[busy].sum(axis=1, keepdims=True) - 1) - far / np.maximum(left, 1)
            values.append(np.full((count, size), np.nan))
            values[-1][busy] = np.where(rest[busy], value, np.nan)
            value = np.where(rest[busy], value, -np.inf)
            best = value.max(axis=1)
            moves = best > TINY
            level = best[:, None] - value < TINY
            runner_up = np.where(moves, np.where(level, 0, value).max(axis=1).clip(0), 0)
            lead[busy] = np.minimum(lead[busy], np.abs(best - runner_up))
            forked[busy] |= moves & (level.sum(axis=1) > 1)
            moving = busy[moves], level.argmax(axis=1)[moves]
            splinter[moving], rest[moving] = True, False
            rest[busy[~moves]] = False
        whole = together[rows, reach.argmax(axis=1)]
        owner[splinter] = step
        parts.append(np.stack([splinter @ bits, (whole & ~splinter) @ bits], axis=1))
    from_leaves = np.stack(heights[::-1], axis=1), np.stack(parts[::-1], axis=1)
    return Run(
        *from_leaves, lead, tied | forked, forked, np.concatenate(values or [np.zeros((count, 0))], axis=1)[:, None]
    )
