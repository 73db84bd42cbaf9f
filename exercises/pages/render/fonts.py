"""The embedded font, an instructor's own font, and text that neither can draw."""

import io
import re
import string
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from exercises.files.errors import InputError

MEMORY = 10_000  # of each kind of small drawing that is remembered
# Every file embeds these first, so their codes are the same in all, and can be written before the file exists.
_USUAL = f"{string.ascii_letters}{string.digits}{string.punctuation} √≈²×·…"
# Other text waits between two of its font's marks. These are control characters, which no drawn text holds.
MARKED = re.compile("([\1-\3])(.*?)\\1")
_SHOWN = re.compile(r"(/\S+) \S+ Tf \S+ TL \(((?:\\.|[^\\)])*)\) Tj")
_CODE = re.compile(r"\\\d{3}|\\?.")

Spelt = tuple[float, str]  # the width in ems, and the operators that show it
Rare = tuple[tuple[str, str], ...]  # a font's mark, and its rare characters
Codes = dict[str, tuple[str, str]]  # by character: the name of its subset of the font, and its code there


@cache
def _bundled(name: str) -> TTFont:
    font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(name)))
    pdfmetrics.registerFont(font)
    return font


def _own(path: str) -> TTFont:
    try:
        font = TTFont(f"own-{path}", path)
    except Exception as error:  # ReportLab's parser raises whatever a damaged font leads it into
        fix = "Use a TrueType font (.ttf or .ttc)."
        raise InputError(f"The font cannot be embedded ({error}).", fix, file=path) from None
    pdfmetrics.registerFont(font)
    return font


def new_canvas(file: io.BytesIO, size: tuple[float, float]) -> Canvas:
    # Naming our font keeps unembedded Helvetica out of the file. The stubs give that name the wrong type.
    return Canvas(file, size, invariant=1, initialFontName="figo", lang="en")  # type: ignore[arg-type]


class _Usual:
    """One font's usual characters."""

    def __init__(self, font: TTFont, codes: Codes) -> None:
        self.width_of = {c: font.stringWidth(c, 1) for c in codes}.__getitem__
        self.codes = {ord(c): code for c, (_, code) in codes.items()}
        self.start = "".join({f"{subset} 1 Tf(" for subset, _ in codes.values()})


class Fonts:
    """FiraGO, which covers Latin, Vietnamese, Greek, Cyrillic and √, behind the instructor's font if there is one."""

    def __init__(self, path: str | None) -> None:
        self.by_mark = {"\1": _bundled("figo"), "\2": _bundled("figbo")} | ({"\3": _own(path)} if path else {})
        self._marks = ("\3\1", "\3\2") if path else ("\1", "\2")  # for plain and for bold text, best first
        self.codes = lru_cache(256)(self._codes)
        codes = self.codes(())
        self._usual = [_Usual(self.by_mark[marks[0]], codes[marks[0]]) for marks in self._marks]
        self.spell = lru_cache(MEMORY)(self._spell)

    def _codes(self, rare: Rare) -> dict[str, Codes]:
        """By font, the codes in any file that embeds these rare characters."""
        return self.embed(new_canvas(io.BytesIO(), (1, 1)), rare)

    def embed(self, canvas: Canvas, rare: Rare) -> dict[str, Codes]:
        """Have ReportLab set each font's characters once. That embeds them, and its operators show their codes."""
        codes = {}
        for mark, font in self.by_mark.items():
            characters = [c for c in (*_USUAL, *dict(rare).get(mark, "")) if ord(c) in font.face.charToGlyph]
            sample = canvas.beginText()
            sample.setFont(font.fontName, 1)
            sample.textOut("".join(characters))
            runs = _SHOWN.findall(sample.getCode())
            spelt = [(subset, code) for subset, shown in runs for code in _CODE.findall(shown)]
            codes[mark] = dict(zip(characters, spelt, strict=True))
        return codes

    def _mark_for(self, character: str, marks: str) -> str:
        """The mark of the first font that can draw it, or nothing."""
        # Right-to-left and combining scripts need shaping, without which they would be drawn wrongly.
        if unicodedata.bidirectional(character) in ("R", "AL") or unicodedata.category(character)[0] in "MC":
            return ""
        return next((mark for mark in marks if ord(character) in self.by_mark[mark].face.charToGlyph), "")

    def can_draw(self, text: str) -> bool:
        return all(c.isspace() or self._mark_for(c, self._marks[0]) for c in unicodedata.normalize("NFC", text))

    def _spell(self, text: str, bold: bool) -> Spelt:
        """What cannot be drawn is spelt as its code point."""
        marks, usual = self._marks[bold], self._usual[bold]
        try:
            return sum(map(usual.width_of, text)), text and f"{usual.start}{text.translate(usual.codes)})Tj"
        except KeyError:
            clean = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
        drawn = "".join(c if self._mark_for(c, marks) else f"[U+{ord(c):04X}]" for c in clean)
        runs = [(mark, "".join(run)) for mark, run in groupby(drawn, lambda c: self._mark_for(c, marks))]
        width = sum(self.by_mark[mark].stringWidth(run, 1) for mark, run in runs)
        return width, "".join(mark + run + mark for mark, run in runs)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.spell(text, bold)[0] * size

    def wrap(self, text: str, room: float, bold: bool = False) -> list[Spelt]:
        """Lines that fit so many ems. A word longer than a line is broken."""
        if "\n" not in text and (whole := self._spell(text, bold))[0] <= room:
            return [whole]
        lines: list[str] = []
        space = self.spell(" ", bold)[0]
        for paragraph in text.split("\n"):
            line, used = "", 0.0
            for word in paragraph.split(" "):
                width = self.spell(word, bold)[0]
                if line and used + space + width > room:
                    lines.append(line)
                    line = ""
                while width > room and len(word) > 1:
                    fits = max(1, int(len(word) * room / width))
                    while fits > 1 and self.spell(word[:fits], bold)[0] > room:
                        fits -= 1
                    lines.append(word[:fits])
                    word = word[fits:]
                    width = self.spell(word, bold)[0]
                line, used = (f"{line} {word}", used + space + width) if line else (word, width)
            lines.append(line)
        return [self._spell(line, bold) for line in lines]


@cache
def load_fonts(path: str | None) -> Fonts:
    return Fonts(path)
