"""`solutions_engine.methods.splitting` on arrays. A group of points is a row of flags."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exercises.generator.arrays import TINY, Array
from exercises.generator.floats.trees import Calls, Trees, Way


@dataclass
class _Round:
    """`rivals.rounds.RoundInputs` for every point of every set. `order` says when each point left, counting from 1."""

    distances: Array
    rest: Array
    order: Array

    def _total(self, group: Array) -> Array:
        total: Array = np.einsum("ijk,ik->ij", self.distances, group.astype(float))
        return total

    def _to(self, point: Array) -> Array:
        column: Array = self.distances[np.arange(len(point)), point]
        return column

    @cached_property
    def rest_total(self) -> Array:
        return self._total(self.rest)

    @cached_property
    def rest_count(self) -> Array:
        return np.asarray((self.rest.sum(axis=1, keepdims=True) - 1).clip(1))

    @cached_property
    def splinter_total(self) -> Array:
        return self._total(self.order > 0)

    @cached_property
    def splinter_count(self) -> Array:
        return np.asarray(self.order.max(axis=1, keepdims=True).clip(1))

    @property
    def to_first(self) -> Array:
        return self._to((self.order == 1).argmax(axis=1))

    @property
    def to_last(self) -> Array:
        return self._to(self.order.argmax(axis=1))

    @property
    def to_nearest(self) -> Array:
        return np.asarray(np.where(self.order[:, None] > 0, self.distances, np.inf).min(axis=2))

    @property
    def to_farthest(self) -> Array:
        return np.asarray(np.where(self.order[:, None] > 0, self.distances, 0).max(axis=2))

    @property
    def average_of_first(self) -> Array:
        totals = np.where(self.order == 1, self.rest_total + self.splinter_total, 0)
        return np.asarray(totals.sum(axis=1, keepdims=True) / (self.rest_count + self.splinter_count))


def _values(way: Way, rest: Array, order: Array, is_first: bool) -> Array:
    """A round's values. Sets with no points in `rest` sit it out."""
    values = np.full(rest.shape, np.nan)
    busy = np.flatnonzero(rest.any(axis=1))
    inputs = _Round(way.matrices[busy], rest[busy], order[busy])
    values[busy] = np.where(rest[busy], way.formula.value(inputs, is_first), np.nan)
    return values


def _mover(values: Array, is_first: bool, calls: Calls) -> Array:
    """The point that leaves, if one does."""
    values = np.nan_to_num(values, nan=-1e30)
    best = values.max(axis=1, keepdims=True)
    moves = best > (-1e30 if is_first else TINY)
    mover = moves & (np.arange(values.shape[1]) == (best - values < TINY).argmax(axis=1, keepdims=True))
    if calls.margin is not None:
        leads = np.where(moves & ~mover, best - values, np.inf)
        calls.note_leads(leads)
        calls.forks += (leads < TINY).any(axis=1)
        calls.close += np.abs(best[:, 0]) < calls.margin - TINY
    return np.asarray(mover)


def _widest(distances: Array, owner: Array, calls: Calls) -> Array:
    together = owner[:, :, None] == owner[:, None]
    reach = np.where(together.sum(axis=2) > 1, (distances * together).max(axis=2), -np.inf)
    widest: Array = together[np.arange(len(owner)), reach.argmax(axis=1)]
    if calls.margin is not None:
        next_widest = np.where(widest, -np.inf, reach).max(axis=1, keepdims=True)
        calls.note_leads(reach.max(axis=1, keepdims=True) - next_widest)
    return widest


def _diameters(distances: Array, parts: Array) -> Array:
    inside = (parts.sum(axis=2)[..., None] >> np.arange(distances.shape[1]) & 1).astype(bool)
    return np.stack(
        [(distances * (each[:, None] & each[..., None])).max(axis=(1, 2)) for each in inside.swapaxes(0, 1)], 1
    )


def cluster(way: Way, margin: float | None) -> Trees:
    count, size, _ = way.matrices.shape
    calls, owner, bits = Calls(count, margin), np.zeros((count, size), int), 1 << np.arange(size)
    parts, values, value_steps, choices = [], [np.zeros((count, 0))], [], []
    for step in range(size - 1):
        whole = _widest(way.matrices, owner, calls)
        is_pair = whole.sum(axis=1, keepdims=True) == 2  # which needs no round
        order = (is_pair & whole & (whole.cumsum(axis=1) == 1)).astype(int)
        rest, moved = whole & ~is_pair, 0
        while rest.any():
            choices.append(np.stack([rest, order, np.full_like(order, moved)]))
            values.append(_values(way, rest, order, is_first=not moved))
            value_steps += [step] * size
            mover = _mover(values[-1], not moved, calls)
            moved += 1
            order[mover] = moved
            rest = rest & ~mover
            rest &= mover.any(axis=1, keepdims=True) & (rest.sum(axis=1, keepdims=True) > 1)
        owner[order > 0] = step + 1
        parts.append(np.stack([(order > 0) @ bits, (whole & (order == 0)) @ bits], axis=1))
    halves = np.stack(parts, axis=1)
    levels = _diameters(way.matrices, halves)
    return Trees(halves, levels, np.hstack(values), np.array(value_steps), calls, starts_at_root=True, choices=choices)


def follow(way: Way, others: Trees) -> Trees:
    values = [_values(way, rest > 0, order, is_first=not moved.any()) for rest, order, moved in others.choices]
    levels = _diameters(way.matrices, others.parts)
    return Trees(others.parts, levels, np.hstack(values), others.value_steps, others.calls, starts_at_root=True)
