"""Documents as PDF: boxes poured into pages, under a title and over a footer."""

from collections.abc import Iterable

from reportlab.lib.pagesizes import A4, LETTER

from exercises.pages.model import Document, Reader
from exercises.problem_set import PageStyle
from exercises.render.binder import Binder
from exercises.render.boxes import Box, Layout, stacked
from exercises.render.fonts import load_fonts
from exercises.render.pen import Drawing, Pen
from exercises.render.theme import ACCENT, INK, MUTED, RULE

MARGIN, FOOT = 46.0, 56.0
SHRINKS = (1, 0.9, 0.8, 0.7, 0.6, 0.5)  # tried in turn for a document that should be one page
SIZES = {"a4": A4, "letter": LETTER}

Page = list[tuple[float, Box]]


def render_pdf(document: Document, style: PageStyle) -> bytes:
    return bind(draw_pages(document, style), style, f"{document.title}: {document.kind}")


def bind(pages: Iterable[Drawing], style: PageStyle, title: str) -> bytes:
    load_fonts(style.font)  # the pages may have been drawn by another process
    binder = Binder(SIZES[style.paper], title)
    binder.add(pages)
    return binder.finish()


def whole_sheets(pages: list[Drawing], style: PageStyle) -> list[Drawing]:
    """The pages, padded so that whatever follows starts on a new sheet when printed double-sided."""
    width, height = SIZES[style.paper]
    pen = Pen(load_fonts(style.font), height)
    pen.text(width - MARGIN, height - 34, "Blank page", 7.5, MUTED, anchor=1)
    return pages + [pen.drawing()] * (len(pages) % 2)


def draw_pages(document: Document, style: PageStyle) -> list[Drawing]:
    layout = Layout(load_fonts(style.font))
    if not layout.fonts.can_draw(document.reader.name):
        document = document._replace(reader=Reader(document.reader.id))
    for scale in SHRINKS if document.one_page else SHRINKS[:1]:
        width, height = (side / scale for side in SIZES[style.paper])
        pages = _paginate(document, layout, width - 2 * MARGIN, height - FOOT)
        if len(pages) == 1:
            break
    note = layout.fonts.wrap(" · ".join(filter(None, (document.reader.id, document.footer))), 7.5, width - 200)[0]
    drawn = []
    for number, page in enumerate(pages, 1):
        pen = Pen(layout.fonts, height, scale)
        for y, box in page:
            box.draw(pen, MARGIN, y)
        pen.text(MARGIN, height - 34, note, 7.5, MUTED)
        pen.text(width - MARGIN, height - 34, f"Page {number} of {len(pages)}", 7.5, MUTED, anchor=1)
        drawn.append(pen.drawing())
    return drawn


def _masthead(document: Document, layout: Layout, room: float) -> Box:
    narrow = room - layout.fonts.width(document.badge, 19, True) - 20
    byline = " · ".join(filter(None, (document.kind, str(document.reader))))
    text = stacked(layout.lines(document.title, narrow, 19, INK, True) + layout.lines(byline, narrow, 10.5, MUTED))

    def draw(pen: Pen, x: float, y: float) -> None:
        text.draw(pen, x, y)
        if document.badge:
            pen.text(x + room, y + 13.3, document.badge, 19, ACCENT, True, 1)
        pen.line(x, y + text.height + 6, x + room, y + text.height + 6, RULE, 0.8)

    return Box(room, text.height + 10, draw)


def _paginate(document: Document, layout: Layout, room: float, bottom: float) -> list[Page]:
    boxes = [
        _masthead(document, layout, room),
        *(box for block in document.blocks for box in layout.boxes(block, room)),
    ]
    pages: list[Page] = [[]]
    y = MARGIN
    for index, box in enumerate(boxes):
        needed, last = box.space + box.height, index
        while boxes[last].keep_with_next and last + 1 < len(boxes) and last < index + 3:
            last += 1
            needed += boxes[last].space + boxes[last].height
        if y + needed > bottom and pages[-1]:
            pages.append([])
            y = MARGIN - box.space
        pages[-1].append((y + box.space, box))
        y += box.space + box.height
    return pages
