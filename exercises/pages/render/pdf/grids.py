"""A matrix for a PDF: set smaller if it is wide, and then in several pieces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from exercises.pages.model import Cell, Grid
from exercises.pages.render.fonts import Fonts
from exercises.pages.render.pdf.boxes import Box, Shape
from exercises.pages.render.shapes import Label, Lines, Panels, Path, Rectangle
from exercises.pages.render.symbols import symbols
from exercises.pages.render.theme import INK, MUTED, RULE, TONES, WHITE
from exercises.pages.render.wide_grids import column_widths, parts_within

SIZES = (9.0, 8.0, 7.0, 6.5)  # of the text; the smallest is still legible
MOST_ROWS = 24  # in one piece
# These are in ems.
HEIGHT, HEIGHT_TO_FILL_IN = 1.75, 2.35
NARROWEST, NARROWEST_TO_FILL_IN = 2.8, 4.4
PADDING, SYMBOL = 0.9, 1.0
_COLOURED_TEXT = ("wrong", "muted")


def grid_boxes(grid: Grid, fonts: Fonts, room: float) -> Iterator[Box]:
    margin, widths = _margin(grid, fonts), _column_widths(grid, fonts)
    size = next((size for size in SIZES if (margin + sum(widths)) * size <= room), SIZES[-1])
    for part in parts_within(grid, widths, room / size - margin):
        edges = [ems * size for ems in accumulate(part.widths, initial=margin)]
        for top in range(0, len(part.grid.rows) or 1, MOST_ROWS):
            yield _piece(part.grid._replace(rows=part.grid.rows[top : top + MOST_ROWS]), edges, size)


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


def _piece(grid: Grid, edges: Sequence[float], size: float) -> Box:
    """`edges` run from the left of the first column to the right of the last."""
    height = size * (HEIGHT_TO_FILL_IN if grid.to_fill_in else HEIGHT)
    spans = list(pairwise(edges))
    labels = [
        Label((left + right) / 2, height / 2, name, size, MUTED, 0.5, True)
        for name, (left, right) in zip(grid.columns, spans, strict=True)
    ]
    frames: dict[str, list[Rectangle]] = defaultdict(list)  # by tone
    for row, (name, cells) in enumerate(grid.rows, 1):
        middle = (row + 0.5) * height
        labels.append(Label(edges[0] - 0.6 * size, middle, name, size, MUTED, 1, True))
        for cell, (left, right) in zip(cells, spans, strict=False):
            if cell:
                text, tone = cell
                frames[tone].append(Rectangle(left, row * height, right - left, height))
                centre = (left + right - (SYMBOL * size if TONES[tone].symbol else 0)) / 2
                colour = TONES[tone].ink if tone in _COLOURED_TEXT else INK
                labels.append(Label(centre, middle, text, size, colour, 0.5, tone == "best"))
    shapes = [*_frames(frames, size), _name_lines(grid, edges, height, size), *(each for each in labels if each.text)]
    return Box(edges[-1], height * (len(grid.rows) + bool(grid.columns)), shapes, 6)


def _frames(frames: dict[str, list[Rectangle]], size: float) -> Iterator[Shape]:
    for tone, cells in frames.items():
        yield Panels(cells, "" if TONES[tone].fill == WHITE else TONES[tone].fill, RULE)
        if TONES[tone].symbol:
            centres = [(each.x + each.width - 0.7 * size, each.y + each.height / 2) for each in cells]
            yield symbols(tone, centres, 0.105 * size)
    if "best" in frames:  # last, so that no neighbour paints over it
        yield Panels(frames["best"], edge=TONES["best"].ink, edge_width=0.1 * size)


def _name_lines(grid: Grid, edges: Sequence[float], height: float, size: float) -> Lines:
    """A line to write on, for each row and column that the student is to name."""
    gap = 0.45 * size
    paths: list[Path] = []
    if grid.to_fill_in:
        columns = [i for i, name in enumerate(grid.columns) if not name]
        paths += [[(edges[i] + gap, height - gap), (edges[i + 1] - gap, height - gap)] for i in columns]
        feet = [(row + 2) * height - gap for row, (name, _) in enumerate(grid.rows) if not name]
        paths += [[(0, y), (edges[0] - gap, y)] for y in feet]
    return Lines(paths, RULE)
