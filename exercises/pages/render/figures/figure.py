"""A figure as lines, dots and labels, in points from the top left. Renderers only draw it."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from exercises.pages.render.theme import FAINT, MUTED, RULE

Segment = tuple[float, float, float, float]  # from x, y to x, y
Stroke = tuple[str, float]  # colour, width
GUIDE, MAJOR_GUIDE, AXIS, LEADER = (FAINT, 0.5), (RULE, 0.5), (MUTED, 0.8), (MUTED, 0.4)


class Label(NamedTuple):
    x: float
    y: float  # of the middle of the text
    text: str
    size: float = 7.5
    colour: str = MUTED
    anchor: float = 0.5  # the share of the text that lies before x
    upright: bool = True  # or turned to read upwards, ending at y


class Figure:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.lines: dict[Stroke, list[Segment]] = defaultdict(list)  # painted in this order
        self.dots: list[tuple[float, float]] = []
        self.dot_of: list[int] = []  # for each point of a plot; points may share a dot
        self.labels: list[Label] = []
        self.symbols: list[tuple[float, float, str]] = []  # the tones of marked branches


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """An upper estimate, good for any of the fonts that the renderers use."""
    return size * sum(
        0.58 if c.isdigit() else 0.32 if c in " .,/()-" else 0.97 if c in "MWmw@" or c > "\u2e00" else 0.7 for c in text
    )


def tick_step(span: float, most: int) -> float:
    unit = 10.0 ** math.floor(math.log10(span / most))
    return next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= most)


def tick(value: float) -> str:
    return f"{value:.10g}" if abs(value) > 1e-12 else "0"
