"""The value that begins on a line of an answer, and how many of the lines below are part of it."""

import re
from itertools import takewhile
from typing import NamedTuple

from exercises.files.brackets import depth_of
from exercises.files.pasted_blocks import BLOCK_SIGN
from grader.reading.flow_syntax import unquoted
from grader.reading.keys import ANSWER_KEYS, KEYWORDS, OUTER_KEYS, answer_type_of
from grader.reading.lines import Line

_COMMENT = r"""(?m)((?<![\w)])(?:"[^"]{0,200}"|'[^']{0,200}'))|(?:^|[ \t])#.*"""
_QUOTED = r"""(?sm)("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*')[ \t]*(?:#[^\n]*)?$"""
_NUMBER_SIGN = r"(?i)^(?:(?:option|tree|dendrogram|drawing|number) ?)?# ?(?=\d)"  # option #3 is no comment
_MOST_QUOTED_LINES = 400


class TypedValue(NamedTuple):
    text: str
    last_line: int


def uncommented(text: str) -> str:
    """Without its comments. A # between quotes starts none."""
    return (re.sub(_COMMENT, r"\1", text) if "#" in text else text).rstrip()


def take_value(line: Line, number: int, lines: list[Line]) -> TypedValue:
    """`lines` are all those of the file, among which this one has its `number`."""
    if line.is_quoted and (quoted := _take_quoted(line, number, lines)):
        return quoted
    answer_type = answer_type_of(line.word)
    if answer_type == "choice":
        line = line._replace(value=re.sub(_NUMBER_SIGN, "", line.value))
    value = uncommented(line.value)
    is_block = bool(BLOCK_SIGN.fullmatch(value))
    if answer_type == "text":
        return _take_prose(line, number, lines, is_block)
    rows = ["" if is_block else line.value]
    depth, has_rows = depth_of(value) if value[:1] in ("{", "[") else 0, is_block
    for index in range(number, len(lines)):
        following = lines[index]
        if following.is_empty:
            rows.append("")
            continue
        goes_on = (
            _is_in_brackets(following, line) if depth > 0 else _continues(following, line, value, is_block, has_rows)
        )
        if not goes_on:
            break
        rows.append(following.text)
        has_rows = has_rows or not value
        depth += depth_of(uncommented(following.text)) if depth else 0
    return TypedValue(uncommented("\n".join(rows)), number + len(rows) - 1)


def _take_quoted(line: Line, number: int, lines: list[Line]) -> TypedValue | None:
    nearby = (lines[index] for index in range(number, min(number + _MOST_QUOTED_LINES, len(lines))))
    below = takewhile(lambda each: not each.text.strip() or each.indent > line.indent, nearby)
    closed = re.match(_QUOTED, line.value) or re.match(_QUOTED, "\n".join([line.value, *(each.text for each in below)]))
    return TypedValue(unquoted(closed[1]), number + closed[0].count("\n")) if closed else None


def _is_deeper(following: Line, line: Line) -> bool:
    return following.indent > (line.column if line.key else line.column - 1)


def _is_in_brackets(following: Line, line: Line) -> bool:
    """A bracket that was left open does not take in the next step."""
    is_other_work = following.word in KEYWORDS and line.word in KEYWORDS and line.word not in ("steps", "rounds")
    return (_is_deeper(following, line) and not is_other_work) or following.text.lstrip()[:1] in ("]", "}")


def _continues(following: Line, line: Line, value: str, is_block: bool, has_rows: bool) -> bool:
    is_deeper = _is_deeper(following, line)
    if following.word in KEYWORDS:
        return is_deeper and is_block and line.word not in KEYWORDS
    if following.key:
        return is_deeper and has_rows
    if following.dashes and not following.value.startswith("|"):
        return is_deeper and (has_rows or bool(value))
    is_table = line.word == "distances" and (not value or is_block or value[0] == "|")  # pasted, so perhaps unindented
    return is_deeper or is_table


def _take_prose(line: Line, number: int, lines: list[Line], is_block: bool) -> TypedValue:
    """Sentences may hold colons, dashes, a # and our own keys, and may not be indented."""
    rows = ["" if is_block or line.value.startswith("#") else line.value]
    for index in range(number, len(lines)):
        following = lines[index]
        if _is_deeper(following, line) and (is_block or following.word not in ANSWER_KEYS):
            rows.append(following.text.strip())
        elif following.word in OUTER_KEYS or (following.key and rows[0]):
            break
        else:
            rows.append("" if following.is_empty else following.text.strip())
    return TypedValue("\n".join(rows).rstrip(), number + len(rows) - 1)
