"""Finding separators in typed text, passing over whatever brackets and quotes enclose."""

import re
from collections.abc import Iterator
from functools import cache

_QUOTED = r"""(?<![\w)])(?:"(?:[^"\\]|\\.){0,4000}"|'[^']{0,4000}')"""
_ENCLOSING = rf"{_QUOTED}|[(\[{{}}\])]"


def depth_of(text: str) -> int:
    """How many more brackets the text opens than it closes."""
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


@cache
def _enclosing_or(separator: str) -> re.Pattern[str]:
    return re.compile(f"{_ENCLOSING}|{separator}")


def outside_brackets(text: str, separator: str) -> Iterator[re.Match[str]]:
    """Each match of the pattern that no bracket or quote encloses."""
    depth = 0
    for match in _enclosing_or(separator).finditer(text):
        first = match[0][0]
        if first in "([{":
            depth += 1
        elif first in ")]}":
            depth = max(0, depth - 1)
        elif not depth and first not in "\"'":
            yield match


def split_outside(text: str, separator: str) -> list[str]:
    """
    >>> split_outside("min(1, 2), 3", ",")
    ['min(1, 2)', '3']
    """
    parts, start = [], 0
    for found in outside_brackets(text, separator):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]


def unwrapped(text: str, *pairs: str) -> str | None:
    """What is inside, if one of these pairs of brackets encloses the whole text."""
    text = text.strip()
    if len(text) < 2 or text[0] + text[-1] not in pairs:
        return None
    depth = 0
    for match in re.finditer(_ENCLOSING, text[1:-1]):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        if depth < 0:
            return None
    return text[1:-1]
