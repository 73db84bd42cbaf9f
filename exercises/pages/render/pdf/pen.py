"""Text, lines and panels on one page of a ReportLab canvas, whose origin is at the top left."""

from functools import cache, lru_cache

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from exercises.pages.render.fonts import Fonts
from exercises.pages.render.shapes import BASELINE, Disc, Lines, Panels, Point

ROUND = 1


class Pen:
    """Each method that takes a shape draws it moved by `x` and `y`. Text goes on top, when the page is finished."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        canvas.setLineCap(ROUND)
        canvas.setLineJoin(ROUND)
        self._canvas, self._text, self._spell = canvas, canvas.beginText(), fonts.spell
        # What was last set, since setting it again is slow and makes the file longer.
        self._ink, self._font, self._size = "", "", 0.0
        self._line_colour, self._line_width = "", 0.0

    def finish(self) -> None:
        self._canvas.drawText(self._text)

    def write(
        self, x: float, y: float, text: str, size: float, colour: str, anchor: float, bold: bool, upright: bool = True
    ) -> None:
        """The arguments are the fields of a `Label`."""
        runs, ems = self._spell(text, bold)
        if colour != self._ink:
            self._ink = colour
            self._text.setFillColor(_rgb(colour))
        along = -anchor * ems if upright else -ems
        for font, letters, width in runs:
            if size != self._size or font != self._font:
                self._font, self._size = font, size
                self._text.setFont(font, size, 0)
            if upright:
                self._text.setTextOrigin(x + along * size, y + BASELINE * size)
            else:
                self._text.setTextTransform(0, -1, 1, 0, x + BASELINE * size, y - along * size)
            self._text.textLine(letters)  # unlike textOut, it does not measure the text again
            along += width

    def panels(self, panels: Panels, x: float, y: float) -> None:
        path = PDFPathObject()
        for left, top, width, height in panels.rectangles:
            path.rect(x + left, y + top, width, height)
        if panels.fill:
            self._canvas.setFillColor(_rgb(panels.fill))
        if panels.edge:
            self._set_stroke(panels.edge, panels.edge_width)
        self._canvas.drawPath(path, stroke=bool(panels.edge), fill=bool(panels.fill))

    def lines(self, lines: Lines, x: float, y: float) -> None:
        if lines.paths:
            self._set_stroke(lines.colour, lines.width)
            self._canvas.drawPath(_path(tuple(map(tuple, lines.paths)), x, y))

    def disc(self, disc: Disc, x: float, y: float) -> None:
        """The round ends of a very short line: a tenth of the work of a circle's four curves."""
        self._set_stroke(disc.colour, 2 * disc.radius)
        self._canvas.line(x + disc.x - 0.05, y + disc.y, x + disc.x + 0.05, y + disc.y)

    def _set_stroke(self, colour: str, width: float) -> None:
        if colour != self._line_colour:
            self._line_colour = colour
            self._canvas.setStrokeColor(_rgb(colour))
        if width != self._line_width:
            self._line_width = width
            self._canvas.setLineWidth(width)


@cache
def _rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = (round(share, 3) for share in HexColor(colour).rgb())
    return red, green, blue


@lru_cache(maxsize=512)  # a class's plots have the same few grids, in the same place
def _path(paths: tuple[tuple[Point, ...], ...], x: float, y: float) -> PDFPathObject:
    path = PDFPathObject()
    for (left, top), *rest in paths:
        path.moveTo(x + left, y + top)
        for left, top in rest:
            path.lineTo(x + left, y + top)
    return path
