"""Documents as PDF. `blocks` and `grids` lay them out in boxes, `pages` pours those, and `painter` draws them."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from exercises.pages.model import Document
from exercises.pages.render.fonts import PLAIN, load_fonts
from exercises.pages.render.pdf.blocks import Layout
from exercises.pages.render.pdf.pages import Page, Paper, blank_page, lay_out
from exercises.pages.render.pdf.painter import paint
from exercises.pages.render.pdf.pen import Pen
from exercises.sets.problem_set import PageStyle

PAPERS = {"a4": Paper(*A4), "letter": Paper(*LETTER)}
rl_config.useA85 = 0  # ASCII85 makes files larger and slower to write


class LaidOut(NamedTuple):
    """A document's pages, which can be drawn into more than one file."""

    title: str
    pages: list[Page]


def laid_out(document: Document, style: PageStyle) -> LaidOut:
    pages = lay_out(document, Layout(load_fonts(style.font)), PAPERS[style.paper])
    return LaidOut(f"{document.title}: {document.kind}", pages)


def render_pdf(document: Document, style: PageStyle) -> bytes:
    return render_alone(laid_out(document, style), style)


def render_alone(document: LaidOut, style: PageStyle) -> bytes:
    return render_book([document], style, document.title)


def render_book(documents: Iterable[LaidOut], style: PageStyle, title: str, double_sided: bool = False) -> bytes:
    """Several documents in one file. If it is `double_sided`, each starts on a new sheet."""
    fonts, paper, file = load_fonts(style.font), PAPERS[style.paper], io.BytesIO()
    # Naming our font keeps unembedded Helvetica out of the file. The stubs give that name the wrong type.
    canvas = Canvas(file, paper, bottomup=0, pageCompression=1, invariant=1, initialFontName=PLAIN, lang="en")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setCreator("dendrograde")
    for _, pages in documents:
        for page in [*pages, blank_page(paper)] if double_sided and len(pages) % 2 else pages:
            canvas.scale(page.scale, page.scale)
            pen = Pen(canvas, fonts)
            paint(pen, page.shapes)
            pen.finish()
            canvas.showPage()
    canvas.save()
    return file.getvalue()
