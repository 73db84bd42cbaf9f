"""The centres that centroid, median and Ward linkage measure between."""

from collections.abc import Mapping, Sequence

from solutions_engine.clusters import Cluster, Pair
from solutions_engine.exact import Exact, Rational, combination, exact, root
from solutions_engine.linkage import Linkage
from solutions_engine.metrics.record import Distance

Centre = tuple[Exact, ...]
Centres = Mapping[Cluster, Centre]


def point_centres(points: Sequence[Sequence[Rational]]) -> dict[Cluster, Centre]:
    return {1 << index: tuple(map(exact, point)) for index, point in enumerate(points)}


def merged_centre(linkage: Linkage, centres: Centres, parts: Pair) -> Centre:
    """
    >>> from solutions_engine.linkage import LINKAGES
    >>> merged_centre(LINKAGES["centroid"], {0b011: (exact(1),), 0b100: (exact(7),)}, (0b011, 0b100))
    (Exact(3),)
    """
    left, right = parts
    weights = linkage.weights_of_centres(left.bit_count(), right.bit_count())
    return tuple(combination(weights, pair, sum(weights)) for pair in zip(centres[left], centres[right], strict=True))


def between_centres(linkage: Linkage, centres: Centres, a: Cluster, b: Cluster, metric: Distance) -> Exact:
    """The linkage's distance of two clusters, measured from their centres."""
    first, second = ([coordinate.as_fraction() for coordinate in centres[cluster]] for cluster in (a, b))
    return metric(first, second) * root(linkage.centre_factor(a.bit_count(), b.bit_count()))
