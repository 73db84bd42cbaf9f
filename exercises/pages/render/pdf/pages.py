"""Boxes poured into pages, under a title and over a footer."""

from typing import NamedTuple

from exercises.pages.model import Document, Reader
from exercises.pages.render.pdf.blocks import Layout
from exercises.pages.render.pdf.boxes import Box, Moved, Shape, stacked
from exercises.pages.render.shapes import Label, Lines
from exercises.pages.render.theme import ACCENT, INK, MUTED, RULE

MARGIN, FOOT = 46.0, 56.0
SHRINKS = (1, 0.92, 0.85, 1)  # tried in turn for a document that should be one page; the last if it cannot be
MOST_KEPT_TOGETHER = 4  # boxes


class Paper(NamedTuple):
    width: float
    height: float


class Page(NamedTuple):
    shapes: list[Shape]
    scale: float = 1


def lay_out(document: Document, layout: Layout, paper: Paper) -> list[Page]:
    if not layout.fonts.can_draw(document.reader.name):
        document = document._replace(reader=Reader(document.reader.id))
    for scale in SHRINKS if document.one_page else SHRINKS[:1]:
        enlarged = Paper(paper.width / scale, paper.height / scale)
        room = enlarged.width - 2 * MARGIN
        boxes = [box for block in document.blocks for box in layout.boxes(block, room)]
        bodies = _paginate([_masthead(document, layout, room), *boxes], enlarged.height - FOOT - MARGIN)
        if len(bodies) == 1:
            break
    note = " · ".join(filter(None, (document.reader.id, document.footer)))
    note = layout.fonts.wrap(note, enlarged.width - 200, 7.5)[0]
    return [
        Page([Moved(MARGIN, MARGIN, body.shapes), *_footer(note, f"Page {number} of {len(bodies)}", enlarged)], scale)
        for number, body in enumerate(bodies, 1)
    ]


def blank_page(paper: Paper) -> Page:
    return Page(_footer("", "Blank page", paper))


def _masthead(document: Document, layout: Layout, room: float) -> Box:
    narrow = room - layout.fonts.width(document.badge, 19, True) - 20
    title = layout.lines(document.title, narrow, 19, INK, bold=True)
    text = stacked(title + layout.lines(document.byline, narrow, 10.5, MUTED))
    badge = Label(room, 13.3, document.badge, 19, ACCENT, anchor=1, bold=True)
    rule = Lines([[(0, text.height + 6), (room, text.height + 6)]], RULE, 0.8)
    return Box(room, text.height + 10, [*text.shapes, badge, rule])


def _footer(note: str, corner: str, paper: Paper) -> list[Shape]:
    y = paper.height - 34
    return [Label(MARGIN, y, note, 7.5, MUTED), Label(paper.width - MARGIN, y, corner, 7.5, MUTED, anchor=1)]


def _paginate(boxes: list[Box], room: float) -> list[Box]:
    pages: list[list[Box]] = [[]]
    used = 0.0
    for index, box in enumerate(boxes):
        if pages[-1] and used + _height_kept_together(boxes[index : index + MOST_KEPT_TOGETHER]) > room:
            pages.append([])
            used = -box.space
        pages[-1].append(box)
        used += box.space + box.height
    return [stacked(page) for page in pages]


def _height_kept_together(boxes: list[Box]) -> float:
    height = 0.0
    for box in boxes:
        height += box.space + box.height
        if not box.keep_with_next:
            break
    return height
