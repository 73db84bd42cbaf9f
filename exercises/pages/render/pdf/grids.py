"""A matrix for a PDF: set smaller if it is wide, and then in several pieces."""

from collections.abc import Iterator
from itertools import accumulate

from exercises.pages.model import Cell, Grid
from exercises.pages.render.fonts import Fonts
from exercises.pages.render.pdf.boxes import Box, Table
from exercises.pages.render.pdf.tables import SYMBOL
from exercises.pages.render.theme import TONES
from exercises.pages.render.wide_grids import column_widths, parts_within

SIZES = (9.0, 8.0, 7.0, 6.5)  # of the text; the smallest is still legible
MOST_ROWS = 24  # in one piece
# These are in ems.
HEIGHT, HEIGHT_TO_FILL_IN = 1.75, 2.35
NARROWEST, NARROWEST_TO_FILL_IN = 2.8, 4.4
PADDING = 0.9


def grid_boxes(grid: Grid, fonts: Fonts, room: float) -> Iterator[Box]:
    margin, widths = _margin(grid, fonts), _column_widths(grid, fonts)
    size = next((size for size in SIZES if (margin + sum(widths)) * size <= room), SIZES[-1])
    height = size * (HEIGHT_TO_FILL_IN if grid.to_fill_in else HEIGHT)
    for part in parts_within(grid, widths, room / size - margin):
        edges = [ems * size for ems in accumulate(part.widths, initial=margin)]
        for top in range(0, len(part.grid.rows) or 1, MOST_ROWS):
            piece = Grid(part.grid.columns, part.grid.rows[top : top + MOST_ROWS], to_fill_in=grid.to_fill_in)
            lines = len(piece.rows) + bool(piece.columns)
            yield Box(edges[-1], height * lines, [Table(piece, edges, size, height)], 6)


def _margin(grid: Grid, fonts: Fonts) -> float:
    """The ems taken by the rows' names."""
    least = NARROWEST_TO_FILL_IN - 1 if grid.to_fill_in and grid.rows else 0
    return max(least, 0.7 + max((fonts.width(name, 1, True) for name, _ in grid.rows), default=0))


def _column_widths(grid: Grid, fonts: Fonts) -> list[float]:
    """In ems."""

    def ems(cell: Cell) -> float:
        return fonts.spell(cell.text, cell.tone == "best").ems + (SYMBOL if TONES[cell.tone].symbol else 0)

    least = NARROWEST_TO_FILL_IN if grid.to_fill_in else NARROWEST
    return [max(least, round(width + PADDING, 1)) for width in column_widths(grid, ems)]
