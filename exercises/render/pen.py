"""Drawing one PDF page, in points from its top left. The result is plain data that any document can take."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from exercises.pages.model import Cell
from exercises.render.fonts import Fonts
from exercises.render.theme import INK, RULE, TONES

# Strokes about a centre, for a symbol 6 points across. Fonts seldom have all of these.
_SYMBOLS = {
    "✓": "-2.6 0 m -0.8 -2.1 l 2.7 2.5 l",
    "✗": "-2.2 -2.2 m 2.2 2.2 l -2.2 2.2 m 2.2 -2.2 l",
    "→": "-2.8 0 m 2.6 0 l 0.5 2.1 m 2.6 0 l 0.5 -2.1 l",
    "○": "2.2 0 m 2.2 2.9 -2.2 2.9 -2.2 0 c -2.2 -2.9 2.2 -2.9 2.2 0 c",
    "?": "-1.7 1.4 m -1.5 3.6 3.6 2.6 0.3 0.3 c 0 -0.7 l 0 -2.6 m 0 -2.7 l",
}


class Drawing(NamedTuple):
    shapes: str  # PDF operators, which are far faster to write here than through a call for each
    texts: list[tuple[str, str, str, str]]  # font, colour, matrix, text


@cache
def rgb(colour: str) -> str:
    return " ".join(f"{int(colour[i : i + 2], 16) / 255:.2f}" for i in (1, 3, 5))


@lru_cache(maxsize=20_000)
def _n(number: float) -> str:
    return f"{number:.1f}"


@cache
def _symbol(tone: str, scale: float) -> tuple[str, str]:
    """The operators before and after a symbol's position."""
    ink, _, symbol = TONES[tone]
    return f"q {rgb(ink)} RG 1.1 w {scale:.2f} 0 0 {scale:.2f}", f"cm {_SYMBOLS[symbol]} S Q"


class Pen:
    def __init__(self, fonts: Fonts, height: float, scale: float = 1) -> None:
        self.fonts, self.height = fonts, height
        self.shapes = [f"{scale} 0 0 {scale} 0 0 cm 1 J 1 j"]
        self.texts: list[tuple[str, str, str, str]] = []
        self.stroke = ("", 0.0)

    def drawing(self) -> Drawing:
        return Drawing("\n".join(self.shapes), self.texts)

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, bold: bool = False, anchor: float = 0
    ) -> None:
        """`y` is the middle of the line, and `anchor` the share of the text that lies before `x`."""
        width, runs = self.fonts.layout(text, bold)
        x, base, scale = x - anchor * width * size, _n(self.height - y - 0.34 * size), _n(size)
        for font, piece, advance in runs:
            self.texts.append((font, colour, f"{scale} 0 0 {scale} {x:.1f} {base}", piece))
            x += advance * size

    def text_upwards(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        width, runs = self.fonts.layout(text, False)
        y = self.height - y - width * size
        for font, piece, advance in runs:
            self.texts.append((font, colour, f"0 {_n(size)} {_n(-size)} 0 {_n(x + 0.34 * size)} {_n(y)}", piece))
            y += advance * size

    def _use_stroke(self, colour: str, width: float) -> None:
        if (colour, width) != self.stroke:
            self.stroke = colour, width
            self.shapes.append(f"{rgb(colour)} RG {width} w")

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 0.5) -> None:
        self._use_stroke(colour, width)
        self.shapes.append(f"{_n(x1)} {_n(self.height - y1)} m {_n(x2)} {_n(self.height - y2)} l S")

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, edge: str = "", edge_width: float = 0.5
    ) -> None:
        if edge:
            self._use_stroke(edge, edge_width)
        place = f"{_n(x)} {_n(self.height - y - height)} {_n(width)} {_n(height)}"
        self.shapes.append(f"{rgb(fill)} rg {place} re {'B' if edge else 'f'}")

    def dot(self, x: float, y: float, colour: str, diameter: float) -> None:
        self.line(x, y, x + 0.1, y, colour, diameter)

    def symbol(self, x: float, y: float, tone: str, scale: float = 1) -> None:
        before, after = _symbol(tone, scale)
        self.shapes.append(f"{before} {_n(x)} {_n(self.height - y)} {after}")

    def cells(
        self, lefts: Sequence[float], top: float, height: float, rows: Sequence[Sequence[Cell | None]], size: float
    ) -> None:
        """A matrix's cells, between these column edges. Most of a page is these, so the loop does the least it can."""
        columns = [
            (a, b, _n(a), f"{b - a:.1f} {_n(height)} re B", _n(b - 0.7 * size))
            for a, b in zip(lefts, lefts[1:], strict=False)
        ]
        shapes, texts, layout, scale = self.shapes, self.texts, self.fonts.layout, f"{_n(size)} 0 0 {_n(size)}"
        self._use_stroke(RULE, 0.5)
        outlined, last_tone = [], None
        for row in rows:
            y = self.height - top - height / 2
            foot, middle, base = _n(y - height / 2), _n(y), _n(y - 0.34 * size)
            for cell, (left, right, edge, extent, sign_at) in zip(row, columns, strict=False):
                if cell is None:
                    continue
                text, tone = cell
                if tone != last_tone:
                    last_tone, (ink, fill, symbol) = tone, TONES[tone]
                    colour, sign = ink if tone in ("wrong", "muted") else INK, symbol and _symbol(tone, size / 9.5)
                    shapes.append(f"{rgb(fill)} rg")
                shapes.append(f"{edge} {foot} {extent}")
                if sign:
                    shapes.append(f"{sign[0]} {sign_at} {middle} {sign[1]}")
                elif tone == "best":
                    outlined.append((left, top, right - left, height, fill, ink, 0.9))
                width, runs = layout(text, tone == "best")
                x = (left + right - (width + bool(sign)) * size) / 2
                for font, piece, advance in runs:
                    texts.append((font, colour, f"{scale} {x:.1f} {base}", piece))
                    x += advance * size
            top += height
        for box in outlined:
            self.box(*box)
