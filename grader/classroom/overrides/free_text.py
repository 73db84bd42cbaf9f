"""A reason is a sentence, and people do not put quotes round it. This does, so that YAML keeps it whole."""

import re

_KEYS = "accept|adjust|comments|file|follow_through|noted|parts|reason|total|version"
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
_TOKEN = re.compile(
    rf"(?P<reason>(?:^(?P<indent>[ ]+)|(?<=[{{,])[ ]*)(?i:reason)[ ]*:[ ]+(?=\S))"
    rf"|(?<![^\s{{\[,:]){_QUOTED}|(?<!\S)#.*|(?P<open>[{{\[])|(?P<close>[}}\]])",
    re.MULTILINE,
)
_PROPER_YAML = re.compile(rf"{_QUOTED}(?=\s*(?:[,}}#]|$))|[|>][-+\d]*\s*(?:#.*)?$|[*&]\w", re.MULTILINE)
_END_IN_BRACES = re.compile(rf"\s*(?:,\s*(?i:{_KEYS})\s*:|,?\s*\}}(?=[ \t]*(?:#.*|,.*|\}}.*)?$)|\Z)", re.MULTILINE)
_REMARK = re.compile(r"(?:^|[ \t]+)#(?:[ \t]+(?![ \t]*\d).*)?$", re.MULTILINE)  # "# a note", but not "#42"


def with_reasons_quoted(text: str) -> str:
    """Every line keeps its number.

    >>> print(with_reasons_quoted("s1: {reason: Late, see #42, total: 5}  # a note"))
    s1: {reason: 'Late, see #42', total: 5}  # a note
    """
    text = text.replace("\r\n", "\n")
    pieces, copied, position, depth = [], 0, 0, 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        depth += bool(token["open"]) - bool(token["close"])
        if token["reason"] and not _PROPER_YAML.match(text, position):
            end = _end_in_braces(text, position) if depth > 0 else _end_of_lines(text, position, token["indent"] or "")
            pieces += [text[copied:position], "'", text[position:end].replace("'", "''"), "'"]
            copied = position = end
    return "".join([*pieces, text[copied:]])


def _end_in_braces(text: str, start: int) -> int:
    """At the next key or the closing brace, and never past the start of the next student's override."""
    following = re.compile(r"\n[^\s}]|\Z").search(text, start)
    end = _END_IN_BRACES.search(text, start, following.start() if following else len(text))
    return end.start() if end else start


def _end_of_lines(text: str, start: int, indent: str) -> int:
    """The rest of the line, and any that are indented under it."""
    lines = re.compile(rf".*(?:\n\s*^{indent} +[^\s#].*)*", re.MULTILINE).match(text, start)
    value = lines[0] if lines else ""
    remark = _REMARK.search(value)
    return start + len(value[: remark.start()] if remark else value.rstrip())
