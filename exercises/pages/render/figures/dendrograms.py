"""A tree drawn to scale, with each height named beside its own guide line."""

import math

from exercises.pages.model import Dendrogram
from exercises.pages.render.figures.figure import AXIS, GUIDE, LEADER, Figure, Label, text_width, tick, tick_step
from exercises.pages.render.theme import ACCENT, INK, MUTED, TONES
from solutions_engine.tree import Tree
from solutions_engine.working import exact_form, show_both

MOST_HEIGHT_LABELS = 24


def draw_dendrogram(block: Dendrogram) -> Figure:
    if block.tree is None:
        return _empty_axes(block.width)
    branches, leaves = block.tree.branches(), block.tree.leaves()
    heights = {each.cluster: each.height for each in branches if each.height is not None}
    has_heights = len(heights) == len(branches)
    level = {c: height.estimate for c, height in heights.items()} if has_heights else _depths(branches)
    named = {level[c]: show_both(height, block.decimals) for c, height in heights.items() if has_heights}
    if block.cut is not None and has_heights:
        named.setdefault(block.cut.estimate, f"cut at {exact_form(block.cut)}")
    values = [*level.values(), *named]
    if block.similarity and has_heights:
        base, peak = max(values) + (max(values) - min(values) or 1) / 8, min(values)
    else:
        base, peak = min(0.0, *values), max(values)
    if len(named) > MOST_HEIGHT_LABELS:
        step = tick_step(abs(peak - base), 10)
        low, high = sorted((base / step, peak / step))
        named = {i * step: tick(i * step) for i in range(math.ceil(low), math.floor(high) + 1)}
    left = max([text_width(text, 7.5) + 14 for text in named.values()], default=4)
    spacing = (max(block.width, left + 60) - left - 4) / len(leaves)
    names = [block.labels[leaf.bit_length() - 1] for leaf in leaves]
    size = min(9.0, round(spacing * 0.9, 1))
    widest = max([text_width(name, size) for name in names])
    upright = widest < spacing - 1
    top, bottom = 8.0, 8.0 + max(125, 10.5 * min(len(branches), MOST_HEIGHT_LABELS) + 20)
    scale = (bottom - top) / (peak - base or 1)
    figure = Figure(left + spacing * len(leaves) + 4, bottom + 6 + (size if upright else widest))
    places = {leaf: (left + (i + 0.5) * spacing, bottom) for i, leaf in enumerate(leaves)}
    figure.labels = [
        Label(x, bottom + (8 if upright else 4), name, size, INK, 0.5, upright)
        for (x, _), name in zip(places.values(), names, strict=True)
    ]
    if has_heights:
        _height_axis(figure, sorted([(bottom - scale * (v - base), text) for v, text in named.items()]), left, bottom)
    for cluster, children, _ in branches:
        tone, y = block.tones.get(cluster), bottom - scale * (level[cluster] - base)
        feet = [places[child.cluster] for child in children]
        first, last = feet[0][0], feet[-1][0]
        lines = figure.lines[TONES[tone].ink if tone else ACCENT, 1.2]
        lines += [(x, foot, x, y) for x, foot in feet]
        lines.append((first, y, last, y))
        places[cluster] = (first + last) / 2, y
        if tone:
            figure.symbols.append((*places[cluster], tone))
    return figure


def _empty_axes(width: float) -> Figure:
    figure = Figure(width, 190)
    figure.lines[GUIDE] = [(30, y, width, y) for y in range(5, 165, 16)]
    figure.lines[AXIS] = [(30, 5, 30, 165), (30, 165, width, 165)]
    return figure


def _depths(branches: list[Tree]) -> dict[int, float]:
    """Levels for a tree that lacks heights."""
    depths: dict[int, float] = {}
    for cluster, children, _ in branches:
        depths[cluster] = 1 + max(depths.get(child.cluster, 0) for child in children)
    return depths


def _height_axis(figure: Figure, heights: list[tuple[float, str]], left: float, bottom: float) -> None:
    """Labels that would touch are moved apart, and point back to their line."""
    spots = [y for y, _ in heights]
    for i in range(1, len(spots)):
        spots[i] = max(spots[i], spots[i - 1] + 9)
    limit = bottom + 9
    for i in reversed(range(len(spots))):
        limit = spots[i] = min(spots[i], limit - 9)
    figure.lines[MUTED, 0.6].append((left, 4, left, bottom))
    for (y, text), spot in zip(heights, spots, strict=True):
        figure.lines[(TONES["wrong"].ink, 0.5) if text.startswith("cut") else GUIDE].append((left, y, figure.width, y))
        figure.lines[LEADER].append((left - 8, spot, left, y))
        figure.labels.append(Label(left - 10, spot, text, 7.5, MUTED, 1))
