"""Blocks drawn into boxes: the pieces that a PDF page is filled with, and never split."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from exercises.pages import model
from exercises.pages.render import figures, pen
from exercises.pages.render.fonts import MEMORY, Fonts
from exercises.pages.render.grids import Grids
from exercises.pages.render.theme import ACCENT, FAINT, INK, MUTED, RULE, TONES

BODY, LEADING, GUTTER = 9.5, 13.5, 20.0
NARROWEST_TEXT = 170.0
TALLEST = 560.0  # of a box, so that any fits a page under a heading
_HEADINGS = {1: (13.0, ACCENT, 16.0), 2: (10.5, INK, 12.0)}  # by level: size, colour, space above


class Box(NamedTuple):
    width: float
    height: float
    drawing: str
    space: float = 0  # above it
    keep_with_next: bool = False


@lru_cache(MEMORY)
def _down(distance: float) -> str:
    return f"1 0 0 1 0 {distance:.2f} cm\n"


def stacked(boxes: Sequence[Box]) -> Box:
    widest = total = above = 0.0
    drawing = ["q\n"]
    for width, height, own, space, _ in boxes:
        drop = above and above + space
        drawing += _down(drop), own
        total, above = total + drop, height
        if width > widest:
            widest = width
    return Box(widest, total + above, "".join([*drawing, "Q\n"]), boxes[0].space)


def _side_by_side(boxes: Sequence[Box]) -> Box:
    x, drawing = 0.0, []
    for box in boxes:
        drawing.append(pen.at(x, 0, box.drawing) if x else box.drawing)
        x += box.width + GUTTER
    return Box(x - GUTTER, max([box.height for box in boxes]), "".join(drawing), max(8, boxes[0].space))


class Layout:
    """Most text recurs from student to student, so its boxes are remembered."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts, self.grids = fonts, Grids(fonts)
        remembered = lru_cache(MEMORY // 5)
        self.lines, self.text = remembered(self._lines), remembered(self._text)
        self.callout, self.bar = remembered(self._callout), remembered(self._bar)
        self.legend, self.listed = remembered(self._legend), remembered(self._listed)

    def boxes(self, block: model.Block, room: float) -> Sequence[Box]:
        match block:
            case model.Paragraph():
                return self.lines(block.text, room, BODY, TONES[block.tone].ink, 2.5)
            case model.Grid():
                return self._grid(block, room)
            case model.Heading():
                return self.lines(block.text, room, *_HEADINGS[block.level], True)
            case model.Row():
                return list(self._row(block.blocks, room))
            case model.Stack():
                parts = [box for each in block.blocks for box in self.boxes(each, room)]
                return [whole] if parts and (whole := stacked(parts)).height <= TALLEST else parts
            case model.Callout():
                return [self.callout(block, room)]
            case model.Listing(columns, shares, rows):
                indent = 14 * any(tone for tone, _ in rows)
                listed = [(None, columns), *rows]
                return [self.listed(tone, tuple(texts), tuple(shares), indent, room) for tone, texts in listed]
            case model.Bars(rows):
                label = min(room * 0.45, max((self.fonts.width(row[0], BODY) for row in rows), default=0) + 10)
                return [self.bar(*row, label, room, 0 if i else 6) for i, row in enumerate(rows)]
            case model.Legend(entries):
                return [self.legend(tuple(entries))]
        return [self._figure(block)]

    def _text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, bold: bool = False, anchor: float = 0
    ) -> str:
        """`y` is the middle of the line, and `anchor` the share of the text that lies before `x`."""
        width, spelling = self.fonts.spell(text, bold)
        return pen.coloured(pen.text(x - anchor * width * size, y, spelling, size), colour)

    def _lines(
        self, text: str, room: float, size: float, colour: str, space: float = 0, bold: bool = False
    ) -> list[Box]:
        """Bold lines are headings, so they keep with what follows."""
        boxes = []
        for width, spelling in self.fonts.wrap(text, room / size, bold):
            drawing = pen.coloured(pen.text(0, size * 0.7, spelling, size), colour)
            boxes.append(Box(width * size, size * 1.4, drawing, space, bold))
            space = 0
        return boxes

    def _row(self, blocks: Sequence[model.Block], room: float) -> Iterator[Box]:
        line: list[Box] = []
        left = room
        for block in blocks:
            boxes = self.boxes(block, room)
            if isinstance(block, model.Stack) and line and boxes and NARROWEST_TEXT <= left < boxes[0].width:
                narrow = self.boxes(block, left)
                has_grid = any(isinstance(each, model.Grid) for each in block.blocks)
                if len(narrow) == 1 and narrow[0].height <= boxes[0].height + LEADING * (2 if has_grid else 3):
                    boxes = narrow
            if line and (len(boxes) > 1 or (boxes and boxes[0].width > left)):
                yield _side_by_side(line)
                line, left = [], room
            if len(boxes) == 1:
                line.append(boxes[0])
                left -= boxes[0].width + GUTTER
            else:
                yield from boxes
        if line:
            yield _side_by_side(line)

    def _captioned(self, caption: str, box: Box, room: float) -> Box:
        return stacked([*self.lines(caption, room, 9, MUTED, 12), box._replace(space=2)])

    def _grid(self, grid: model.Grid, room: float) -> list[Box]:
        boxes = [Box(*piece, 6) for piece in self.grids.pieces(grid, room)]
        if grid.caption:
            boxes[0] = self._captioned(grid.caption, boxes[0], room)
        return boxes

    def _callout(self, callout: model.Callout, room: float) -> Box:
        ink, fill, _ = TONES[callout.tone]
        title = self.lines(callout.title, room - 22, BODY, ink, 0, True)
        inner = stacked(title + self.lines(callout.text, room - 22, BODY, INK))
        height = inner.height + 12
        panel = pen.rectangle(0, 0, room, height, fill) + pen.rectangle(0, 0, 2.5, height, ink)
        return Box(room, height, panel + pen.at(12, 6, inner.drawing), 9)

    def _listed(self, tone: str | None, texts: Sequence[str], shares: Sequence[float], x: float, room: float) -> Box:
        """One row of a listing, starting at `x`. Its head has no tone."""
        is_head, inside = tone is None, room - x
        drawing, most = "", 1
        for text, share in zip(texts, shares, strict=True):
            lines = self.fonts.wrap(text, (share * inside - 7) / 8.5, is_head)[:40]
            drawing += "".join([pen.text(x, 8 + 11.5 * i, spelling, 8.5) for i, (_, spelling) in enumerate(lines)])
            x, most = x + share * inside, max(most, len(lines))
        height = 11.5 * most + 4
        rule = pen.lines([(0, height, room, height)], RULE if is_head else FAINT)
        drawing = pen.symbol(5, 8, tone or "") + pen.coloured(drawing, MUTED if is_head else INK)
        return Box(room, height, rule + drawing, 5 * is_head, is_head)

    def _bar(self, label: str, share: float, value: str, label_width: float, room: float, space: float) -> Box:
        name = stacked(self.lines(label, label_width - 6, BODY, INK))
        length = room - label_width - 78
        drawing = name.drawing + pen.rectangle(label_width, 3.5, length, 6.5, FAINT)
        if share > 0:
            drawing += pen.rectangle(label_width, 3.5, length * min(share, 1), 6.5, ACCENT)
        return Box(room, name.height + 1.5, drawing + self.text(room, 6.7, value, BODY, anchor=1), space)

    def _legend(self, entries: Sequence[model.Cell]) -> Box:
        x, drawing = 0.0, ""
        for text, tone in entries:
            drawing += pen.rectangle(x, 0, 11, 11, TONES[tone].fill, TONES[tone].ink if tone == "best" else RULE)
            drawing += pen.symbol(x + 5.5, 5.5, tone) + self.text(x + 15, 5.5, text, 8, MUTED)
            x += self.fonts.width(text, 8) + 26
        return Box(x - 11, 13, drawing, 7)

    def _figure(self, block: model.Plot | model.Dendrogram) -> Box:
        figure = figures.draw(block)
        drawing = [pen.lines(segments, *stroke) for stroke, segments in figure.lines.items()]
        drawing.append(pen.dots(figure.dots, ACCENT, 5))
        for x, y, tone in figure.symbols:
            drawing += pen.dots([(x, y)], TONES[tone].fill, 9), pen.symbol(x, y, tone, 0.85)
        for x, y, text, size, colour, anchor, upright in figure.labels:
            if upright:  # not the remembered `text`, since a label is seldom in the same place twice
                drawing.append(self._text(x, y, text, size, colour, False, anchor))
            else:
                width, spelling = self.fonts.spell(text, False)
                drawing.append(pen.coloured(pen.text_upwards(x, y + width * size, spelling, size), colour))
        box = Box(figure.width, figure.height, "".join(drawing), 8)
        caption = block.caption if isinstance(block, model.Dendrogram) else ""
        return self._captioned(caption, box, figure.width) if caption else box
