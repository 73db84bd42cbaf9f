"""A figure as lines, dots and labels, in points, with y running down. Renderers only draw its shapes."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from exercises.pages.render.shapes import Disc, Label, Lines, Path, Point
from exercises.pages.render.theme import ACCENT, FAINT, MUTED, RULE


class Stroke(NamedTuple):
    colour: str
    width: float


GUIDE, MAJOR_GUIDE = Stroke(FAINT, 0.5), Stroke(RULE, 0.5)
AXIS, TICK, LEADER = Stroke(MUTED, 0.8), Stroke(MUTED, 0.5), Stroke(MUTED, 0.4)
DOT_RADIUS = 2.5


class Figure:
    def __init__(self, width: float, height: float) -> None:
        self.left, self.top, self.width, self.height = 0.0, 0.0, width, height  # its frame
        self.lines: dict[Stroke, list[Path]] = defaultdict(list)  # painted in this order
        self.dots: list[Point] = []
        self.dot_of: list[int] = []  # for each point of a plot; points may share a dot
        self.marks: list[Disc | Lines] = []  # the verdicts on branches
        self.labels: list[Label] = []

    def shapes(self) -> list[Lines | Disc | Label]:
        """From the back to the front."""
        lines = [Lines(paths, *stroke) for stroke, paths in self.lines.items() if paths]
        return [*lines, *(Disc(x, y, DOT_RADIUS, ACCENT) for x, y in self.dots), *self.marks, *self.labels]


@lru_cache(maxsize=4096)  # the same names and numbers recur in every figure of a class
def text_width(text: str, size: float) -> float:
    """An upper estimate, good for any of the fonts that the renderers use."""
    return size * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character.isdigit():
        return 0.58
    if character in " .,/()-":
        return 0.32
    return 0.97 if character in "MWmw@" or character > "\u2e00" else 0.7


def shortened(name: str, most: int) -> str:
    """Names often differ only at the end, so the middle goes."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def tick_step(span: float, most: int) -> float:
    unit = 10.0 ** math.floor(math.log10(span / most))
    return next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= most)


def tick(value: float) -> str:
    return f"{value:.10g}" if abs(value) > 1e-12 else "0"
