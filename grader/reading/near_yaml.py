"""The layer in front of PyYAML: it turns what students type into valid YAML, line for line.

It quotes each value, so that `{A,B} + C` and `2,5` arrive as typed, and lines up the keys of steps.
"""

import re
from json import JSONEncoder

from grader.reading.inline import depth_of, split_key

STEP_KEYS = ("merge", "split", "height", "diameter", "distances", "rounds", "into")
ROUND_KEYS = ("values", "move")
ANSWER_KEYS = ("distances", "steps", "dendrogram", "cut_height", "cut_count", "cophenetic")
SETTINGS = ("problem", "ask", "rubric")  # true YAML, as an instructor's file is
_KEYWORDS = frozenset((*STEP_KEYS, *ROUND_KEYS, *ANSWER_KEYS, *SETTINGS))
_OPENERS = ("merge", "split", "values")

_ODD_CHARACTERS = re.compile("[\u00a0\u2000-\u200f\u2028\u2029\u202f\u3000\u0085\ufeff\f\x1a“”„‘’：，（）]")
_PLAIN = dict(zip("“”„‘’：，（）", '"""\'\':,()', strict=True)) | dict.fromkeys("\u200b\u200e\u200f\ufeff\x1a", "")
_LINE = re.compile(r"([ \t]*)((?:[-?:](?:[ \t]+|$))*)(.*)")
_BULLET = re.compile(r"(?im)^([ \t]*)(?:[–—•*]|\d+[.)]|-(?=\w))[ \t]*(?=(?:merge|split|values|problem)[ \t]*:)")
_TIGHT_COLON = re.compile(r"(?<=\w):(?=[\[{])|(?<=[a-z]):(?=[a-z]+\b)")
_NUMBERED = re.compile(r"(?i)(?:step|round)?[ _]*\d+")
_COMMENT = re.compile(r"""((?<![\w)])(?:"[^"]{0,200}"|'[^']{0,200}'))|(?:^|[ \t])#.*""", re.MULTILINE)
_BLOCK = re.compile(r"[|>][-+\d]{0,2}")
_PROPERTIES = re.compile(r"(?:(?:&[\w-]+|!![\w/]+)(?:[ \t]+|$))*")
_ALIAS = re.compile(r"\*[\w-]+")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')[ \t]*(?:#.*)?""", re.DOTALL)
_quote = JSONEncoder(ensure_ascii=False).encode


class _Line:
    __slots__ = ("column", "dashes", "indent", "key", "text", "value", "word")

    def __init__(self, text: str) -> None:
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
        self.value = value.strip()

    @property
    def is_empty(self) -> bool:
        return not (self.key or self.dashes) and self.value[:1] in "#"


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
            if line.word in ANSWER_KEYS and not line.dashes and (self.in_steps or line.column > self.margin > -1):
                line.indent = line.column = self.margin
            self.in_steps, self.levels = line.word == "steps" and not line.value.partition("#")[0], []
            if line.word in _KEYWORDS:
                self.margin = line.column
            elif line.column <= self.margin:
                self.margin = line.column if line.value else -1
            return " " * line.indent + line.dashes
        column = self.margin + 4 * level
        is_known = line.word in (STEP_KEYS, ROUND_KEYS)[level - 1]
        is_first = len(self.levels) < level
        if not (is_known or is_first or line.indent < self.levels[level - 1][0]):
            return " " * (column + line.indent - self.levels[level - 1][0]) + line.dashes
        seen = set() if is_first else self.levels[level - 1][1]
        if not is_known and not line.value and _NUMBERED.fullmatch(line.word):
            line.key, line.dashes = None, "- "
        opens = is_first or bool(line.dashes) or (line.word in _OPENERS and line.word in seen)
        self.levels[level - 1 :] = [(line.column + (line.key is None), {line.word} | (set() if opens else seen))]
        self.expects_round = line.word == "rounds"
        return " " * (column - 2) + ("- " if opens else "  ")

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
    text = _ODD_CHARACTERS.sub(lambda odd: _PLAIN.get(odd[0], " "), text)
    if text.lstrip().startswith("{"):
        return text  # JSON, or YAML written by a program
    lines = [_Line(each) for each in _BULLET.sub(r"\1- ", text).split("\n")]
    output: list[str] = []
    outline = _Outline()
    while (at := len(output)) < len(lines):
        line = lines[at]
        if line.is_empty or line.text.startswith(("```", "%YAML")):
            output.append("")
        elif line.text.startswith(("---", "...")):
            output.append(line.text)
        else:
            column = line.column
            head = outline.place(line)
            if line.key:
                head += (line.key if line.key[0] == line.key[-1] in "\"'" else _quote(line.key)) + ": "
            output += (_setting if line.word in SETTINGS else _value)(lines, at, head, column)
    return "\n".join(output)


def _uncommented(text: str) -> str:
    """Without its comments. A # between quotes starts none."""
    return _COMMENT.sub(r"\1", text) if "#" in text else text


def _setting(lines: list[_Line], at: int, head: str, column: int) -> list[str]:
    """A block left to PyYAML, but for tabs and a missing space after a colon."""
    block = [head + lines[at].value]
    for index in range(at + 1, len(lines)):
        line = lines[index]
        inside = line.indent > column or (line.indent == column and (line.dashes or line.value.startswith(("]", "}"))))
        if not (inside or line.is_empty) or (line.word in ("steps", "dendrogram") and lines[at].word == "problem"):
            break
        body = f"{line.key}: {line.value}" if line.key and line.key.isalnum() else None
        block.append(" " * line.indent + (line.dashes + body if body else line.text.lstrip(" \t")))
    return [_TIGHT_COLON.sub(": ", each) if '"' not in each and "'" not in each else each for each in block]


def _value(lines: list[_Line], at: int, head: str, column: int) -> list[str]:
    """One value, quoted on its first line, then an empty line for each further line that it took."""
    line = lines[at]
    value = line.value
    if value[:1] in "&!" and (properties := _PROPERTIES.match(value)):
        head, value = head + properties[0], value[properties.end() :]
    if value[:1] == "*" and _ALIAS.fullmatch(value):
        return [head + value]
    if value and value[0] in "\"'":
        rows = [value]
        while not (closed := _QUOTED.fullmatch(" ".join(rows))) and len(rows) < 400 and at + len(rows) < len(lines):
            following = lines[at + len(rows)]
            if following.indent <= line.indent and not following.is_empty:
                break
            rows.append(following.text)
        if closed:
            return [head + value, *(" " * len(head) + row.lstrip() for row in rows[1:])]
    typed, value = value, _uncommented(value).rstrip()
    is_block = bool(value) and value[0] in "|>" and bool(_BLOCK.fullmatch(value))
    rows = ["" if is_block else typed]
    depth = depth_of(value)
    owner = column if line.key else column - 1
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
                belongs = (deeper or is_table) and not following.text.startswith(("...", "```"))
                belongs = belongs and following.text.rstrip() != "---"
            if not belongs:
                break
            has_text = has_text or not value
            depth += depth_of(_uncommented(following.text)) if depth else 0
        rows.append(following.text)
    text = _uncommented("\n".join(rows)).rstrip()
    return [head + _quote(text) if text else head, *[""] * (len(rows) - 1)]
