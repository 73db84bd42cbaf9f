"""From what students type, which is only nearly YAML, to nodes.

Each line's value is kept as typed, so that `{A,B} + C` and `2,5` arrive whole. The outline says where it belongs.
"""

import re

from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Anchors, Node, parse_yaml
from grader.reading.keys import SETTINGS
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
        self.outline = Outline(lines, self.anchors)

    def read(self) -> Node:
        last_taken = 0
        for number, line in enumerate(self.lines, 1):
            if number <= last_taken or line.is_empty:
                continue
            if line.word in SETTINGS:
                last_taken = self._setting(line, number)
            elif line.key or line.dashes:
                last_taken = self._entry(line, number)
            elif line.value.count("|") > 1:  # a table that has lost its key
                last_taken = self._entry(line._replace(key="distances", word="distances"), number)
            else:  # a line with no colon, among lines with one: "D = 6"
                name, rest = re.split(_AFTER_A_NAME, uncommented(line.value), maxsplit=1)
                self.outline.place(line._replace(key=name or rest or line.value), number, rest or name)
        return self.outline.root

    def _setting(self, line: Line, number: int) -> int:
        """Place a problem, ask or rubric, and return the number of its last line."""
        text, last_line = take_setting(line, number, self.lines)
        node = self.outline.place(line._replace(key=line.word), number, text)
        if has_anchors(text):
            node.become(read_setting(node, self.anchors))
        return last_line

    def _entry(self, line: Line, number: int) -> int:
        """Place a line with its value, and return the number of the line on which that ends."""
        properties = line.value.startswith(("&", "!")) and re.match(_PROPERTIES, line.value)
        if properties:
            line = line._replace(value=line.value[properties.end() :])
        text, last_line = take_value(line, number, self.lines)
        node = self.outline.place(line, number, text if text or line.is_quoted else None)
        if text.startswith("*") and text == line.value and re.fullmatch(_ALIAS, text):
            around = self.outline.open_nodes()
            node.become(self.anchors.resolve(text[1:], number, len(around), unfinished=around))
        if properties and properties["anchor"]:
            self.anchors.named[properties["anchor"]] = node
        return last_line
