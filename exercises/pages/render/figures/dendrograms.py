"""A tree drawn to scale, with each height named beside its own guide line."""

import math
from typing import NamedTuple

from exercises.pages.model import Dendrogram
from exercises.pages.render.figures.figure import AXIS, GUIDE, LEADER, Figure, Stroke, text_width, tick, tick_step
from exercises.pages.render.shapes import Disc, Label, Point
from exercises.pages.render.symbols import symbols
from exercises.pages.render.theme import ACCENT, INK, MUTED, TONES
from solutions_engine.clusters import Cluster
from solutions_engine.tree import Tree
from solutions_engine.working import exact_form, show_both

MOST_HEIGHT_LABELS = 24
TOP = 8.0
CUT = Stroke(TONES["wrong"].ink, 0.5)


class Guide(NamedTuple):
    """A named line across the figure."""

    level: float
    text: str
    stroke: Stroke = GUIDE


class Scale(NamedTuple):
    """The leaves stand at level `base`, which is drawn at `bottom`."""

    base: float
    peak: float
    bottom: float

    def y(self, level: float) -> float:
        return self.bottom - (self.bottom - TOP) * (level - self.base) / (self.peak - self.base or 1)


def draw_dendrogram(block: Dendrogram) -> Figure:
    if block.tree is None:
        return _empty_axes(block.width)
    branches, leaves = block.tree.branches(), block.tree.leaves()
    levels = {each.cluster: each.height.estimate for each in branches if each.height is not None}
    bottom = TOP + max(125, 10.5 * min(len(branches), MOST_HEIGHT_LABELS) + 20)
    if len(levels) == len(branches):
        scale = _scale(block, list(levels.values()), bottom)
        guides = _guides(block, branches, scale)
    else:
        levels = _depths(branches)
        scale, guides = Scale(0, max(levels.values()), bottom), []
    left = max([text_width(guide.text, 7.5) + 14 for guide in guides], default=4)
    spacing = (max(block.width, left + 60) - left - 4) / len(leaves)
    places = {leaf: (left + (i + 0.5) * spacing, bottom) for i, leaf in enumerate(leaves)}
    figure = Figure(left + spacing * len(leaves) + 4, bottom)
    _name_leaves(figure, block, places, spacing)
    if guides:
        _height_axis(figure, guides, scale, left)
    for branch in branches:
        feet = [places[child.cluster] for child in branch.children]
        tone = block.tones.get(branch.cluster, "")
        places[branch.cluster] = _join(figure, feet, scale.y(levels[branch.cluster]), tone)
    return figure


def _empty_axes(width: float) -> Figure:
    figure = Figure(width, 190)
    figure.lines[GUIDE] = [[(30, y), (width, y)] for y in range(5, 165, 16)]
    figure.lines[AXIS] = [[(30, 5), (30, 165), (width, 165)]]
    return figure


def _depths(branches: list[Tree]) -> dict[Cluster, float]:
    """Levels for a tree that lacks heights."""
    depths: dict[Cluster, float] = {}
    for branch in branches:
        depths[branch.cluster] = 1 + max(depths.get(child.cluster, 0) for child in branch.children)
    return depths


def _scale(block: Dendrogram, heights: list[float], bottom: float) -> Scale:
    levels = [*heights, *(cut.estimate for cut in block.cuts)]
    least, most = min(levels), max(levels)
    if block.similarity:
        return Scale(most + (most - least or 1) / 8, least, bottom)
    return Scale(min(0.0, least), most, bottom)


def _guides(block: Dendrogram, branches: list[Tree], scale: Scale) -> list[Guide]:
    """One for each height, or round numbers if there are too many, and one for the cut."""
    heights = [each.height for each in branches if each.height is not None]
    named = {height.estimate: show_both(height, block.decimals) for height in heights}
    if len(named) > MOST_HEIGHT_LABELS:
        step = tick_step(abs(scale.peak - scale.base), 10)
        low, high = sorted((scale.base / step, scale.peak / step))
        named = {i * step: tick(i * step) for i in range(math.ceil(low), math.floor(high) + 1)}
    guides = {level: Guide(level, text) for level, text in named.items()}
    for cut in block.cuts:
        guides[cut.estimate] = Guide(cut.estimate, f"cut at {exact_form(cut)}", CUT)
    return sorted(guides.values(), key=lambda guide: scale.y(guide.level))


def _name_leaves(figure: Figure, block: Dendrogram, places: dict[Cluster, Point], spacing: float) -> None:
    """Names that would not fit side by side are turned."""
    names = {leaf: block.labels[leaf.bit_length() - 1] for leaf in places}
    size = min(9.0, round(spacing * 0.9, 1))
    widest = max(text_width(name, size) for name in names.values())
    upright = widest < spacing - 1
    for leaf, (x, y) in places.items():
        figure.labels.append(Label(x, y + (8 if upright else 4), names[leaf], size, INK, 0.5, upright=upright))
    figure.height += 6 + (size if upright else widest)


def _height_axis(figure: Figure, guides: list[Guide], scale: Scale, left: float) -> None:
    """Labels that would touch are moved apart, and point back to their line."""
    spots = [scale.y(guide.level) for guide in guides]
    for i in range(1, len(spots)):
        spots[i] = max(spots[i], spots[i - 1] + 9)
    limit = scale.bottom + 9
    for i in reversed(range(len(spots))):
        limit = spots[i] = min(spots[i], limit - 9)
    figure.lines[Stroke(MUTED, 0.6)].append([(left, 4), (left, scale.bottom)])
    for guide, spot in zip(guides, spots, strict=True):
        y = scale.y(guide.level)
        figure.lines[guide.stroke].append([(left, y), (figure.width, y)])
        figure.lines[LEADER].append([(left - 8, spot), (left, y)])
        figure.labels.append(Label(left - 10, spot, guide.text, 7.5, MUTED, 1))


def _join(figure: Figure, feet: list[Point], y: float, tone: str) -> Point:
    """Draw a branch over its children, and give the place where its own parent meets it."""
    first, *inner, last = feet if len(feet) > 1 else feet * 2
    paths = figure.lines[Stroke(TONES[tone].ink if tone else ACCENT, 1.2)]
    paths.append([first, (first[0], y), (last[0], y), last])
    paths += [[foot, (foot[0], y)] for foot in inner]
    middle = (first[0] + last[0]) / 2, y
    if TONES[tone].symbol:
        figure.marks += [Disc(*middle, 4.5, TONES[tone].fill), symbols(tone, [middle], 0.85)]
    return middle
