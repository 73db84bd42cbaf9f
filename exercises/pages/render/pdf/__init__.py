"""Documents as PDF. `blocks` and `grids` lay them out in boxes, `pages` pours those, and `painter` draws."""

import io
from collections.abc import Iterable

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from exercises.pages.model import Document
from exercises.pages.render.fonts import PLAIN, load_fonts
from exercises.pages.render.pdf.blocks import Layout
from exercises.pages.render.pdf.pages import Paper, blank_page, lay_out
from exercises.pages.render.pdf.painter import paint
from exercises.sets.problem_set import PageStyle

PAPERS = {"a4": Paper(*A4), "letter": Paper(*LETTER)}
rl_config.useA85 = 0  # ASCII85 makes files larger and slower to write


def render_pdf(document: Document, style: PageStyle) -> bytes:
    return render_book([document], style, f"{document.title}: {document.kind}")


def render_book(documents: Iterable[Document], style: PageStyle, title: str, double_sided: bool = False) -> bytes:
    """Several documents in one file. If it is `double_sided`, each starts on a new sheet."""
    fonts, paper, file = load_fonts(style.font), PAPERS[style.paper], io.BytesIO()
    # Naming our font keeps unembedded Helvetica out of the file. The stubs give that name the wrong type.
    canvas = Canvas(file, paper, bottomup=0, pageCompression=1, invariant=1, initialFontName=PLAIN, lang="en")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setCreator("dendrograde")
    for document in documents:
        pages = lay_out(document, Layout(fonts), paper)
        if double_sided and len(pages) % 2:
            pages.append(blank_page(paper))
        for page in pages:
            canvas.scale(page.scale, page.scale)
            paint(canvas, fonts, page.shapes)
            canvas.showPage()
    canvas.save()
    return file.getvalue()
