"""Plots and dendrograms as lines, dots and labels, in points from the top left. Renderers only draw them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from exercises.pages.model import Dendrogram, Plot
from exercises.render.theme import ACCENT, FAINT, INK, MUTED, RULE, TONES
from solutions_engine.tree import Tree
from solutions_engine.working import exact_form, show_both

Box = tuple[float, float, float, float]  # left, top, right, bottom
MOST_HEIGHT_LABELS = 24
LONGEST_LABEL = 22  # on a plot; the table beside it has names in full


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    colour: str
    width: float = 0.5


class Label(NamedTuple):
    x: float
    y: float  # of the middle of the text
    text: str
    size: float = 7.5
    colour: str = MUTED
    anchor: float = 0.5  # the share of the text that lies before x
    upright: bool = True  # or turned to read upwards, ending at y


@dataclass
class Figure:
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    dots: list[tuple[float, float]] = field(default_factory=list)
    dot_of: list[int] = field(default_factory=list)  # for each point of a plot; points may share a dot
    labels: list[Label] = field(default_factory=list)
    symbols: list[tuple[float, float, str]] = field(default_factory=list)  # the tones of marked branches


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """An upper estimate, good for any of the fonts that the renderers use."""
    return size * sum(
        0.58 if c.isdigit() else 0.32 if c in " .,/()-" else 0.97 if c in "MWmw@" or c > "\u2e00" else 0.7 for c in text
    )


def _tick_step(span: float, most: int) -> float:
    unit = 10.0 ** math.floor(math.log10(span / most))
    return next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= most)


def _tick(value: float) -> str:
    return f"{value + 0:.10g}" if abs(value) > 1e-12 else "0"


def draw(block: Plot | Dendrogram) -> Figure:
    return _plot(block) if isinstance(block, Plot) else _dendrogram(block)


def _plot(plot: Plot) -> Figure:
    columns = [[float(x) for x in column] for column in zip(*plot.points, strict=True)]
    is_line = len(columns) == 1
    # Start from the origin, unless that would squeeze the points into a corner.
    lows = [0.0 if 0 <= min(c) <= max(c) / 2 else min(c) for c in columns]
    span = max(max(c) - low for c, low in zip(columns, lows, strict=True)) or 1.0
    step = _tick_step(span, 50 if is_line else 32)
    step = max(step, 1.0) if all(x.is_integer() for c in columns for x in c) else step
    firsts = [math.floor(low / step) for low in lows]
    counts = [max(math.floor(max(c) / step) + 1 - first, 2) for c, first in zip(columns, firsts, strict=True)]
    cell = (440 if is_line else plot.size) / max(counts)
    ticks = [[_tick((first + i) * step) for i in range(count + 1)] for first, count in zip(firsts, counts, strict=True)]
    widest = max(text_width(text, 7) for each in ticks for text in each)
    every = next((n for n in (1, 2, 5, 10, 20) if n * cell > widest + 7), 50)
    left, top = (14 + widest / 2, 46.0) if is_line else (widest + 10, 14.0)
    right, bottom = left + counts[0] * cell, top + (0 if is_line else counts[1] * cell)
    figure = Figure(right + 12 + widest / 2, bottom + 18)
    for i, text in enumerate(ticks[0]):
        x, is_major = left + i * cell, (firsts[0] + i) % every == 0
        figure.lines.append(
            Line(
                x, top, x, bottom + (4 if is_major else 2) * is_line, MUTED if is_line else RULE if is_major else FAINT
            )
        )
        figure.labels += [Label(x, bottom + 11, text, 7)] * is_major
    for i, text in enumerate([] if is_line else ticks[1]):
        y, is_major = bottom - i * cell, (firsts[1] + i) % every == 0
        figure.lines.append(Line(left, y, right, y, RULE if is_major else FAINT))
        figure.labels += [Label(left - 6, y, text, 7, anchor=1)] * is_major
    figure.lines.append(Line(left, bottom, right, bottom, MUTED, 0.8))
    if not is_line:
        figure.lines.append(Line(left, top, left, bottom, MUTED, 0.8))
        figure.labels += [Label(right + 7, bottom, plot.axes[0]), Label(left, top - 8, plot.axes[1])]
    names: dict[tuple[float, float], list[str]] = {}
    spots = []
    for label, *place in zip(plot.labels, *columns, strict=True):
        y = bottom if is_line else bottom - (place[1] / step - firsts[1]) * cell
        spots.append((left + (place[0] / step - firsts[0]) * cell, y))
        names.setdefault(spots[-1], []).append(label)
    figure.dots = list(names)
    figure.dot_of = list(map(figure.dots.index, spots))
    _label_points(figure, [", ".join(each) for each in names.values()], (0 if is_line else left + 1, bottom - 1))
    return figure


def _label_points(figure: Figure, names: Sequence[str], corner: tuple[float, float]) -> None:
    """Put each name in the nearest free place, above and right of `corner`. The figure grows upwards if it must."""
    size = 9.0 if len(names) <= 20 else 7.0
    taken: list[Box] = [(x - 3, y - 3, x + 3, y + 3) for x, y in figure.dots]
    taken += [(each.x - 4, each.y - 5, each.x + 4, each.y + 5) for each in figure.labels[-2:]]
    for (x, y), name in zip(figure.dots, names, strict=True):
        name = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL // 2]}…{name[1 - LONGEST_LABEL // 2 :]}"
        half = text_width(name, size) / 2 + 0.5, size / 2 + 0.5
        others = [box for box in taken if box != (x - 3, y - 3, x + 3, y + 3)]
        near = [dot for dot in figure.dots if 0 < math.dist(dot, (x, y)) < 2 * half[0] + 24]
        for ring, (cx, cy) in _places_near(x, y, half, is_line=not corner[0]):
            if ring:  # away from its point a name has a leader line, so it can slide to stay in the figure
                cx = max(min(cx, figure.width - half[0]), corner[0] + half[0] + 0.1)
            box = cx - half[0], cy - half[1], cx + half[0], cy + half[1]
            inside = box[0] >= corner[0] and box[3] <= corner[1] and (ring or box[2] <= figure.width)
            if not inside or [b for b in others if b[0] < box[2] and box[0] < b[2] and b[1] < box[3] and box[1] < b[3]]:
                continue
            # A name next to another point would seem to be that point's.
            if ring or not any(_gap(box, *dot) < _gap(box, x, y) + 1.5 for dot in near):
                break
        taken.append(box)
        figure.labels.append(Label(cx, cy, name, size, INK))
        if ring:
            figure.lines.append(Line(x, y, min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3]), MUTED, 0.4))
    figure.width = max(figure.width, *(box[2] for box in taken))
    shift = 2 - min(box[1] for box in taken)
    figure.height += shift
    figure.lines = [Line(x1, y1 + shift, x2, y2 + shift, ink, w) for x1, y1, x2, y2, ink, w in figure.lines]
    figure.dots = [(x, y + shift) for x, y in figure.dots]
    figure.labels = [label._replace(y=label.y + shift) for label in figure.labels]


def _gap(box: Box, x: float, y: float) -> float:
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def _places_near(
    x: float, y: float, half: tuple[float, float], is_line: bool
) -> Iterator[tuple[int, tuple[float, float]]]:
    """Corners come first on a grid, where a name straight above its point would sit on a line."""
    corners, sides = ((1, -1), (-1, -1), (1, 1), (-1, 1)), ((0, -1), (1, 0), (-1, 0), (0, 1))
    for ring in range(200):
        for dx, dy in sides + corners if is_line else corners + sides:
            gap = (1.5 if dx and dy else 3.2) + 8 * ring
            yield ring, (x + dx * (half[0] + gap), y + dy * (half[1] + gap))


def _levels(tree: Tree) -> int:
    return 1 + max(map(_levels, tree.children)) if tree.children else 0


def _dendrogram(block: Dendrogram) -> Figure:
    if block.tree is None:
        figure = Figure(block.width, 190)
        figure.lines = [Line(30, y, block.width, y, FAINT) for y in range(5, 165, 16)]
        figure.lines += [Line(30, 5, 30, 165, MUTED, 0.8), Line(30, 165, block.width, 165, MUTED, 0.8)]
        return figure
    branches, leaves = list(block.tree.branches()), block.tree.leaves()
    has_heights = all(branch.height is not None for branch in branches)
    level = {b.cluster: float(b.height if has_heights and b.height is not None else _levels(b)) for b in branches}
    heights = {
        level[b.cluster]: show_both(b.height, block.decimals) for b in branches if has_heights and b.height is not None
    }
    if block.cut is not None and has_heights:
        heights.setdefault(float(block.cut), f"cut at {exact_form(block.cut)}")
    values = [*level.values(), *heights]
    if block.similarity and has_heights:
        base, peak = max(values) + (max(values) - min(values) or 1) / 8, min(values)
    else:
        base, peak = min(0.0, *values), max(values)
    if len(heights) > MOST_HEIGHT_LABELS:
        step = _tick_step(abs(peak - base), 10)
        low, high = sorted((base / step, peak / step))
        heights = {i * step: _tick(i * step) for i in range(math.ceil(low), math.floor(high) + 1)}
    left = max((text_width(text, 7.5) + 14 for text in heights.values()), default=4)
    spacing = (max(block.width, left + 60) - left - 4) / len(leaves)
    names = [block.labels[leaf.bit_length() - 1] for leaf in leaves]
    size = min(9.0, spacing * 0.9)
    widest = max(text_width(name, size) for name in names)
    upright = widest < spacing - 1
    top, bottom = 8.0, 8.0 + max(125, 10.5 * len(branches[:MOST_HEIGHT_LABELS]) + 20)
    figure = Figure(left + spacing * len(leaves) + 4, bottom + 6 + (size if upright else widest))

    def y_of(value: float) -> float:
        return bottom - (bottom - top) * (value - base) / (peak - base or 1)

    places = {leaf: (left + (i + 0.5) * spacing, bottom) for i, leaf in enumerate(leaves)}
    figure.labels = [
        Label(places[leaf][0], bottom + (8 if upright else 4), name, size, INK, 0.5, upright)
        for leaf, name in zip(leaves, names, strict=True)
    ]
    if has_heights:
        _height_axis(figure, sorted((y_of(value), text) for value, text in heights.items()), left, bottom)
    for branch in branches:
        tone = block.tones.get(branch.cluster, "")
        colour, y = TONES[tone].ink if tone else ACCENT, y_of(level[branch.cluster])
        feet = [places[child.cluster] for child in branch.children]
        figure.lines += [
            *(Line(x, foot, x, y, colour, 1.2) for x, foot in feet),
            Line(feet[0][0], y, feet[-1][0], y, colour, 1.2),
        ]
        places[branch.cluster] = (feet[0][0] + feet[-1][0]) / 2, y
        figure.symbols += [(*places[branch.cluster], tone)] * bool(tone)
    return figure


def describe(block: Plot | Dendrogram) -> str:
    """The figure in words, for those who cannot see it."""
    if isinstance(block, Plot):
        places = (f"{a} at ({', '.join(map(exact_form, p))})" for a, p in zip(block.labels, block.points, strict=True))
        return f"Plot of the points: {', '.join(places)}"
    branches = list(block.tree.branches())[:40] if block.tree else []
    return f"Dendrogram: {'; '.join(_join_text(branch, block) for branch in branches) or 'empty axes'}"


def _join_text(branch: Tree, block: Dendrogram) -> str:
    parts = (",".join(block.labels[leaf.bit_length() - 1] for leaf in child.leaves()[:12]) for child in branch.children)
    return " with ".join(parts) + ("" if branch.height is None else f" at {show_both(branch.height, block.decimals)}")


def _height_axis(figure: Figure, heights: list[tuple[float, str]], left: float, bottom: float) -> None:
    """Each height by its own guide line. Labels that would touch are moved apart, and point back to their line."""
    spots = [y for y, _ in heights]
    for i in range(1, len(spots)):
        spots[i] = max(spots[i], spots[i - 1] + 9)
    limit = bottom + 9
    for i in reversed(range(len(spots))):
        limit = spots[i] = min(spots[i], limit - 9)
    figure.lines.append(Line(left, 4, left, bottom, MUTED, 0.6))
    for (y, text), spot in zip(heights, spots, strict=True):
        is_cut = text.startswith("cut")
        figure.lines += [
            Line(left, y, figure.width, y, TONES["wrong"].ink if is_cut else FAINT),
            Line(left - 8, spot, left, y, MUTED, 0.4),
        ]
        figure.labels.append(Label(left - 10, spot, text, anchor=1))
