"""People put no quotes round a sentence, or round `7,5`. This does, so that YAML keeps each whole."""

import re

from exercises.files.errors import InputError, quoted
from grader.classroom.overrides.override import KEYS

_KEY = f"(?i:{'|'.join(KEYS)}|comment)"
_SETTING = r"\s*:\s*(?:[-+]?\d[\d./%]*|true|yes)\s*(?=[,}]|\Z)"  # what follows a key, and is no sentence
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
_KEY_START = r"(?:^(?P<indent>[ ]+)|(?<=[{,])[ ]*)"
_TOKEN = re.compile(
    rf"{_KEY_START}(?P<key>\w[\w .-]*?)[ ]*:(?P<gap>[ ]*)"
    rf"|(?<![^\s{{\[,:]){_QUOTED}|(?<!\S)#.*|(?P<open>[{{\[])|(?P<close>[}}\]])",
    re.MULTILINE,
)
_PROPER_YAML = re.compile(rf"(?:{_QUOTED}|[|>][-+\d]*|\*\w+)[ ]*(?:[,}}#]|$)|&\w|[,}}]|$", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d\d?(?:/\d+|%)?(?=\s*[,}])")
_IN_SENTENCE = re.compile(rf"\{{[^{{}}]*\}}|(?P<end>\s*,\s*(?:{_KEY}\s*:|[\w-]+{_SETTING})|\s*,?\s*\}})")
_REMARK = re.compile(r"(?:^|[ \t]+)#(?:[ \t]+(?![ \t]*\d|of ).*)?$", re.MULTILINE)  # "# a note", but not "#42"
_SWALLOWED = re.compile(rf"\b{_KEY}{_SETTING}")


def as_yaml(text: str) -> str:
    """Every line keeps its number.

    >>> print(as_yaml("s1: {comment: Late, see #42, total:7,5}  # a note"))
    s1: {reason: 'Late, see #42', total: '7,5'}  # a note
    """
    text = text.replace("\r\n", "\n")
    pieces, copied, position, depth = [], 0, 0, 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        depth += bool(token["open"]) - bool(token["close"])
        if not token["key"] or not (token["gap"] or re.fullmatch(_KEY, token["key"])):
            continue
        key = "reason" if token["key"].lower() == "comment" else token["key"]
        end = _end_of_value(text, token, key, is_in_braces=depth > 0)
        value = "'{}'".format(text[position:end].replace("'", "''")) if end > position else ""
        pieces += [text[copied : token.start("key")], f"{key}: {value}"]
        copied = position = end
    return "".join([*pieces, text[copied:]])


def _end_of_value(text: str, token: re.Match[str], key: str, is_in_braces: bool) -> int:
    """Where the text to be quoted ends, which is where it starts if it needs no quotes."""
    start, indent = token.end(), token["indent"] or ""
    if is_in_braces and (number := _DECIMAL_COMMA.match(text, start)):
        return number.end()
    is_sentence = key.lower() == "reason" or (not is_in_braces and _is_under_comments(text, token.start(), indent))
    if not is_sentence or _PROPER_YAML.match(text, start):
        return start
    end = _end_in_braces(text, start) if is_in_braces else _end_of_lines(text, start, indent)
    if setting := _SWALLOWED.search(text[start:end]):
        fix = "Put a comma before it, or line it up with 'reason'. If it is part of the reason, put that in quotes."
        line = text.count("\n", 0, start) + 1
        raise InputError(f"{quoted(setting[0])} would be taken as part of the reason.", fix, line)
    return end


def _is_under_comments(text: str, line_start: int, indent: str) -> bool:
    """Whether this line comments on a part."""
    start = text.rfind("comments:", 0, line_start)
    lines = re.compile(rf"comments:[ ]*\n(?:{indent}.*\n|[ ]*\n)*")
    is_deeper = len(indent) > start - text.rfind("\n", 0, start) - 1
    return start >= 0 and is_deeper and bool(lines.fullmatch(text, start, line_start))


def _end_in_braces(text: str, start: int) -> int:
    """At the next key or the closing brace, and never past the start of the next student's override."""
    following = re.compile(r"\n[^\s}]|\Z").search(text, start)
    stop = following.start() if following else len(text)
    return next((each.start() for each in _IN_SENTENCE.finditer(text, start, stop) if each["end"]), stop)


def _end_of_lines(text: str, start: int, indent: str) -> int:
    """The rest of the line, and any that are indented under it."""
    lines = re.compile(rf".*(?:\n\s*^{indent} +[^\s#].*)*", re.MULTILINE).match(text, start)
    value = lines[0] if lines else ""
    remark = _REMARK.search(value)
    return start + len(value[: remark.start()] if remark else value.rstrip())
