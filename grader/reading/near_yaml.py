"""The layer in front of PyYAML: it turns what students type into valid YAML, line for line.

It quotes each value, so that `{A,B} + C` and `2,5` arrive as typed, and lines up the keys of steps.
"""

import re
from functools import lru_cache
from json import JSONEncoder

from exercises.document import plain_typography
from grader.reading.inline import depth_of, split_key

STEP_KEYS = ("merge", "split", "height", "diameter", "distances", "rounds", "into")
ROUND_KEYS = ("values", "move")
ANSWER_KEYS = ("distances", "steps", "dendrogram", "cut_height", "cut_count", "cophenetic")
SETTINGS = ("problem", "ask", "rubric")  # true YAML, as an instructor's file is
_KEYWORDS = frozenset((*STEP_KEYS, *ROUND_KEYS, *ANSWER_KEYS, *SETTINGS))
_OPENERS = ("merge", "split", "values")

_LINE = re.compile(r"([ \t]*)((?:[-?:](?:[ \t]+|$))*)(.*)")
_BULLET = re.compile(r"(?i)([ \t]*)(?:[–—•*]|\d+[.)]|-(?=\w))[ \t]*(?=(?:merge|split|values|problem)[ \t]*:)")
# Patterns that an ordinary answer never needs are left uncompiled, so that `check` starts sooner.
_TIGHT_COLON = r"(?<=\w):(?=[\[{])|(?<=[a-z]):(?=[a-z]+\b)"
_NUMBERED = r"(?i)(?:step|round)?[ _]*\d+"
_COMMENT = r"""(?m)((?<![\w)])(?:"[^"]{0,200}"|'[^']{0,200}'))|(?:^|[ \t])#.*"""
_PROPERTIES = r"(?:(?:&[\w-]+|!![\w/]+)(?:[ \t]+|$))*"
_ALIAS = r"\*[\w-]+"
_QUOTED = r"""(?s)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')[ \t]*(?:#.*)?"""
_quote = JSONEncoder(ensure_ascii=False).encode


class _Line:
    __slots__ = ("column", "dashes", "indent", "is_empty", "key", "label", "quoted", "text", "value", "word")

    def __init__(self, text: str) -> None:
        if bullet := _BULLET.match(text):
            text = f"{bullet[1]}- {text[bullet.end() :]}"
        self.text = text
        indent, dashes, body = _LINE.match(text).groups()  # type: ignore[union-attr]
        self.indent = len(indent.expandtabs(4)) if "\t" in indent else len(indent)
        self.dashes = dashes.replace("\t", " ")
        self.column = self.indent + len(dashes)
        key, value = split_key(body) if body[:1] not in "#|" else (None, body)
        if key is None and body.partition("=")[0].strip().lower() in _KEYWORDS:
            key, _, value = body.partition("=")
        if key is not None and " #" in key and key[0] not in "\"'":
            key, value = None, body
        self.key = key and key.strip()
        self.word = self.key.lower() if self.key else ""
        self.value = value = value.strip()
        self.is_empty = (not (self.key or self.dashes) and value[:1] in "#") or text.startswith("%YAML")
        self.label = (
            "" if not self.key else (self.key if self.key[0] == self.key[-1] in "\"'" else _quote(self.key)) + ": "
        )
        # The value as YAML, if it needs nothing more when the next line has a key.
        is_simple = self.key and (not value or (value[0].isalnum() and "#" not in value))
        self.quoted = value and _quote(value) if is_simple else None


_short_line = lru_cache(maxsize=10_000)(_Line)  # most lines are the same in many students' files


