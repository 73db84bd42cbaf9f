"""The embedded font, an instructor's own font, and text that neither can draw."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from exercises.errors import InputError

MEMORY = 20_000  # strings whose layout is kept
_USUAL = re.compile("[ -~√≈²×·…]*")
Run = tuple[str, str, float]  # font name, text, width at size 1


@cache
def _bundled(name: str) -> TTFont:
    font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(name)), asciiReadable=False)
    pdfmetrics.registerFont(font)
    return font


class Fonts:
    """FiraGO, which covers Latin, Vietnamese, Greek, Cyrillic and √, behind the instructor's font if there is one."""

    def __init__(self, path: str | None) -> None:
        own = []
        if path:
            try:
                own.append(TTFont(f"own-{path}", path, asciiReadable=False))
            except Exception as error:  # ReportLab's parser raises whatever a damaged font leads it into
                fix = "Use a TrueType font (.ttf or .ttc)."
                raise InputError(f"The font cannot be embedded ({error}).", fix, file=path) from None
            pdfmetrics.registerFont(own[0])
        self.choices = {False: [*own, _bundled("figo")], True: [*own, _bundled("figbo")]}
        self.layout = lru_cache(MEMORY)(self._layout)

    def _font_for(self, character: str, bold: bool) -> TTFont | None:
        # Right-to-left and combining scripts need shaping, without which they would be drawn wrongly.
        if unicodedata.bidirectional(character) in ("R", "AL") or unicodedata.category(character)[0] in "MC":
            return None
        return next((font for font in self.choices[bold] if ord(character) in font.face.charToGlyph), None)

    def can_draw(self, text: str) -> bool:
        return all(c.isspace() or self._font_for(c, False) for c in unicodedata.normalize("NFC", text))

    def _layout(self, text: str, bold: bool) -> tuple[float, list[Run]]:
        """The width at size 1, and the runs in each font. What cannot be drawn is spelt as its code point."""
        first = self.choices[bold][0]
        if len(self.choices[bold]) == 1 and _USUAL.fullmatch(text):
            pieces = [(first, text)]
        else:
            clean = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
            drawn = "".join(c if self._font_for(c, bold) else f"[U+{ord(c):04X}]" for c in clean)
            pieces = [(font or first, "".join(run)) for font, run in groupby(drawn, lambda c: self._font_for(c, bold))]
        runs = [(font.fontName, piece, font.stringWidth(piece, 1)) for font, piece in pieces]
        return sum([run[2] for run in runs]), runs

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.layout(text, bold)[0] * size

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """Lines that fit. A word longer than a line is broken."""
        room /= size
        if "\n" not in text and self.layout(text, bold)[0] <= room:
            return [text]
        lines: list[str] = []
        space = self.layout(" ", bold)[0]
        for paragraph in text.split("\n"):
            line, used = "", 0.0
            for word in paragraph.split(" "):
                width = self.layout(word, bold)[0]
                if line and used + space + width > room:
                    lines.append(line)
                    line = ""
                while width > room and len(word) > 1:
                    fits = max(1, int(len(word) * room / width))
                    while fits > 1 and self.layout(word[:fits], bold)[0] > room:
                        fits -= 1
                    lines.append(word[:fits])
                    word = word[fits:]
                    width = self.layout(word, bold)[0]
                line, used = (f"{line} {word}", used + space + width) if line else (word, width)
            lines.append(line)
        return lines


@cache
def load_fonts(path: str | None) -> Fonts:
    return Fonts(path)
