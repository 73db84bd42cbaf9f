"""Points on a grid or a number line."""

import math
from collections import defaultdict

from exercises.pages.model import Plot
from exercises.pages.render.figures.figure import AXIS, LEADER, Figure, Stroke, shortened, text_width
from exercises.pages.render.figures.names import Placer
from exercises.pages.render.figures.outlines import outlines
from exercises.pages.render.figures.ruling import Ruling, axis_numbers, ruled_lines, ruling_for
from exercises.pages.render.shapes import Label, Path, Point
from exercises.pages.render.theme import MUTED, WHITE

HALO = Stroke(WHITE, 8.5)  # behind a name, so that no outline strikes it out
LONGEST_TITLE = 32
LONGEST_TITLE_BESIDE = 2  # characters; a longer name of the x axis goes under it


def draw_plot(plot: Plot) -> Figure:
    points = [list(map(float, point)) for point in plot.points]
    ruling = ruling_for(points, plot.size)
    places = list(map(ruling.place, points))
    names_at = defaultdict(list)
    for name, place in zip(plot.labels, places, strict=True):
        names_at[place].append(name)
    figure = Figure(0, 0)
    figure.dots = list(names_at)
    figure.dot_of = list(map(figure.dots.index, places))
    rings = outlines(places, plot.outlines)
    corners = [point for ring in rings for point in ring.paths[0]]
    # The axes' numbers and names stand clear of any outline that crosses an axis.
    offsets = math.ceil(max([0, *(y for _, y in corners)])), math.ceil(max([0, *(-x for x, _ in corners)]))
    for axis in range(len(ruling.axes)):
        figure.labels += axis_numbers(ruling, axis, offsets[axis])
    for stroke, paths in ruled_lines(ruling).items():
        figure.lines[stroke] += paths
    for ring in rings:
        figure.lines[Stroke(ring.colour, ring.width)] += ring.paths
    titles = _titles(plot, ruling, offsets[0])
    placer = Placer(figure.dots, titles, -14 if ruling.is_line else 1, ruling.length(0) + 14, ruling.is_line)
    for dot, names in names_at.items():
        placer.place(", ".join(names), *dot)
    figure.labels += titles + placer.names
    if rings:
        figure.lines[HALO] = list(map(_halo, titles + placer.names))
    figure.lines[LEADER] += placer.leaders
    _frame(figure, [*corners, *figure.lines[AXIS][0]])
    return figure


def _titles(plot: Plot, ruling: Ruling, below: float) -> list[Label]:
    right, names = ruling.length(0), [shortened(name, LONGEST_TITLE) for name in plot.axes]
    if len(names[0]) <= LONGEST_TITLE_BESIDE:
        titles = [Label(right + 5, 0, names[0], 7.5, MUTED)]
    else:
        titles = [Label(right / 2, below + 22, names[0], 7.5, MUTED, 0.5)]
    return titles if ruling.is_line else [*titles, Label(-2, -ruling.length(1) - 8, names[1], 7.5, MUTED)]


def _halo(label: Label) -> Path:
    """A line through the text, whose round ends reach the text's."""
    width = text_width(label.text, label.size)
    middle, half = label.x + (0.5 - label.anchor) * width, max(0.05, (width - HALO.width) / 2)
    return [(middle - half, label.y), (middle + half, label.y)]


def _frame(figure: Figure, corners: list[Point]) -> None:
    """Size the figure to hold these corners, and its labels."""
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    for label in figure.labels:
        width = text_width(label.text, label.size)
        left = label.x - label.anchor * width
        xs += left, left + width
        ys.append(label.y)
    figure.left, figure.top = math.floor(min(xs)) - 3, math.floor(min(ys)) - 7
    figure.width, figure.height = max(xs) + 3 - figure.left, max(ys) + 7 - figure.top
