"""An answer's `problem`, `ask` and `rubric`. These are true YAML, but a student's editor may have damaged them.

They are kept as text until they are needed. `grade` goes by the set, so damage here costs a student nothing.
"""

import re

from exercises.files.brackets import depth_of
from exercises.files.pasted_blocks import with_tables_quoted
from exercises.files.tables.cells import GIVEN
from exercises.files.yaml_nodes import Anchors, Node, parse_yaml
from grader.reading.keys import ANSWER_KEYS, ROUNDS, STEPS, WORK_KEYS
from grader.reading.lines import Line, out_of_line, split_lines
from grader.reading.typed_values import TypedValue, uncommented

_TIGHT_COLON = r"(?<=\w):(?=[\[{])|(?<=[a-z]):(?=[a-z]+\b)"
_WORD_OR_NUMBER = r"""['"]?[\w.]+['"]?"""
_ANCHOR_OR_ALIAS = r"(?m)(?:^|[:,\[{-])[ \t]*[&*][\w-]+[ \t]*(?:$|[,\]}\[{#])"


def take_setting(line: Line, number: int, lines: list[Line]) -> TypedValue:
    """Its text, which keeps the column of its key."""
    rows, depth = [" " * line.column + line.value], depth_of(uncommented(line.value))
    last = line  # the last line with a key or a dash, outside any brackets or pasted table
    data = None  # the line of the problem's points or matrix
    for index in range(number, len(lines)):
        following = lines[index]
        rows.append(following.text)
        if following.is_empty:
            continue
        if not _is_inside(following, line, last, depth > 0) or (data and _is_own_start(following, data)):
            rows.pop()
            break
        is_in_table = uncommented(last.value)[:1] in ("|", ">") and following.indent > last.column
        if (following.key or following.dashes) and depth <= 0 and not is_in_table:
            last = following
            data = following if line.word == "problem" and following.word in GIVEN else data
        depth += 0 if is_in_table else depth_of(uncommented(following.text))
    return TypedValue("\n".join(rows), number + len(rows) - 1)


def _is_own_start(line: Line, data: Line) -> bool:
    """Whether this is the student's starting matrix, indented by mistake, below a problem that has its data."""
    return line.word == "distances" and line.indent != data.indent


def _is_inside(line: Line, opening: Line, last: Line, is_in_brackets: bool) -> bool:
    if is_in_brackets:
        return not (line.key and (line.indent <= opening.column or (line.dashes and _is_work(line, opening))))
    if not (line.key or line.dashes):  # a pasted table or a wrapped value, unless the value above is complete
        value = uncommented(last.value)
        return value[:1] in ("", "|", ">") or (line.indent > last.indent and value[0] not in "[{")
    is_below = line.indent > opening.column or (line.indent == opening.column and bool(line.dashes))
    return is_below and uncommented(opening.value)[:1] not in ("[", "{") and not _is_work(line, opening)


def _is_work(line: Line, opening: Line) -> bool:
    """Whether the line slid under the setting from the answer below it."""
    if line.word in (*STEPS.openers, *ROUNDS.openers):
        return bool(line.dashes)
    if opening.word == "problem":
        return line.word in ANSWER_KEYS and line.word != "distances"
    return line.word in WORK_KEYS and not re.fullmatch(_WORD_OR_NUMBER, uncommented(line.value))


def has_anchors(text: str) -> bool:
    """Whether it shares a value with another part of the file, so that it must be parsed in its turn."""
    return ("&" in text or "*" in text) and bool(re.search(_ANCHOR_OR_ALIAS, text))


def _as_yaml(text: str) -> list[str]:
    """The value's lines: without tabs, with a space after each colon, and with pasted tables quoted."""
    opening, *inside = split_lines(with_tables_quoted(text))
    # How wide a tab was meant to be shows in the keys that are indented with spaces.
    tab = min((each.indent - opening.indent for each in inside if each.key and each.text[0] == " "), default=4)
    rows = [opening.text.strip()]
    for line in inside:
        body = line.text.lstrip(" \t")
        margin = line.text[: len(line.text) - len(body)].expandtabs(max(tab, 1))
        if line.key.isalnum() and body.removeprefix(line.dashes).startswith(line.key):
            body = f"{line.dashes}{line.key}: {line.value}"
        rows.append("" if line.is_empty else margin + body)
    return [row if '"' in row or "'" in row else re.sub(_TIGHT_COLON, ": ", row) for row in rows]


def read_setting(node: Node, anchors: Anchors | None = None) -> Node:
    if not node.is_scalar:
        return node
    column = len(node.text) - len(node.text.lstrip(" "))
    root = parse_yaml(f"{' ' * column}setting: " + "\n".join(_as_yaml(node.text)), node.line, anchors)
    if root.pairs and root.pairs[1:]:
        raise out_of_line(root.pairs[1][0])
    return root.pairs[0][1] if root.pairs else root
