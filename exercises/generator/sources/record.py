"""What the search may know about a source of data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from exercises.generator.arrays import Array, shuffled

GRIDS = (6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 125, 150, 200, 250, 300, 400, 600, 1000)

Draw = Callable[[int, np.random.Generator, int], Array]  # from a grid, up to so many sets
Batches = Callable[[int, np.random.Generator, int], Iterator[Array]]


def in_random_order(data: Array, grid: int, rng: np.random.Generator) -> Array:
    return shuffled(data, rng)


@dataclass(frozen=True)
class Source:
    grids: Sequence[int]  # from the smallest
    roomy_grid: int  # one on which whatever is possible at all is likely to be seen
    batches: Batches
    # The same problems, with nothing left in their layout or order that could give the answer away.
    placed: Callable[[Array, int, np.random.Generator], Array] = in_random_order
    is_exhaustive: bool = False  # whether its batches end, having held every set that there is
    tries_each: int = 30  # candidates for each problem, before it is sought on a larger grid
    largest_batch: int = 5000


def endless(draw: Draw) -> Batches:
    return lambda grid, rng, batch: (draw(grid, rng, batch) for _ in count())


def grids_between(least: int, most: int) -> list[int]:
    return [grid for grid in GRIDS if min(least, most) <= grid <= most]
