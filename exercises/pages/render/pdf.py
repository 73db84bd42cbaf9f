"""Documents as PDF: boxes poured into pages, under a title and over a footer."""

from collections.abc import Iterable, Sequence
from functools import cache

from reportlab.lib.pagesizes import A4, LETTER

from exercises.pages.model import Document, Reader
from exercises.pages.render import pen
from exercises.pages.render.binder import Binder
from exercises.pages.render.boxes import Box, Layout, stacked
from exercises.pages.render.fonts import load_fonts
from exercises.pages.render.theme import ACCENT, INK, MUTED, RULE
from exercises.sets.problem_set import PageStyle

MARGIN, FOOT = 46.0, 56.0
SHRINKS = (1, 0.9, 0.8, 0.7, 0.6, 0.5)  # tried in turn for a document that should be one page
SIZES = {"a4": A4, "letter": LETTER}


def render_pdf(document: Document, style: PageStyle) -> bytes:
    return bind(draw_pages(document, style), style, f"{document.title}: {document.kind}")


def render_book(documents: Iterable[Document], style: PageStyle, title: str, double_sided: bool = False) -> bytes:
    """Several documents in one file. If it is `double_sided`, each starts on a new sheet."""
    pages = []
    for document in documents:
        drawn = draw_pages(document, style)
        pages += whole_sheets(drawn, style) if double_sided else drawn
    return bind(pages, style, title)


def bind(pages: Sequence[str], style: PageStyle, title: str) -> bytes:
    return Binder(load_fonts(style.font), SIZES[style.paper], title).bind(pages)


def whole_sheets(pages: list[str], style: PageStyle) -> list[str]:
    """The pages, padded so that whatever follows starts on a new sheet when printed double-sided."""
    width, height = SIZES[style.paper]
    blank = pen.page(_footer(_layout(style.font), "", "Blank page", width, height), height)
    return pages + [blank] * (len(pages) % 2)


def draw_pages(document: Document, style: PageStyle) -> list[str]:
    layout = _layout(style.font)
    if not layout.fonts.can_draw(document.reader.name):
        document = document._replace(reader=Reader(document.reader.id))
    for scale in SHRINKS if document.one_page else SHRINKS[:1]:
        width, height = (side / scale for side in SIZES[style.paper])
        boxes = [_masthead(document, layout, width - 2 * MARGIN)]
        for block in document.blocks:
            boxes += layout.boxes(block, width - 2 * MARGIN)
        pages = _paginate(boxes, height - FOOT - MARGIN)
        if len(pages) == 1:
            break
    note = " · ".join(filter(None, (document.reader.id, document.footer)))
    drawn = []
    for number, boxes in enumerate(pages, 1):
        footer = _footer(layout, note, f"Page {number} of {len(pages)}", width, height)
        drawn.append(pen.page(pen.at(MARGIN, MARGIN, stacked(boxes).drawing) + footer, height * scale, scale))
    return drawn


@cache
def _layout(font: str | None) -> Layout:
    return Layout(load_fonts(font))


def _masthead(document: Document, layout: Layout, room: float) -> Box:
    narrow = room - layout.fonts.width(document.badge, 19, True) - 20
    byline = " · ".join(filter(None, (document.kind, str(document.reader))))
    text = stacked(layout.lines(document.title, narrow, 19, INK, 0, True) + layout.lines(byline, narrow, 10.5, MUTED))
    badge = document.badge and layout.text(room, 13.3, document.badge, 19, ACCENT, True, 1)
    rule = pen.lines([(0, text.height + 6, room, text.height + 6)], RULE, 0.8)
    return Box(room, text.height + 10, text.drawing + badge + rule)


def _footer(layout: Layout, note: str, corner: str, width: float, height: float) -> str:
    _, first_line = layout.fonts.wrap(note, (width - 200) / 7.5)[0]
    left = pen.coloured(pen.text(MARGIN, height - 34, first_line, 7.5), MUTED)
    return left + layout.text(width - MARGIN, height - 34, corner, 7.5, MUTED, anchor=1)


def _paginate(boxes: list[Box], room: float) -> list[list[Box]]:
    pages: list[list[Box]] = [[]]
    used = 0.0
    for index, box in enumerate(boxes):
        needed, last = box.space + box.height, index
        while boxes[last].keep_with_next and last + 1 < len(boxes) and last < index + 3:
            last += 1
            needed += boxes[last].space + boxes[last].height
        if used + needed > room and pages[-1]:
            pages.append([])
            used = -box.space
        pages[-1].append(box)
        used += box.space + box.height
    return pages
