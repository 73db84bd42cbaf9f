"""What a plot is drawn on: a grid or a number line, with its axes and their numbers."""

import math
from functools import lru_cache
from typing import NamedTuple

from exercises.pages.render.figures.figure import AXIS, GUIDE, MAJOR_GUIDE, TICK, Stroke, text_width, tick, tick_step
from exercises.pages.render.shapes import Label, Path, Point
from exercises.pages.render.theme import MUTED

LINE_LENGTH = 440
NUMBER_SIZE = 7
NUMBER_GAP = 14  # the least between two numbers on an axis


class Ruling(NamedTuple):
    """A grid with square cells. Its axes meet at (0, 0), so the points have negative y, like all that is above."""

    axes: tuple[range, ...]  # the lines of each, in steps from the data's origin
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


def ruling_for(points: list[list[float]], size: float) -> Ruling:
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
    return Ruling(tuple(axes), step, (LINE_LENGTH if is_line else size) / (max(map(len, axes)) - 1))


def _axis(first: int, last: int) -> range:
    """The grid lines, with one to spare at the top."""
    return range(first, max(last + 1, first + 2) + 1)


# These are cached, since the plots of a class have the same few rulings.


@lru_cache(maxsize=512)
def ruled_lines(ruling: Ruling) -> dict[Stroke, list[Path]]:
    """The axes, and grid lines or ticks."""
    every, right = _numbered_every(ruling), ruling.length(0)
    xs = {i: ruling.along(0, i) for i in ruling.axes[0]}
    if ruling.is_line:
        return {TICK: [((x, 0), (x, 2 if i % every else 4)) for i, x in xs.items()], AXIS: [((0, 0), (right, 0))]}
    top = -ruling.length(1)
    ys = {i: -ruling.along(1, i) for i in ruling.axes[1]}
    lines = [(i, ((x, top), (x, 0.0))) for i, x in xs.items()] + [(i, ((0.0, y), (right, y))) for i, y in ys.items()]
    return {
        GUIDE: [path for i, path in lines if i % every],
        MAJOR_GUIDE: [path for i, path in lines if i % every == 0],
        AXIS: [((0, top), (0, 0), (right, 0))],
    }


@lru_cache(maxsize=512)
def axis_numbers(ruling: Ruling, axis: int, offset: float) -> tuple[Label, ...]:
    """As many as fit, `offset` further from the axis than usual."""
    every = _numbered_every(ruling)
    numbers = {ruling.along(axis, i): tick(i * ruling.step) for i in ruling.axes[axis] if i % every == 0}
    if axis == 0:
        return tuple(Label(x, offset + 11, text, NUMBER_SIZE, MUTED, 0.5) for x, text in numbers.items())
    return tuple(Label(-offset - 6, -y, text, NUMBER_SIZE, MUTED, 1) for y, text in numbers.items())


@lru_cache(maxsize=512)
def _numbered_every(ruling: Ruling) -> int:
    widest = text_width(max((tick(i * ruling.step) for axis in ruling.axes for i in axis), key=len), NUMBER_SIZE)
    return next((n for n in (1, 2, 5, 10, 20) if n * ruling.cell > widest + NUMBER_GAP), 50)
