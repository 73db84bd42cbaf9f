"""A table with a row for each item and a column for each coordinate or count, or the other way round."""

import re
from collections.abc import Sequence

from exercises.files.errors import quoted
from exercises.files.tables.cells import (
    DataTable,
    Row,
    holds_only_text,
    is_heading_row,
    is_index,
    is_value,
    is_word,
    name_beside,
)

_AXIS = r"[xyzXYZ]|[xXvV]_?\d+"
_NAMES_HEADING = (
    r"(?i)|#|no\.?|nr\.?|n°|i|(?:.*[\W_])?(?:id|index|names?|labels?|code)|(?-i:.*[a-z]I[Dd])|unnamed.*|row\w*"
    r"|(?:data )?(?:point|item|object|sample|case|obs|observation|subject|individual|instance|record|site|plot"
    r"|student|customer|patient|person|species|city|country)s?\.?(?: (?:no\.?|number|#))?"
)
_SUMMARIES = ("total", "totals", "sum", "mean", "average")
_MOST_AXES = 3


def read_items(rows: list[Row], given: str, labels: Sequence[str]) -> DataTable:
    """`labels` are the names given apart from the table, if any. They settle what its shape cannot."""
    header = _header(rows)
    body = rows[1:] if header else rows
    if not body:
        raise rows[0].error("The table has a header, but no data.", "Give a row of numbers for each point.")
    width = max(len(row.cells) for row in body)
    if header and len(header.cells) == width - 1 and len(body[0].cells) == 1 and _is_text(body[0], 0) and width > 2:
        body = body[1:]  # pandas heads the names on a line of their own
    if header and len(body) == 1 and all(map(is_value, body[0].cells)) and len(header.cells) == width:
        return DataTable(given, [Row(body[0].line, [cell]) for cell in body[0].cells], header.cells)
    headings = _headings(header, width)
    if _runs_across(headings, body, labels, has_axes=given == "points"):
        return _transposed(headings, body, given)
    column = _names_column(headings, body, labels)
    counting = [0] if column and _names_the_rows(headings, 0) else []  # as pandas and R number their rows
    others = [index for index in range(width) if index != column and index not in counting]
    texts = [index for index in others if headings and holds_only_text(body, index)]
    kept = [index for index in others if index not in texts]
    names = [] if column is None else ["".join(row.cells[column : column + 1]).rstrip(":") for row in body]
    if names and names[-1].lower() in _SUMMARIES:
        raise body[-1].error(f"The row {quoted(names[-1])} does not seem to be a point.", "Remove it, or rename it.")
    return DataTable(
        given,
        [Row(row.line, [row.cells[index] for index in kept if index < len(row.cells)]) for row in body],
        names,
        [headings[index] for index in kept] if headings else (),
        [f"The column {quoted(headings[index])} holds text, and was left out." for index in texts],
    )


def _header(rows: list[Row]) -> Row | None:
    top, body = rows[0], rows[1:]
    if not body:
        return top if is_heading_row(top) else None
    if is_value(top.cells[0]) and not is_index(top.cells):
        return None
    if top.cells[0] == name_beside([row.cells[0] for row in body], -1) != "" and len(body) > 1:
        return None  # the A above B and C is a point, whatever is amiss with its values
    is_worded = any(_is_text(top, i) and not _is_text(body[0], i) for i in range(1, len(top.cells)))
    has_no_values = all(map(is_word, filter(None, top.cells))) and not all(map(is_word, body[0].cells))
    is_numbered = (not top.cells[0] or re.fullmatch(_NAMES_HEADING, top.cells[0])) and len(top.cells[0]) != 1
    is_short = is_index(top.cells) and all(len(row.cells) == len(top.cells) + 1 for row in body)
    is_mostly_text = 2 * sum(map(is_word, top.cells[1:])) > len(top.cells[1:]) and is_worded
    is_counted = is_numbered and (is_index(top.cells[1:]) or top.cells[1:] == ["0"])
    has_years = _are_years(top.cells[1:]) and not _are_years(body[0].cells[1:])
    return top if has_no_values or is_mostly_text or is_short or is_counted or has_years else None


