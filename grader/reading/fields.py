"""The keys of an exercise, a step or a round. Nothing that may be work is passed over in silence."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from exercises.files.errors import InputError, nearest, quoted
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import Entries, as_text, entries, open_bracket
from grader.reading.keys import ANSWER_KEYS, DETAILS, KEYWORDS, ROUNDS, SETTINGS, STAMP_KEYS, STEPS

_REMARKS = {"note", "notes", "comment", "comments", "reason"}
_WORKING = {"working", "workings", "work"}
_NOT_WORK = {*SETTINGS, *STAMP_KEYS}
_COUNTER = r"(?:step|round)_?\d*"
_SYNONYMS = {
    **dict.fromkeys(("matrix", "similarities"), "distances"),
    **dict.fromkeys(("merges", "splits"), "steps"),
    **dict.fromkeys(("averages", "differences"), "values"),
    **dict.fromkeys(("clusters", "order"), "labels"),
    **dict.fromkeys(("center", "centroid"), "centre"),
    "tree": "dendrogram",
    "join": "merge",
}


class Level(NamedTuple):
    """The keys of an exercise, of a step or of a round."""

    needed: tuple[str, ...]
    optional: tuple[str, ...] = ()
    ignored: Collection[str] = ()
    table: str = ""  # the key whose named values may have slid out to stand beside it

    @property
    def known(self) -> tuple[str, ...]:
        return self.needed + self.optional


class Fields:
    def __init__(self, line: int) -> None:
        self.line = line
        self.filled: dict[str, Node] = {}
        self.typed: set[str] = set()  # blank ones too
        self.unknown: Entries = []  # for the caller to use or report


def read_fields(node: Node, level: Level, is_name: Callable[[str], bool], unread: list[InputError]) -> Fields:
    fields = Fields(node.line)
    pairs = entries(node, keywords=True)
    if pairs is None and not node.is_blank:
        fix = f"Write lines such as '{level.needed[0]}: ...'."
        unread.append(open_bracket(node) or node.error(f"{quoted(as_text(node))} has no key.", fix))
    asides: Entries = []
    known = level.known
    for typed, value in pairs or ():
        word = typed.lower().replace(" ", "_").replace("-", "_")
        fields.typed.add(word)
        if value.is_blank or word in _NOT_WORK or word in level.ignored:
            continue
        key = word if word in known else None if is_name(typed) else _meaning(word, value, known)
        if key and not (key == "name" and _is_like_a_table(as_text(value))):
            _keep(fields.filled, key, value, unread)
        elif _is_aside(word) and not is_name(typed):
            asides.append((word, value))
        else:
            fields.unknown.append((typed, value))
    fields.unknown += [(word, value) for word, value in asides if _may_be_work(word, value, level, fields.filled)]
    return fields


def unknown_key(typed: str, value: Node, level: Level) -> InputError:
    fix = f"Use {', '.join(level.needed)}, or start a remark with #."
    return value.error(f"The key {quoted(typed)} is unknown here.", fix)


def _is_aside(word: str) -> bool:
    return word in DETAILS or word in _REMARKS or word in _WORKING or bool(re.fullmatch(_COUNTER, word))


def _meaning(word: str, value: Node, known: Collection[str]) -> str | None:
    """The key that was meant, if that is plain."""
    if word in _WORKING or re.fullmatch(_COUNTER, word):
        inside = _keys_inside(value)
        meant = next((each.name for each in (STEPS, ROUNDS) if inside & set(each.openers)), None)
    elif word == "distance" and "height" in known and value.text[:1].isdigit() and "," not in value.text:
        meant = "height"
    elif word in ANSWER_KEYS or _is_aside(word):  # one of ours is no misspelling of another
        meant = None
    else:
        meant = _SYNONYMS.get(word) or nearest(word, known, 0.8)
    return meant if meant in known else None


def _keys_inside(value: Node) -> set[str]:
    return set(re.findall(r"(\w+)['\"]? ?:", as_text(value).lower())) & KEYWORDS


def _may_be_work(word: str, value: Node, level: Level, filled: Mapping[str, Node]) -> bool:
    """Whether an aside holds our keys, or holds what looks like the work of a key that is left blank."""
    text = as_text(value)
    if not value.is_scalar and _keys_inside(value):
        return True
    if all(key in filled for key in level.needed):
        return False
    if word in _WORKING:
        return bool(re.search(r"[\d(+]", text))
    if re.fullmatch(_COUNTER, word):
        return not re.fullmatch(r"[^\d(+]*\d*[^\d(+]*", text)  # more than a step's number
    return _is_like_a_table(text)


def _is_like_a_table(text: str) -> bool:
    return len(re.findall(r"(?:[^\d\s]: ?|[=|] *)[-√\d]", text)) > 1


def _keep(filled: dict[str, Node], key: str, value: Node, unread: list[InputError]) -> None:
    earlier = filled.setdefault(key, value)
    if earlier is value or as_text(earlier) == as_text(value):
        return
    if key in (STEPS.name, ROUNDS.name) and earlier.items and value.items:
        # A heading that is typed again goes on with the list.
        filled[key] = Node(earlier.line, items=earlier.items + value.items)
    else:
        fix = "Only the first was read. Keep one, or start a new step with a dash."
        unread.append(value.error(f"The key '{key}' is given twice.", fix))
