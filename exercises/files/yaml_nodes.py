"""YAML as text with line numbers, so that `NO`, `010` and `2.50` stay as typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import chain
from os import PathLike

import webencodings

from exercises.files.errors import InputError, quoted, suggestion

MAX_BYTES = 5_000_000
MAX_DEPTH = 200  # a dendrogram typed as nested lists can be as deep as it has points
MAX_NODES = 500_000  # counting each use of an alias in full
BLANKS = frozenset(("", "~", "null", "Null", "NULL"))


class Node:
    """A scalar (`text`), a list (`items`) or a mapping (`pairs`, repeated keys and all)."""

    __slots__ = ("items", "line", "pairs", "text")

    def __init__(
        self, line: int, text: str = "", items: list[Node] | None = None, pairs: list[tuple[Node, Node]] | None = None
    ) -> None:
        self.line = line
        self.text = text
        self.items = items
        self.pairs = pairs

    @property
    def is_scalar(self) -> bool:
        return self.items is None and self.pairs is None

    @property
    def is_blank(self) -> bool:
        return self.text in BLANKS and not self.items and not self.pairs

    def become(self, other: Node) -> Node:
        self.line, self.text, self.items, self.pairs = other.line, other.text, other.items, other.pairs
        return self

    def error(self, cause: str, fix: str = "") -> InputError:
        return InputError(cause, fix, self.line)

    def fields(self, what: str, known: Collection[str]) -> dict[str, Node]:
        """A mapping's values by key, without the blank ones. Unknown and repeated keys are errors."""
        if self.pairs is None:
            raise self.error(f"{what} must be a set of 'key: value' lines.", f"Its keys are: {', '.join(known)}.")
        found: dict[str, Node] = {}
        for key, value in self.pairs:
            name = key.text.strip().lower()
            if name not in known:
                raise key.error(f"{what} has an unknown key {quoted(key.text)}.", suggestion(name, known))
            if name in found:
                raise key.error(f"{what} has the key '{name}' twice.", "Keep one of them.")
            found[name] = value
        return {name: value for name, value in found.items() if not value.is_blank}

    def string(self, what: str) -> str:
        if not self.is_scalar:
            raise self.error(f"'{what}' must be one piece of text.", "Put it in quotes.")
        return self.text.strip()

    def choice(self, what: str, options: Collection[str]) -> str:
        word = unicodedata.normalize("NFKC", self.string(what)).lower().rstrip(".")
        if word not in options:
            raise self.error(f"'{what}' cannot be {quoted(self.text)}.", suggestion(word, options))
        return word

    def flag(self, what: str) -> bool:
        return self.choice(what, ("true", "false", "yes", "no", "on", "off")) in ("true", "yes", "on")

    def integer(self, what: str, least: int, most: int) -> int:
        text = self.string(what)
        if not (text.removeprefix("-").isdecimal() and len(text) < 40 and least <= int(text) <= most):
            raise self.error(f"'{what}' cannot be {quoted(text)}.", f"Use a whole number from {least} to {most}.")
        return int(text)


def node_of(data: object) -> Node:
    """Plain data, such as JSON holds, for the readers that take a file's nodes. It has no lines."""
    if isinstance(data, dict):
        return Node(0, pairs=[(node_of(key), node_of(value)) for key, value in data.items()])
    if isinstance(data, list | tuple):
        return Node(0, items=[node_of(item) for item in data])
    return Node(0, "" if data is None else str(data))


def read_bytes(path: str | PathLike[str]) -> bytes:
    """Enough of a file for `decode` to accept or refuse it."""
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def check_bytes(data: bytes, fix: str) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.", fix)


def decode(data: bytes, fix: str = "Save it from a text editor, as plain text (UTF-8).") -> str:
    """UTF-8, or the encoding that a byte-order mark names. Stray bytes become U+FFFD."""
    check_bytes(data, "Is it the right file?")
    text: str = webencodings.decode(data, "utf-8")[0]
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise InputError("This is not a plain text file.", fix)
    # Text pasted from a web page or a chat brings no-break spaces and code fences with it.
    text = re.sub(r"(?m)```(?<=^```)\w* *(?=\r?$)", "", text)  # a leading ^ would be tried at every character
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ")


def flow_text(node: Node, scalar_text: Callable[[Node], str] = lambda node: node.text.strip()) -> str:
    """A value as one piece of text, with the brackets that YAML took off."""

    def pair_text(key: Node, value: Node) -> str:
        return flow_text(key, scalar_text) + ("" if value.is_blank else f": {flow_text(value, scalar_text)}")

    if node.items is not None:
        return f"[{', '.join([flow_text(item, scalar_text) for item in node.items])}]"
    if node.pairs is not None:
        return f"{{{', '.join([pair_text(*pair) for pair in node.pairs])}}}"
    return scalar_text(node)


def check_depth(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"Nesting goes past the limit of {MAX_DEPTH} levels.", "", line)


class Anchors:
    """The named values of one file, and its size, which aliases of them can multiply."""

    def __init__(self) -> None:
        self.named: dict[str, Node] = {}
        self.size = 0

    def count(self, nodes: int, line: int) -> None:
        self.size += nodes
        if self.size > MAX_NODES:
            cause = f"The file holds more than the limit of {MAX_NODES:,} values, counting aliases in full."
            raise InputError(cause, "", line)

    def resolve(self, name: str, line: int, depth: int, unfinished: Collection[Node] = ()) -> Node:
        """The value of an alias at this depth. It counts as it would if it were written out, long text and all."""
        node = self.named.get(name)
        if node is None or node in unfinished:
            fix = "Put text that starts with * in quotes."
            raise InputError(f"The alias {quoted(f'*{name}')} refers to nothing.", fix, line)
        level = [node]
        while level:
            self.count(sum(1 + len(each.text) * MAX_NODES // MAX_BYTES for each in level), node.line)
            check_depth(depth, line)
            depth += 1
            level = [child for each in level for child in each.items or chain.from_iterable(each.pairs or ())]
        return node


def parse_yaml(text: str, first_line: int = 1, anchors: Anchors | None = None) -> Node:
    """If the text is only a part of a file, it begins on `first_line`, and `anchors` are those of the whole."""
    if not text:
        return Node(first_line)
    from exercises.files.yaml_events import compose  # PyYAML is slow to import, and grading seldom needs it

    return compose(text, first_line, anchors or Anchors())
