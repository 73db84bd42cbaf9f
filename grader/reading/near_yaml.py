"""From what students type, which is only nearly YAML, to nodes.

Each line's value is kept as typed, so that `{A,B} + C` and `2,5` arrive whole. The outline says where it belongs.
"""

import re

from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Anchors, Node, parse_yaml
from grader.reading.keys import KEYWORDS, SETTINGS
from grader.reading.lines import Line, split_lines
from grader.reading.outline import Outline
from grader.reading.setting_blocks import has_anchors, read_setting, take_setting
from grader.reading.typed_values import take_value, uncommented

_PROPERTIES = r"(?:(?:&(?P<anchor>[\w-]+)|!![\w/]+)(?:[ \t]+|$))+"  # as programs write them: &id001, !!int
_ALIAS = r"\*[\w-]+"
_AFTER_A_NAME = r"\s*(?:=|->|→|\s[-–—]\s|\s|$)\s*"


def read_near_yaml(text: str) -> Node:
    text = plain_typography(text)
    if text.lstrip().startswith("{"):
        return parse_yaml(text)  # JSON is valid as it is
    return _Document(split_lines(text)).read()


class _Document:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.anchors = Anchors()
        self.outline = Outline(self.anchors)

    def read(self) -> Node:
        last_taken = 0
        for line, next_keyword in zip(self.lines, _next_keywords(self.lines), strict=True):
            if line.number <= last_taken or line.is_empty:
                continue
            if line.word in SETTINGS:
                last_taken = self._setting(line)
            elif line.key or line.dashes:
                last_taken = self._entry(line, next_keyword)
            elif line.value.count("|") > 1:  # a table that has lost its key
                last_taken = self._entry(line._replace(key="distances", word="distances"), next_keyword)
            else:  # a line with no colon, among lines with one: "D = 6"
                name, rest = re.split(_AFTER_A_NAME, uncommented(line.value), maxsplit=1)
                self.outline.place(line._replace(key=name or rest or line.value), rest or name, next_keyword)
        return self.outline.root

    def _setting(self, line: Line) -> int:
        """Place a problem, ask or rubric, and return the number of its last line."""
        text, last_line = take_setting(line, self.lines)
        node = self.outline.place(line._replace(key=line.word), text, "")
        if has_anchors(text):
            node.become(read_setting(node, self.anchors))
        return last_line

    def _entry(self, line: Line, next_keyword: str) -> int:
        """Place a line with its value, and return the number of the line on which that ends."""
        properties = line.value.startswith(("&", "!")) and re.match(_PROPERTIES, line.value)
        if properties:
            line = line._replace(value=line.value[properties.end() :])
        text, last_line = take_value(line, self.lines)
        node = self.outline.place(line, text if text or line.is_quoted else None, next_keyword)
        if text.startswith("*") and text == line.value and re.fullmatch(_ALIAS, text):
            node.become(self.anchors.resolve(text[1:], line.number, self.outline.open_nodes()))
        if properties and properties["anchor"]:
            self.anchors.named[properties["anchor"]] = node
        return last_line


def _next_keywords(lines: list[Line]) -> list[str]:
    """For each line, the first of our keys on a later line."""
    found = [""]
    for line in reversed(lines[1:]):
        found.append(line.word if line.word in KEYWORDS else found[-1])
    return found[::-1]