class _Outline:
    """Decides the indentation and dash of each line under `steps:`, from its key where that is known."""

    def __init__(self) -> None:
        self.margin = 0  # the column of the exercise's keys
        self.in_steps = False
        self.levels: list[tuple[int, set[str]]] = []  # the open step and round: typed column, keys seen
        self.expects_round = False

    def place(self, line: _Line) -> str:
        level = self._level(line) if self.in_steps else 0
        if not level:
            is_astray = (
                line.word in ANSWER_KEYS and not line.dashes and (self.in_steps or line.column > self.margin > -1)
            )
            indent = self.margin if is_astray else line.indent
            self.in_steps, self.levels = line.word == "steps" and not line.value.partition("#")[0], []
            if line.word in _KEYWORDS:
                self.margin = indent + len(line.dashes)
            elif line.column <= self.margin:
                self.margin = line.column if line.value else -1
            return " " * indent + line.dashes + line.label
        column = self.margin + 4 * level
        is_known = line.word in (STEP_KEYS, ROUND_KEYS)[level - 1]
        is_first = len(self.levels) < level
        if not (is_known or is_first or line.indent < self.levels[level - 1][0]):
            return " " * (column + line.indent - self.levels[level - 1][0]) + line.dashes + line.label
        seen = set() if is_first else self.levels[level - 1][1]
        is_number = not is_known and not line.value and bool(re.fullmatch(_NUMBERED, line.word))  # as in "Step 2:"
        opens = is_first or is_number or bool(line.dashes) or (line.word in _OPENERS and line.word in seen)
        self.levels[level - 1 :] = [
            (line.column + (is_number or not line.key), {line.word} | (set() if opens else seen))
        ]
        self.expects_round = line.word == "rounds"
        return " " * (column - 2) + ("- " if opens else "  ") + ("" if is_number else line.label)

    def _level(self, line: _Line) -> int:
        """0 outside the steps, 1 in a step, 2 in a round."""
        step_column = self.levels[0][0] if self.levels else self.margin + 1
        if line.dashes and line.indent < self.margin and line.word not in _OPENERS:
            return 0
        if line.word in ROUND_KEYS and (self.expects_round or len(self.levels) == 2):
            return 2
        if line.word in STEP_KEYS and (line.word != "distances" or line.column >= min(step_column, self.margin + 1)):
            return 1
        if line.word in ANSWER_KEYS or line.word in SETTINGS or line.column <= self.margin:
            return 0
        if len(self.levels) == 2 or self.expects_round:
            return 2 if line.column > step_column and line.indent >= step_column else 1
        return 1


def to_yaml(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = plain_typography(text)
    if text.lstrip().startswith("{"):
        return text  # JSON, or YAML written by a program
    lines = [(_short_line if len(each) < 100 else _Line)(each) for each in text.split("\n")]
    output: list[str] = []
    outline = _Outline()
    while (at := len(output)) < len(lines):
        line = lines[at]
        if line.is_empty:
            output.append("")
        elif line.text.startswith(("---", "...")):
            output.append(line.text)
        else:
            head = outline.place(line)
            if line.word in SETTINGS:
                output += _setting(lines, at, head)
            elif not (line.key or line.dashes):  # a line with no colon, among lines with one: "D = 6"
                name, rest = re.split(r"\s*(?:=|->|\s-\s|\s|$)\s*", _uncommented(line.value), maxsplit=1)
                output.append(f"{head}{_quote(name[:200])}: {_quote(rest or name)}")
            elif line.quoted is not None and at + 1 < len(lines) and lines[at + 1].key:
                output.append(head + line.quoted)
            else:
                output += _value(lines, at, head)
    return "\n".join(output)


def _uncommented(text: str) -> str:
    """Without its comments. A # between quotes starts none."""
    return re.sub(_COMMENT, r"\1", text) if "#" in text else text


def _setting(lines: list[_Line], at: int, head: str) -> list[str]:
    """A block left to PyYAML, but for tabs and a missing space after a colon."""
    opening, end = lines[at], at + 1
    while end < len(lines) and (lines[end].is_empty or _is_inside(lines[end], opening)):
        end += 1
    # How wide a tab was meant to be shows in the keys that are indented with spaces.
    tab = min(
        (each.indent - opening.column for each in lines[at + 1 : end] if each.key and each.text[0] == " "), default=4
    )
    block = [head + opening.value]
    for line in lines[at + 1 : end]:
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
            elif following.word in _KEYWORDS:
                belongs = is_block and deeper and line.word not in _KEYWORDS
            elif following.key or (following.dashes and not following.value.startswith("|")):
                belongs = deeper and (has_text or (bool(value) and not following.key))
            else:  # a table pasted from elsewhere may not be indented at all
                is_table = line.word == "distances" and (not value or is_block or value[0] == "|")
                belongs = (deeper or is_table) and following.text.rstrip() not in ("---", "...")
            if not belongs:
                break
            has_text = has_text or not value
            depth += depth_of(_uncommented(following.text)) if depth else 0
        rows.append("" if following.is_empty else following.text)
    text = _uncommented("\n".join(rows)).rstrip()
    return [head + _quote(text) if text else head, *[""] * (len(rows) - 1)]
