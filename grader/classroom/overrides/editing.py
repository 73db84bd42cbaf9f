"""Changing one entry of overrides.yaml, and keeping all that was written there by hand."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from grader.classroom.overrides.override import Override
from grader.classroom.overrides.reading import Decisions

Typed = str | bool | Mapping[str, str]
Entry = Mapping[str, Typed]  # an override's keys, as a person would type them
_NEEDS_NO_QUOTES = re.compile(r"[-+]?\w[\w./%]*")


def entry_of(override: Override) -> Entry:
    entry: dict[str, Typed] = {}
    for key, value in asdict(override).items():
        if isinstance(value, dict) and value:
            entry[key] = {name: _typed(each) for name, each in value.items()}
        elif value is True:
            entry[key] = True
        elif value or (key == "total" and value is not None):
            entry[key] = _typed(value)
    return entry


def with_entry(text: str, decisions: Decisions, name: str, entry: Entry | Sequence[str]) -> str:
    """`decisions` are what `text` holds. The entry that was there stays, as a comment. An empty one only removes."""
    lines, ending = text.split("\n"), "\r" if "\r\n" in text else ""
    new = [f"{flow(name)}: {flow(entry)}{ending}"] if entry else []
    if name not in decisions.lines:
        finished = lines[:-1] if lines[-1] == "" else [*lines[:-1], lines[-1] + ending]
        return "\n".join([*finished, *new, ""])
    start = decisions.lines[name] - 1
    end = min((line - 1 for line in decisions.lines.values() if line - 1 > start), default=len(lines))
    while end > start + 1 and (not lines[end - 1].strip() or lines[end - 1].startswith("#")):
        end -= 1  # a comment above the next entry is that entry's
    return "\n".join([*lines[:start], *(f"# was: {line}" for line in lines[start:end]), *new, *lines[end:]])


def flow(value: Typed | Entry | Sequence[str]) -> str:
    """YAML on one line.

    >>> print(flow({"total": "17/20", "accept": True, "reason": "Late, #2"}))
    {total: 17/20, accept: true, reason: "Late, #2"}
    """
    if isinstance(value, str) and _NEEDS_NO_QUOTES.fullmatch(value) and value.lower() != "null":
        return value
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(flow, value))}]"


def _typed(value: float | str) -> str:
    return value if isinstance(value, str) else f"{round(value, 2):g}"