def _is_text(row: Row, index: int) -> bool:
    return index < len(row.cells) and is_word(row.cells[index])


def _are_years(cells: list[str]) -> bool:
    return (
        len(cells) > 1 and all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in cells) and cells == sorted(set(cells))
    )


def _headings(header: Row | None, width: int) -> list[str]:
    """One for each column, or none if they cannot be matched to the columns."""
    cells = header.cells if header else []
    return ["", *cells] if cells and len(cells) == width - 1 else cells if len(cells) == width else []


def _names_the_rows(headings: list[str], index: int) -> bool:
    return bool(headings and re.fullmatch(_NAMES_HEADING, headings[index]))


def _runs_across(headings: list[str], body: list[Row], labels: Sequence[str], has_axes: bool) -> bool:
    """Whether the items are the columns, as on a worksheet."""
    sides, tops = [row.cells[0] for row in body], headings[1:]
    count = len(body[0].cells) - 1
    if not all(map(is_word, sides)) or any(len(row.cells) != count + 1 for row in body):
        return False
    if labels and count != len(body):
        return len(labels) == count
    if labels and tops:
        return set(labels) == set(tops)
    if has_axes and _are_axes(sides):
        return not _are_axes(tops) and (count > len(body) or _are_labels(tops))
    return bool(tops) and _heads_the_items(headings, body, has_axes)


def _heads_the_items(headings: list[str], body: list[Row], has_axes: bool) -> bool:
    """Both edges have names. Points are usually the more numerous, and the more plainly named."""
    sides, (corner, *tops) = [row.cells[0] for row in body], headings
    if len(body) == 1:
        return True
    if _are_labels(sides) or all(re.fullmatch(_AXIS, top) for top in tops):
        return False
    is_wide = has_axes and len(body) <= _MOST_AXES and len(tops) > len(body)
    if is_wide and (_are_labels(tops) or (len(body) == 2 and not corner)):
        return True
    if (is_wide and not corner) or (_are_labels(tops) and not is_index(tops)):
        cause = f"The points could be the rows ({sides[0]}, ...) or the columns ({tops[0]}, ...)."
        raise body[0].error(cause, "Give their names as 'labels', or head the other edge x1, x2 and so on.")
    return False


def _are_axes(names: Sequence[str]) -> bool:
    """Whether they are x and y, or x1, x2 and x3."""
    return 0 < len(names) <= _MOST_AXES and all(re.fullmatch(_AXIS, name) for name in names)


def _are_labels(names: list[str]) -> bool:
    """Whether they read A, B, C or p1, p2, p3 or 1, 2, 3, as points are named and columns seldom are."""
    letters = [chr(ord("a") + index) for index in range(len(names))]
    return len(names) > 1 and ([name.lower() for name in names] == letters or is_index([n.lstrip("pP") for n in names]))


def _transposed(headings: list[str], body: list[Row], given: str) -> DataTable:
    columns, *values = (list(cells) for cells in zip(*(row.cells for row in body), strict=True))
    table = DataTable(given, [Row(body[0].line, cells) for cells in values], headings[1:], columns)
    return table._replace(notes=["Each column was taken as one of them."])


def _names_column(headings: list[str], body: list[Row], labels: Sequence[str]) -> int | None:
    width = len(body[0].cells)
    for index in range(width if width > 1 else 0):
        words = sum(_is_text(row, index) for row in body)
        if 2 * words >= len(body) and len({"".join(row.cells[index : index + 1]) for row in body}) == len(body):
            return index
        if index == 0 and 2 * words >= len(body):
            return 0  # a name is repeated, which is reported later
    firsts = [row.cells[0] for row in body]
    if width > 1 and (_names_the_rows(headings, 0) or firsts == list(labels)):
        return 0
    is_axis = bool(headings and re.fullmatch(_AXIS, headings[0]))
    if width > 1 and is_index(firsts) and not (labels or is_axis):
        cause = f"The first column ({', '.join(firsts[:3])}, ...) could be the points' names or a coordinate."
        raise body[0].error(cause, "Head it 'id' for names or 'x' for a coordinate, or give the names as 'labels'.")
    return None
