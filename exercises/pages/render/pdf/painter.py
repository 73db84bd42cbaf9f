"""Shapes onto a ReportLab canvas."""

from collections.abc import Iterable
from functools import cache

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from exercises.pages.render.fonts import Fonts
from exercises.pages.render.pdf.boxes import Moved, Shape
from exercises.pages.render.shapes import BASELINE, Disc, Label, Lines, Panels

ROUND = 1


def paint(canvas: Canvas, fonts: Fonts, shapes: Iterable[Shape]) -> None:
    """Draw one page, on a canvas whose origin is at the top left. Text goes on top, in reading order."""
    canvas.setLineCap(ROUND)
    canvas.setLineJoin(ROUND)
    painter = _Painter(canvas, fonts)
    painter.draw(shapes, 0, 0)
    canvas.drawText(painter.text)


@cache
def _rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = (round(share, 3) for share in HexColor(colour).rgb())
    return red, green, blue


class _Painter:
    """Each method draws a shape moved by `x` and `y`."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self.canvas, self.fonts = canvas, fonts
        self.text = canvas.beginText()
        # What was last set, since setting it again is slow and makes the file longer.
        self.text_colour, self.text_font, self.stroke = "", ("", 0.0), ("", 0.0)

    def draw(self, shapes: Iterable[Shape], x: float, y: float) -> None:
        for shape in shapes:
            match shape:
                case Label():
                    self._label(shape, x, y)
                case Moved():
                    self.draw(shape.shapes, x + shape.x, y + shape.y)
                case Panels():
                    self._panels(shape, x, y)
                case Lines():
                    self._lines(shape, x, y)
                case Disc():
                    self._disc(shape, x, y)

    def _label(self, label: Label, x: float, y: float) -> None:
        text, size = self.text, label.size
        runs, ems = self.fonts.spell(label.text, label.bold)
        if label.colour != self.text_colour:
            self.text_colour = label.colour
            text.setFillColor(_rgb(label.colour))
        if label.upright:
            text.setTextOrigin(x + label.x - label.anchor * ems * size, y + label.y + BASELINE * size)
        else:
            text.setTextTransform(0, -1, 1, 0, x + label.x + BASELINE * size, y + label.y + ems * size)
        for run in runs:
            if (run.font, size) != self.text_font:
                self.text_font = run.font, size
                text.setFont(run.font, size)
            if run is runs[-1]:
                text.textLine(run.text)  # unlike textOut, it does not measure the text again
            else:
                text.textOut(run.text)

    def _panels(self, panels: Panels, x: float, y: float) -> None:
        path = self.canvas.beginPath()
        for left, top, width, height in panels.rectangles:
            path.rect(x + left, y + top, width, height)
        if panels.fill:
            self.canvas.setFillColor(_rgb(panels.fill))
        if panels.edge:
            self._set_stroke(panels.edge, panels.edge_width)
        self.canvas.drawPath(path, stroke=bool(panels.edge), fill=bool(panels.fill))

    def _lines(self, lines: Lines, x: float, y: float) -> None:
        if not lines.paths:
            return
        path = self.canvas.beginPath()
        for (left, top), *rest in lines.paths:
            path.moveTo(x + left, y + top)
            for left, top in rest:
                path.lineTo(x + left, y + top)
        self._set_stroke(lines.colour, lines.width)
        self.canvas.drawPath(path)

    def _disc(self, disc: Disc, x: float, y: float) -> None:
        """The round ends of a very short line: a tenth of the work of a circle's four curves."""
        self._set_stroke(disc.colour, 2 * disc.radius)
        self.canvas.line(x + disc.x - 0.05, y + disc.y, x + disc.x + 0.05, y + disc.y)

    def _set_stroke(self, colour: str, width: float) -> None:
        if (colour, width) != self.stroke:
            self.stroke = colour, width
            self.canvas.setStrokeColor(_rgb(colour))
            self.canvas.setLineWidth(width)
