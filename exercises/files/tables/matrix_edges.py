"""What may stand at the sides of a matrix with a header: its names on the right, row numbers, or remarks."""

from exercises.files.tables.cells import Row, holds_only_text, is_heading_row, is_word


def with_names_first(rows: list[Row]) -> list[Row]:
    """If the rows end in the names that head the columns, the same rows beginning with them."""
    top, *body = rows
    names = {row.cells[-1] for row in body}
    if not is_heading_row(top) or names not in (set(top.cells), set(top.cells[:-1])):
        return rows
    header = top if names == set(top.cells[:-1]) else Row(top.line, [*top.cells, ""])  # an empty corner was trimmed
    return [Row(row.line, [row.cells[-1], *row.cells[:-1]]) for row in (header, *body)]


def side_columns(rows: list[Row]) -> list[int]:
    """The columns that hold neither names nor values, in a table whose header repeats the names of its rows."""
    top, *body = rows
    if top.spans or not is_heading_row(top) or any(len(row.cells) > len(top.cells) for row in body):
        return []
    for column in (0, 1):
        names = {name for row in body for name in row.cells[column : column + 1] if is_word(name)}
        if len(names.intersection(top.cells[column + 1 :])) >= max(2, len(body) - 1):
            others = (index for index in range(column + 1, len(top.cells)) if top.cells[index] not in names)
            return [*range(column), *(index for index in others if holds_only_text(body, index))]
    return []


def without_columns(rows: list[Row], columns: list[int]) -> list[Row]:
    return [Row(row.line, [cell for index, cell in enumerate(row.cells) if index not in columns]) for row in rows]
