"""A clustering problem: a method and the data it starts from."""

from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from solutions_engine.clusters import Cluster, members
from solutions_engine.data_kinds import DATA_KINDS, DataKind, Noun
from solutions_engine.exact import Exact, Rational
from solutions_engine.linkage import GEOMETRIC, LINKAGES, Rule, linkage_rule, sse_increase
from solutions_engine.matrix import Cells
from solutions_engine.metrics import Distance, Metric, metric_named

METHODS = (*LINKAGES, "divisive")
WARD_HEIGHTS = ("distance", "increase")
MAX_POINTS = 150


class _Statement(NamedTuple):
    method: str
    labels: tuple[str, ...]
    points: tuple[tuple[Rational, ...], ...] | None = None
    metric: str = "euclidean"
    matrix: tuple[tuple[Exact, ...], ...] | None = None
    similarity: bool = False
    ward_height: str = "distance"  # sqrt(2 x increase in SSE), or the "increase" itself
    kind: str = "points"  # what the rows of `points` hold: one of DATA_KINDS
    columns: tuple[str, ...] = ()  # the course's names for the coordinates, if it has any
    items: Noun | None = None  # the course's word for the points, if it has one


class Problem(_Statement):
    """Either `points` with a `metric`, or the square `matrix` of distances or similarities."""

    @cached_property
    def size(self) -> int:
        return len(self.labels)

    @property
    def everything(self) -> Cluster:
        return (1 << len(self.labels)) - 1

    @property
    def divisive(self) -> bool:
        return self.method == "divisive"

    @property
    def sse_scale(self) -> bool:
        """Whether values are increases in SSE rather than distances."""
        return self.method == "ward" and self.ward_height == "increase"

    @property
    def rule(self) -> Rule:
        return linkage_rule(self.method, self.similarity, self.sse_scale)

    @property
    def measure(self) -> Metric:
        """The record of the metric that is named."""
        return metric_named(self.metric)

    @property
    def data_kind(self) -> DataKind:
        return DATA_KINDS[self.kind]

    @property
    def noun(self) -> Noun:
        return self.items or self.data_kind.noun

    @property
    def column_names(self) -> tuple[str, ...]:
        count = len(self.points[0]) if self.points else 0
        if self.data_kind.is_plotted and count <= 3:
            return self.columns or tuple("xyz"[:count])
        return self.columns or tuple(f"{self.data_kind.column_prefix}{number}" for number in range(1, count + 1))

    @property
    def rows_as_text(self) -> list[list[str]]:
        """Each point's coordinates, counts or letters."""
        return [list(map(self.data_kind.spell, point)) for point in self.points or ()]

    @cached_property
    def given(self) -> Cells:
        """The distance or similarity of each pair of points."""
        if self.matrix is None:
            return self.measured_by(self.measure.distance)
        return {1 << i | 1 << j: self.matrix[i][j] for i, j in combinations(range(self.size), 2)}

    @cached_property
    def start(self) -> Cells:
        """The starting matrix."""
        return {pair: sse_increase(d) for pair, d in self.given.items()} if self.sse_scale else self.given

    def measured_by(self, distance: Distance) -> Cells:
        placed = [(1 << i, point) for i, point in enumerate(self.points or ())]
        return {a | b: distance(p, q) for (a, p), (b, q) in combinations(placed, 2)}

    def labels_of(self, cluster: Cluster) -> list[str]:
        return [self.labels[i] for i in members(cluster)]

    def name(self, cluster: Cluster) -> str:
        """`ABE` when every label is one letter, and otherwise `p1,p2,p5`."""
        return _name(self.labels, cluster)


@lru_cache(maxsize=8192)
def _name(labels: tuple[str, ...], cluster: Cluster) -> str:
    return ("" if are_letters(labels) else ",").join([labels[i] for i in members(cluster)])


def are_letters(labels: tuple[str, ...]) -> bool:
    """Whether every label is one letter, so that they can be run together."""
    letters = "".join(labels)
    return len(letters) == len(labels) and letters.isalpha()


def why_meaningless(method: str, metric: str = "euclidean", similarity: bool = False) -> str | None:
    """The reason that a method cannot work on this kind of data, if there is one."""
    if method in GEOMETRIC and (similarity or not metric_named(metric).is_euclidean):
        data = "similarities" if similarity else f"the {metric} metric"
        return f"The {method} method measures between cluster centres, so it needs Euclidean distances, not {data}."
    if method == "divisive" and similarity:
        return "Divisive clustering splits by diameter, so it needs distances, not similarities."
    return None
