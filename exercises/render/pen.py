"""Drawing on one PDF page, in points from its top left."""

from functools import cache

from reportlab.pdfgen.canvas import Canvas

from exercises.render.fonts import Fonts
from exercises.render.theme import INK, TONES

# Strokes about a centre, for a symbol 6 points across. Fonts seldom have all of these.
_SYMBOLS = {
    "✓": "-2.6 0 m -0.8 -2.1 l 2.7 2.5 l",
    "✗": "-2.2 -2.2 m 2.2 2.2 l -2.2 2.2 m 2.2 -2.2 l",
    "→": "-2.8 0 m 2.6 0 l 0.5 2.1 m 2.6 0 l 0.5 -2.1 l",
    "○": "2.2 0 m 2.2 2.9 -2.2 2.9 -2.2 0 c -2.2 -2.9 2.2 -2.9 2.2 0 c",
    "?": "-1.7 1.4 m -1.5 3.6 3.6 2.6 0.3 0.3 c 0 -0.7 l 0 -2.6 m 0 -2.7 l",
}


@cache
def _rgb(colour: str) -> tuple[float, ...]:
    return tuple(round(int(colour[i : i + 2], 16) / 255, 3) for i in (1, 3, 5))


@cache
def _operands(colour: str) -> str:
    return " ".join(map(str, _rgb(colour)))


class Pen:
    """Shapes are gathered as PDF operators and drawn under the text, which is far faster than a call for each."""

    def __init__(self, canvas: Canvas, fonts: Fonts, height: float) -> None:
        self.canvas, self.fonts, self.height = canvas, fonts, height
        self.shapes: list[str] = ["q 1 J 1 j"]
        self.writer = canvas.beginText()
        self.font: tuple[str, float] | None = None
        self.colour = self.stroke = ""

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, bold: bool = False, anchor: float = 0
    ) -> None:
        """`y` is the middle of the line, and `anchor` the share of the text that lies before `x`."""
        width, runs = self.fonts.layout(text, bold)
        x, y = x - anchor * width * size, self.height - y - 0.34 * size
        for font, piece, advance in runs:
            self._style(font, size, colour)
            self.writer.setTextOrigin(x, y)
            self.writer.textLine(piece)
            x += advance * size

    def text_upwards(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        width, runs = self.fonts.layout(text)
        y = self.height - y - width * size
        for font, piece, advance in runs:
            self._style(font, size, colour)
            self.writer.setTextTransform(0, 1, -1, 0, x + 0.34 * size, y)
            self.writer.textLine(piece)
            y += advance * size

    def _style(self, font: str, size: float, colour: str) -> None:
        if self.font != (font, size):
            self.font = font, size
            self.writer.setFont(font, size)
        if self.colour != colour:
            self.colour = colour
            self.writer.setFillColorRGB(*_rgb(colour))

    def _use_stroke(self, colour: str, width: float) -> None:
        if (stroke := f"{_operands(colour)} RG {width} w") != self.stroke:
            self.stroke = stroke
            self.shapes.append(stroke)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 0.5) -> None:
        self._use_stroke(colour, width)
        self.shapes.append(f"{x1:.1f} {self.height - y1:.1f} m {x2:.1f} {self.height - y2:.1f} l S")

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, edge: str = "", edge_width: float = 0.5
    ) -> None:
        if edge:
            self._use_stroke(edge, edge_width)
        place = f"{x:.1f} {self.height - y - height:.1f} {width:.1f} {height:.1f}"
        self.shapes.append(f"{_operands(fill)} rg {place} re {'B' if edge else 'f'}")

    def dot(self, x: float, y: float, colour: str, diameter: float) -> None:
        self.line(x, y, x + 0.1, y, colour, diameter)

    def symbol(self, x: float, y: float, tone: str, scale: float = 1) -> None:
        ink, _, symbol = TONES[tone]
        self._use_stroke(ink, 1.1)
        self.shapes.append(f"q {scale:.2f} 0 0 {scale:.2f} {x:.1f} {self.height - y:.1f} cm {_SYMBOLS[symbol]} S Q")

    def finish(self) -> None:
        self.canvas.addLiteral("\n".join([*self.shapes, "Q"]))
        self.canvas.drawText(self.writer)
