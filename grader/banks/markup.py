"""Blocks as HTML that an LMS will keep: no style sheet, and figures as image files."""

import hashlib
import html
from collections.abc import Iterable, Sequence

from exercises.pages import model
from exercises.pages.render import figures
from exercises.pages.render.fonts import Fonts
from exercises.pages.render.html import SCALE
from exercises.pages.render.png import png
from exercises.pages.render.text import printable
from exercises.pages.render.theme import RULE, TONES, WHITE

# To Moodle, braces hold a gap, and @@ starts the name of a file.
_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "{}@"}


def escape(text: str) -> str:
    return html.escape(printable(text)).translate(_SIGNS)


def table(columns: Sequence[str], rows: Iterable[tuple[str, str]], caption: str = "") -> str:
    """Each row is a name, and the HTML of its cells."""
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in columns)
    body = "".join(f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>' for name, cells in rows)
    title = f"<p>{escape(caption)}</p>" if caption else ""
    style = f"border-collapse:collapse;border-color:{RULE};text-align:center;margin-bottom:1em"
    return f'{title}<table border="1" cellpadding="5" style="{style}"><tr><td></td>{head}</tr>{body}</table>'


class Markup:
    """It gathers the images that its HTML refers to."""

    def __init__(self, fonts: Fonts, folder: str) -> None:
        self.fonts, self.folder = fonts, folder
        self.images: dict[str, bytes] = {}

    def blocks(self, blocks: Iterable[model.Block]) -> str:
        return "".join(map(self._block, blocks))

    def _block(self, block: model.Block) -> str:
        match block:
            case model.Heading(text, level):
                return f"<h{level + 2}>{escape(text)}</h{level + 2}>"
            case model.Paragraph(text):
                return f"<p>{escape(text)}</p>"
            case model.Callout(title, text):
                return f"<p><strong>{escape(title)}.</strong> {escape(text)}</p>"
            case model.Stack(blocks) | model.Row(blocks):
                return self.blocks(blocks)
            case model.Grid(columns, rows, caption):
                return table(columns, [(name, "".join(map(_cell, cells))) for name, cells in rows], caption)
            case model.Listing(columns, _, listed):
                cells = [(first, "".join(_cell(model.Cell(text)) for text in rest)) for _, (first, *rest) in listed]
                return table(columns[1:], cells)
            case model.Legend(entries):
                return f"<p>{' '.join(_toned('span', entry) for entry in entries)}</p>"
            case model.Plot() | model.Dendrogram():
                return self._image(block)
        raise ValueError(f"A bank cannot show {type(block).__name__}.")

    def _image(self, block: model.Plot | model.Dendrogram) -> str:
        figure = figures.draw(block)
        picture = png(figure, self.fonts)
        name = f"{hashlib.sha256(picture).hexdigest()[:16]}.png"  # a name that says nothing of what it shows
        self.images[name] = picture
        caption = f"{escape(block.caption)}<br>" if block.caption else ""
        size = f'width="{figure.width * SCALE:.0f}" style="max-width:100%;height:auto"'
        image = f'<img src="{self.folder}/{name}" alt="{escape(figures.describe(block))}" {size}>'
        return f'<p style="display:inline-block;margin-right:1em">{caption}{image}</p>'


def _cell(cell: model.Cell | None) -> str:
    return _toned("td", cell) if cell else "<td></td>"


def _toned(tag: str, cell: model.Cell) -> str:
    fill = TONES[cell.tone].fill
    style = "" if fill == WHITE else f' style="background-color:{fill}"'
    text = f"<strong>{escape(cell.text)}</strong>" if cell.tone == "best" else escape(cell.text)
    return f"<{tag}{style}>{text}</{tag}>"
