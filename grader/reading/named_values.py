"""Values that each follow a name, in the ways that YAML does not read: `C - 7`, `C 7, D 12`, or `C: 7, D: 12`."""

import re

from exercises.files.brackets import split_outside
from exercises.files.tables.cells import Row, is_value
from exercises.files.tables.rows import split_words
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import Entries, entries
from grader.reading.names import Names
from grader.reading.table_layout import TypedCell

_DASH = r" [-–—](?= )|->|=>|[→⇒]"
_SIGN = "[:=≈]"
_LONGEST = 1000  # characters of a name with its value


def dashed_cells(lines: list[Row], names: Names) -> list[TypedCell]:
    """There are none unless every line is of this kind: in a table, the dash of `C - 7` would be an empty cell."""
    cells = []
    for line in lines:
        pieces = split_outside(line.cells[0].strip(" $"), r"[,;] +(?=[^\W\d])")
        separators = (_DASH, _SIGN, " ") if len(pieces) > 1 else (_DASH, _SIGN)
        for piece in pieces:
            cell = next(filter(None, (_cell(piece, each, line.line, names) for each in separators)), None)
            if cell is None:
                return []
            cells.append(cell)
    return cells


def _cell(text: str, separator: str, line: int, names: Names) -> TypedCell | None:
    for found in re.finditer(separator, text if len(text) < _LONGEST else ""):
        name, value = text[: found.start()].strip(), text[found.end() :].strip()
        result = split_words(value.rpartition("=")[2]).cells
        if len(result) == 1 and is_value(result[0]) and (owner := names.try_points(name)):
            return TypedCell(owner, 0, value, line)
    return None


def with_others_on_its_line(key: str, node: Node, names: Names) -> Entries:
    """In `C: 7, D: 12`, YAML takes all that follows the first colon for the value of C."""
    if ":" not in node.text and "=" not in node.text:
        return [(key, node)]
    (_, value), *others = entries(Node(node.line, f"first: {node.text}")) or [(key, node)]
    is_list = is_value(value.text.rpartition("=")[2]) and all(names.try_points(name) for name, _ in others)
    return [(key, value), *others] if others and is_list else [(key, node)]
