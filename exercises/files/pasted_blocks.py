"""A table pasted into a YAML file is seldom valid YAML. It is quoted where it stands, so that it arrives as text."""

import re

from exercises.files.tables.cells import GIVEN

_OPENING = re.compile(r"(?P<lead>[ \t]*(?:- +)*)(?P<key>[\w ]+):(?P<value>(?:[ \t].*)?)")
BLOCK_SIGN = re.compile(r"[|>][+\-\d]*")
_YAML_START = (
    r"""[-?](?: |$)|\[(?![,\[]|\d+,\])|\[\[.*,|[{&*!]|(?:"[^"]*"|'[^']*'|[^\t|,]+?) *:(?:\s|$)|["'](?!.*["'][ ,;\t])"""
)


def with_tables_quoted(text: str) -> str:
    """The same lines, so that messages keep their line numbers."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    at = 0
    while at < len(lines):
        opening = _OPENING.fullmatch(lines[at])
        value = re.sub(r"(?:^|\s)#.*", "", opening["value"]).strip() if opening else ""
        is_block = bool(BLOCK_SIGN.fullmatch(value))
        is_data = opening is not None and opening["key"].strip().lower() in GIVEN
        end = _end_of_value(lines, at, len(opening["lead"]), is_data) if opening and (is_block or is_data) else at + 1
        rows = ["" if is_block else value, *lines[at + 1 : end]]
        if opening and is_data and (is_block or _is_table(rows)):
            table = _quoted("\n".join(rows).rstrip())
            lines[at:end] = [f"{opening['lead']}{opening['key']}: {table}", *[""] * (end - at - 1)]
        at = end if is_block else at + 1
    return "\n".join(lines)


def _quoted(text: str) -> str:
    """Any text as one line of YAML."""
    escaped = (each if each.isprintable() and each not in '"\\' else f"\\U{ord(each):08x}" for each in text)
    return f'"{"".join(escaped)}"'


def _end_of_value(lines: list[str], at: int, column: int, may_lack_indent: bool) -> int:
    for index in range(at + 1, len(lines)):
        body = lines[index].lstrip()
        is_deeper = len(lines[index].expandtabs()) - len(body.expandtabs()) > column
        is_pasted = may_lack_indent and not re.match(r"-(?: |--\s*$)|#|[\]}]|\.\.\.|[\w ]+:(?:\s|$)", body)
        if body and not (is_deeper or is_pasted):
            return index
    return len(lines)


def _is_table(rows: list[str]) -> bool:
    """Whether a value with no `|` before it is text that YAML would fold into one line, or refuse."""
    if rows[0]:
        return rows[0][0] not in "[{\"'&*!" and (": " in rows[0] or any(map(_is_filled, rows[1:])))
    first = next(filter(_is_filled, rows), "").strip()
    return bool(first) and not re.match(_YAML_START, first)


def _is_filled(row: str) -> bool:
    return row.strip()[:1] not in ("", "#")
