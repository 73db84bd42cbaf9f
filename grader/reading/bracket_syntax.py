"""The grammar of clusters and trees: `{p1, p2} + p3`, `BA/NA – MI`, `((A,B)@1.41, C)`, `((A:1,B:1):2,C:3);`."""

import re
from functools import lru_cache
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from grader.reading.spellings import COORDINATES, Spellings
from solutions_engine.clusters import Cluster, singletons
from solutions_engine.problem import MAX_POINTS
from solutions_engine.tree import Tree

MAX_LENGTH = 100_000

_NUMBER_PIECE = r" ?(?:[(\[{]|[)\]}]|[-+*/=≈] ?|(?:sqrt|√) ?|[^\s,;()\[\]{}+*/=≈:@-]+|,\d+|, ?)"
_JOINING_WORDS = {"and", "with", "to", "vs", "u", "union", "cup", "from", "cluster", "clusters", "point", "points"}
_SEPARATORS = {*" ,;|+∪⋃⊔&/:-–—_\\'\".<>→⇒⟶➔↔⟷=·•$*×", ", "}


class Parsed(NamedTuple):
    """A tree, and the numbers typed on it."""

    tree: Tree
    heights: dict[Cluster, str]  # after an @
    lengths: dict[Cluster, str]  # after a colon, as in Newick


class _Bracket:
    """One that is open, or the whole text."""

    def __init__(self, binding: int) -> None:
        self.binding = binding
        self.parts: list[Tree] = []
        self.bindings: list[int] = []  # how tightly each part is bound to the one before it

    def add(self, part: Tree, binding: int) -> None:
        self.parts.append(part)
        self.bindings.append(binding)

    def tree(self) -> Tree:
        return _grouped(self.parts, self.bindings)


def token_pattern(spellings: Spellings) -> re.Pattern[str]:
    """Matches coordinates, a run of names, or one other character. A name may hold what usually separates."""
    labels = spellings.problem.labels
    in_newick = [label.replace(" ", "_") for label in labels if " " in label]
    names = sorted((*labels, *in_newick, *spellings.values), key=len, reverse=True)
    odd = "".join(f"{re.escape(name)}|" for name in names if not name.isalnum())
    return re.compile(rf"(?=({COORDINATES})?)(?:((?:{odd}[^\W_])+)|(, |.))", re.IGNORECASE | re.DOTALL)


