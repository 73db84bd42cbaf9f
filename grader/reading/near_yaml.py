"""The layer in front of PyYAML: it turns what students type into valid YAML, line for line.

It quotes each value, so that `{A,B} + C` and `2,5` arrive as typed, and lines up the keys of steps.
"""

import re
from functools import lru_cache
from json import JSONEncoder

from exercises.document import Node, parse_yaml, plain_typography
from grader.reading.inline import depth_of, split_key
from grader.reading.outline import KEYWORDS, SETTINGS, Outline, Shape, place

_BULLET = r"(?:[–—•*]|\d+[.)]|-(?=\w))[ \t]*(?=(?i:merge|split|values|problem)[ \t]*:)"
_DASHES = r"(?:[-?:](?:[ \t]+|$))*"
_LINE = re.compile(rf"([ \t]*)(?:({_BULLET})|({_DASHES}))(.*)")
# Patterns that an ordinary answer never needs are left uncompiled, so that `check` starts sooner.
_TIGHT_COLON = r"(?<=\w):(?=[\[{])|(?<=[a-z]):(?=[a-z]+\b)"
_NUMBERED = r"(?i)(?:step|round)?[ _]*\d+"
_COMMENT = r"""(?m)((?<![\w)])(?:"[^"]{0,200}"|'[^']{0,200}'))|(?:^|[ \t])#.*"""
_PROPERTIES = r"(?:(?:&[\w-]+|!![\w/]+)(?:[ \t]+|$))*"
_ALIAS = r"\*[\w-]+"
_QUOTED = r"""(?s)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')[ \t]*(?:#.*)?"""
_quote = JSONEncoder(ensure_ascii=False).encode


class _Line:
    __slots__ = ("column", "dashes", "indent", "is_empty", "key", "label", "quoted", "shape", "text", "value", "word")

    def __init__(self, text: str) -> None:
        indent, bullet, dashes, body = _LINE.match(text).groups("")  # type: ignore[union-attr]
        self.text = f"{indent}- {body}" if bullet else text
        self.indent = len(indent.expandtabs(4))
        self.dashes = dashes = "- " if bullet else dashes.replace("\t", " ")
        self.column = self.indent + len(dashes)
        key, value = (None, body) if body[:1] in "#|" else _key_and_value(body)
        self.key = key = key and key.strip()
        self.word = word = key.lower() if key else ""
        self.value = value = value.strip()
        has_value = value[:1] not in "#"
        self.is_empty = not (key or dashes or has_value) or text.startswith("%YAML")
        self.label = "" if not key else (key if key[0] == key[-1] in "\"'" else _quote(key)) + ": "
        # The value as YAML, if it needs nothing more when the next line has a key.
        is_simple = key and (not value or (value[0].isalnum() and "#" not in value))
        self.quoted = value and _quote(value) if is_simple else None
        is_numbered = not value and word[-1:].isdigit() and bool(re.fullmatch(_NUMBERED, word))
        self.shape = _shape(self.indent, self.dashes, word * (word in KEYWORDS), bool(key), has_value, is_numbered)


# Most lines are the same in many students' files.
_short_line = lru_cache(maxsize=10_000)(_Line)
_shape = lru_cache(maxsize=1000)(Shape)


def _key_and_value(body: str) -> tuple[str | None, str]:
    key, value = split_key(body)
    if key is None and body.partition("=")[0].strip().lower() in KEYWORDS:
        key, _, value = body.partition("=")
    return (None, body) if key and " #" in key and key[0] not in "\"'" else (key, value)


def _lines(text: str) -> list[_Line]:
    return [(_short_line if len(each) < 100 else _Line)(each) for each in text.split("\n")]


