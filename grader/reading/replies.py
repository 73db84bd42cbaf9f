"""Reading the types of answer that only questions have: a partition, an option and free text."""

import re
from collections.abc import Sequence

from exercises.files.brackets import unwrapped
from exercises.files.errors import InputError, quoted
from exercises.files.tables.cells import EMPTY
from exercises.files.yaml_nodes import Node
from exercises.questions.question import Option
from grader.reading.flow_syntax import as_text
from grader.reading.written import Choice, Pick, Prose
from solutions_engine.clusters import union

_NUMBERED = r"(?:(?:option|tree|dendrogram|drawing|number|no)\.? ?)?[(\[#]? ?(\d{1,3})[)\].:]*(?: (.*))?"


def as_partition(choice: Choice | None) -> Choice | None:
    """`ABC`, `A,B,C` and `{A, B, C}` are one cluster, where `A, B, C` and `A + B + C` are three."""
    if not choice or not choice.groups or any(group.bit_count() > 1 for group in choice.groups):
        return choice
    inside = unwrapped(choice.text, "{}", "()")
    is_one = not set(inside or choice.text) & set("+;|{[(" if inside else "+;|{[( ")
    return choice._replace(groups=(union(choice.groups),)) if is_one else choice


def read_pick(node: Node, options: Sequence[Option], unread: list[InputError]) -> Pick | None:
    text = as_text(node)
    if text in EMPTY:
        return None
    option = _option_named(" ".join(text[:200].lower().split()), options)
    if option is None:
        fix = f"Write one number, from 1 to {len(options)}."
        unread.append(node.error(f"{quoted(text)} is not one of the options.", fix))
    return Pick(text, node.line, option)


def _option_named(text: str, options: Sequence[Option]) -> int | None:
    """By its words, its number, or both if they agree. `2 or 3` names none."""
    by_words = _option_worded(text, options)
    numbered = re.fullmatch(_NUMBERED, text)
    if by_words is not None or not numbered:
        return by_words
    index, rest = int(numbered[1]) - 1, numbered[2]
    is_meant = not rest or _option_worded(rest, options) == index
    return index if is_meant and 0 <= index < len(options) else None


def _option_worded(text: str, options: Sequence[Option]) -> int | None:
    for index, option in enumerate(options):
        if _letters(text) in {_letters(name) for name in (option.text, *option.names) if name}:
            return index
    return None


def _letters(text: str) -> str:
    return re.sub(r"[\s().]", "", text.lower())


def read_prose(node: Node) -> Prose | None:
    text = as_text(node)
    return None if text in EMPTY else Prose(text, node.line)
