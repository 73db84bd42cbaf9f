"""Nested outlines round a plot's clusters: each is its points' convex hull, pushed out past those inside it."""

import math
from collections.abc import Iterator, Sequence

from exercises.pages.render.shapes import Lines, Path, Point
from exercises.pages.render.theme import OUTLINES
from solutions_engine.clusters import Cluster

INNERMOST = 4.5  # points from a dot's centre to the first outline
GAPS = (3.0, 2.4, 1.8, 1.3)  # between an outline and the next, roomiest first
CLEAR = 2.0  # from an outline to the centre of a dot outside it
ARC_STEP = math.pi / 8


def outlines(places: Sequence[Point], clusters: Sequence[Cluster]) -> list[Lines]:
    """An outline that would take in a point from outside its cluster is left out, since it would mislead."""
    ordered = sorted({cluster for cluster in clusters if cluster.bit_count() > 1}, key=int.bit_count)
    hulls = {each: _hull([place for i, place in enumerate(places) if each >> i & 1]) for each in ordered}
    room = {
        each: _clearance(hull, [place for i, place in enumerate(places) if not each >> i & 1])
        for each, hull in hulls.items()
    }
    gap = max(GAPS, key=lambda gap: len(_depths(room, gap)))
    return [
        Lines([list(_pushed_out(hulls[cluster], INNERMOST + depth * gap))], OUTLINES[depth % len(OUTLINES)], 0.8)
        for cluster, depth in _depths(room, gap).items()
    ]


def _depths(room: dict[Cluster, float], gap: float) -> dict[Cluster, int]:
    """For each cluster that has room for an outline, how many others nest inside it."""
    depths: dict[Cluster, int] = {}
    for cluster, distance in room.items():
        depth = max((inner + 1 for part, inner in depths.items() if part & cluster == part), default=0)
        if INNERMOST + depth * gap + CLEAR <= distance:
            depths[cluster] = depth
    return depths


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _hull(points: list[Point]) -> list[Point]:
    """The corners in order, by Andrew's monotone chain."""
    ordered, corners = sorted(set(points)), []
    for side in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 1e-6:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners or ordered


def _edges(hull: Path) -> list[tuple[Point, Point]]:
    return [(hull[i - 1], corner) for i, corner in enumerate(hull)]


def _clearance(hull: Path, strangers: list[Point]) -> float:
    """From the hull to the nearest of these points, and 0 if one is inside it."""
    edges = _edges(hull)
    if len(hull) > 2 and any(all(_turn(a, b, point) >= 0 for a, b in edges) for point in strangers):
        return 0
    return min((_distance(point, a, b) for point in strangers for a, b in edges), default=math.inf)


def _distance(point: Point, a: Point, b: Point) -> float:
    """From the point to the edge between `a` and `b`."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]
    along = x * dx + y * dy
    if along <= 0:
        return math.hypot(x, y)
    return math.dist(point, b) if along >= dx * dx + dy * dy else abs(x * dy - y * dx) / math.hypot(dx, dy)


def _pushed_out(hull: Path, radius: float) -> Iterator[Point]:
    """A closed path: an arc about each corner, from the direction that one edge faces to the next's."""
    facing = [math.atan2(a[0] - b[0], b[1] - a[1]) for a, b in _edges(hull)]
    for i, (x, y) in enumerate(hull):
        sweep = (facing[(i + 1) % len(hull)] - facing[i]) % math.tau or math.tau
        steps = math.ceil(sweep / ARC_STEP)
        for step in range(steps + 1):
            angle = facing[i] + sweep * step / steps
            yield x + radius * math.cos(angle), y + radius * math.sin(angle)
    yield hull[0][0] + radius * math.cos(facing[0]), hull[0][1] + radius * math.sin(facing[0])
