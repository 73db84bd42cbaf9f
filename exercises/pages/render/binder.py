"""Drawn pages bound into one PDF file by ReportLab, which also embeds the fonts.

That costs more than drawing a short document, and differs little from one student to the next. So ReportLab
writes a file with blank pages of about the right length once, and each short document is written into a copy.
"""

import io
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from reportlab import rl_config

from exercises.pages.render.fonts import MARKED, Codes, Fonts, Rare, new_canvas

MOST_COPIED = 4  # pages; a longer document is compressed instead
BLANK_STEP = 8192  # bytes; blanks come in few lengths, so that they recur
ALPHABET = 64  # code points; a rare letter brings its neighbours, so that names in one language share a file
_SYMBOLS = 0x2000  # where alphabets end, and symbols and CJK begin
_BLANK = b"%blank page\n"  # a comment, to PDF
rl_config.useA85 = 0  # ASCII85 makes files larger and slower to write


class Binder(NamedTuple):
    fonts: Fonts
    size: tuple[float, float]
    title: str

    def bind(self, pages: Sequence[str]) -> bytes:
        rare = _rare(pages, self.fonts)
        if rare:
            pages = [_encoded(page, self.fonts.codes(rare)) for page in pages]
        if len(pages) > MOST_COPIED:
            return self.write(pages, rare, compress=True)
        lengths = tuple([len(page) + -len(page) % BLANK_STEP for page in pages])
        start, *gaps = _around_blanks(self, lengths, rare)
        filled = [page.encode().ljust(n) + gap for page, n, gap in zip(pages, lengths, gaps, strict=True)]
        return b"".join([start, *filled])

    def write(self, pages: Sequence[str], rare: Rare, compress: bool) -> bytes:
        canvas = new_canvas(file := io.BytesIO(), self.size)
        canvas.setTitle(self.title)
        canvas.setAuthor("")
        canvas.setCreator("dendrograde")
        self.fonts.embed(canvas, rare)
        canvas.setPageCompression(compress)
        for page in pages:
            canvas.addLiteral(page)
            canvas.showPage()
        canvas.setPageCompression(True)  # for the fonts; the pages keep their own setting
        canvas.save()
        return file.getvalue()


@lru_cache(maxsize=256)
def _around_blanks(binder: Binder, lengths: tuple[int, ...], rare: Rare) -> list[bytes]:
    """The rest of a file whose pages have these lengths."""
    file = binder.write([_BLANK.decode().ljust(length) for length in lengths], rare, compress=False)
    pieces = file.split(_BLANK)
    return [pieces[0], *(piece[n - len(_BLANK) :] for piece, n in zip(pieces[1:], lengths, strict=True))]


def _rare(pages: Sequence[str], fonts: Fonts) -> Rare:
    needed: dict[str, set[int]] = {}
    for mark in fonts.by_mark:
        for code in {ord(c) for page in pages if mark in page for run in page.split(mark)[1::2] for c in run}:
            first = code - code % ALPHABET
            needed.setdefault(mark, set()).update(range(first, first + ALPHABET) if code < _SYMBOLS else (code,))
    return tuple((mark, "".join(map(chr, sorted(codes)))) for mark, codes in needed.items())


def _encoded(page: str, codes: dict[str, Codes]) -> str:
    def shown(marked: re.Match[str]) -> str:
        runs = groupby(map(codes[marked[1]].__getitem__, marked[2]), itemgetter(0))
        return "".join(f"{subset} 1 Tf({''.join(code for _, code in run)})Tj" for subset, run in runs)

    return MARKED.sub(shown, page)
