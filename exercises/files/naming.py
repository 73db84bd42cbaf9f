"""Reading `labels`, `columns` and `items`: the names that a course gives to its data."""

import re
from collections.abc import Sequence

from exercises.files.errors import InputError, at_line, quoted
from exercises.files.typography import plain_typography
from exercises.files.yaml_nodes import Node
from solutions_engine.data_kinds import Noun
from solutions_engine.problem import MAX_POINTS

MAX_LABEL = 40
# Plural endings and their singulars. The first that fits is used.
_ENDINGS = (
    (r"(species|series)$", r"\1"),
    (r"(movie|cookie|calorie|niche|cache)s$", r"\1"),
    (r"taxa$", "taxon"),
    (r"genera$", "genus"),
    (r"people$", "person"),
    (r"children$", "child"),
    (r"\b(wo)?men$", r"\1man"),
    (r"mice$", "mouse"),
    (r"bacteria$", "bacterium"),
    (r"(lea|wol)ves$", r"\1f"),
    (r"ies$", "y"),
    (r"(ss|sh|ch|x|virus|\bbus|campus)es$", r"\1"),
    (r"(?<!s)s$", ""),
)


def default_labels(count: int) -> tuple[str, ...]:
    return tuple(chr(ord("A") + i) if count <= 26 else f"P{i + 1}" for i in range(count))


def _read_name(node: Node, what: str) -> str:
    with at_line(node.line):
        return plain_name(node.string(what))


def plain_name(typed: str) -> str:
    name = " ".join(plain_typography(typed).split())
    if "\ufffd" in name:
        raise InputError(f"The name {quoted(name)} is not in UTF-8.", "Save the file as UTF-8.")
    if not name or len(name) > MAX_LABEL or "|" in name or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be a name.", f"Use 1 to {MAX_LABEL} characters, without |.")
    return name


def distinct_names(typed: Sequence[str], lines: Sequence[int]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for text, line in zip(typed, lines, strict=True):
        with at_line(line):
            name = plain_name(text)
        if name in names:
            raise InputError(f"The name {quoted(name)} is used twice.", "Give each its own name.", line)
        names[name] = None
    return tuple(names)


def read_names(nodes: list[Node], what: str = "labels") -> tuple[str, ...]:
    return distinct_names([node.string(what) for node in nodes], [node.line for node in nodes])


def check_count(count: int, line: int) -> None:
    if not 2 <= count <= MAX_POINTS:
        points = "1 point" if count == 1 else f"{count} points"
        raise InputError(f"The problem has {points}.", f"The limit is 2 to {MAX_POINTS}.", line)


def read_labels(node: Node) -> tuple[str, ...]:
    if node.items is None:
        raise node.error("'labels' must be a list.", "Write it like [A, B, C].")
    check_count(len(node.items), node.line)
    return read_names(node.items)


def read_columns(node: Node) -> tuple[str, ...]:
    if node.pairs is not None or "," in node.text:
        raise node.error("'columns' must be a list.", "Write it like [Height, Weight].")
    return read_names(node.items or [node], "columns")


def singular(plural: str) -> str:
    """
    >>> [singular(word) for word in ("sites", "cities", "species", "taxa", "viruses", "sheep")]
    ['site', 'city', 'species', 'taxon', 'virus', 'sheep']
    """
    for ending, replacement in _ENDINGS:
        if re.search(ending, plural):
            return re.sub(ending, replacement, plural) or plural
    return plural


def read_noun(node: Node) -> Noun:
    """`items: cities`, or `items: [goose, geese]` where the singular cannot be guessed."""
    if node.is_scalar:
        many = _read_name(node, "items")
        return Noun(singular(many), many)
    if len(node.items or ()) != 2:
        cause = "'items' is the word for what is clustered, not their names."
        raise node.error(cause, "Write it like 'items: species' or 'items: [goose, geese]'. Names go under 'labels'.")
    one, many = (_read_name(each, "items") for each in node.items or ())
    return Noun(one, many)


def noun_data(noun: Noun) -> str | list[str]:
    return noun.many if singular(noun.many) == noun.one else [noun.one, noun.many]
