"""Boxes: the pieces that a PDF page is filled with, and that a page break never splits."""

from collections.abc import Sequence
from typing import NamedTuple

from exercises.pages.model import Grid
from exercises.pages.render.shapes import Disc, Label, Lines, Panels

GUTTER = 20.0


class Moved(NamedTuple):
    x: float
    y: float
    shapes: Sequence["Shape"]


class Table(NamedTuple):
    grid: Grid
    edges: Sequence[float]  # from the left of the first column to the right of the last
    size: float  # of its text
    row_height: float


Shape = Label | Lines | Disc | Panels | Moved | Table


class Box(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]
    space: float = 0  # above it
    keep_with_next: bool = False


def stacked(boxes: Sequence[Box]) -> Box:
    """One above another. The space above the first is left outside."""
    y, shapes = -boxes[0].space, []
    for box in boxes:
        shapes.append(Moved(0, y + box.space, box.shapes))
        y += box.space + box.height
    return Box(max(box.width for box in boxes), y, shapes, boxes[0].space)


def side_by_side(boxes: Sequence[Box], gap: float = GUTTER) -> Box:
    x, shapes = 0.0, []
    for box in boxes:
        shapes.append(Moved(x, 0, box.shapes))
        x += box.width + gap
    return Box(x - gap, max(box.height for box in boxes), shapes, max(8, boxes[0].space))
