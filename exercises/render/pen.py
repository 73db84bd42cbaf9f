"""Drawing on PDF pages, in points from the top left."""

import re
from collections import defaultdict
from functools import cache, lru_cache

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
_SHOWN = re.compile(r"(/\S+) \S+ Tf \S+ TL \(((?:\\.|[^\\)])*)\) Tj")
_CODE = re.compile(r"\\\d{3}|\\?.")


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{int(colour[i : i + 2], 16) / 255:.2f}" for i in (1, 3, 5))


@lru_cache(maxsize=20_000)
def _n(number: float) -> str:
    return f"{number:.1f}"


class Pen:
    """Writes a page's operators itself and adds them in one piece, which is far faster than a call for each."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self.canvas, self.fonts = canvas, fonts
        self.codes: dict[str, dict[int, str]] = defaultdict(dict)  # by font: how this document spells each character
        self.selectors: dict[str, str] = {}
        self.begin(0)

    def begin(self, height: float) -> None:
        self.height = height
        self.shapes = ["q 1 J 1 j"]
        self.texts: list[tuple[str, str, str, str]] = []  # font, colour, matrix, text
        self.stroke = ("", 0.0)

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
            self.shapes.append(f"{_rgb(colour)} RG {width} w")

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 0.5) -> None:
        self._use_stroke(colour, width)
        self.shapes.append(f"{_n(x1)} {_n(self.height - y1)} m {_n(x2)} {_n(self.height - y2)} l S")

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, edge: str = "", edge_width: float = 0.5
    ) -> None:
        if edge:
            self._use_stroke(edge, edge_width)
        self.shapes.append(
            f"{_rgb(fill)} rg {_n(x)} {_n(self.height - y - height)} {_n(width)} {_n(height)} re {'B' if edge else 'f'}"
        )

    def dot(self, x: float, y: float, colour: str, diameter: float) -> None:
        self.line(x, y, x + 0.1, y, colour, diameter)

    def symbol(self, x: float, y: float, tone: str, scale: float = 1) -> None:
        ink, _, symbol = TONES[tone]
        place = f"{_n(scale)} 0 0 {_n(scale)} {_n(x)} {_n(self.height - y)} cm"
        self.shapes.append(f"q {_rgb(ink)} RG 1.1 w {place} {_SYMBOLS[symbol]} S Q")

    def _learn(self, font: str, characters: set[str]) -> None:
        """Have ReportLab set these characters once. That embeds them, and its operators show their codes."""
        codes = self.codes[font]
        if not (new := sorted(c for c in characters | {" "} if ord(c) not in codes)):
            return
        sample = self.canvas.beginText()
        sample.setFont(font, 1)
        sample.textOut("".join(new))
        spelt = [(subset, code) for subset, shown in _SHOWN.findall(sample.getCode()) for code in _CODE.findall(shown)]
        usual = self.selectors.setdefault(font, spelt[0][0])
        for character, (subset, code) in zip(new, spelt, strict=True):
            # A font is embedded in subsets of 256, so a rare character has to switch subset and back.
            codes[ord(character)] = code if subset == usual else f") Tj {subset} 1 Tf ({code}) Tj {usual} 1 Tf ("

    def finish(self) -> None:
        for font in sorted({each[0] for each in self.texts}):
            self._learn(font, set("".join([each[3] for each in self.texts if each[0] == font])))
        operators = [*self.shapes, "BT"]
        last_font = last_colour = ""
        for font, colour, matrix, text in self.texts:
            if font != last_font or colour != last_colour:
                last_font, last_colour, codes = font, colour, self.codes[font]
                operators.append(f"{self.selectors[font]} 1 Tf {_rgb(colour)} rg")
            operators.append(f"{matrix} Tm ({text.translate(codes)}) Tj")
        self.canvas.addLiteral("\n".join([*operators, "ET Q"]))
        self.canvas.showPage()
