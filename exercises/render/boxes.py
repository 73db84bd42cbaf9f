"""Blocks measured into boxes: the pieces that a PDF page is filled with, and never split."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from exercises.pages import model
from exercises.render import figures
from exercises.render.fonts import MEMORY, Fonts
from exercises.render.pen import Pen
from exercises.render.theme import ACCENT, FAINT, INK, MUTED, RULE, TONES

BODY, LEADING, GUTTER = 9.5, 13.5, 20.0
GRID_SIZES = (9.0, 8.0, 7.0, 6.5)  # the smallest is still legible; past it, a matrix is split
NARROWEST_TEXT = 170.0
TALLEST = 560.0  # of a box, so that any fits a page under a heading
GRID_ROWS = 24


class Box(NamedTuple):
    width: float
    height: float
    draw: Callable[[Pen, float, float], None]
    space: float = 0  # above it
    keep_with_next: bool = False


def stacked(boxes: Sequence[Box]) -> Box:
    def draw(pen: Pen, x: float, y: float) -> None:
        y -= boxes[0].space
        for box in boxes:
            box.draw(pen, x, y + box.space)
            y += box.space + box.height

    height = sum([box.space + box.height for box in boxes]) - boxes[0].space
    return Box(max([box.width for box in boxes]), height, draw, boxes[0].space)


def _side_by_side(boxes: Sequence[Box]) -> Box:
    def draw(pen: Pen, x: float, y: float) -> None:
        for box in boxes:
            box.draw(pen, x, y)
            x += box.width + GUTTER

    return Box(
        sum([box.width + GUTTER for box in boxes]) - GUTTER,
        max([box.height for box in boxes]),
        draw,
        max(8, boxes[0].space),
    )


@cache
def _cell_widths(fonts: Fonts) -> Callable[[model.Cell], float]:
    """In ems, with room for the symbol."""
    return lru_cache(MEMORY)(
        lambda cell: fonts.width(cell.text, 1, cell.tone == "best") + bool(TONES[cell.tone].symbol)
    )


class Layout:
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self._cell_width = _cell_widths(fonts)

    def boxes(self, block: model.Block, room: float) -> list[Box]:
        match block:
            case model.Paragraph(text, tone):
                return self.lines(text, room, BODY, TONES[tone].ink, space=2.5)
            case model.Heading(text, level):
                size, colour, space = (13, ACCENT, 16) if level == 1 else (10.5, INK, 12)
                return [box._replace(keep_with_next=True) for box in self.lines(text, room, size, colour, True, space)]
            case model.Grid():
                return list(self._grid(block, room))
            case model.Row(blocks):
                return list(self._row(blocks, room))
            case model.Stack(blocks):
                parts = [box for each in blocks for box in self.boxes(each, room)]
                return [whole] if parts and (whole := stacked(parts)).height <= TALLEST else parts
            case model.Callout():
                return [self._callout(block, room)]
            case model.Listing():
                return list(self._listing(block, room))
            case model.Bars(rows):
                label = min(room * 0.45, max((self.fonts.width(row[0], BODY) for row in rows), default=0) + 10)
                return [self._bar(*row, label, room)._replace(space=0 if i else 6) for i, row in enumerate(rows)]
            case model.Legend(entries):
                return [self._legend(entries)]
        return [self._figure(block)]

    def lines(
        self, text: str, room: float, size: float, colour: str, bold: bool = False, space: float = 0
    ) -> list[Box]:
        height = size * 1.4

        def box(line: str, above: float) -> Box:
            width = self.fonts.width(line, size, bold)
            return Box(width, height, lambda pen, x, y: pen.text(x, y + height / 2, line, size, colour, bold), above)

        return [box(line, 0 if i else space) for i, line in enumerate(self.fonts.wrap(text, size, room, bold))]

    def _row(self, blocks: Sequence[model.Block], room: float) -> Iterator[Box]:
        line: list[Box] = []
        left = room
        for block in blocks:
            boxes = self.boxes(block, room)
            if (
                line
                and isinstance(block, model.Stack)
                and left >= NARROWEST_TEXT
                and boxes[:1]
                and boxes[0].width > left
            ):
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
        return stacked([*self.lines(caption, room, 9, MUTED, space=12), box._replace(space=2)]) if caption else box

    def _grid(self, grid: model.Grid, room: float) -> Iterator[Box]:
        width = self.fonts.width
        ems = [min(width(name, 1, True), 26) for name in grid.columns]
        for _, cells in grid.rows:
            for i, cell in enumerate(cells):
                if cell and (needed := self._cell_width(cell)) > ems[i]:
                    ems[i] = needed
        least = 3.4 if grid.to_fill_in else 1.9
        head = max((width(name, 1, True) for name, _ in grid.rows), default=0) + 0.7
        head = max(head, least) if grid.to_fill_in and grid.rows else head
        ems = [max(em, least) + 0.9 for em in ems]
        size = next((size for size in GRID_SIZES if (head + sum(ems)) * size <= room), GRID_SIZES[-1])
        caption, start = grid.caption, 0
        while start < len(ems) or caption:
            end = len(ems) if (head + sum(ems[start:])) * size <= room else start + 1
            while end < len(ems) and (head + sum(ems[start : end + 1])) * size <= room:
                end += 1
            rows = [(name, cells[start:end]) for name, cells in grid.rows if cells[start:end]]
            for top in range(0, len(rows) or 1, GRID_ROWS):
                part = grid._replace(columns=grid.columns[start:end], rows=rows[top : top + GRID_ROWS])
                yield self._captioned(
                    caption, _grid_box(part, head * size, [em * size for em in ems[start:end]], size), room
                )
                caption = ""
            start = end or 1

    def _callout(self, callout: model.Callout, room: float) -> Box:
        ink, fill, _ = TONES[callout.tone]
        inner = stacked(
            self.lines(callout.title, room - 22, BODY, ink, True) + self.lines(callout.text, room - 22, BODY, INK)
        )

        def draw(pen: Pen, x: float, y: float) -> None:
            pen.box(x, y, room, inner.height + 12, fill)
            pen.box(x, y, 2.5, inner.height + 12, ink)
            inner.draw(pen, x + 12, y + 6)

        return Box(room, inner.height + 12, draw, 9)

    def _listing(self, listing: model.Listing, room: float) -> Iterator[Box]:
        indent = 14 * any(tone for tone, _ in listing.rows)
        widths = [share * (room - indent) for share in listing.shares]

        def row(tone: str, texts: Sequence[str], is_head: bool) -> Box:
            cells = [
                self.fonts.wrap(text, 8.5, width - 7, is_head)[:40] for text, width in zip(texts, widths, strict=True)
            ]
            height = 11.5 * max(map(len, cells)) + 4

            def draw(pen: Pen, x: float, y: float) -> None:
                pen.line(x, y + height, x + room, y + height, RULE if is_head else FAINT)
                if TONES[tone].symbol:
                    pen.symbol(x + 5, y + 8, tone)
                x += indent
                for lines, width in zip(cells, widths, strict=True):
                    for i, line in enumerate(lines):
                        if line:
                            pen.text(x, y + 8 + 11.5 * i, line, 8.5, MUTED if is_head else INK, is_head)
                    x += width

            return Box(room, height, draw, 5 * is_head, is_head)

        yield row("", listing.columns, True)
        yield from (row(tone, texts, False) for tone, texts in listing.rows)

    def _bar(self, label: str, share: float, value: str, label_width: float, room: float) -> Box:
        name = stacked(self.lines(label, label_width - 6, BODY, INK))
        length = room - label_width - 78

        def draw(pen: Pen, x: float, y: float) -> None:
            name.draw(pen, x, y)
            pen.box(x + label_width, y + 3.5, length, 6.5, FAINT)
            if share > 0:
                pen.box(x + label_width, y + 3.5, length * min(share, 1), 6.5, ACCENT)
            pen.text(x + room, y + 6.7, value, BODY, anchor=1)

        return Box(room, name.height + 1.5, draw)

    def _legend(self, entries: Sequence[model.Cell]) -> Box:
        widths = [self.fonts.width(entry.text, 8) + 26 for entry in entries]

        def draw(pen: Pen, x: float, y: float) -> None:
            for (text, tone), width in zip(entries, widths, strict=True):
                pen.box(x, y, 11, 11, TONES[tone].fill, TONES[tone].ink if tone == "best" else RULE)
                if TONES[tone].symbol:
                    pen.symbol(x + 5.5, y + 5.5, tone)
                pen.text(x + 15, y + 5.5, text, 8, MUTED)
                x += width

        return Box(sum(widths) - 11, 13, draw, 7)

    def _figure(self, block: model.Plot | model.Dendrogram) -> Box:
        figure = figures.draw(block)

        def draw(pen: Pen, left: float, top: float) -> None:
            for x1, y1, x2, y2, colour, width in figure.lines:
                pen.line(left + x1, top + y1, left + x2, top + y2, colour, width)
            for x, y in figure.dots:
                pen.dot(left + x, top + y, ACCENT, 5)
            for x, y, tone in figure.symbols:
                pen.dot(left + x, top + y, TONES[tone].fill, 9)
                pen.symbol(left + x, top + y, tone, 0.85)
            for x, y, text, size, colour, anchor, upright in figure.labels:
                if upright:
                    pen.text(left + x, top + y, text, size, colour, False, anchor)
                else:
                    pen.text_upwards(left + x, top + y, text, size, colour)

        caption = block.caption if isinstance(block, model.Dendrogram) else ""
        return self._captioned(caption, Box(figure.width, figure.height, draw, 8), figure.width)


def _grid_box(grid: model.Grid, head: float, widths: list[float], size: float) -> Box:
    height = 21.0 if grid.to_fill_in else size * 1.75

    def draw(pen: Pen, left: float, y: float) -> None:
        x = left + head
        for name, width in zip(grid.columns, widths, strict=True):
            if name:
                pen.text(x + width / 2, y + height / 2, name, size, MUTED, True, 0.5)
            else:
                pen.line(x + 4, y + height - 4, x + width - 4, y + height - 4, RULE)
            x += width
        lefts = list(accumulate(widths, initial=left + head))
        pen.cells(lefts, y + height, height, [cells for _, cells in grid.rows], size)
        for name, _ in grid.rows:
            y += height
            if name:
                pen.text(left + head - 0.6 * size, y + height / 2, name, size, MUTED, True, 1)
            elif grid.to_fill_in:
                pen.line(left, y + height - 4, left + head - 4, y + height - 4, RULE)

    return Box(head + sum(widths), height * (len(grid.rows) + bool(grid.columns)), draw, 6)