class Parser:
    """Reads one text. In a tree every comma separates alike; in Newick a colon gives a length."""

    def __init__(self, spellings: Spellings, typed: str, is_tree: bool = False, is_newick: bool = False) -> None:
        if len(typed) > MAX_LENGTH:
            raise InputError(f"This is longer than the limit of {MAX_LENGTH:,} characters.")
        self.spellings, self.is_tree, self.is_newick = spellings, is_tree, is_newick
        self.text, self.at = " ".join(typed.split()), 0
        self.bracket = _Bracket(0)  # the innermost
        self.outer: list[_Bracket] = []
        self.gap = ""  # the separators since the last part
        self.touching = -1  # where the last coordinates ended
        self.heights: dict[Cluster, str] = {}
        self.lengths: dict[Cluster, str] = {}

    def parse(self, tokens: re.Pattern[str]) -> Parsed:
        while token := tokens.match(self.text, self.at):
            coordinates, run, other = token.groups()
            if coordinates and (point := self.spellings.point_at(coordinates)):
                self.at += len(coordinates)
                self._add_point(point, token.start())
                continue
            self.at = token.end()
            if run:
                self._take_run(run)
            else:
                self._take_sign(other)
        if self.outer:
            raise InputError(f"{quoted(self.text)} opens a bracket that it never closes.", "Pair the brackets.")
        if not self.bracket.parts:
            raise self.spellings.unknown(self.text)
        return Parsed(self.bracket.tree(), self.heights, self.lengths)

    def _add_point(self, point: Cluster, start: int) -> None:
        """Coordinates that touch, as in `(1,1)(2,2)`, are run together like letters."""
        parts = self.bracket.parts
        if parts and not self.gap and self.touching == start:
            parts[-1] = _bunch(parts[-1].cluster | point)
        else:
            self.bracket.add(Tree(point), self._take_gap())
        self.touching = self.at

    def _take_run(self, run: str) -> None:
        if run == "at" and self.bracket.parts and run not in self.spellings.known:
            self._take_number(self.heights)
        elif (self.gap or not self.bracket.parts) and run.lower() in _JOINING_WORDS and not self._is_name_here(run):
            self.gap += "+"
        else:
            self.bracket.add(_bunch(self.spellings.cluster(run)), self._take_gap())

    def _is_name_here(self, word: str) -> bool:
        """Whether a word such as `and` is a label, or capitals that spell a cluster."""
        return self.spellings.is_name(word) or (word.isupper() and self.spellings.is_spelt(word, exactly=True))

    def _take_sign(self, sign: str) -> None:
        if sign == "@" or (sign == ":" and self.is_newick):
            self._take_number(self.heights if sign == "@" else self.lengths)
        elif sign in _SEPARATORS:
            self.gap += sign
        elif sign in "([{":
            if len(self.outer) >= MAX_POINTS:
                raise InputError(f"Brackets are nested past the limit of {MAX_POINTS}.")
            self.outer.append(self.bracket)
            self.bracket = _Bracket(self._take_gap())
        elif sign in ")]}":
            if not self.outer:
                raise InputError(f"{quoted(self.text)} closes a bracket that it never opens.", "Pair the brackets.")
            closed, self.bracket, self.gap = self.bracket, self.outer.pop(), ""
            if closed.parts:
                self.bracket.add(closed.tree(), closed.binding)
        else:
            raise self.spellings.unknown(sign)

    def _take_gap(self) -> int:
        """Text splits at its loosest separators first, so `a,b c,d` and `A-B + C` are each two clusters."""
        mark, is_spaced = self.gap.strip(" '\"\\$"), " " in self.gap
        self.gap = ""
        if ";" in mark or "|" in mark:
            return 0
        if "," in mark:
            return 2 if is_spaced or self.is_tree else 5
        if mark and (is_spaced or mark in ("+", "∪", "⋃", "⊔", "&")):
            return 1 if is_spaced else 4
        return 3 if is_spaced else 6

    def _take_number(self, numbers: dict[Cluster, str]) -> None:
        """The number on the last part, which ends where the next name or a closing bracket begins."""
        start, depth, is_whole = self.at, 0, False
        pieces = re.compile(_NUMBER_PIECE)
        while piece := pieces.match(self.text, self.at):
            word = piece[0].strip()
            if not depth:
                follows_digits = self.text[start : self.at].strip().isdigit()
                is_decimal_comma = follows_digits and word[1:].isdigit() and not self.spellings.is_name(word[1:])
                is_new_part = is_whole and piece[0][0] == " " and word[0] not in "+-*/=≈"
                if word in ")]}" or (word[0] == "," and not is_decimal_comma) or is_new_part:
                    break
            depth += (word in "([{") - (word in ")]}")
            is_whole, self.at = word[-1].isdigit() or word in ")]}", piece.end()
        if self.bracket.parts:
            numbers[self.bracket.parts[-1].cluster] = self.text[start : self.at].strip()
        self.gap = ""


@lru_cache(maxsize=8192)
def _bunch(cluster: Cluster) -> Tree:
    """A point, or one node that holds these points."""
    return Tree(cluster, tuple(map(Tree, singletons(cluster))) if cluster.bit_count() > 1 else ())


def _grouped(parts: list[Tree], bindings: list[int]) -> Tree:
    """The parts as one tree, cut first where they are most loosely bound."""
    if len(parts) == 1:
        return parts[0]
    loosest, start, cluster = min(bindings[1:]), 0, 0
    children = []
    for end in range(1, len(parts) + 1):
        if end == len(parts) or bindings[end] == loosest:
            children.append(_grouped(parts[start:end], bindings[start:end]))
            start, cluster = end, cluster | children[-1].cluster
    return Tree(cluster, tuple(children))
