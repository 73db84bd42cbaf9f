"""Documents as text, for a terminal or for comments in a student's own file."""

import textwrap
from collections.abc import Iterator

from exercises.pages import model
from exercises.pages.render.theme import TONES
from solutions_engine.tree import Tree
from solutions_engine.working import show_both

WIDTH = 100
_ANSI = {
    "correct": 32,
    "follow_through": 36,
    "wrong": 31,
    "unreadable": 33,
    "missing": 2,
    "muted": 2,
    "best": 1,
    "note": 1,
}
_FRAMES = {"best": "[{}]", "new": "{}*"}


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def render_text(document: model.Document, colour: bool = False) -> str:
    writer = _Writer(colour)
    title = " · ".join(filter(None, (document.title, document.byline, document.badge)))
    lines = [
        writer.painted(printable(title), "note"),
        *(line for block in document.blocks for line in writer.lines(block)),
    ]
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(printable(text), WIDTH, initial_indent=indent, subsequent_indent=indent) or [indent]


def _signed(cell: model.Cell) -> str:
    symbol = TONES[cell.tone].symbol
    return printable(f"{cell.text} {symbol}".strip() if symbol else _FRAMES.get(cell.tone, "{}").format(cell.text))


def _labelled(column: str, text: str) -> str:
    """`expected 5`, but a colon before a sentence."""
    if not column:
        return text
    return f"{column.lower()}: {text}" if text.endswith(".") else f"{column.lower()} {text}"


def _bars(bars: model.Bars) -> Iterator[str]:
    width = max((len(label) for label, _, _ in bars.rows), default=0)
    for label, share, value in bars.rows:
        yield f"  {printable(label):{width}}  {'█' * round(20 * share):·<20}  {value}"


class _Writer:
    def __init__(self, colour: bool) -> None:
        self.colour = colour

    def painted(self, text: str, tone: str) -> str:
        return f"\x1b[{_ANSI[tone]}m{text}\x1b[0m" if self.colour and tone in _ANSI else text

    def lines(self, block: model.Block) -> Iterator[str]:
        match block:
            case model.Heading(text):
                yield from ("", *(self.painted(line, "note") for line in _wrapped(text)))
            case model.Paragraph(text, tone):
                yield from (self.painted(line, tone) for line in _wrapped(text))
            case model.Callout(title, text, tone):
                yield from ("", self.painted(printable(title), tone), *_wrapped(text, "  "))
            case model.Stack(blocks) | model.Row(blocks):
                yield from (line for each in blocks for line in self.lines(each))
            case model.Grid():
                yield from self._grid(block)
            case model.Listing():
                yield from self._listing(block)
            case model.Bars():
                yield from _bars(block)
            case model.Legend(entries):
                yield from ("", "   ".join(self.painted(_signed(entry), entry.tone) for entry in entries))
            case model.Dendrogram(tree, caption=caption) if tree:
                yield from ("", *([printable(caption)] if caption else []), *self._tree(tree, block, "  ", "  "))

    def _listing(self, listing: model.Listing) -> Iterator[str]:
        for tone, (first, *rest) in listing.rows:
            named = zip(listing.columns[1:] or [""] * len(rest), rest, strict=True)
            details = "; ".join(_labelled(column, text) for column, text in named if text)
            head, *tail = _wrapped(f"{first}: {details}" if details else first, "    ")
            yield from (f"  {self.painted(TONES[tone].symbol or '-', tone)} {head[4:]}", *tail)

    def _grid(self, grid: model.Grid) -> Iterator[str]:
        head = [model.Cell(name, "muted") for name in ("", *grid.columns)]
        rows = [
            head,
            *([model.Cell(name, "muted"), *(cell or model.Cell("") for cell in cells)] for name, cells in grid.rows),
        ]
        widths = [max(len(_signed(row[i])) for row in rows if i < len(row)) for i in range(len(head))]
        yield from ["", printable(grid.caption)] if grid.caption else ()
        for row in rows:
            yield "  " + "  ".join(self.painted(_signed(c).rjust(w), c.tone) for c, w in zip(row, widths, strict=False))

    def _tree(self, tree: Tree, block: model.Dendrogram, first: str, rest: str) -> Iterator[str]:
        if not tree.children:
            yield f"{first} {printable(block.labels[tree.cluster.bit_length() - 1])}"
            return
        tone = block.tones.get(tree.cluster, "")
        height = "" if tree.height is None else show_both(tree.height, block.decimals)
        yield f"{first}┐ {self.painted(_signed(model.Cell(height, tone)), tone)}"
        for child in tree.children:
            is_last = child is tree.children[-1]
            yield from self._tree(child, block, rest + ("└─" if is_last else "├─"), rest + ("  " if is_last else "│ "))
