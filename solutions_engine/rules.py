"""One way of working a problem. The right way and each misconception are all `Rules`."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from solutions_engine.clusters import Cluster
from solutions_engine.divisive import TRUE_ROUND, RoundRule
from solutions_engine.exact import Exact
from solutions_engine.linkage import Linkage, Update
from solutions_engine.matrix import Cells, History, Matrix
from solutions_engine.metrics.record import Distance, Working

Convert = Callable[[Exact], Exact]
# The height of a step, from the matrix's value for it and the height of the step before.
HeightRule = Callable[[Exact, Exact], Exact]


def unchanged(value: Exact) -> Exact:
    return value


def halved(value: Exact) -> Exact:
    return value / 2


class Scale(NamedTuple):
    """What a matrix holds in place of each distance. The generator applies these to arrays too."""

    of_distance: Convert
    to_distance: Convert
    holds_squares: bool = False


DISTANCE = Scale(unchanged, unchanged)
SQUARED = Scale(lambda d: d * d, lambda square: square.sqrt(), holds_squares=True)
SSE_INCREASE = Scale(lambda d: d * d / 2, lambda increase: (increase * 2).sqrt(), holds_squares=True)


def whole_height(value: Exact, previous: Exact) -> Exact:
    return value


def half_height(value: Exact, previous: Exact) -> Exact:
    return halved(value)


def running_total(value: Exact, previous: Exact) -> Exact:
    return previous + value


class Coarse(NamedTuple):
    places: int
    truncates: bool = False


class _Settings(NamedTuple):
    start: Cells  # the starting matrix, as it is written or given
    start_working: Working | None = None  # the arithmetic of one of its cells
    mistaken_metric: Distance | None = None  # how it was measured, if not as the problem asks
    convert: Convert = unchanged  # turns each of its values into the one that is worked on
    scale: Scale = DISTANCE  # of the matrix that is worked on
    linkage: Linkage | None = None  # None for a method that splits
    similarity: bool = False  # whether a larger value means nearer, in an update
    largest_first: bool = False  # whether the largest value merges
    skips_squaring: bool = False  # the formula for squares is applied to values that are not
    grows_one_cluster: bool = False  # each merge must take in the cluster before it
    round_rule: RoundRule = TRUE_ROUND
    height: HeightRule = whole_height
    height_scale: Scale | None = None  # of the heights, if it is not that of the matrix
    drawn_height: Convert = unchanged  # turns a step's height into the one on the dendrogram
    coarse: Coarse | None = None  # how values are shortened, if fewer decimals are kept than were asked for


class Rules(_Settings):
    @cached_property
    def update(self) -> Update:
        if self.linkage is None:
            raise ValueError("A method that splits has no update.")
        return Update(self.linkage, self.similarity, self.scale.holds_squares or self.skips_squaring)

    def matrix(self, history: History, start: Mapping[Cluster, Exact]) -> Matrix:
        """The matrix that is worked on, from a starting matrix as it is written."""
        return Matrix(history, lambda old: self.update(old), self.converted(start))

    def converted(self, start: Mapping[Cluster, Exact]) -> Mapping[Cluster, Exact]:
        return start if self.convert is unchanged else {both: self.convert(value) for both, value in start.items()}
