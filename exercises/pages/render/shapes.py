"""What figures and PDF pages are made of, in points from the top left."""

from collections.abc import Sequence
from typing import NamedTuple

from exercises.pages.render.theme import INK

Point = tuple[float, float]
Path = Sequence[Point]  # joined by straight lines
BASELINE = 0.34  # ems below the middle of a line of text


class Label(NamedTuple):
    x: float
    y: float  # of the middle of the text
    text: str
    size: float
    colour: str = INK
    anchor: float = 0  # the share of the text that lies before x
    bold: bool = False
    upright: bool = True  # or turned to read upwards, ending at y


class Lines(NamedTuple):
    paths: Sequence[Path]
    colour: str
    width: float = 0.5


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Panels(NamedTuple):
    """Rectangles that look alike. They have no fill, or no edge, unless it is given a colour."""

    rectangles: Sequence[Rectangle]
    fill: str = ""
    edge: str = ""
    edge_width: float = 0.5
