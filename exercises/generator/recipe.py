"""What an instructor asks of generated problems."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exercises.files.naming import default_labels, noun_data
from exercises.files.problem_data import problem_data
from exercises.generator.original import Original
from solutions_engine.data_kinds import DATA_KINDS, POINTS, Noun
from solutions_engine.methods import Method, method_named
from solutions_engine.metrics import METRICS, Metric, metric_named
from solutions_engine.problem import HEIGHTS, WARD_HEIGHTS, Problem

MAX_SIZE = 20
STANDS_OUT = 1.5  # how much higher than the joins below it an outlier, or a gap between clusters, must be
CHOICES: dict[str, Collection[str]] = {
    "metric": METRICS,
    "distances": ("sqrt", "integer", "integer-merges"),
    "ties": ("forbid", "allow", "require"),
    "given": ("points", "distances", "similarities", *(key for key in DATA_KINDS if key != "points")),
    "ward_height": WARD_HEIGHTS,
    "heights": HEIGHTS,
}


class Part(NamedTuple):
    """One way in which the data is to be clustered."""

    method: str
    metric: str

    @property
    def clustering(self) -> Method:
        return method_named(self.method)

    @property
    def measure(self) -> Metric:
        return metric_named(self.metric)


class Asked(NamedTuple):
    """What students must write, since a mistake can show only there."""

    start: bool = True
    updates: bool = True
    steps: int = MAX_SIZE  # how many have their heights, and updates if any, written
    decimals: int = 2


@dataclass(frozen=True)
class Recipe:
    method: str = "single"
    size: int = 6
    dimensions: int | None = 2  # None for as few columns as will do
    metric: str = "euclidean"
    distances: str = "sqrt"
    ties: str = "forbid"
    given: str = "points"
    ward_height: str = "distance"
    grid: int | None = None  # coordinates, or counts, run from 0 to this
    features: tuple[str, ...] = ()
    compare: tuple[Part, ...] = ()  # further ways to cluster the same data
    heights: str = "whole"
    names: tuple[str, ...] = ()
    items: Noun | None = None
    columns: tuple[str, ...] = ()
    original: Original | None = None  # the instructor's own problem, which these are to resemble

    @property
    def parts(self) -> tuple[Part, ...]:
        return (Part(self.method, self.metric), *self.compare)

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(part.method for part in self.parts)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.names or default_labels(self.size)

    @property
    def measure(self) -> Metric:
        return metric_named(self.metric)

    @property
    def axes(self) -> int:
        """The dimensions of points or counts, which are never left open."""
        return self.dimensions or 0

    @property
    def shows_data(self) -> bool:
        """Whether the student measures the distances, rather than being given them."""
        return self.given in DATA_KINDS

    @property
    def similarity(self) -> bool:
        return self.given == "similarities"

    @property
    def kind(self) -> str:
        """The kind of data that is measured, whether or not it is shown."""
        return self.given if self.shows_data else self.measure.kinds[0]

    @property
    def has_centres(self) -> bool:
        return any(part.clustering.has_centres for part in self.parts)

    @property
    def rounds_up(self) -> bool:
        """Whether the matrix is hidden distances rounded up, which keeps the triangle inequality."""
        whole = self.distances != "sqrt" and not self.has_centres
        return self.original is None and (self.similarity or (not self.shows_data and whole))

    @property
    def needs_whole_roots(self) -> bool:
        """Whether whole distances take a search, rather than coming of themselves."""
        has_roots = self.measure.is_euclidean and self.kind == POINTS.name and self.dimensions != 1
        return self.distances != "sqrt" and has_roots and not self.rounds_up

    @property
    def decimals(self) -> int:
        """Values between 0 and 1 lie closer together, the more so with many points."""
        least = self.original.decimals if self.original else 2
        if any(part.measure.is_fraction for part in self.parts):
            return max(least, 3 + (self.size > 7) + (self.size > 12))
        return least + 1 if self.similarity and self.size > 8 else least

    def last_place(self, decimals: int) -> Fraction:
        """The unit of rounding to allow for. A rubric can change after issue, so more decimals are not relied on."""
        return Fraction(1, 10 ** (1 if decimals < 2 else self.decimals))

    def margin(self, part: Part, decimals: int) -> Fraction:
        """How far ahead each winner must be, so that no accepted rounding can change the order."""
        units = 10 if part.clustering.has_centres else 3 if self.similarity else 5
        return units * self.last_place(decimals)

    def problem(self, part: Part) -> Problem:
        """Everything of a part's problem but its data."""
        ward_height = self.ward_height if part.method == "ward" else "distance"
        problem = Problem(
            part.method,
            self.labels,
            similarity=self.similarity,
            ward_height=ward_height,
            heights=self.heights,
            items=self.items,
        )
        if not self.shows_data:
            return problem
        return problem._replace(points=(), metric=part.metric, kind=self.kind, columns=self.columns)

    def definition(self) -> dict[str, Any]:
        """As plain data, for a set to tell whether its config has changed."""
        compared = [part.method if part.metric == self.metric else part._asdict() for part in self.compare]
        plain = {key: value for key, value in asdict(self).items() if key not in ("names", "original")}
        return plain | {
            "features": list(self.features),
            "compare": compared[0] if len(compared) == 1 else compared or None,
            "labels": list(self.names) or None,
            "items": self.items and noun_data(self.items),
            "columns": list(self.columns) or None,
            "vary": self.original and problem_data(self.original.problem),
        }
