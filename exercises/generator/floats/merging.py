"""`solutions_engine.methods.merging` on arrays."""

from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import TINY, Array, cells, pairs
from exercises.generator.floats.trees import Calls, Trees, Way
from solutions_engine.linkage import Update


class _Inputs(NamedTuple):
    to_left: Array
    to_right: Array
    between: Array
    sizes: tuple[Array, Array, Array]  # of left, right and the others


def _updated(update: Update, old: _Inputs) -> Array:
    if update.linkage.weights is None:
        return np.asarray((np.minimum if update.keeps_smaller else np.maximum)(old.to_left, old.to_right))
    left, right, between, divisor = update.linkage.weights(*old.sizes)  # type: ignore[arg-type]
    power = 2 if update.squares_first else 1
    total = (left * old.to_left**power + right * old.to_right**power + between * old.between**power) / divisor
    return np.asarray(np.sqrt(np.maximum(total, 0)) if update.squares_first else total)


class _Matrices:
    """The matrices part-way through, between the clusters that are left."""

    def __init__(self, way: Way) -> None:
        count, size, _ = way.matrices.shape
        self.rows = np.arange(count)
        self.values = way.matrices.copy()
        self.clusters = np.tile(1 << np.arange(size), (count, 1))
        self.sizes = np.ones((count, size))

    def inputs(self, a: Array, b: Array) -> _Inputs:
        rows, sizes = self.rows, self.sizes
        both = sizes[rows, a, None], sizes[rows, b, None]
        return _Inputs(self.values[rows, a], self.values[rows, b], self.values[rows, a, b, None], (*both, sizes))

    def merge(self, a: Array, b: Array, row: Array) -> None:
        """The merged cluster takes the place of `a`, and the last cluster takes that of `b`."""
        rows, values, clusters, sizes = self.rows, self.values, self.clusters, self.sizes
        values[rows, a] = values[rows, :, a] = row
        clusters[rows, a] += clusters[rows, b]
        sizes[rows, a] += sizes[rows, b]
        clusters[rows, b], sizes[rows, b] = clusters[:, -1], sizes[:, -1]
        values[rows, b] = values[:, -1]
        values[rows, :, b] = values[:, :, -1]
        self.values, self.clusters, self.sizes = values[:, :-1, :-1], clusters[:, :-1], sizes[:, :-1]

    def row(self, update: Update, a: Array, b: Array) -> Array:
        row = _updated(update, self.inputs(a, b))
        row[self.rows, a] = row[self.rows, b] = np.nan
        return row


def _closest(values: Array, largest_first: bool, calls: Calls) -> Array:
    """The places of the two clusters that merge next."""
    firsts, seconds = pairs(values.shape[1])
    options = -cells(values) if largest_first else cells(values)
    best = options.argmin(axis=1)
    a, b = firsts[best], seconds[best]
    if calls.margin is not None:
        rows = np.arange(len(best))
        leads = options - options[rows, best, None]
        leads[rows, best] = np.inf
        calls.note_leads(leads)
        sets, tied = np.nonzero(leads < TINY)
        overlaps = [end[tied] == own[sets] for end in (firsts, seconds) for own in (a, b)]
        calls.forks[sets[np.any(overlaps, axis=0)]] += 1
    return np.stack([a, b])


def _work(way: Way, calls: Calls, choices: list[Array]) -> Trees:
    """Make the choices that are given, and then the best ones."""
    matrices, size = _Matrices(way), way.matrices.shape[1]
    choices, parts, levels, values = list(choices), [], [], []
    for step in range(size - 1):
        if step == len(choices):
            choices.append(_closest(matrices.values, way.rules.largest_first, calls))
        a, b = choices[step]
        parts.append(matrices.clusters[matrices.rows, choices[step]].T)
        levels.append(matrices.values[matrices.rows, a, b])
        values.append(matrices.row(way.rules.update, a, b))
        matrices.merge(a, b, values[-1])
    value_steps = np.repeat(np.arange(size - 1), np.arange(size, 1, -1))
    return Trees(np.stack(parts, 1), np.stack(levels, 1), np.hstack(values), value_steps, calls, choices=choices)


def cluster(way: Way, margin: float | None) -> Trees:
    return _work(way, Calls(len(way.matrices), margin), [])


def follow(way: Way, others: Trees) -> Trees:
    trees = _work(way, others.calls, others.choices)
    matrices, from_own = _Matrices(way), []
    for step, (a, b) in enumerate(others.choices):
        from_own.append(matrices.row(way.rules.update, a, b))
        matrices.merge(a, b, others.values[:, others.value_steps == step])
    trees.from_own = np.hstack(from_own)
    return trees
