"""One typed line: its indentation, dashes, key and value."""

import re
from typing import NamedTuple

from grader.reading.flow_syntax import split_key, unquoted
from grader.reading.keys import KEYWORDS

_BULLET = r"(?:[–—•*]|\d+[.)]|-(?=\w))[ \t]*(?=(?i:merge|split|values|problem|exercise)[ \t]*:)"
_DASHES = r"(?:[-?:](?:[ \t]+|$))*"  # programs write a long key after a ?, and its value after a :
_DECORATION = r"(?:[-=]+>|[→↓⇒⇓]+|[=_]{3,})\s*"  # an arrow or a rule between steps
_EMPTY = re.compile(rf"\s*(?:{_DECORATION})?(?:#|$)|%YAML|(?:---+|\.\.\.)(?:\s*$|\s+[#!])")
_WITHOUT_COLON = re.compile(
    r"(\w+(?= *=)|[a-z_]+)(?: *=| +(?=[A-Z\d(\[{√]|\w+\d|sqrt)|\s*$)(.*)"
)  # height = 2, or merge A + B
_LINE = re.compile(rf"([ \t]*)(?:({_BULLET})|({_DASHES}))(.*)")


class Line(NamedTuple):
    number: int
    text: str
    indent: int
    dashes: str
    key: str  # as typed; empty if there is none
    word: str  # the key in lower case
    value: str
    is_empty: bool  # or only a comment, a decoration, or one of the marks that begin and end a YAML document

    @property
    def column(self) -> int:
        """Where the key begins."""
        return self.indent + len(self.dashes)


def split_lines(text: str) -> list[Line]:
    return [_read_line(number, each) for number, each in enumerate(text.split("\n"), 1)]


def _read_line(number: int, text: str) -> Line:
    indent, bullet, dashes, body = _LINE.match(text).groups("")  # type: ignore[union-attr]
    key, value = _key_and_value(body)
    dashes = "- " if bullet else dashes.replace("\t", " ")
    return Line(
        number, text, len(indent.expandtabs(4)), dashes, key, key.lower(), value.strip(), bool(_EMPTY.match(text))
    )


def _key_and_value(body: str) -> tuple[str, str]:
    if body[:1] in ("#", "|"):
        return "", body
    key, value = split_key(body)
    if key is None and (loose := _WITHOUT_COLON.fullmatch(body)) and loose[1].lower() in KEYWORDS:
        key, value = loose.groups()
    if not key or (" #" in key and key[0] not in "\"'"):
        return "", body
    return unquoted(key), value
