"""A problem's data whose names and values must be told apart: a matrix, a plain list, a pasted table or a file."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from exercises.files.csv_tables import saved_text
from exercises.files.errors import in_file, quoted
from exercises.files.tables.cells import MATRICES, DataTable, Row, is_word
from exercises.files.tables.data import read_table, sort_listed, sort_rows
from exercises.files.tables.squares import square_of_pairs
from exercises.files.yaml_nodes import Node, check_bytes, flow_text, read_bytes
from exercises.files.yaml_rows import has_records, is_torn, row_names, row_nodes, yaml_table

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".phy", ".phylip", ".dist", ".fasta", ".fa", ".fas")
_FILE_NAME = r"[^\n|]*\.[A-Za-z]\w{1,7}"


def _named_file(node: Node, folder: PathLike[str] | None) -> Path | None:
    """The file that holds the data, if it is elsewhere. Without a `folder` to look in, no file is ever opened."""
    name = node.text.strip()
    if not (re.fullmatch(_FILE_NAME, name) or (re.fullmatch(r"[\w./-]{1,200}", name) and is_word(name))):
        return None
    if folder is None:
        raise node.error(
            f"The data cannot be taken from a file ({quoted(name)}) here.", "Paste the table in its place."
        )
    path = Path(folder, Path(name).expanduser())
    if not path.is_file():
        raise node.error(f"There is no data file {quoted(name)}.", "Put it beside this file, or give its path.")
    return path


def read_table_file(path: Path, given: str | None, labels: Sequence[str], encoding: str | None = None) -> DataTable:
    with in_file(path):
        data = read_bytes(path)
        check_bytes(data, "Save the table by itself.")
        saved = saved_text(data, encoding)
    place = f"{path}, first sheet ({quoted(saved.sheet)})" if saved.sheet else str(path)
    with in_file(place):
        table = read_table(saved.text, 1, given, labels)
    return table._replace(notes=[*table.notes, saved.note] if saved.note else table.notes, file=place)


def read_stated(node: Node, given: str, labels: Sequence[str], folder: PathLike[str] | None) -> DataTable:
    if path := _named_file(node, folder):
        return read_table_file(path, given, labels)
    if node.is_scalar:
        return read_table(node.text, node.line, given, labels)
    if is_torn(node):
        return read_table(flow_text(node), node.line, given, labels)
    if has_records(node):
        return sort_rows(_records(node.items or [], given), given, labels)
    if given in MATRICES and any(row.pairs for row in row_nodes(node)):
        square = square_of_pairs(_pairs(row_names(node), row_nodes(node), given))
        return DataTable(given, square.rows, square.names)
    table = yaml_table(node, given)
    if given in MATRICES or (given == "points" and all(row.cells for row in table.rows)):
        return _sorted(table, labels)
    return table


def _sorted(table: DataTable, labels: Sequence[str]) -> DataTable:
    """A matrix needs its cells placed, and a plain list of points may hold names, or be a matrix."""
    rows = [row for row in table.rows if any(row.cells)]
    if rows and not table.names and len(rows[0].cells) > 1 and all(is_word(row.cells[0]) for row in rows[1:]):
        return sort_rows(rows, table.given, labels)
    return sort_listed(table if table.names else table._replace(rows=rows), table.given, labels)


def _pairs(names: list[str], values: list[Node], given: str) -> list[Row]:
    """From `B: {A: 5}`."""
    for value in values:
        if value.pairs is None and not value.is_blank:
            raise value.error("This row does not name its columns, as the others do.", "Write it like {A: 2, B: 5}.")
    return [
        Row(cell.line, [name, other.string("labels"), cell.string(given)])
        for name, value in zip(names, values, strict=True)
        for other, cell in value.pairs or ()
    ]


def _records(items: list[Node], given: str) -> list[Row]:
    """From `- {name: A, x: 1, y: 2}`: a header, and a row for each."""
    header = [key.text for key, _ in items[0].pairs or ()]
    if not header:
        raise items[0].error("This row is not written like the others.", "Write each row in the same way.")
    rows = [Row(items[0].line, header)]
    for item in items:
        cells = {key.text: value.string(given) for key, value in item.pairs or ()}
        if cells.keys() != set(header):
            raise item.error("This row has other keys than the first.", f"Give it {', '.join(header)}.")
        rows.append(Row(item.line, [cells[key] for key in header]))
    return rows
