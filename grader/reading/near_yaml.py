"""The layer in front of PyYAML: it turns what students type into valid YAML, line for line.

It lines up the keys of steps, and holds back each typed name and value, so that `{A,B} + C` and `2,5`
arrive as typed. What is left is a bare form, which most of a class share, so PyYAML reads it once.
"""

import re
from functools import lru_cache
from itertools import takewhile

from exercises.files.pasted_blocks import with_tables_quoted
from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Node, parse_yaml
from grader.reading.flow_syntax import depth_of, unquoted
from grader.reading.lines import Line, split_lines
from grader.reading.outline import ANSWER_KEYS, KEYWORDS, SETTINGS, Outline, place

Taken = tuple[str, list[str]]  # a value held back, and the lines of the form in its place

# These stand in a form for its line's key and value. `plain_typography` removes them from what is typed.
_KEY, _VALUE = "\u200b", "\u200e"
_HELD_KEY, _HELD_VALUE = f'"{_KEY}": ', f'"{_VALUE}"'
_LONGEST_SHARED = 10_000  # characters of a form that is worth remembering
# Patterns that an ordinary answer never needs are left uncompiled, so that `check` starts sooner.
_TIGHT_COLON = r"(?<=\w):(?=[\[{])|(?<=[a-z]):(?=[a-z]+\b)"
_COMMENT = r"""(?m)((?<![\w)])(?:"[^"]{0,200}"|'[^']{0,200}'))|(?:^|[ \t])#.*"""
_PROPERTIES = r"(?:(?:&[\w-]+|!![\w/]+)(?:[ \t]+|$))*"
_ALIAS = r"\*[\w-]+"
_QUOTED = r"""(?sm)("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*')[ \t]*(?:#[^\n]*)?$"""
_shared_form = lru_cache(maxsize=256)(parse_yaml)


