"""A given matrix: full or either triangle, with or without its diagonal, a header and names for its rows."""

from collections.abc import Iterator, Sequence

from exercises.files.errors import InputError, quoted
from exercises.files.naming import default_labels
from exercises.files.tables.cells import MISSING, Row, is_heading_row, is_index, is_value, is_word
from exercises.files.tables.shapes import columns_by_shape, under_headings, whole_order
from exercises.files.tables.squares import ASK_FOR_LABELS, Square, from_pairs, lacks_diagonal, with_diagonal


def read_square(rows: list[Row], is_similarity: bool, size: int | None) -> Square:
    """`size` is the number of labels, if they are given apart from the table."""
    if paired := from_pairs(rows):
        return paired
    for header, names, body in _frames(rows, size):
        if header and (square := _under_header(header, names, body)):
            return square
        if (
            not header
            and not _is_oblong(body)
            and (square := _placed(body, range(len(body)), range(len(body)), len(body)))
        ):
            square = square._replace(names=names)
            return with_diagonal(square) if lacks_diagonal(square, is_similarity, size) else square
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
    has_words = 2 * len(words) > len(set(firsts))  # one word among numbers is a slip, or marks an empty cell
    if may_lack_names and not has_words:
        yield header, [], body
    are_numbers = all(map(str.isdigit, firsts)) and (header or is_index(firsts) or is_index(["1", *firsts]))
    if has_words or are_numbers:
        yield header, firsts, [row.after(1) for row in body]


def _has_numbered_edges(rows: list[Row], size: int | None) -> bool:
    """Whether the corner has the same whole numbers beside it and below it, or all but one of them."""
    (corner, *top), side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    if (
        not (corner == "" or is_word(corner))
        or len(set(top)) != len(side)
        or len(side) < 2
        or not all(map(str.isdigit, top + side))
    ):
        return False
    if top != side:
        return top[1:] == side[:-1] or top[:-1] == side[1:]
    if corner not in MISSING or size is not None:
        return corner not in MISSING or size == len(top)
    has_diagonal = any(any(row.cells[i : i + 1]) for i, row in enumerate(rows))
    if is_index(top) and not has_diagonal:
        raise rows[0].error("The first row and column could be names or values.", ASK_FOR_LABELS)
    return has_diagonal


def _under_header(top: Row, names: list[str], body: list[Row]) -> Square | None:
    """The header's first cell is a corner if that leaves a diagonal of 0 or of 1, or if nothing else fits."""
    is_a_name = top.cells[0] in names and top.cells[0] not in top.cells[1:]
    cornered = None if is_a_name else _under_names(top.after(1), names, body)
    if cornered and (2 * cornered.diagonal.count(0) > len(body) or set(cornered.diagonal) in ({None}, {1})):
        return cornered
    is_named_after_it = top.cells[1:] == names and len({len(row.cells) for row in body}) == 1
    return cornered if is_named_after_it else _under_names(top, names, body) or cornered


def _under_names(header: Row, names: list[str], body: list[Row]) -> Square | None:
    is_named_twice = bool(set(names) & set(header.cells))
    are_distinct = all(header.cells) and len(set(header.cells)) == len(header.cells) > 0
    if not are_distinct or (_is_oblong(body) and not is_named_twice):
        return None
    for order, owners, columns in _orders(header.cells, names, len(body)):
        square = _placed(body, owners, columns, len(order), header)
        if square and (square.is_triangle or len(owners) == len(columns) == len(order)):  # else a name is astray
            return Square(square.rows, order, is_named_twice, lacks_first_row=is_named_twice and 0 not in owners)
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
    is_edge = all(is_index(edge) or all(map(is_word, edge)) for edge in (header, names))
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
    if body is not rows and is_named and (odd := [row for row in body if row.cells[0] not in rows[0].cells]):
        return odd[0].error(
            f"The header has no column {quoted(odd[0].cells[0])}.", "Give the rows and columns the same names."
        )
    count = len(values[0].cells) if values else 0
    cause = f"This has {len(body)} rows of {count} values, so it is not a square or a triangle."
    return rows[0].error(cause, "Give one row for each point. If these are coordinates, give them as 'points'.")
