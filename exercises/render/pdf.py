"""Documents as PDF: boxes poured into pages, under a title and over a footer."""

import io
from collections.abc import Iterable

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from exercises.pages.model import Document, Reader
from exercises.problem_set import PageStyle
from exercises.render.boxes import Box, Layout, stacked
from exercises.render.fonts import load_fonts
from exercises.render.pen import Pen
from exercises.render.theme import ACCENT, INK, MUTED, RULE

MARGIN, FOOT = 46.0, 56.0
SHRINKS = (1, 0.9, 0.8, 0.7, 0.6, 0.5)  # tried in turn for a document that should be one page
rl_config.useA85 = 0  # ASCII85 makes files larger and slower to write

Page = list[tuple[float, Box]]


def render_pdf(documents: Iterable[Document], style: PageStyle, double_sided: bool = False) -> bytes:
    """With `double_sided`, each document starts on a new sheet."""
    layout = Layout(load_fonts(style.font))
    size = LETTER if style.paper == "letter" else A4
    file = io.BytesIO()
    # The stubs give the font's name the wrong type. Naming ours keeps unembedded Helvetica out of the file.
    canvas = Canvas(file, size, invariant=1, initialFontName="figo", lang="en")  # type: ignore[arg-type]
    canvas.setAuthor("")
    canvas.setCreator("dendrograde")
    pen = Pen(canvas, layout.fonts)
    for document in documents:
        if not layout.fonts.can_draw(document.reader.name):
            document = document._replace(reader=Reader(document.reader.id))
        canvas.setTitle(f"{document.title}: {document.kind}")
        for scale in SHRINKS if document.one_page else SHRINKS[:1]:
            width, height = size[0] / scale, size[1] / scale
            pages = _paginate(document, layout, width - 2 * MARGIN, height - FOOT)
            if len(pages) == 1:
                break
        padding: list[Page] = [[]] * (double_sided and len(pages) % 2)
        for number, page in enumerate(pages + padding, 1):
            if scale != 1:
                canvas.scale(scale, scale)
            pen.begin(height)
            for y, box in page:
                box.draw(pen, MARGIN, y)
            note = layout.fonts.wrap(" · ".join(filter(None, (document.reader.id, document.footer))), 7.5, width - 200)[
                0
            ]
            pen.text(MARGIN, height - 34, note, 7.5, MUTED)
            pen.text(
                width - MARGIN,
                height - 34,
                f"Page {number} of {len(pages)}" if page else "Blank page",
                7.5,
                MUTED,
                anchor=1,
            )
            pen.finish()
    canvas.setPageCompression(0)  # the pages keep theirs; the small font subsets are not worth the time
    canvas.save()
    return file.getvalue()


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
