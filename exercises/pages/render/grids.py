"""Matrices for a PDF. They are drawn in ems, so that each different cell is worked out once for a whole class."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import zip_longest

from exercises.pages.model import Cell, Grid
from exercises.pages.render import pen
from exercises.pages.render.fonts import MEMORY, Fonts
from exercises.pages.render.theme import INK, MUTED, RULE, TONES, WHITE

SIZES = (9.0, 8.0, 7.0, 6.5)  # the smallest is still legible; past it, a matrix is split
MOST_ROWS = 24  # in one piece
LONGEST_HEADING = 26
HEIGHT, HEIGHT_TO_FILL_IN = 1.75, 2.35
_INKED = ("wrong", "muted")  # the tones that colour the text too
NARROWEST, NARROWEST_TO_FILL_IN = 2.8, 4.4


class Grids:
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        remembered = lru_cache(MEMORY)
        self.cell_width, self.heading_width = remembered(self._cell_width), remembered(self._heading_width)
        self.cell, self.row_name = remembered(self._cell), remembered(self._row_name)
        self.heading = remembered(self._heading)

    def pieces(self, grid: Grid, room: float) -> Iterator[tuple[float, float, str]]:
        """The width, height and drawing of the grid, or of each piece if it is too large."""
        columns, rows, _, to_fill_in = grid
        least, height = (NARROWEST_TO_FILL_IN, HEIGHT_TO_FILL_IN) if to_fill_in else (NARROWEST, HEIGHT)
        needs: list[Iterable[float]] = [[least] * len(columns), map(self.heading_width, columns)]
        needs += [map(self.cell_width, cells) for _, cells in rows]
        widths: list[float] = list(map(max, zip_longest(*needs, fillvalue=0.0)))
        margin = max([self.row_name(name, height)[0] for name, _ in rows], default=0.7)
        margin = max(margin, least - 1) if to_fill_in and rows else margin
        whole = margin + sum(widths)
        size = next((size for size in SIZES if whole * size <= room), SIZES[-1])
        if whole * size <= room and len(rows) <= MOST_ROWS:
            yield self._piece(grid, margin, widths, height, size)
            return
        start = 0
        while start < len(widths):
            end = start + 1
            while end < len(widths) and (margin + sum(widths[start : end + 1])) * size <= room:
                end += 1
            rows = [(name, cells[start:end]) for name, cells in grid.rows if cells[start:end]]
            for top in range(0, len(rows) or 1, MOST_ROWS):
                part = grid._replace(columns=columns[start:end], rows=rows[top : top + MOST_ROWS])
                yield self._piece(part, margin, widths[start:end], height, size)
            start = end

    def _piece(
        self, grid: Grid, margin: float, widths: Sequence[float], height: float, size: float
    ) -> tuple[float, float, str]:
        heights, next_row = [height] * len(widths), _next_row(height)
        drawing = [f"q 1 0 0 1 {margin * size:.1f} 0 cm {_in_ems(size)}q\n"]
        drawing += map(self.heading, grid.columns, widths, heights)
        for name, cells in grid.rows:
            blank = _rule(-margin, -0.45, height) if grid.to_fill_in and not name else ""
            drawing += next_row, blank or self.row_name(name, height)[1]
            drawing += map(self.cell, cells, widths, heights)
        drawing.append("Q Q\n")
        return (margin + sum(widths)) * size, height * size * (len(grid.rows) + bool(widths)), "".join(drawing)

    def _cell_width(self, cell: Cell | None) -> float:
        if cell is None:
            return 0
        return _padded(self.fonts.spell(cell.text, cell.tone == "best")[0] + bool(TONES[cell.tone].symbol))

    def _heading_width(self, name: str) -> float:
        return _padded(min(self.fonts.spell(name, True)[0], LONGEST_HEADING))

    def _heading(self, name: str, width: float, height: float) -> str:
        used, spelling = self.fonts.spell(name, True)
        drawing = _text((width - used) / 2, height, spelling, MUTED) if name else _rule(0.45, width - 0.45, height)
        return drawing + _advance(width)

    def _row_name(self, name: str, height: float) -> tuple[float, str]:
        """The margin that it needs, and its drawing."""
        used, spelling = self.fonts.spell(name, True)
        return used + 0.7, name and _text(-0.6 - used, height, spelling, MUTED)

    def _cell(self, cell: Cell | None, width: float, height: float) -> str:
        if cell is None:
            return _advance(width)
        text, tone = cell
        ink, fill, sign = TONES[tone]
        frame = f"0 0 {width:g} {height} re"
        drawing = f"{frame} S " if fill == WHITE else f"q {pen.rgb(fill)} rg {frame} B Q "
        if sign:
            drawing += pen.symbol(width - 0.7, height / 2, tone, 0.105)
        elif tone == "best":  # inside the frame, where the next cells cannot paint over it
            drawing += f"q {pen.rgb(ink)} RG .1 w .06 .06 {width - 0.12:g} {height - 0.12:g} re S Q "
        if text:
            used, spelling = self.fonts.spell(text, tone == "best")
            drawing += _text((width - used - bool(sign)) / 2, height, spelling, ink if tone in _INKED else INK)
        return drawing + _advance(width)


@cache
def _in_ems(size: float) -> str:
    return f"{size} 0 0 {size} 0 0 cm {pen.rgb(RULE)} RG {0.5 / size:.3f} w\n"


@cache
def _next_row(height: float) -> str:
    return f"Q 1 0 0 1 0 {height} cm\nq\n"


def _padded(ems: float) -> float:
    """Widths go up in steps, so that the same cells recur."""
    return math.ceil(4 * (ems + 0.8)) / 4


def _text(x: float, height: float, spelling: str, colour: str) -> str:
    return pen.coloured(f"BT 1 0 0 -1 {x:.2f} {height / 2 + pen.DROP:.2f} Tm{spelling} ET ", colour)


def _rule(left: float, right: float, height: float) -> str:
    """A line to write a name on."""
    return f"{left:.2f} {height - 0.45:g} m {right:.2f} {height - 0.45:g} l S "


def _advance(width: float) -> str:
    return f"1 0 0 1 {width:g} 0 cm\n"
