"""A clustering problem: a method and the data it starts from."""

from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from solutions_engine.clusters import Cluster, members
from solutions_engine.data_kinds import DATA_KINDS, DataKind, Noun
from solutions_engine.exact import Exact, Rational
from solutions_engine.matrix import Cells
from solutions_engine.methods import Method, StepKind, method_named
from solutions_engine.metrics import Distance, Metric, Point, metric_named
from solutions_engine.rules import DISTANCE, SSE_INCREASE, Rules, half_height, running_total, whole_height
from solutions_engine.tree import Join

WARD_HEIGHTS = ("distance", "increase", "total")
HEIGHTS = {"whole": whole_height, "half": half_height}
MAX_POINTS = 150


class _Statement(NamedTuple):
    method: str
    labels: tuple[str, ...]
    points: tuple[tuple[Rational, ...], ...] | None = None
    metric: str = "euclidean"
    matrix: tuple[tuple[Exact, ...], ...] | None = None
    similarity: bool = False
    ward_height: str = "distance"  # sqrt(2 x increase in SSE); the "increase" itself; or heights that "total" it
    kind: str = "points"  # what the rows of `points` hold: one of DATA_KINDS
    columns: tuple[str, ...] = ()  # the course's names for the coordinates, if it has any
    items: Noun | None = None  # the course's word for the points, if it has one
    heights: str = "whole"  # or "half" of each distance, as biology gives them
    is_given_as_tree: bool = False  # the student sees only the dendrogram, whose heights `matrix` holds


class Problem(_Statement):
    """Either `points` with a `metric`, or the square `matrix` of distances or similarities."""

    @cached_property
    def size(self) -> int:
        return len(self.labels)

    @property
    def everything(self) -> Cluster:
        return (1 << len(self.labels)) - 1

    @property
    def clustering(self) -> Method:
        """The record of the method that is named."""
        return method_named(self.method)

    @property
    def step_kind(self) -> StepKind:
        return self.clustering.procedure.step_kind

    @property
    def has_centres(self) -> bool:
        return self.clustering.has_centres and self.points is not None

    @property
    def sse_scale(self) -> bool:
        """Whether values are increases in SSE rather than distances."""
        return self.method == "ward" and self.ward_height != "distance"

    @cached_property
    def rules(self) -> Rules:
        """The right way to work it."""
        return Rules(
            self.start,
            start_working=None if self.sse_scale else self.measure.working,
            scale=SSE_INCREASE if self.sse_scale else DISTANCE,
            linkage=self.clustering.linkage,
            similarity=self.similarity,
            largest_first=self.similarity,
            height=running_total if self.sse_scale and self.ward_height == "total" else HEIGHTS[self.heights],
        )

    def joins_of(self, steps: list[Join]) -> list[Join]:
        """Steps in the order worked, as joins from the leaves up."""
        return steps[::-1] if self.clustering.procedure.starts_at_root else steps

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
        return {both: SSE_INCREASE.of_distance(d) for both, d in self.given.items()} if self.sse_scale else self.given

    @property
    def placed_points(self) -> list[tuple[Cluster, Point]]:
        """Each point as a cluster, and its coordinates."""
        return [(1 << i, point) for i, point in enumerate(self.points or ())]

    def measured_by(self, distance: Distance) -> Cells:
        return {a | b: distance(p, q) for (a, p), (b, q) in combinations(self.placed_points, 2)}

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
    if method_named(method).has_centres and (similarity or not metric_named(metric).is_euclidean):
        data = "similarities" if similarity else metric_named(metric).title
        return f"The {method} method measures between cluster centres, so it needs Euclidean distances, not {data}."
    if similarity and not method_named(method).takes_similarities:
        return "Divisive clustering splits by diameter, so it needs distances, not similarities."
    return None
