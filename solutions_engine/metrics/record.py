"""What the rest of the program may know about a metric."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from solutions_engine.exact import Exact, Rational

Point = Sequence[Rational]
Distance = Callable[[Point, Point], Exact]
Working = Callable[[Point, Point], str]
# The same distance in floats, between two numpy arrays whose first axis runs over the coordinates.
# It uses only operators and the arrays' own methods, so that numpy need not be imported to define it.
Array = Any
OnArrays = Callable[[Array, Array], Array]

ANOTHER_METRIC = 0.20  # the usual share of the score that measuring in a wrong way costs


class MetricRival(NamedTuple):
    """One wrong way to measure between two points."""

    code: str
    title: str
    explanation: str  # whole sentences, said to the student
    distance: Distance
    working: Working
    on_arrays: OnArrays
    price: float = ANOTHER_METRIC
    is_similarity: bool = False  # whether it falls as the true distance rises


class Metric(NamedTuple):
    name: str  # as users type it
    title: str  # "Manhattan distance"
    definition: str  # "the sum of the absolute differences"
    distance: Distance
    working: Working  # the arithmetic, with no result
    on_arrays: OnArrays
    kinds: tuple[str, ...] = ("points", "counts")  # the kinds of data that it measures, the usual one first
    confused_with: tuple[str, ...] = ()  # the names of metrics that students use instead
    mistakes: tuple[MetricRival, ...] = ()  # other wrong ways, which are not metrics
    is_well_known: bool = False  # whether a worksheet can name it without defining it
    is_euclidean: bool = False  # whether linkages that measure between centres can use it
    is_fraction: bool = False  # whether its values lie between 0 and 1, and so need more decimals
    needs_origin: bool = False  # whether shifting all the points changes it
    power: int = 1  # doubling every coordinate multiplies it by 2 to this power
    least_dimensions: int = 1  # with fewer, it cannot tell enough points apart to set a problem
    fault: Callable[[Point], str | None] = lambda point: None  # why it cannot measure from a point

    @property
    def words(self) -> str:
        """How a problem's statement names it."""
        return self.title if self.is_well_known else f"{self.title} ({self.definition})"
