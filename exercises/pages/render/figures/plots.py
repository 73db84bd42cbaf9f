"""Points on a grid or a number line, each named where its name hides nothing."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from exercises.pages.model import Plot
from exercises.pages.render.figures.figure import (
    AXIS,
    GUIDE,
    LEADER,
    MAJOR_GUIDE,
    Figure,
    Label,
    text_width,
    tick,
    tick_step,
)
from exercises.pages.render.theme import INK, MUTED

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
LONGEST_LABEL = 22  # the table beside a plot has names in full
LINE_LENGTH = 440
_CORNERS, _SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1)), ((0, -1), (1, 0), (-1, 0), (0, 1))


def draw_plot(plot: Plot) -> Figure:
    columns = [list(map(float, column)) for column in zip(*plot.points, strict=True)]
    is_line = len(columns) == 1
    # Start from the origin, unless that would squeeze the points into a corner.
    lows = [0.0 if 0 <= min(c) <= max(c) / 2 else min(c) for c in columns]
    span = max(max(c) - low for c, low in zip(columns, lows, strict=True)) or 1.0
    step = tick_step(span, 50 if is_line else 32)
    step = max(step, 1.0) if all(all(map(float.is_integer, c)) for c in columns) else step
    axes = [_axis(math.floor(low / step), math.floor(max(c) / step)) for c, low in zip(columns, lows, strict=True)]
    cell = (LINE_LENGTH if is_line else plot.size) / (max(map(len, axes)) - 1)
    widest = max(_widest_tick(axis, step) for axis in axes)
    left = 14 + widest / 2 if is_line else widest + 10
    right, rise = left + (len(axes[0]) - 1) * cell, 0 if is_line else (len(axes[1]) - 1) * cell
    # Until the names are placed, the figure's height is not known, so heights are measured from the x axis.
    xs = [left + (x / step - axes[0].start) * cell for x in columns[0]]
    ys = [0.0] * len(xs) if is_line else [(axes[1].start - y / step) * cell for y in columns[1]]
    names: dict[tuple[float, float], list[str]] = {}
    for label, x, y in zip(plot.labels, xs, ys, strict=True):
        names.setdefault((x, y), []).append(label)
    figure = Figure(right + 12 + widest / 2, 0)
    titles = [] if is_line else [Label(right + 7, 0, plot.axes[0]), Label(left, -rise - 8, plot.axes[1])]
    placer = _Placer(list(names), titles, 0 if is_line else left + 1, figure.width, is_line)
    for (x, y), labels in names.items():
        placer.place(", ".join(labels), x, y)
    bottom = 2 - min([box[1] for box in placer.taken])
    figure.width, figure.height = max(figure.width, *[box[2] for box in placer.taken]), bottom + 18
    every = next((n for n in (1, 2, 5, 10, 20) if n * cell > widest + 7), 50)
    _rule(figure, axes, step, every, cell, (left, bottom - rise, right, bottom))
    figure.dots = [(x, y + bottom) for x, y in names]
    figure.dot_of = list(map(placer.dots.index, zip(xs, ys, strict=True)))
    figure.labels += [Label(x, y + bottom, text) for x, y, text, *_ in titles]
    figure.labels += [Label(x, y + bottom, text, placer.size, INK) for x, y, text in placer.names]
    if placer.leaders:
        figure.lines[LEADER] = [(x1, y1 + bottom, x2, y2 + bottom) for x1, y1, x2, y2 in placer.leaders]
    return figure


def _axis(first: int, last: int) -> range:
    """The grid lines, in steps from the origin, with one to spare at the top."""
    return range(first, max(last + 1, first + 2) + 1)


@lru_cache(maxsize=1024)
def _widest_tick(axis: range, step: float) -> float:
    return max(text_width(tick(i * step), 7) for i in axis)


def _rule(figure: Figure, axes: list[range], step: float, every: int, cell: float, frame: Bounds) -> None:
    """Grid lines or ticks, with a number on each `every`th, and the axes."""
    left, top, right, bottom = frame
    xs = {i: left + (i - axes[0].start) * cell for i in axes[0]}
    ys = {i: bottom - (i - axis.start) * cell for axis in axes[1:] for i in axis}
    figure.labels += [Label(x, bottom + 11, tick(i * step), 7) for i, x in xs.items() if not i % every]
    figure.labels += [Label(left - 6, y, tick(i * step), 7, MUTED, 1) for i, y in ys.items() if not i % every]
    if ys:
        for stroke, is_minor in ((GUIDE, True), (MAJOR_GUIDE, False)):
            figure.lines[stroke] += [(x, top, x, bottom) for i, x in xs.items() if (i % every > 0) is is_minor]
            figure.lines[stroke] += [(left, y, right, y) for i, y in ys.items() if (i % every > 0) is is_minor]
        figure.lines[AXIS].append((left, top, left, bottom))
    else:
        figure.lines[MUTED, 0.5] += [(x, top, x, bottom + (2 if i % every else 4)) for i, x in xs.items()]
    figure.lines[AXIS].append((left, bottom, right, bottom))


class _Placer:
    """Puts each name in the nearest free place above the x axis, between `left` and `right`."""

    def __init__(self, dots: list[tuple[float, float]], titles: list[Label], left: float, right: float, is_line: bool):
        self.dots, self.left, self.right = dots, left, right
        self.size = 9.0 if len(dots) <= 20 else 7.0
        # Corners come first on a grid, where a name straight above its point would sit on a line.
        self.directions = _SIDES + _CORNERS if is_line else _CORNERS + _SIDES
        self.taken: list[Bounds] = [(x - 3, y - 3, x + 3, y + 3) for x, y in dots]
        self.taken += [(each.x - 4, each.y - 5, each.x + 4, each.y + 5) for each in titles]
        self.names: list[tuple[float, float, str]] = []
        self.leaders: list[Bounds] = []

    def place(self, name: str, x: float, y: float) -> None:
        name = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL // 2]}…{name[1 - LONGEST_LABEL // 2 :]}"
        width, height = text_width(name, self.size) + 1, self.size + 1
        box = next(self._beside(x, y, width, height), None)
        if box is None:
            box = next(self._further_off(x, y, width, height))
            self.leaders.append((x, y, min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])))
        self.taken.append(box)
        self.names.append((box[0] + width / 2, box[1] + height / 2, name))

    def _beside(self, x: float, y: float, width: float, height: float) -> Iterator[Bounds]:
        reach, rise = width + 9, height + 9
        near = _overlapping(self.taken, (x - reach, y - rise, x + reach, y + rise))
        near.remove((x - 3, y - 3, x + 3, y + 3))
        for dx, dy in self.directions:
            box = _box_towards(x, y, dx, dy, width, height, 0)
            if box[0] < self.left or box[2] > self.right or box[3] > -1 or (near and _overlapping(near, box)):
                continue
            # A name next to another point would seem to be that point's.
            limit = (math.hypot(1.5, 1.5) if dx and dy else 3.2) + 1.5
            if not near or sum(_gap(box, *dot) < limit for dot in self.dots if abs(dot[0] - x) < reach) == 1:
                yield box

    def _further_off(self, x: float, y: float, width: float, height: float) -> Iterator[Bounds]:
        """Away from its point a name has a leader line, so it can slide to stay in the figure."""
        for ring in count(1):
            for dx, dy in self.directions:
                left, top, _, bottom = _box_towards(x, y, dx, dy, width, height, 8 * ring)
                left = max(min(left, self.right - width), self.left + 0.1)
                if bottom <= -1 and not _overlapping(self.taken, (left, top, left + width, bottom)):
                    yield left, top, left + width, bottom


def _box_towards(x: float, y: float, dx: int, dy: int, width: float, height: float, further: float) -> Bounds:
    gap = (1.5 if dx and dy else 3.2) + further
    left, top = x + dx * gap + (dx - 1) * width / 2, y + dy * gap + (dy - 1) * height / 2
    return left, top, left + width, top + height


def _overlapping(boxes: list[Bounds], box: Bounds) -> list[Bounds]:
    left, top, right, bottom = box
    return [each for each in boxes if each[0] < right and left < each[2] and each[1] < bottom and top < each[3]]


def _gap(box: Bounds, x: float, y: float) -> float:
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))
