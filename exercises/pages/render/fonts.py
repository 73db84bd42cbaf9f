"""The embedded font, an instructor's own font, and text that neither can draw."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from exercises.files.errors import InputError

PLAIN, BOLD = "DendrogradeSans-Regular", "DendrogradeSans-Bold"  # for Latin, Vietnamese, Greek, Cyrillic and √
_TYPEFACE = Path(__file__).with_name("typeface")
_OWN = "own-"  # before the path of an instructor's font, in its name


class Run(NamedTuple):
    """Text in one font."""

    font: str
    text: str
    ems: float


class Spelling(NamedTuple):
    runs: list[Run]
    ems: float


class _Face:
    """Fonts of one weight. Each character is drawn by the first that has it, or else spelt as its code point."""

    def __init__(self, fonts: list[TTFont]) -> None:
        self.fonts = fonts
        self.font_of = cache(self._font_of)

    def _font_of(self, character: str) -> str | None:
        able = [font for font in self.fonts if ord(character) in font.face.charToGlyph and _stands_alone(character)]
        return able[0].fontName if able else None


class Fonts:
    """Each character is drawn in the instructor's font if there is one that has it, and else in ours."""

    def __init__(self, path: str | None) -> None:
        own = [_registered(_own(path))] if path else []
        self._plain, self._bold = (_Face([*own, _registered(_bundled(name))]) for name in (PLAIN, BOLD))
        self.spell = lru_cache(2_000)(self._spell)  # a class's pages are mostly the same few words and numbers

    def can_draw(self, text: str) -> bool:
        return all(c.isspace() or self._plain.font_of(c) for c in unicodedata.normalize("NFC", text))

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.spell(text, bold).ems * size

    def wrap(self, text: str, room: float, size: float, bold: bool = False) -> list[str]:
        """Lines no wider than `room`. A word longer than a line is broken."""
        return [line for paragraph in text.split("\n") for line in self._lines(paragraph, room / size, bold)]

    def _lines(self, text: str, ems: float, bold: bool) -> Iterator[str]:
        if self.spell(text, bold).ems <= ems:
            yield text
            return
        space = self.width(" ", 1, bold)
        line: list[str] = []
        used = 0.0
        for word in text.split(" "):
            width = self.spell(word, bold).ems
            if line and used + width > ems:
                yield " ".join(line)
                line, used = [], 0.0
            while width > ems and len(word) > 1:
                fits = self._letters_that_fit(word, ems, bold)
                yield word[:fits]
                word = word[fits:]
                width = self.spell(word, bold).ems
            line.append(word)
            used += width + space
        yield " ".join(line)

    def _letters_that_fit(self, word: str, ems: float, bold: bool) -> int:
        widths = accumulate(self.width(letter, 1, bold) for letter in word)
        return max(1, next((count for count, width in enumerate(widths) if width > ems), len(word)))

    def _spell(self, text: str, bold: bool) -> Spelling:
        face = self._bold if bold else self._plain
        runs, ems = [], 0.0
        for font, characters in groupby(unicodedata.normalize("NFC", text), face.font_of):
            letters = "".join(characters)
            if font is None:
                font, letters = PLAIN, "".join(map(_stand_in, letters))
            runs.append(run := Run(font, letters, pdfmetrics.stringWidth(letters, font, 1)))
            ems += run.ems
        return Spelling(runs, ems)


@cache
def load_fonts(path: str | None) -> Fonts:
    return Fonts(path)


def font_file(name: str) -> str:
    """The file of a run's font."""
    return name.removeprefix(_OWN) if name.startswith(_OWN) else str(_TYPEFACE / f"{name}.ttf")


def _bundled(name: str) -> TTFont:
    return TTFont(name, font_file(name), asciiReadable=False)  # or else every file would embed all of ASCII


def _own(path: str) -> TTFont:
    try:
        return TTFont(_OWN + path, path, asciiReadable=False)
    except Exception as error:  # ReportLab's parser raises whatever a damaged font leads it into
        fix = "Use a TrueType font (.ttf or .ttc)."
        raise InputError(f"The font cannot be embedded ({error}).", fix, file=path) from None


def _registered(font: TTFont) -> TTFont:
    pdfmetrics.registerFont(font)
    return font


def _stands_alone(character: str) -> bool:
    """Right-to-left and combining scripts need shaping, without which they would be drawn wrongly."""
    return unicodedata.bidirectional(character) not in ("R", "AL") and unicodedata.category(character)[0] not in "MC"


def _stand_in(character: str) -> str:
    return " " if character.isspace() else f"[U+{ord(character):04X}]"
