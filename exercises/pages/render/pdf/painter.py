"""A page's shapes, drawn in reading order."""

from collections.abc import Iterable

from exercises.pages.render.pdf.boxes import Moved, Shape
from exercises.pages.render.pdf.pen import Pen
from exercises.pages.render.pdf.tables import paint_table
from exercises.pages.render.shapes import Disc, Label, Lines, Panels


def paint(pen: Pen, shapes: Iterable[Shape], x: float = 0, y: float = 0) -> None:
    for shape in shapes:
        if isinstance(shape, Label):
            left, middle, text, size, colour, anchor, bold, upright = shape
            pen.write(x + left, y + middle, text, size, colour, anchor, bold, upright)
        elif isinstance(shape, Moved):
            paint(pen, shape.shapes, x + shape.x, y + shape.y)
        elif isinstance(shape, Disc):
            pen.disc(shape, x, y)
        elif isinstance(shape, Lines):
            pen.lines(shape, x, y)
        elif isinstance(shape, Panels):
            pen.panels(shape, x, y)
        else:
            paint_table(pen, shape, x, y)
