"""Drawing a grid, or a piece of one, once `grids` has measured it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from exercises.pages.render.pdf.boxes import Table
from exercises.pages.render.pdf.pen import Pen
from exercises.pages.render.shapes import Lines, Panels, Path, Rectangle
from exercises.pages.render.symbols import symbols
from exercises.pages.render.theme import INK, MUTED, RULE, TONES, WHITE

SYMBOL = 1.0  # ems, at the right of a cell that has a verdict
_COLOURED_TEXT = ("wrong", "muted")


def paint_table(pen: Pen, table: Table, x: float, y: float) -> None:
    toned = _write_text(pen, table, x, y)
    for tone, cells in toned.items():
        if TONES[tone].fill != WHITE:
            pen.panels(Panels(cells, TONES[tone].fill), x, y)
        if TONES[tone].symbol:
            centres = [(each.x + each.width - 0.7 * table.size, each.y + each.height / 2) for each in cells]
            pen.lines(symbols(tone, centres, 0.105 * table.size), x, y)
    if table.grid.rows:
        pen.panels(Panels(list(_frames(table)), edge=RULE), x, y)
    if table.grid.to_fill_in:
        pen.lines(_name_lines(table), x, y)
    if "best" in toned:  # last, so that no neighbour paints over it
        pen.panels(Panels(toned["best"], edge=TONES["best"].ink, edge_width=0.1 * table.size), x, y)


def _write_text(pen: Pen, table: Table, x: float, y: float) -> dict[str, list[Rectangle]]:
    """It returns the cells of each tone."""
    grid, edges, size, height = table
    centres = [x + (left + right) / 2 for left, right in pairwise(edges)]
    for name, centre in zip(grid.columns, centres, strict=True):
        pen.write(centre, y + height / 2, name, size, MUTED, 0.5, True)
    toned = defaultdict(list)
    for row, (name, cells) in enumerate(grid.rows, 1):
        middle = y + (row + 0.5) * height
        pen.write(x + edges[0] - 0.6 * size, middle, name, size, MUTED, 1, True)
        for column, cell in enumerate(cells):
            text, tone = cell or ("", "")
            centre, colour = centres[column], INK
            if tone:
                toned[tone].append(Rectangle(edges[column], row * height, edges[column + 1] - edges[column], height))
                centre -= SYMBOL * size / 2 if TONES[tone].symbol else 0
                colour = TONES[tone].ink if tone in _COLOURED_TEXT else INK
            pen.write(centre, middle, text, size, colour, 0.5, tone == "best")
    return toned


def _frames(table: Table) -> Iterator[Rectangle]:
    """One round each row, and one round each column, from the first row that is long enough to have it."""
    grid, edges, _, height = table
    foot, columns = (len(grid.rows) + 1) * height, 0
    for row, (_, cells) in enumerate(grid.rows, 1):
        top = row * height
        yield Rectangle(edges[0], top, edges[len(cells)] - edges[0], height)
        for left, right in pairwise(edges[columns : len(cells) + 1]):
            yield Rectangle(left, top, right - left, foot - top)
        columns = len(cells)


def _name_lines(table: Table) -> Lines:
    """A line to write on, for each row and column that the student is to name."""
    grid, edges, size, height = table
    gap = 0.45 * size
    columns = [i for i, name in enumerate(grid.columns) if not name]
    paths: list[Path] = [[(edges[i] + gap, height - gap), (edges[i + 1] - gap, height - gap)] for i in columns]
    feet = [(row + 2) * height - gap for row, (name, _) in enumerate(grid.rows) if not name]
    return Lines([*paths, *([(0, y), (edges[0] - gap, y)] for y in feet)], RULE)
