"""Each kind of block, laid out in boxes no wider than the room that it is given."""

from collections.abc import Iterator, Sequence

from exercises.pages import model
from exercises.pages.render import figures
from exercises.pages.render.fonts import Fonts
from exercises.pages.render.pdf.boxes import GUTTER, Box, Moved, Shape, side_by_side, stacked
from exercises.pages.render.pdf.grids import grid_boxes
from exercises.pages.render.shapes import Label, Lines, Panels, Rectangle
from exercises.pages.render.symbols import symbols
from exercises.pages.render.theme import ACCENT, FAINT, INK, MUTED, RULE, TONES

BODY, LEADING = 9.5, 13.5
NARROWEST_TEXT = 170.0
TALLEST = 560.0  # of a box, so that any fits a page under a heading
MOST_LINES = 40  # in one cell of a listing, for the same reason
_HEADINGS = {1: (13.0, ACCENT, 16.0), 2: (10.5, INK, 12.0)}  # by level: size, colour, space above


class Layout:
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts

    def boxes(self, block: model.Block, room: float) -> list[Box]:
        match block:
            case model.Paragraph():
                return self.lines(block.text, room, BODY, TONES[block.tone].ink, 2.5)
            case model.Heading():
                return self.lines(block.text, room, *_HEADINGS[block.level], bold=True)
            case model.Grid():
                return self._captioned(block.caption, list(grid_boxes(block, self.fonts, room)), room)
            case model.Row():
                return list(self._row(block.blocks, room))
            case model.Stack():
                return self._stack(block.blocks, room)
            case model.Callout():
                return list(self._callout(block, room))
            case model.Listing():
                return self._listing(block, room)
            case model.Bars():
                return list(self._bars(block, room))
            case model.Legend():
                return self._legend(block.entries, room)
        return self._figure(block)

    def lines(
        self, text: str, room: float, size: float, colour: str, space: float = 0, bold: bool = False
    ) -> list[Box]:
        """Bold lines are headings, so they keep with what follows."""
        boxes = []
        for line in self.fonts.wrap(text, room, size, bold):
            label = Label(0, size * 0.7, line, size, colour, 0, bold)
            boxes.append(Box(self.fonts.width(line, size, bold), size * 1.4, [label], space, bold))
            space = 0
        return boxes

    def _stack(self, blocks: Sequence[model.Block], room: float) -> list[Box]:
        parts = [box for each in blocks for box in self.boxes(each, room)]
        return [whole] if parts and (whole := stacked(parts)).height <= TALLEST else parts

    def _row(self, blocks: Sequence[model.Block], room: float) -> Iterator[Box]:
        line: list[Box] = []
        left = room
        for block in blocks:
            boxes = self.boxes(block, room)
            if isinstance(block, model.Stack) and line and boxes and NARROWEST_TEXT <= left < boxes[0].width:
                boxes = self._squeezed(block, left, boxes[0].height) or boxes
            if line and (len(boxes) > 1 or (boxes and boxes[0].width > left)):
                yield side_by_side(line)
                line, left = [], room
            if len(boxes) == 1:
                line.append(boxes[0])
                left -= boxes[0].width + GUTTER
            else:
                yield from boxes
        if line:
            yield side_by_side(line)

    def _squeezed(self, stack: model.Stack, room: float, height: float) -> list[Box]:
        """The stack in less room, or nothing if that would make it much taller than `height`."""
        boxes = self.boxes(stack, room)
        has_grid = any(isinstance(each, model.Grid) for each in stack.blocks)
        most = height + LEADING * (2 if has_grid else 3)
        return boxes if len(boxes) == 1 and boxes[0].height <= most and boxes[0].width <= room else []

    def _captioned(self, caption: str, boxes: list[Box], room: float) -> list[Box]:
        if not caption:
            return boxes
        first, *rest = boxes
        return [stacked([*self.lines(caption, room, 9, MUTED, 12), first._replace(space=2)]), *rest]

    def _callout(self, callout: model.Callout, room: float) -> Iterator[Box]:
        """One panel, or several if it is longer than a page."""
        ink, fill, _ = TONES[callout.tone]
        lines = self.lines(callout.title, room - 22, BODY, ink, bold=True)
        lines += self.lines(callout.text, room - 22, BODY, INK)
        for start in range(0, len(lines), MOST_LINES):
            inner = stacked(lines[start : start + MOST_LINES])
            height = inner.height + 12
            panel, stripe = Panels([Rectangle(0, 0, room, height)], fill), Panels([Rectangle(0, 0, 2.5, height)], ink)
            yield Box(room, height, [panel, stripe, Moved(12, 6, inner.shapes)], 9)

    def _listing(self, listing: model.Listing, room: float) -> list[Box]:
        indent = 14 if any(tone for tone, _ in listing.rows) else 0
        widths = [share * (room - indent) for share in listing.shares]
        rows = [self._listed(texts, tone, indent, widths) for tone, texts in listing.rows]
        if not listing.columns:
            return [rows[0]._replace(space=6), *rows[1:]]
        head = self._listed(listing.columns, "", indent, widths, is_head=True)
        return [head._replace(space=5, keep_with_next=True), *rows]

    def _listed(self, texts: Sequence[str], tone: str, x: float, widths: list[float], is_head: bool = False) -> Box:
        """One row of a listing, whose first column starts at `x`."""
        shapes: list[Shape] = [symbols(tone, [(5, 8)])]
        colour, most = MUTED if is_head else INK, 1
        for text, width in zip(texts, widths, strict=True):
            lines = self.fonts.wrap(text, width - 7, 8.5, is_head)[:MOST_LINES]
            shapes += [Label(x, 8 + 11.5 * i, line, 8.5, colour, 0, is_head) for i, line in enumerate(lines)]
            x, most = x + width, max(most, len(lines))
        height = 11.5 * most + 4
        return Box(x, height, [*shapes, Lines([[(0, height), (x, height)]], RULE if is_head else FAINT)])

    def _bars(self, bars: model.Bars, room: float) -> Iterator[Box]:
        start = min(room * 0.45, max((self.fonts.width(label, BODY) for label, _, _ in bars.rows), default=0) + 10)
        end = room - max([78, *(self.fonts.width(value, BODY) + 10 for _, _, value in bars.rows)])
        for index, (label, share, value) in enumerate(bars.rows):
            name = stacked(self.lines(label, start - 6, BODY, INK))
            shapes: list[Shape] = [*name.shapes, Panels([Rectangle(start, 3.5, end - start, 6.5)], FAINT)]
            if share > 0:
                shapes.append(Panels([Rectangle(start, 3.5, (end - start) * min(share, 1), 6.5)], ACCENT))
            yield Box(room, name.height + 1.5, [*shapes, Label(room, 6.7, value, BODY, anchor=1)], 0 if index else 6)

    def _legend(self, entries: Sequence[model.Cell], room: float) -> list[Box]:
        lines: list[Box] = []
        for text, tone in entries:
            swatch = Panels([Rectangle(0, 0, 11, 11)], TONES[tone].fill, TONES[tone].ink if tone == "best" else RULE)
            shapes: list[Shape] = [swatch, symbols(tone, [(5.5, 5.5)]), Label(15, 5.5, text, 8, MUTED)]
            entry = Box(15 + self.fonts.width(text, 8), 13, shapes, 7)
            if lines and (longer := side_by_side([lines[-1], entry], gap=11)).width <= room:
                lines[-1] = longer
            else:
                lines.append(entry)
        return lines

    def _figure(self, block: model.Plot | model.Dendrogram) -> list[Box]:
        figure = figures.draw(block)
        box = Box(figure.width, figure.height, [Moved(-figure.left, -figure.top, figure.shapes())], 8)
        return self._captioned(block.caption, [box], figure.width)
