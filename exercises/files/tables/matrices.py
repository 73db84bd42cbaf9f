"""A given matrix: full or either triangle, with or without its diagonal, a header and names for its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exercises.files.errors import InputError, quoted
from exercises.files.naming import default_labels
from exercises.files.numbers import read_number
from exercises.files.tables.cells import MISSING, Row, is_heading_row, is_index, is_value, is_word
from exercises.files.tables.shapes import columns_by_shape, under_headings, whole_order

_NOISE = 1e-7  # what a computer's arithmetic leaves of 0
_ASK_FOR_LABELS = "Give 'labels', with one name for each point."


@dataclass(frozen=True)
class Square:
    """A matrix with every cell in its place. Those that are left out are empty."""

    rows: Sequence[Row]
    names: Sequence[str] = ()
    is_named_twice: bool = False  # along its top and down its side, as nothing but a matrix is

    @property
    def diagonal(self) -> list[float | None]:
        return [_estimate(row.cells[i]) for i, row in enumerate(self.rows)]

    @property
    def below(self) -> list[float | None]:
        return [_estimate(cell) for i, row in enumerate(self.rows) for cell in row.cells[:i]]

    @property
    def above(self) -> list[float | None]:
        """In the order of the cells below, which they face."""
        return [_estimate(row.cells[i]) for i in range(len(self.rows)) for row in self.rows[:i]]

    @property
    def is_triangle(self) -> bool:
        return all(value is None for value in self.above) or all(value is None for value in self.below)


def _estimate(cell: str) -> float | None:
    """None for an empty cell. One that cannot be read equals nothing, and is reported later."""
    try:
        return round(read_number(cell).value.estimate / _NOISE) * _NOISE if cell else None
    except InputError:
        return float("nan")


def read_square(rows: list[Row], is_similarity: bool, size: int | None) -> Square:
    """`size` is the number of labels, if they are given apart from the table."""
    if paired := _from_pairs(rows):
        return paired
    for header, names, body in _frames(rows, size):
        if header and (square := _under_header(header, names, body)):
            return square
        if (
            not header
            and not _is_oblong(body)
            and (square := _placed(body, range(len(body)), range(len(body)), len(body)))
        ):
            square = replace(square, names=names)
            return _with_diagonal(square) if _lacks_diagonal(square, is_similarity, size) else square
    raise _misfit(rows)


def _frames(rows: list[Row], size: int | None) -> Iterator[tuple[Row | None, list[str], list[Row]]]:
    """Each way to take a header and names off the table, the plainest first. Numbers may be names too."""
    top, body = rows[0], rows[1:]
    is_worded = is_heading_row(top)
    if not is_worded and not _has_numbered_edges(rows, size):
        yield from _with_names(None, rows, may_lack_names=True)
    if body and (is_worded or _could_number_columns(top)):
        yield from _with_names(top, body, may_lack_names=is_worded or is_index(top.cells))


def _could_number_columns(top: Row) -> bool:
    numbers = top.cells if is_value(top.cells[0]) else top.cells[1:]
    is_rising = numbers == sorted(numbers, key=lambda number: (len(number), number))
    return all(map(str.isdigit, numbers)) and (is_rising or not is_value(top.cells[0]))


def _with_names(
    header: Row | None, body: list[Row], may_lack_names: bool
) -> Iterator[tuple[Row | None, list[str], list[Row]]]:
    firsts = [row.cells[0].rstrip(":") for row in body]
    words = set(filter(is_word, firsts))
    has_words = bool(words - MISSING) or len(words) == len(body)  # one x or NA among numbers is an empty cell
    if may_lack_names and not has_words:
        yield header, [], body
    are_numbers = all(map(str.isdigit, firsts)) and (header or is_index(firsts) or is_index(["1", *firsts]))
    if has_words or are_numbers:
        yield header, firsts, [row.after(1) for row in body]


def _has_numbered_edges(rows: list[Row], size: int | None) -> bool:
    """Whether an empty corner has the same whole numbers beside it and below it, or all but one of them."""
    (corner, *top), side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    if corner or len(set(top)) != len(side) or len(side) < 2 or not all(map(str.isdigit, top + side)):
        return False
    if top != side:
        return top[1:] == side[:-1] or top[:-1] == side[1:]
    if size is not None:
        return size == len(top)
    has_diagonal = any(any(row.cells[i : i + 1]) for i, row in enumerate(rows))
    if is_index(top) and not has_diagonal:
        raise rows[0].error("The first row and column could be names or values.", _ASK_FOR_LABELS)
    return has_diagonal


def _under_header(top: Row, names: list[str], body: list[Row]) -> Square | None:
    for header in (top, top.after(1)):  # the first cell may be a corner
        if "" in header.cells or len(set(header.cells)) < len(header.cells):
            continue
        for order, owners, columns in _orders(header.cells, names, len(body)):
            is_named_twice = bool(set(names) & set(header.cells))
            if (is_named_twice or not _is_oblong(body)) and (
                square := _placed(body, owners, columns, len(order), header)
            ):
                return Square(square.rows, order, is_named_twice)
    return None


def _orders(
    header: list[str], names: list[str], count: int
) -> Iterator[tuple[list[str], Sequence[int], Sequence[int]]]:
    """Every name, and the places among them of the rows and of the columns."""
    everyone = range(len(header))
    order = whole_order(names, header)
    if not names:
        yield from (
            (header, owners, everyone) for owners in (everyone, everyone[1:], everyone[:-1]) if len(owners) == count
        )
    elif len(order) <= min(len(names), len(header)) + 1 and len(set(names)) == count and set(names) & set(header):
        yield order, list(map(order.index, names)), list(map(order.index, header))
    is_edge = is_index(header) or all(map(is_word, header))
    if (
        is_edge
        and len(names) == len(header)
        and all(a == b or a not in header for a, b in zip(names, header, strict=True))
    ):
        yield header if is_index(names) and not is_index(header) else names, everyone, everyone  # one edge abbreviates


def _is_oblong(body: list[Row]) -> bool:
    """Such rows could be a matrix that skips its diagonal, but are far more likely to be points."""
    return len(body) > 1 and all(len(row.cells) == len(body) - 1 and "" not in row.cells for row in body)


def _placed(
    body: list[Row], owners: Sequence[int], columns: Sequence[int], size: int, header: Row | None = None
) -> Square | None:
    """None unless every pair can have a cell."""
    layout = columns_by_shape(body, owners, columns, range(size))
    if None in layout or any("" in row.cells for row in body):
        if header and header.spans:
            body = under_headings(body, header.spans)
        elif not any("" in row.cells for row in body) and header is None:
            return None
        if not len(columns) - 1 <= max((len(row.cells) for row in body), default=-1) <= len(columns):
            return None
        layout = [list(columns[: len(row.cells)]) for row in body]
    rows = [Row(body[0].line, [""] * size) for _ in range(size)]
    for owner, row, places in zip(owners, body, layout, strict=True):
        cells = dict(zip(places or (), row.cells, strict=True))
        rows[owner] = Row(row.line, ["" if cells.get(j, "") in MISSING else cells[j] for j in range(size)])
    reached = set(owners) | {j for j in range(size) if any(row.cells[j] for row in rows)}
    return Square(rows) if len(reached) == size else None


def _lacks_diagonal(square: Square, is_similarity: bool, size: int | None) -> bool:
    """Whether the long edge of a triangle with no header holds values, and not each point's own 0 or 1."""
    edge = [value for value in square.diagonal if value is not None]
    if not square.is_triangle or len(edge) < len(square.rows):
        return False
    if size is not None:
        return size == len(square.rows) + 1
    rest = [value for value in square.below + square.above if value is not None]
    if not rest:
        return True
    if not is_similarity:
        return 2 * edge.count(0) < len(edge) and edge[0] != 0
    if len(set(edge)) == 1 and edge[0] in (0, 1, 100):
        return False
    if min(edge) >= max(rest) and max(edge) > 1:
        raise square.rows[0].error("The edge of this triangle could be its diagonal, or not.", _ASK_FOR_LABELS)
    return True


