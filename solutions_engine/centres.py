"""The centres that centroid, median and Ward linkage measure between."""

from collections.abc import Mapping, Sequence

from solutions_engine.clusters import Cluster, Pair
from solutions_engine.exact import Exact, Rational, combination, exact
from solutions_engine.linkage import Linkage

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


def between_centres(linkage: Linkage, centres: Centres, a: Cluster, b: Cluster) -> Exact:
    """The linkage's distance of two clusters, measured from their centres."""
    gaps = [x - y for x, y in zip(centres[a], centres[b], strict=True)]
    squared_gap = combination([1] * len(gaps), [gap * gap for gap in gaps])
    return (squared_gap * linkage.centre_factor(a.bit_count(), b.bit_count())).sqrt()
