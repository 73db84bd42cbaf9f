"""A way to work out a DIANA round, as plain arithmetic, so that it runs on exact numbers and on arrays alike."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from solutions_engine.clusters import Cluster, union
from solutions_engine.divisive import Distances, RoundValue
from solutions_engine.exact import Exact, combination

Number = Any  # an Exact, or a numpy array


class RoundInputs(Protocol):
    """A point's distances to the rest of its cluster, and to the splinter group."""

    @property
    def rest_total(self) -> Number: ...
    @property
    def rest_count(self) -> Number: ...
    @property
    def splinter_total(self) -> Number: ...
    @property
    def splinter_count(self) -> Number: ...
    @property
    def to_first(self) -> Number: ...
    @property
    def to_last(self) -> Number: ...
    @property
    def to_nearest(self) -> Number: ...
    @property
    def to_farthest(self) -> Number: ...
    @property
    def average_of_first(self) -> Number:
        """The value for which the first point left."""


class RoundFormula(NamedTuple):
    """The first round has only the `average`. Later rounds take the `subtrahend` from it."""

    average: Callable[[RoundInputs], Number] = lambda d: d.rest_total / d.rest_count
    subtrahend: Callable[[RoundInputs], Number] = lambda d: d.splinter_total / d.splinter_count
    is_reversed: bool = False

    def value(self, inputs: RoundInputs, is_first: bool) -> Number:
        if is_first:
            return self.average(inputs)
        difference = self.average(inputs) - self.subtrahend(inputs)
        return -difference if self.is_reversed else difference

    def exactly(self, distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> Exact:
        value: Exact = self.value(_ExactInputs(distances, point, rest, moved), is_first=not moved)
        return value


TRUE_FORMULA = RoundFormula()


class _ExactInputs:
    def __init__(self, distances: Distances, point: Cluster, rest: Cluster, moved: Sequence[Cluster]) -> None:
        self.distances, self.rest, self.moved = distances, rest, moved
        self.to_rest = distances.to(point, rest)
        self.to_splinter = [distances[point | other] for other in moved]
        self.rest_count, self.splinter_count = len(self.to_rest), len(moved)

    @property
    def rest_total(self) -> Exact:
        return combination([1] * self.rest_count, self.to_rest)

    @property
    def splinter_total(self) -> Exact:
        return combination([1] * self.splinter_count, self.to_splinter)

    @property
    def to_first(self) -> Exact:
        return self.to_splinter[0]

    @property
    def to_last(self) -> Exact:
        return self.to_splinter[-1]

    @property
    def to_nearest(self) -> Exact:
        return min(self.to_splinter)

    @property
    def to_farthest(self) -> Exact:
        return max(self.to_splinter)

    @property
    def average_of_first(self) -> Exact:
        return RoundValue(self.distances, self.moved[0], self.rest | union(self.moved), 0)