def _with_diagonal(square: Square) -> Square:
    """A triangle without its diagonal has no row for its first point, or else for its last."""
    rows, names = square.rows, list(square.names)
    empty = Row(rows[0].line, [""] * (len(rows) + 1))
    if all(value is None for value in square.above):
        lower = [empty, *(Row(row.line, [*row.cells, ""]) for row in rows)]
        return Square(lower, [_beside(names, -1), *names] if names else ())
    upper = [*(Row(row.line, ["", *row.cells]) for row in rows), empty]
    return Square(upper, [*names, _beside(names[::-1], 1)] if names else ())


def _beside(names: list[str], step: int) -> str:
    """The `A` before `B, C, D`, or the `p1` before `p2, p3`. It is empty if the names follow no such rule."""
    if counted := re.fullmatch(r"(\D*)(\d{1,9})", names[0]):
        run = [f"{counted[1]}{int(counted[2]) + step * (1 - i)}" for i in range(len(names) + 1)]
    else:
        run = [chr(max(0, ord(names[0][:1] or "?") + step * (1 - i))) for i in range(len(names) + 1)]
    return run[0] if run[1:] == names and run[0].isalnum() else ""


def _from_pairs(rows: list[Row]) -> Square | None:
    """A row for each pair: two names and a value."""
    body = rows[1:] if is_heading_row(rows[0]) else rows
    if not body or not all(len(row.cells) == 3 and is_word(row.cells[1]) and is_value(row.cells[2]) for row in body):
        return None
    return square_of_pairs(body)


def square_of_pairs(pairs: list[Row]) -> Square:
    lines = {name: row.line for row in pairs for name in row.cells[:2]}
    names = sorted(lines, key=lambda name: -sum(row.cells[1] == name for row in pairs))
    names = list(lines) if pairs[0].cells[0] <= pairs[0].cells[1] else names
    rows = [Row(lines[name], [""] * len(names)) for name in names]
    for pair in pairs:
        first, second, value = pair.cells
        cells = rows[names.index(first)].cells
        if cells[names.index(second)]:
            raise pair.error(f"{quoted(first)} and {quoted(second)} are paired twice.", "Keep one of them.")
        cells[names.index(second)] = "" if value in MISSING else value
    return Square(rows, names, is_named_twice=True)


def _misfit(rows: list[Row]) -> InputError:
    """Why no shape fits, told of the first row that is out of step with the rest."""
    body = rows[1:] if is_heading_row(rows[0]) else rows
    is_named = any(is_word(row.cells[0]) for row in body)
    values = [row.after(1) if is_named else row for row in body]
    places = range(len(body))
    for row, whole, columns in zip(values, body, columns_by_shape(values, places, places, places), strict=True):
        if columns is None and len({len(each.cells) for each in values}) > 1:
            name = whole.cells[0] if is_named else default_labels(len(body))[body.index(whole)]
            cause = f"Row {name} has {len(row.cells)} values, which does not fit a square or a triangle."
            return row.error(cause, "Give one value for each pair.")
    if body is not rows and is_named and len(body) == len(values[0].cells):
        return rows[0].error("The header does not name the same points as the rows.", "Make them agree.")
    count = len(values[0].cells) if values else 0
    cause = f"This has {len(body)} rows of {count} values, so it is not a square or a triangle."
    return rows[0].error(cause, "Give one row for each point. If these are coordinates, give them as 'points'.")