def to_yaml(text: str) -> str:
    text = plain_typography(text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.lstrip().startswith("{"):
        return text  # JSON, or YAML written by a program
    lines, outline = _lines(text), Outline()
    output: list[str] = []
    count = len(lines)
    while (at := len(output)) < count:
        line = lines[at]
        if line.is_empty:
            output.append("")
        elif line.text[:3] in ("---", "..."):
            output.append(line.text)
        else:
            outline, margin, keeps_key = place(outline, line.shape)
            head = margin + line.label if keeps_key else margin
            if line.word in SETTINGS:
                output += _setting(lines, at, head)
            elif line.quoted is not None and at + 1 < count and lines[at + 1].key:
                output.append(head + line.quoted)
            elif line.key or line.dashes:
                output += _value(lines, at, head)
            else:  # a line with no colon, among lines with one: "D = 6"
                name, rest = re.split(r"\s*(?:=|->|\s-\s|\s|$)\s*", _uncommented(line.value), maxsplit=1)
                output.append(f"{head}{_quote(name[:200])}: {_quote(rest or name)}")
    return "\n".join(output)


def _uncommented(text: str) -> str:
    """Without its comments. A # between quotes starts none."""
    return re.sub(_COMMENT, r"\1", text) if "#" in text else text


def _setting(lines: list[_Line], at: int, head: str) -> list[str]:
    """A block of true YAML, quoted for `read_setting`. One that may share anchors with the rest is left in place."""
    opening, end = lines[at], at + 1
    while end < len(lines) and (lines[end].is_empty or _is_inside(lines[end], opening)):
        end += 1
    inside = lines[at + 1 : end]
    text = "\n".join([" " * opening.column + opening.value, *[line.text for line in inside]])
    if "&" in text or ("*" in text and re.search(rf"(?<![\w)]){_ALIAS}", text)):
        return _mended(head + opening.value, opening.column, inside)
    return [head + _quote(text), *[""] * len(inside)]


def read_setting(node: Node) -> Node:
    """A `problem`, `ask` or `rubric`. `grade` seldom asks for one, so damage there does not cost a student."""
    if not node.is_scalar:
        return node
    opening, *inside = _lines(node.text)
    block = _mended(f"{' ' * opening.indent}setting: {opening.text}", opening.indent, inside)
    root = parse_yaml("\n" * (node.line - 1) + "\n".join(block))
    return root.pairs[0][1] if root.pairs else root


def _mended(opening: str, column: int, inside: list[_Line]) -> list[str]:
    """A block without its tabs, and with a space after each colon."""
    # How wide a tab was meant to be shows in the keys that are indented with spaces.
    tab = min((each.indent - column for each in inside if each.key and each.text[0] == " "), default=4)
    block = [opening]
    for line in inside:
        body = line.text.lstrip(" \t")
        margin = line.text[: len(line.text) - len(body)].expandtabs(max(tab, 1))
        body = f"{line.dashes}{line.key}: {line.value}" if line.key and line.key.isalnum() else body
        block.append("" if line.is_empty else margin + body)
    return [re.sub(_TIGHT_COLON, ": ", each) if '"' not in each and "'" not in each else each for each in block]


def _is_inside(line: _Line, opening: _Line) -> bool:
    if opening.word == "problem" and line.word in ("steps", "dendrogram"):
        return False
    is_level = line.indent == opening.column and bool(line.dashes or line.value.startswith(("]", "}")))
    return line.indent > opening.column or is_level


def _value(lines: list[_Line], at: int, head: str) -> list[str]:
    """One value, quoted on its first line, then an empty line for each further line that it took."""
    line = lines[at]
    value = line.value
    if value.startswith(("&", "!!")) and (properties := re.match(_PROPERTIES, value)):
        head, value = head + properties[0], value[properties.end() :]
    if value[:1] == "*" and re.fullmatch(_ALIAS, value):
        return [head + value]
    if value and value[0] in "\"'":
        rows = [value]
        while not (closed := re.fullmatch(_QUOTED, " ".join(rows))) and len(rows) < 400 and at + len(rows) < len(lines):
            following = lines[at + len(rows)]
            if following.indent <= line.indent and not following.is_empty:
                break
            rows.append(following.text)
        if closed:
            return [head + value, *(" " * len(head) + row.lstrip() for row in rows[1:])]
    typed, value = value, _uncommented(value).rstrip()
    is_block = bool(value) and value[0] in "|>" and not value[1:].strip("+-0123456789")
    rows = ["" if is_block else typed]
    depth = depth_of(value)
    owner = line.column - (not line.key)
    has_text = is_block
    for index in range(at + 1, len(lines)):
        following = lines[index]
        if not following.is_empty:
            deeper = following.indent > owner
            if depth > 0 and value[:1] in ("{", "["):
                belongs = deeper or following.text.lstrip()[:1] in "]}"
            elif following.word in KEYWORDS:
                belongs = is_block and deeper and line.word not in KEYWORDS
            elif following.key or (following.dashes and not following.value.startswith("|")):
                belongs = deeper and (has_text or (bool(value) and not following.key))
            else:  # a table pasted from elsewhere may not be indented at all
                is_table = line.word == "distances" and (not value or is_block or value[0] == "|")
                belongs = (deeper or is_table) and following.text.rstrip() not in ("---", "...")
            if not belongs:
                break
            has_text = has_text or not value
            if depth:
                depth += depth_of(_uncommented(following.text))
        rows.append("" if following.is_empty else following.text)
    text = _uncommented("\n".join(rows)).rstrip()
    return [head + _quote(text) if text else head, *[""] * (len(rows) - 1)]
