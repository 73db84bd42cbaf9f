"""Which columns the cells of each row belong to, in a full matrix or in either triangle."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from exercises.files.tables.cells import Row, Span

Name = TypeVar("Name", bound=Hashable)

# Whether a row holds the column that lies this far after it.
_SHAPES: tuple[Callable[[int], bool], ...] = (
    lambda ahead: True,
    lambda ahead: ahead < 0,
    lambda ahead: ahead <= 0,
    lambda ahead: ahead > 0,
    lambda ahead: ahead >= 0,
    lambda ahead: ahead != 0,
)


def whole_order(owners: Sequence[Name], header: Sequence[Name]) -> list[Name]:
    """Every name in order. A triangle may leave one out of its rows, and another out of its columns."""
    if set(owners) <= set(header):
        return list(header)
    if len(owners) > 1 and owners[0] not in header and set(owners[1:]) <= set(header):
        return [owners[0], *header]
    return [*(name for name in header if name not in owners), *owners]


def columns_by_shape(
    rows: Sequence[Row], owners: Sequence[Name], header: Sequence[Name], order: Sequence[Name]
) -> list[list[Name] | None]:
    """Each row's columns, in the shape that most rows fit. A row that does not fit it has None."""
    rank = {name: index for index, name in enumerate(order)}
    best: list[list[Name] | None] = [None] * len(rows)
    for holds in _SHAPES:
        layout: list[list[Name] | None] = []
        for owner, row in zip(owners, rows, strict=True):
            columns = [name for name in header if holds(rank.get(name, 0) - rank.get(owner, 0))]
            layout.append(columns if len(columns) == len(row.cells) else None)
        if None not in layout:
            return layout
        if layout.count(None) < min(best.count(None), len(rows) / 2):
            best = layout
    return best


def under_headings(rows: Sequence[Row], headings: Sequence[Span]) -> list[Row]:
    """The rows with their gaps made empty cells. There are none unless every cell sits under exactly one heading."""
    filled = []
    for row in rows:
        cells = [""] * len(headings)
        for text, span in zip(row.cells, row.spans, strict=False):
            under = [i for i, heading in enumerate(headings) if heading.start < span.end and span.start < heading.end]
            if len(under) != 1 or cells[under[0]]:
                return []
            cells[under[0]] = text
        filled.append(Row(row.line, cells))
    return filled
