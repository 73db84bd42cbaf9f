"""What goes into a method in floats, and what comes out. Every array has a row for each set of the batch."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from exercises.generator.arrays import TINY, Array
from solutions_engine.methods import Method
from solutions_engine.rivals.rounds import TRUE_FORMULA, RoundFormula
from solutions_engine.rules import Rules


class Way(NamedTuple):
    """A way of working, right or wrong, and the matrices that it works on."""

    matrices: Array
    rules: Rules
    formula: RoundFormula = TRUE_FORMULA

    @staticmethod
    def plain(method: Method, distances: Array) -> "Way":
        return Way(distances, Rules({}, linkage=method.linkage))


class Calls:
    """Counts, for each set, the decisions that are hard to call."""

    def __init__(self, count: int, margin: float | None) -> None:
        self.margin = margin
        self.close = np.zeros(count, int)  # won by less than the margin
        self.ties = np.zeros(count, int)
        self.forks = np.zeros(count, int)  # ties whose choices exclude each other

    def note_leads(self, leads: Array) -> None:
        """`leads` has, for each set, how far the winner is ahead of each other option."""
        self.ties += (leads < TINY).sum(axis=1)
        self.close += ((leads >= TINY) & (leads < (self.margin or 0) - TINY)).sum(axis=1)

    def faults(self, ties: str) -> Array:
        """How far each set is from having the ties that a recipe asks for."""
        faults = {
            "forbid": self.close + self.ties,
            "require": self.close + (self.forks == 0),
            "allow": np.zeros_like(self.close),
        }
        return np.asarray(faults[ties])


@dataclass
class Trees:
    """Steps are in the order worked."""

    parts: Array  # (set, step, 2): the two clusters of each step, as bit sets
    levels: Array  # (set, step): the matrix's value for the pair, or the diameter
    values: Array  # (set, value): every new row or round, with nan for padding
    value_steps: Array  # the step of each of those
    calls: Calls
    starts_at_root: bool = False
    choices: list[Any] = field(default_factory=list)  # whatever the method needs to follow them again

    def from_leaves(self, by_step: Array) -> Array:
        return by_step[:, ::-1] if self.starts_at_root else by_step

    def differ_from(self, other: "Trees") -> Array:
        own, others = (np.sort(trees.parts.sum(axis=2), axis=1) for trees in (self, other))
        different: Array = (own != others).any(axis=1)
        return different

    def shapes(self) -> Array:
        return shapes(self.from_leaves(self.parts))


def shapes(joins: Array) -> Array:
    """For joins from the leaves up, a number that is the same for trees that differ only in names and heights."""
    rows = np.arange(len(joins))[:, None]
    firsts = np.log2(joins & -joins).astype(int)  # a cluster's number is kept at its first point
    numbers = np.ones((len(joins), joins.shape[1] + 1), np.uint64)
    for step in range(joins.shape[1]):
        both = numbers[rows, firsts[:, step]]
        scrambled = (both ^ (both >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
        numbers[rows, firsts[:, step]] = (scrambled ^ (scrambled >> np.uint64(32))).sum(axis=1, keepdims=True)
    return numbers[:, 0]
