"""A matrix that is too wide for the page, cut into parts that each repeat the rows' names."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from exercises.pages.model import Cell, Grid


class Part(NamedTuple):
    grid: Grid
    widths: Sequence[float]  # of its columns


def column_widths(grid: Grid, width_of: Callable[[Cell], float]) -> list[float]:
    """A heading is measured as a cell of the tone `best`, since both are bold."""
    widths = [width_of(Cell(name, "best")) for name in grid.columns]
    for _, cells in grid.rows:
        for column, cell in enumerate(cells):
            if cell and (needed := width_of(cell)) > widths[column]:
                widths[column] = needed
    return widths


def parts_within(grid: Grid, widths: Sequence[float], room: float) -> Iterator[Part]:
    """`room` is what the rows' names leave. Only the first part has the caption."""
    start = 0
    for end in range(1, len(widths)):
        if sum(widths[start : end + 1]) > room:
            yield _part(grid, widths, start, end)
            start = end
    yield _part(grid, widths, start, len(widths))


def _part(grid: Grid, widths: Sequence[float], start: int, end: int) -> Part:
    rows = [(name, cells[start:end]) for name, cells in grid.rows if start == 0 or len(cells) > start]
    caption = grid.caption if start == 0 else ""
    return Part(Grid(grid.columns[start:end], rows, caption, grid.to_fill_in), widths[start:end])
