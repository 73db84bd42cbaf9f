"""Naming a plot's points, each where its name hides nothing. The x axis is at y = 0."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from exercises.pages.render.figures.figure import shortened, text_width
from exercises.pages.render.shapes import Label, Path, Point

LONGEST_NAME = 22  # the table beside a plot has names in full
_CORNERS, _SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1)), ((0, -1), (1, 0), (-1, 0), (0, 1))


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Placer:
    """Puts each name in the nearest free place above the x axis, between `left` and `right`."""

    def __init__(self, dots: list[Point], titles: list[Label], left: float, right: float, is_line: bool):
        self.dots, self.left, self.right = dots, left, right
        self.size = 9.0 if len(dots) <= 20 else 7.0
        # Corners come first on a grid, where a name straight above its point would sit on a line.
        self.directions = _SIDES + _CORNERS if is_line else _CORNERS + _SIDES
        self.taken: list[Bounds] = [Bounds(x - 3, y - 3, x + 3, y + 3) for x, y in dots]
        self.taken += map(_bounds, titles)
        self.names: list[Label] = []
        self.leaders: list[Path] = []

    def place(self, name: str, x: float, y: float) -> None:
        name = shortened(name, LONGEST_NAME)
        width, height = text_width(name, self.size) + 1, self.size + 1
        box = next(self._beside(x, y, width, height), None)
        if box is None:
            box = next(self._further_off(x, y, width, height))
            self.leaders.append([(x, y), (min(max(x, box.left), box.right), min(max(y, box.top), box.bottom))])
        self.taken.append(box)
        self.names.append(Label(box.left + width / 2, box.top + height / 2, name, self.size, anchor=0.5))

    def _beside(self, x: float, y: float, width: float, height: float) -> Iterator[Bounds]:
        reach, rise = width + 9, height + 9
        near = _overlapping(self.taken, Bounds(x - reach, y - rise, x + reach, y + rise))
        near.remove(Bounds(x - 3, y - 3, x + 3, y + 3))
        for dx, dy in self.directions:
            box = _box_towards(x, y, dx, dy, width, height, 0)
            if box.left < self.left or box.right > self.right or box.bottom > -1 or (near and _overlapping(near, box)):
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
                box = Bounds(left, top, left + width, bottom)
                if bottom <= -1 and not _overlapping(self.taken, box):
                    yield box


def _bounds(label: Label) -> Bounds:
    width = text_width(label.text, label.size)
    left = label.x - label.anchor * width
    return Bounds(left - 1, label.y - 5, left + width + 1, label.y + 5)


def _box_towards(x: float, y: float, dx: int, dy: int, width: float, height: float, further: float) -> Bounds:
    gap = (1.5 if dx and dy else 3.2) + further
    left, top = x + dx * gap + (dx - 1) * width / 2, y + dy * gap + (dy - 1) * height / 2
    return Bounds(left, top, left + width, top + height)


def _overlapping(boxes: list[Bounds], box: Bounds) -> list[Bounds]:
    left, top, right, bottom = box
    return [
        each for each in boxes if each.left < right and left < each.right and each.top < bottom and top < each.bottom
    ]


def _gap(box: Bounds, x: float, y: float) -> float:
    return math.hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))
