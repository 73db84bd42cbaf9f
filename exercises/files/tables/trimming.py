"""What surrounds a table of data: empty rows and columns, titles above it and notes below it."""

from exercises.files.tables.cells import Row, is_heading_row, is_value, is_word

_MOST_TITLES = 6


def trimmed(rows: list[Row]) -> list[Row]:
    """Without empty rows, empty columns, and the empty cells that end a row."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    kept = []
    for row in rows:
        last = max((index for index, cell in enumerate(row.cells) if cell), default=-1)
        if last >= 0:
            places = [index for index in used if index <= last]
            kept.append(Row(row.line, [row.cells[i] for i in places], [row.spans[i] for i in places if row.spans]))
    return kept


def without_titles(rows: list[Row]) -> list[Row]:
    """Only rows that hold no data are ever dropped."""
    start = 0
    while start < min(_MOST_TITLES, len(rows) - 2) and _is_title(rows[start], rows[start + 1 :]):
        start += 1
    end = len(rows)
    while end > start + 2 and _is_note(rows[end - 1], rows[start]):
        end -= 1
    return trimmed(rows[start:end])


def _is_title(row: Row, below: list[Row]) -> bool:
    texts = list(filter(None, row.cells))
    following = below[0]
    has_no_data = is_word(texts[0]) and (is_word(texts[-1]) or (bool(row.spans) and len(texts) != len(following.cells)))
    if not has_no_data or set(following.cells) <= set(texts):  # the second is a header, over a row with only a name
        return False
    if is_heading_row(following) or (not following.cells[0] and len(texts) == 1):
        return True
    # One cell alone may head a single column, or be the first row of a triangle.
    heads_a_column = len(below[-1].cells) <= 2
    starts_a_triangle = len(following.cells) == 2 and is_word(following.cells[0]) and is_value(following.cells[1])
    return len(texts) == 1 and not (heads_a_column or starts_a_triangle)


def _is_note(row: Row, top: Row) -> bool:
    """A sentence below the table. A name alone is a row that lacks its values, or the last of a triangle."""
    text = " ".join(filter(None, row.cells))
    is_sentence = text.lower().startswith(("source", "note")) or len(text.split()) > 2
    is_prose = len(list(filter(None, row.cells))) == 1 or not any(map(is_value, row.cells))
    return is_word(text) and is_sentence and is_prose and text not in top.cells
