"""A figure as a PNG image, for places that take no SVG."""

import io
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from exercises.pages.render.figures import Figure
from exercises.pages.render.fonts import Fonts, Run, font_file
from exercises.pages.render.shapes import BASELINE, Disc, Label, Lines, Point
from exercises.pages.render.theme import ACCENT, INK, MUTED, OUTLINES, RULE, TONES, WHITE

PIXELS = 4  # to a point. Pillow does not smooth lines, so they are drawn large and then halved
SHADES = 4  # of each ink on white, as halving gives them
_INKS = (INK, MUTED, ACCENT, RULE, TONES["wrong"].ink, *OUTLINES)  # a fainter one would be taken for the paper


def _palette() -> Image.Image:
    """A palette halves the file, and a fixed one is far quicker than choosing one for each figure."""
    levels = [level for ink in _INKS for level in ImageColor.getrgb(ink)]
    shades = [255 - (255 - level) * shade // SHADES for shade in range(1, SHADES + 1) for level in levels]
    palette = Image.new("P", (1, 1))
    palette.putpalette([*ImageColor.getrgb(WHITE), *shades])
    return palette


_PALETTE = _palette()


def png(figure: Figure, fonts: Fonts) -> bytes:
    image = Image.new("RGB", (round(figure.width * PIXELS), round(figure.height * PIXELS)), WHITE)
    pen = ImageDraw.Draw(image)

    def pixel(x: float, y: float) -> Point:
        return (x - figure.left) * PIXELS, (y - figure.top) * PIXELS

    def disc(x: float, y: float, radius: float, colour: str) -> None:
        pen.ellipse([pixel(x - radius, y - radius), pixel(x + radius, y + radius)], colour)

    for shape in figure.shapes():
        match shape:
            case Lines(paths, colour, width):
                for path in paths:
                    pen.line([pixel(x, y) for x, y in path], colour, round(width * PIXELS), "curve")
                    disc(*path[0], width / 2, colour)  # Pillow's lines have square ends
                    disc(*path[-1], width / 2, colour)
            case Disc(x, y, radius, colour):
                disc(x, y, radius, colour)
            case Label(x, y):
                _write(image, shape, pixel(x, y), fonts)
    image.reduce(2).quantize(palette=_PALETTE, dither=Image.Dither.NONE).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _write(image: Image.Image, label: Label, place: Point, fonts: Fonts) -> None:
    size, (runs, ems) = label.size * PIXELS, fonts.spell(label.text, label.bold)
    ink = _lettering(tuple(runs), ems, size)
    if label.upright:
        corner = place[0] - label.anchor * ems * size, place[1] - size
    else:
        ink, corner = ink.rotate(90, expand=True), (place[0] - size, place[1])
    image.paste(label.colour, (round(corner[0]), round(corner[1])), ink)


@lru_cache(maxsize=256)  # the same names and numbers recur in every figure, and take half its time to draw
def _lettering(runs: tuple[Run, ...], ems: float, size: float) -> Image.Image:
    ink = Image.new("L", (round(ems * size) + 2, round(2 * size)))
    x = 0.0
    for run in runs:
        ImageDraw.Draw(ink).text((x, (1 + BASELINE) * size), run.text, 255, _font(run.font, size), "ls")
        x += run.ems * size
    return ink


@lru_cache(maxsize=16)  # a font takes longer to open than a figure takes to draw
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(name), size)
