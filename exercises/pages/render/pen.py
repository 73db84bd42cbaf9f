"""PDF operators, in points from the top left. They are plain text, so a drawing can be kept and put anywhere."""

from collections.abc import Iterable
from functools import cache

from exercises.pages.render.figures import Segment
from exercises.pages.render.theme import INK, TONES

# Strokes about a centre, for a symbol 6 points across. Fonts seldom have all of these.
_SYMBOLS = {
    "✓": "-2.6 0 m -.8 2.1 l 2.7 -2.5 l",
    "✗": "-2.2 -2.2 m 2.2 2.2 l -2.2 2.2 m 2.2 -2.2 l",
    "→": "-2.8 0 m 2.6 0 l .5 2.1 m 2.6 0 l .5 -2.1 l",
    "○": "2.2 0 m 2.2 2.9 -2.2 2.9 -2.2 0 c -2.2 -2.9 2.2 -2.9 2.2 0 c",
    "?": "-1.7 -1.4 m -1.5 -3.6 3.6 -2.6 .3 -.3 c 0 .7 l 0 2.6 m 0 2.7 l",
}
_SEGMENT = "%.1f %.1f m %.1f %.1f l\n"
DROP = 0.34  # ems from the middle of a line down to its baseline


@cache
def rgb(colour: str) -> str:
    return " ".join(f"{int(colour[i : i + 2], 16) / 255:.2f}".removeprefix("0") for i in (1, 3, 5))


def page(drawing: str, height: float, scale: float = 1) -> str:
    """`height` is the paper's. Each drawing may assume that the fill colour is ink, and must leave it so."""
    return f"{scale} 0 0 {-scale} 0 {height:.2f} cm 1 J 1 j {rgb(INK)} rg\n{drawing}"


def at(x: float, y: float, drawing: str) -> str:
    return f"q 1 0 0 1 {x:.1f} {y:.1f} cm\n{drawing}Q\n"


def coloured(drawing: str, colour: str) -> str:
    return drawing if colour == INK else f"q {rgb(colour)} rg {drawing}Q\n"


def text(x: float, y: float, spelling: str, size: float) -> str:
    """`spelling` comes from `Fonts.spell`, and `y` is the middle of the line."""
    return f"BT {_upright(size)} {x:.1f} {y + DROP * size:.1f} Tm{spelling} ET\n"


@cache
def _upright(size: float) -> str:
    return f"{size:g} 0 0 -{size:g}"


def text_upwards(x: float, y: float, spelling: str, size: float) -> str:
    return f"BT 0 -{size:g} -{size:g} 0 {x + DROP * size:.1f} {y:.1f} Tm{spelling} ET\n"


def lines(segments: Iterable[Segment], colour: str, width: float = 0.5) -> str:
    path = "".join([_SEGMENT % each for each in segments])
    return f"{rgb(colour)} RG {width} w\n{path}S\n" if path else ""


def dots(centres: Iterable[tuple[float, float]], colour: str, diameter: float) -> str:
    return lines([(x, y, x + 0.1, y) for x, y in centres], colour, diameter)


def rectangle(x: float, y: float, width: float, height: float, fill: str, edge: str = "") -> str:
    place = f"{x:.1f} {y:.1f} {width:.1f} {height:.1f} re"
    return f"q {rgb(fill)} rg {f'{rgb(edge)} RG .5 w {place} B' if edge else f'{place} f'} Q\n"


def symbol(x: float, y: float, tone: str, scale: float = 1) -> str:
    """The tone's symbol, or nothing if it has none."""
    ink, _, sign = TONES[tone]
    return sign and f"q {rgb(ink)} RG 1.1 w {scale} 0 0 {scale} {x:.2f} {y:.2f} cm {_SYMBOLS[sign]} S Q\n"
