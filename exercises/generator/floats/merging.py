"""`solutions_engine.methods.merging` on arrays."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import TINY, Array, cells, pairs
from exercises.generator.floats.trees import Calls, Trees, Way
from solutions_engine.linkage import Update


class _Merge(NamedTuple):
    """The places of two clusters in each set. The merged one takes the place of `a`, and the last that of `b`."""

    a: Array
    b: Array
    sizes: Array  # of all the clusters before it


class _Matrices:
    """The matrices part-way through, between the clusters that are left."""

    def __init__(self, way: Way) -> None:
        self.update, self.values = way.rules.update, way.matrices.copy()
        self.rows = np.arange(len(self.values))

    def level(self, merge: _Merge) -> Array:
        return np.asarray(self.values[self.rows, merge.a, merge.b])

    def new_row(self, merge: _Merge) -> Array:
        rows, (a, b, _) = self.rows, merge
        row = _updated(self.update, self.values[rows, a], self.values[rows, b], merge)
        row[rows, a] = row[rows, b] = np.nan
        return row

    def make(self, merge: _Merge, row: Array) -> None:
        rows, values, (a, b, _) = self.rows, self.values, merge
        values[rows, a] = values[rows, :, a] = row
        values[rows, b] = values[:, -1]
        values[rows, :, b] = values[:, :, -1]
        self.values = values[:, :-1, :-1]


def _updated(update: Update, to_left: Array, to_right: Array, merge: _Merge) -> Array:
    if update.linkage.weights is None:
        return np.asarray((np.minimum if update.keeps_smaller else np.maximum)(to_left, to_right))
    rows, (a, b, sizes) = np.arange(len(to_left)), merge
    left, right, between, divisor = update.linkage.weights(sizes[rows, a, None], sizes[rows, b, None], sizes)  # type: ignore[arg-type]
    power = 2 if update.squares_first else 1
    total = (left * to_left**power + right * to_right**power + between * to_left[rows, b, None] ** power) / divisor
    return np.asarray(np.sqrt(np.maximum(total, 0)) if update.squares_first else total)


def _added(amounts: Array, merge: _Merge) -> Array:
    """Something that each cluster has, such as its size, after the merge."""
    rows, after = np.arange(len(amounts)), amounts.copy()
    after[rows, merge.a] += amounts[rows, merge.b]
    after[rows, merge.b] = after[:, -1]
    return after[:, :-1]


def _closest(values: Array, largest_first: bool, calls: Calls) -> tuple[Array, Array]:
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
    return a, b


def cluster(way: Way, margin: float | None) -> Trees:
    count, size, _ = way.matrices.shape
    matrices, calls = _Matrices(way), Calls(count, margin)
    clusters, sizes = np.tile(1 << np.arange(size), (count, 1)), np.ones((count, size))
    merges, parts, levels, rows = [], [], [], []
    for _ in range(size - 1):
        merges.append(merge := _Merge(*_closest(matrices.values, way.rules.largest_first, calls), sizes))
        parts.append(clusters[matrices.rows, (merge.a, merge.b)].T)
        levels.append(matrices.level(merge))
        rows.append(matrices.new_row(merge))
        matrices.make(merge, rows[-1])
        clusters, sizes = _added(clusters, merge), _added(sizes, merge)
    value_steps = np.repeat(np.arange(size - 1), np.arange(size, 1, -1))
    return Trees(np.stack(parts, 1), np.stack(levels, 1), np.hstack(rows), value_steps, calls, choices=merges)


def follow(way: Way, others: Trees) -> Trees:
    matrices, levels, rows = _Matrices(way), [], []
    for merge in others.choices:
        levels.append(matrices.level(merge))
        rows.append(matrices.new_row(merge))
        matrices.make(merge, rows[-1])
    return replace(others, levels=np.stack(levels, 1), values=np.hstack(rows))


def follow_through(way: Way, others: Trees) -> Array:
    matrices, rows = _Matrices(way), []
    for step, merge in enumerate(others.choices):
        rows.append(matrices.new_row(merge))
        matrices.make(merge, others.values[:, others.value_steps == step])
    return np.hstack(rows)
