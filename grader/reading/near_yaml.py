"""The layer in front of PyYAML: it turns what students type into valid YAML, line for line.

Each line is indented to where it belongs, and its key and value are quoted, so that `{A,B} + C` and
`2,5` arrive as typed.
"""

import re

from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Node, parse_yaml, yaml_quoted
from grader.reading.keys import KEYWORDS, SETTINGS
from grader.reading.lines import Line, split_lines
from grader.reading.outline import Outline
from grader.reading.setting_blocks import as_yaml, has_anchors, take_setting
from grader.reading.typed_values import take_value, uncommented

_PROPERTIES = re.compile(r"(?:(?:&[\w-]+|!![\w/]+)(?:[ \t]+|$))*")
_ALIAS = re.compile(r"\*[\w-]+")
_LONGEST_KEY = 1000  # YAML's limit is a little more


def read_near_yaml(text: str) -> Node:
    text = plain_typography(text)
    return parse_yaml(text if text.lstrip().startswith("{") else to_yaml(text))  # JSON is valid as it is


def to_yaml(text: str) -> str:
    lines, outline = split_lines(text), Outline()
    next_keywords = _next_keywords(lines)
    rows: list[str] = []
    while len(rows) < len(lines):
        line = lines[len(rows)]
        if line.is_empty:
            rows.append("")
        elif line.word in SETTINGS:
            rows += _setting(line, lines, outline.place(line, "", has_value=True))
        else:
            rows += _entry(line, lines, outline, next_keywords[len(rows)])
    return "\n".join(rows)


def _next_keywords(lines: list[Line]) -> list[str]:
    """For each line, the first of our keys on a later line."""
    found = [""]
    for line in reversed(lines[1:]):
        found.append(line.word if line.word in KEYWORDS else found[-1])
    return found[::-1]


def _setting(line: Line, lines: list[Line], head: str) -> list[str]:
    text, more_lines = take_setting(line, lines)
    if not has_anchors(text):
        return [f"{head}{line.word}: {yaml_quoted(text)}", *[""] * more_lines]
    first, *rest = as_yaml(text)
    return [f"{head}{line.word}: {first}", *(" " * len(head) + row for row in rest)]


def _entry(line: Line, lines: list[Line], outline: Outline, next_keyword: str) -> list[str]:
    if not (line.key or line.dashes) and line.value.count("|") > 1:  # a table that has lost its key
        line = line._replace(key="distances", word="distances")
    if not (line.key or line.dashes):  # a line with no colon, among lines with one: "D = 6"
        name, rest = re.split(r"\s*(?:=|->|→|\s[-–—]\s|\s|$)\s*", uncommented(line.value), maxsplit=1)
        line = line._replace(key=name or rest or line.value, value=rest or name)
        return [f"{outline.place(line, next_keyword, has_value=True)}{_key(line)}{yaml_quoted(line.value)}"]
    properties = _PROPERTIES.match(line.value)[0]  # type: ignore[index]
    line = line._replace(value=line.value.removeprefix(properties))
    text, more_lines = take_value(line, lines)
    has_value = bool(text) or line.value[:1] in ('"', "'")
    head = outline.place(line, next_keyword, has_value)
    if not (line.key or head.strip()):  # its dash was out of place, so it needs a key, which is reported as unknown
        line = line._replace(key=text or "-")
    value = text if _ALIAS.fullmatch(text) and text == line.value else yaml_quoted(text) if has_value else ""
    return [f"{head}{'' if outline.is_heading(line) else _key(line)}{properties}{value}", *[""] * more_lines]


def _key(line: Line) -> str:
    quoted = yaml_quoted(line.key)
    if len(quoted) > _LONGEST_KEY:
        quoted = yaml_quoted(line.key[: _LONGEST_KEY // 10])
    return f"{quoted}: " if line.key else ""
