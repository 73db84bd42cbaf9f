"""Names with spaces in them, such as `Hornet 4 Drive`, in a table whose cells only spaces separate."""

from exercises.files.tables.cells import MISSING, Row, is_value, is_word

_MOST_TITLES = 4
_CORNERS = ("d", "dist", "distance", "distances", "sim")


def with_whole_names(rows: list[Row]) -> list[Row]:
    """A name runs to the last word before the values. It takes a number too only where the table shows that."""
    if not all(row.spans for row in rows):
        return rows
    for top in range(min(_MOST_TITLES, len(rows) - 2)):
        if matrix := _as_matrix(rows[top], rows[top + 1 :]):
            return rows[:top] + matrix
    first = _with_whole_headings(rows[0])
    header, body = ([first], rows[1:]) if not any(map(is_value, first.cells)) else ([], rows)
    named = [row.joined(0, _name_length(row)) for row in body]
    names = [row.cells[0] for row in named]
    if len(set(names)) < len(names) and all(len(row.cells) > 1 and is_word(row.cells[0]) for row in named):
        numbered = [row.joined(0, 2) for row in named]  # Site 1, Site 2
        if all(names.count(name) > 1 for name in names) and all(row.cells[1].isdigit() for row in named):
            return header + numbered
    return header + (_by_alignment(named, first) if header else named)


def _name_length(row: Row) -> int:
    """How many cells make the name: at least one, which may turn out to be a value."""
    if not is_word(row.cells[0]) or _is_name_word(row.cells[-1]):
        return 1
    return max([1, *(index for index, cell in enumerate(row.cells, 1) if _is_name_word(cell))])


def _is_name_word(cell: str) -> bool:
    return is_word(cell) and cell not in MISSING


def _as_matrix(top: Row, body: list[Row]) -> list[Row]:
    """The rows, if some shape of matrix leaves them the names that the top row has."""
    size = len(body)
    for counts in ([size] * size, range(1, size + 1), range(size), range(size, 0, -1), range(size - 1, -1, -1)):
        lengths = [len(row.cells) - count for row, count in zip(body, counts, strict=True)]
        if any(length < _name_length(row) for row, length in zip(body, lengths, strict=True)):
            continue
        named = [row.joined(0, length) for row, length in zip(body, lengths, strict=True)]
        names = [row.cells[0] for row in named]
        headings = _without_corner(top, named)
        header = _header_of(headings, names, is_upper=counts[0] > counts[-1]) if all(map(is_word, names)) else []
        # The name that the header leaves out may end in a number only if others do, or the row is set out so.
        doubtful = [row for row in named if " " in row.cells[0] and is_value(row.cells[0].rpartition(" ")[2])]
        if header and (any(" " in name for name in header) or all(map(_stands_apart, doubtful))):
            return [Row(top.line, header), *named]
    return []


def _without_corner(top: Row, body: list[Row]) -> Row:
    """In a table that is set out in columns, a corner is whatever stands above the names."""
    is_set_out = top.spans[-1].end == max(row.spans[-1].end for row in body)
    names_end = max(row.spans[0].end for row in body)
    return top.after(sum(span.start < names_end for span in top.spans)) if is_set_out else top


def _stands_apart(row: Row) -> bool:
    return len(row.spans) > 1 and row.spans[1].start - row.spans[0].end > 1


def _header_of(top: Row, names: list[str], is_upper: bool) -> list[str]:
    """The top row cut at these names. What is left over is a corner, or the name that has no row."""
    for shared in [names] if is_upper else [names, names[:-1]]:
        words = " ".join(shared).split()
        if top.cells[-len(words) :] == words:
            before = top.cells[: -len(words)]
            has_corner = len(before) > 1 and before[0].lower() in _CORNERS
            return [" ".join(before[1:] if has_corner else before), *shared]
    words = " ".join(names[1:]).split()
    if is_upper and top.cells[: len(words)] == words:
        return ["", *names[1:], " ".join(top.cells[len(words) :])]
    return []


def _with_whole_headings(row: Row) -> Row:
    """Join `Height (cm)`, and `Test 1` where wider gaps part the headings."""
    gaps = [right.start - left.end for left, right in zip(row.spans, row.spans[1:], strict=False)]
    has_wide_gaps = any(gap > 1 for gap in gaps)
    joined = row
    for index, gap in reversed(list(enumerate(gaps))):
        follows = row.cells[index + 1]
        is_unit = follows[:1] in ("(", "[") or (is_value(follows) and has_wide_gaps)
        if gap == 1 and is_word(row.cells[index]) and is_unit:
            joined = joined.joined(index, index + 2)
    return joined


def _by_alignment(rows: list[Row], header: Row) -> list[Row]:
    """Where some rows are longer, and the last cells of all line up under the header, the surplus is in the name."""
    width = min((len(row.cells) for row in rows), default=1) - 1
    longer = sum(len(row.cells) > width + 1 for row in rows)
    has_corner = len(header.cells) == width + 1 and 2 * longer <= len(rows)
    if not (len(header.cells) == width or has_corner) or not width or not all(is_word(row.cells[0]) for row in rows):
        return rows
    ends = {tuple(span.end for span in row.spans[-width:]) for row in rows}
    starts = {tuple(span.start for span in row.spans[-width:]) for row in rows}
    return [row.joined(0, len(row.cells) - width) for row in rows] if 1 in (len(ends), len(starts)) else rows
