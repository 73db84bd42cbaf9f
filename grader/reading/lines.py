"""One typed line: its indentation, dashes, key and value."""

import re
from functools import lru_cache

from grader.reading.flow_syntax import split_key, unquoted
from grader.reading.outline import KEYWORDS, Shape

_BULLET = r"(?:[–—•*]|\d+[.)]|-(?=\w))[ \t]*(?=(?i:merge|split|values|problem)[ \t]*:)"
_DASHES = r"(?:[-?:](?:[ \t]+|$))*"
_LINE = re.compile(rf"([ \t]*)(?:({_BULLET})|({_DASHES}))(.*)")
_NUMBERED = r"(?i)(?:step|round)?[ _]*\d+"


class Line:
    __slots__ = ("dashes", "indent", "is_empty", "is_simple", "key", "shape", "text", "value", "word")

    def __init__(self, text: str) -> None:
        indent, bullet, dashes, body = _LINE.match(text).groups("")  # type: ignore[union-attr]
        self.text = f"{indent}- {body}" if bullet else text
        self.indent = len(indent.expandtabs(4))
        self.dashes = dashes = "- " if bullet else dashes.replace("\t", " ")
        key, value = (None, body) if body[:1] in "#|" else _key_and_value(body)
        self.word = word = key.strip().lower() if key else ""
        self.key = key = unquoted(key) if key else ""
        self.value = value = value.strip()
        has_value = value[:1] not in "#"
        self.is_empty = not (key or dashes or has_value) or text.startswith("%YAML")
        # The value is whole as it stands, if the next line has a key.
        self.is_simple = bool(key) and (not value or (value[0].isalnum() and "#" not in value))
        is_numbered = not value and word[-1:].isdigit() and bool(re.fullmatch(_NUMBERED, word))
        self.shape = _shape(self.indent, dashes, word * (word in KEYWORDS), bool(key), has_value, is_numbered)


# Most lines are the same in many students' files.
_short_line = lru_cache(maxsize=10_000)(Line)
_shape = lru_cache(maxsize=1000)(Shape)


def split_lines(text: str) -> list[Line]:
    return [(_short_line if len(each) < 100 else Line)(each) for each in text.split("\n")]


def _key_and_value(body: str) -> tuple[str | None, str]:
    key, value = split_key(body)
    if key is None and body.partition("=")[0].strip().lower() in KEYWORDS:
        key, _, value = body.partition("=")
    return (None, body) if key and " #" in key and key[0] not in "\"'" else (key, value)