def read_near_yaml(text: str) -> Node:
    text = plain_typography(text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.lstrip().startswith("{"):
        return parse_yaml(text)  # JSON, or YAML written by a program
    form, keys, values = to_form(text)
    return _filled((_shared_form if len(form) < _LONGEST_SHARED else parse_yaml)(form), keys, values)


def _filled(node: Node, keys: list[str], values: list[str]) -> Node:
    if node.text == _VALUE:
        return Node(node.line, values[node.line - 1])
    if node.text == _KEY:
        return Node(node.line, keys[node.line - 1])
    if node.pairs:
        pairs = [(_filled(key, keys, values), _filled(value, keys, values)) for key, value in node.pairs]
        return Node(node.line, pairs=pairs)
    return Node(node.line, items=[_filled(item, keys, values) for item in node.items]) if node.items else node


def to_form(text: str) -> tuple[str, list[str], list[str]]:
    """The form, and the key and value that each line held back."""
    lines, outline = split_lines(text), Outline()
    keys, values = [line.key for line in lines], [line.value for line in lines]
    form: list[str] = []
    count = len(lines)
    while (at := len(form)) < count:
        line = lines[at]
        if line.is_empty or line.text[:3] in ("---", "..."):
            form.append("" if line.is_empty else line.text)
            continue
        outline, head, keeps_key = place(outline, line.shape)
        if keeps_key and line.key:
            head += f"{line.key}: " if line.word in KEYWORDS else _HELD_KEY
        if line.word in SETTINGS:
            values[at], taken = _setting(lines, at, head)
            form += taken
        elif line.is_simple and at + 1 < count and keys[at + 1]:
            form.append(head + _HELD_VALUE if line.value else head)
        elif line.key or line.dashes:
            values[at], taken = _value(lines, at, head)
            form += taken
        else:  # a line with no colon, among lines with one: "D = 6"
            name, rest = re.split(r"\s*(?:=|->|\s-\s|\s|$)\s*", _uncommented(line.value), maxsplit=1)
            keys[at], values[at] = name[:200], rest or name
            form.append(head + _HELD_KEY + _HELD_VALUE)
    return "\n".join(form), keys, values


def _uncommented(text: str) -> str:
    """Without its comments. A # between quotes starts none."""
    return re.sub(_COMMENT, r"\1", text) if "#" in text else text


def _setting(lines: list[Line], at: int, head: str) -> Taken:
    """A block of true YAML, held back for `read_setting` unless the rest of the file may depend on it."""
    opening, end = lines[at], at + 1
    while end < len(lines) and (lines[end].is_empty or _is_inside(lines[end], opening)):
        end += 1
    inside = lines[at + 1 : end]
    text = "\n".join([" " * opening.shape.column + opening.value, *[line.text for line in inside]])
    has_anchors = "&" in text or ("*" in text and re.search(rf"(?<![\w)]){_ALIAS}", text))
    if has_anchors or _may_hold_work(opening, [line for line in inside if not line.is_empty]):
        return "", _mended(head + opening.value, opening.shape.column, inside)
    return text, [head + _HELD_VALUE, *[""] * len(inside)]


def _may_hold_work(opening: Line, inside: list[Line]) -> bool:
    """Whether a line may have slid into this setting from the answer below it."""
    words = [line.word for line in inside]
    if opening.word == "problem" and "points" not in words and "distances" in words:
        words.remove("distances")  # the given matrix
    is_orderly = all(line.key or line.dashes for line in inside) and not (inside and opening.shape.has_value)
    return not (is_orderly and KEYWORDS.isdisjoint(words))


def read_setting(node: Node) -> Node:
    """A `problem`, `ask` or `rubric`. `grade` goes by the set, so it seldom needs to read one."""
    if not node.is_scalar:
        return node
    opening, *inside = split_lines(node.text)
    inside = split_lines(with_tables_quoted(node.text))[1:]
    block = _mended(f"{' ' * opening.indent}setting: {opening.text}", opening.indent, inside)
    root = parse_yaml("\n" * (node.line - 1) + "\n".join(block))
    return root.pairs[0][1] if root.pairs else root


def _mended(opening: str, column: int, inside: list[Line]) -> list[str]:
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


def _is_inside(line: Line, opening: Line) -> bool:
    if opening.word == "problem" and line.word in ANSWER_KEYS and line.word != "distances":
        return False
    if opening.word != "problem" and line.word == "distances" and line.value.startswith("|"):
        return False
    is_level = line.indent == opening.shape.column and bool(line.dashes or line.value.startswith(("]", "}")))
    return line.indent > opening.shape.column or is_level


def _value(lines: list[Line], at: int, head: str) -> Taken:
    """One value, which may run over several lines. Anchors, and quotes over several lines, are left to PyYAML."""
    line = lines[at]
    value = line.value
    if value.startswith(("&", "!!")) and (properties := re.match(_PROPERTIES, value)):
        head, value = head + properties[0], value[properties.end() :]
    if value[:1] == "*" and re.fullmatch(_ALIAS, value):
        return "", [head + value]
    if value and value[0] in "\"'":
        if closed := re.fullmatch(_QUOTED, value):
            return unquoted(closed[1]), [head + _HELD_VALUE]
        below = takewhile(lambda each: each.is_empty or each.indent > line.indent, lines[at + 1 : at + 400])
        if closed := re.match(_QUOTED, "\n".join([value, *(each.text for each in below)])):
            first, *rest = closed[0].split("\n")
            return "", [head + first, *(" " * len(head) + row.lstrip() for row in rest)]
    typed, value = value, _uncommented(value).rstrip()
    is_block = bool(value) and value[0] in "|>" and not value[1:].strip("+-0123456789")
    rows = ["" if is_block else typed]
    depth = depth_of(value)
    owner = line.shape.column - (not line.key)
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
    return text, [head + _HELD_VALUE if text else head, *[""] * (len(rows) - 1)]
