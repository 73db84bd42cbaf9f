"""Points on a grid or a number line."""

import math
from typing import NamedTuple

from exercises.pages.model import Plot
from exercises.pages.render.figures.figure import (
    AXIS,
    GUIDE,
    LEADER,
    MAJOR_GUIDE,
    TICK,
    Figure,
    Stroke,
    shortened,
    text_width,
    tick,
    tick_step,
)
from exercises.pages.render.figures.names import Placer
from exercises.pages.render.figures.outlines import outlines
from exercises.pages.render.shapes import Label, Path, Point
from exercises.pages.render.theme import MUTED, WHITE

LINE_LENGTH = 440
HALO = Stroke(WHITE, 8.5)  # behind a name, so that no outline strikes it out
LONGEST_TITLE = 32
LONGEST_TITLE_BESIDE = 2  # characters; a longer name of the x axis goes under it


class Ruling(NamedTuple):
    """A grid with square cells. Its axes meet at (0, 0), so the points have negative y, like all that is above."""

    axes: list[range]  # the lines of each, in steps from the data's origin
    step: float  # in the data's units
    cell: float  # the same, as drawn

    @property
    def is_line(self) -> bool:
        return len(self.axes) == 1

    def length(self, axis: int) -> float:
        return (len(self.axes[axis]) - 1) * self.cell

    def along(self, axis: int, steps: float) -> float:
        return (steps - self.axes[axis].start) * self.cell

    def place(self, point: list[float]) -> Point:
        return self.along(0, point[0] / self.step), 0.0 if self.is_line else -self.along(1, point[1] / self.step)


def draw_plot(plot: Plot) -> Figure:
    points = [list(map(float, point)) for point in plot.points]
    ruling = _ruling(points, plot.size)
    places = list(map(ruling.place, points))
    figure = Figure(0, 0)
    figure.dots = list(dict.fromkeys(places))
    figure.dot_of = list(map(figure.dots.index, places))
    rings = outlines(places, plot.outlines)
    corners = [point for ring in rings for point in ring.paths[0]]
    # The axes' numbers and names stand clear of any outline that crosses an axis.
    reach = min([0, *(x for x, _ in corners)]), max([0, *(y for _, y in corners)])
    _rule(figure, ruling, reach)
    for ring in rings:
        figure.lines[Stroke(ring.colour, ring.width)] += ring.paths
    titles = _titles(plot, ruling, reach[1])
    placer = Placer(figure.dots, titles, -14 if ruling.is_line else 1, ruling.length(0) + 14, ruling.is_line)
    for dot in figure.dots:
        placer.place(", ".join(name for name, place in zip(plot.labels, places, strict=True) if place == dot), *dot)
    figure.labels += titles + placer.names
    if rings:
        figure.lines[HALO] = [_extent(label, -HALO.width / 2) for label in titles + placer.names]
    figure.lines[LEADER] += placer.leaders
    _frame(figure, [*corners, *figure.lines[AXIS][0]])
    return figure


def _ruling(points: list[list[float]], size: float) -> Ruling:
    columns = list(zip(*points, strict=True))
    is_line = len(columns) == 1
    # Start from the origin, unless that would squeeze the points into a corner.
    lows = [0.0 if 0 <= min(column) <= max(column) / 2 else min(column) for column in columns]
    highs = list(map(max, columns))
    span = max(high - low for low, high in zip(lows, highs, strict=True)) or 1.0
    step = tick_step(span, 50 if is_line else 32)
    if all(value.is_integer() for column in columns for value in column):
        step = max(step, 1.0)
    axes = [_axis(math.floor(low / step), math.floor(high / step)) for low, high in zip(lows, highs, strict=True)]
    return Ruling(axes, step, (LINE_LENGTH if is_line else size) / (max(map(len, axes)) - 1))


def _axis(first: int, last: int) -> range:
    """The grid lines, with one to spare at the top."""
    return range(first, max(last + 1, first + 2) + 1)


def _rule(figure: Figure, ruling: Ruling, reach: Point) -> None:
    """The axes, and grid lines or ticks, with as many numbers as fit."""
    numbers = {i: tick(i * ruling.step) for axis in ruling.axes for i in axis}
    widest = text_width(max(numbers.values(), key=len), 7)
    every = next((n for n in (1, 2, 5, 10, 20) if n * ruling.cell > widest + 7), 50)
    right = ruling.length(0)
    xs = {i: ruling.along(0, i) for i in ruling.axes[0]}
    figure.labels += [Label(x, reach[1] + 11, numbers[i], 7, MUTED, 0.5) for i, x in xs.items() if i % every == 0]
    if ruling.is_line:
        figure.lines[TICK] = [[(x, 0), (x, 2 if i % every else 4)] for i, x in xs.items()]
        figure.lines[AXIS] = [[(0, 0), (right, 0)]]
        return
    top = -ruling.length(1)
    ys = {i: -ruling.along(1, i) for i in ruling.axes[1]}
    figure.labels += [Label(reach[0] - 6, y, numbers[i], 7, MUTED, 1) for i, y in ys.items() if i % every == 0]
    lines = [(i, [(x, top), (x, 0.0)]) for i, x in xs.items()] + [(i, [(0.0, y), (right, y)]) for i, y in ys.items()]
    figure.lines[GUIDE] = [path for i, path in lines if i % every]
    figure.lines[MAJOR_GUIDE] = [path for i, path in lines if i % every == 0]
    figure.lines[AXIS] = [[(0, top), (0, 0), (right, 0)]]


def _titles(plot: Plot, ruling: Ruling, below: float) -> list[Label]:
    right, names = ruling.length(0), [shortened(name, LONGEST_TITLE) for name in plot.axes]
    if len(names[0]) <= LONGEST_TITLE_BESIDE:
        titles = [Label(right + 5, 0, names[0], 7.5, MUTED)]
    else:
        titles = [Label(right / 2, below + 22, names[0], 7.5, MUTED, 0.5)]
    return titles if ruling.is_line else [*titles, Label(-2, -ruling.length(1) - 8, names[1], 7.5, MUTED)]


def _extent(label: Label, extra: float = 0) -> Path:
    """A line through the text, from its start to its end and `extra` past each."""
    width = text_width(label.text, label.size)
    middle, half = label.x + (0.5 - label.anchor) * width, max(0.05, width / 2 + extra)
    return [(middle - half, label.y), (middle + half, label.y)]


def _frame(figure: Figure, corners: list[Point]) -> None:
    """Size the figure to hold these corners, and its labels."""
    ends = [end for label in figure.labels for end in _extent(label)]
    xs, ys = zip(*corners, *ends, strict=True)
    figure.left, figure.top = math.floor(min(xs)) - 3, math.floor(min(ys)) - 7
    figure.width, figure.height = max(xs) + 3 - figure.left, max(ys) + 7 - figure.top
