"""One typed line: its indentation, dashes, key and value."""

import re
from functools import lru_cache
from typing import NamedTuple

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import split_key, unquoted
from grader.reading.keys import KEYWORDS

_BULLET = r"(?:[–—•*]|\d+[.)]|-(?=\w))[ \t]*(?=(?i:merge|split|values|problem|exercise)[ \t]*:)"
_DASHES = r"(?:[-?:](?:[ \t]+|$))*"
_DECORATION = r"(?:[-=]+>|[→↓⇒⇓]+|[=_]{3,})\s*"  # an arrow or a rule between steps
_EMPTY = rf"\s*(?:{_DECORATION})?(?:#|$)|%YAML|(?:---+|\.\.\.)(?:\s*$|\s+[#!])"
_LINE = re.compile(rf"(?=({_EMPTY})?)([ \t]*)(?:({_BULLET})|({_DASHES}))(.*)")
_LONGEST_REMEMBERED = 100  # characters
_WITHOUT_COLON = r"(\w+(?= *=)|[a-z_]+)(?: *=| +(?=[A-Z\d(\[{√]|\w+\d|sqrt)|\s*$)(.*)"  # height = 2, or merge A + B


class Line(NamedTuple):
    text: str
    indent: int
    dashes: str
    column: int  # where the key begins
    key: str  # as typed; empty if there is none
    word: str  # the key in lower case
    value: str
    is_empty: bool  # or only a comment, a decoration, or one of the marks that begin and end a YAML document

    @property
    def is_quoted(self) -> bool:
        return self.value.startswith(('"', "'"))


def split_lines(text: str) -> list[Line]:
    return [_remembered(row) if len(row) <= _LONGEST_REMEMBERED else _read_line(row) for row in text.split("\n")]


def out_of_line(node: Node) -> InputError:
    return node.error("This line is not indented like those above it.", "Line it up with them.")


def _read_line(text: str) -> Line:
    emptiness, margin, bullet, dashes, body = _LINE.match(text).groups()  # type: ignore[union-attr]
    key, value = _key_and_value(body)
    indent, dashes = len(margin.expandtabs(4)), "- " if bullet else dashes.replace("\t", " ")
    return Line(text, indent, dashes, indent + len(dashes), key, key.lower(), value.strip(), emptiness is not None)


_remembered = lru_cache(maxsize=16_384)(_read_line)  # in a class's files, most lines have been seen before


def _key_and_value(body: str) -> tuple[str, str]:
    if body[:1] in ("", "#", "|"):
        return "", body
    key, value = split_key(body)
    if key is None and (loose := re.fullmatch(_WITHOUT_COLON, body)) and loose[1].lower() in KEYWORDS:
        key, value = loose.groups()
    if not key or (" #" in key and key[0] not in "\"'"):
        return "", body
    return unquoted(key), value
