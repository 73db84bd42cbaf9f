"""Clusters and trees as students name them, in a merge, a split, a heading or a dendrogram."""

import re
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from grader.reading.bracket_syntax import Parsed, Parser, token_pattern
from grader.reading.spellings import Spellings
from solutions_engine.clusters import Cluster, first_point, union
from solutions_engine.problem import Problem

_DISTANCE_OF = r"(d|D|dist|distance|sim) ?[(\[](.*)[)\]]"
_NAMING = r"=>|-+>|[→⇒⟶➔]|:=|=| into "
_BRANCH_LENGTH = r": ?((?:[-.(]?\d|√|sqrt)[^,;:()]*)"
_WITH_HEIGHT = (
    r"(?P<clusters>.+?),? *(?:(?P<open>\()|(?=[=≈]|height|dist|diam))"
    r"(?:[a-z]* ?[=≈:]|height|distance|diameter)? *(?P<height>[\d√][^ ()]*)(?(open)\))"
)
_LONGEST_STEP = 1000  # characters
_TREE_FIX = "Write each point once, in nested brackets: ((A, B), C)."


class Groups(NamedTuple):
    groups: tuple[Cluster, ...]  # the clusters at the top level of a text
    height: str = ""  # if one is written after them


class Names:
    """Reads names for one problem. It remembers fresh names, such as `C1 = A + B`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.spellings = Spellings(problem)
        self.known, self.made = self.spellings.known, self.spellings.made
        self._tokens = token_pattern(self.spellings)

    def points(self, text: str) -> Cluster:
        """All the points that the text names, however it groups them."""
        if text in self.known:
            return self.known[text]
        wrapped = text.endswith((")", "]")) and re.fullmatch(_DISTANCE_OF, text)
        inner = wrapped[2] if wrapped and not (wrapped[1] == "D" and "D" in self.known) else text
        return Parser(self.spellings, inner).parse(self._tokens).tree.cluster

    def try_points(self, text: str) -> Cluster:
        """0 if it names none."""
        try:
            return self.points(text)
        except InputError:
            return 0

    def groups(self, text: str) -> Groups:
        tree, heights, _ = Parser(self.spellings, text).parse(self._tokens)
        height = next((h for cluster, h in heights.items() if cluster == tree.cluster or cluster.bit_count() == 1), "")
        return Groups(tuple(child.cluster for child in tree.children) or (tree.cluster,), height)

    def step(self, text: str) -> Groups:
        """The clusters of a merge or a split. A number that names no point may follow: `A + B (d = 2)`."""
        try:
            return self._with_its_whole(text)
        except InputError:
            if text.lower() in ("all", "everything", "all points", f"all {self.problem.noun.many.lower()}"):
                return Groups((self.problem.everything,))
            trailing = re.fullmatch(_WITH_HEIGHT, text) if len(text) <= _LONGEST_STEP else None
            if not trailing or not self.try_points(trailing["clusters"]) or self.spellings.is_name(trailing["height"]):
                raise
            return Groups(self._with_its_whole(trailing["clusters"]).groups, trailing["height"])

    def _with_its_whole(self, text: str) -> Groups:
        """As `groups`, for text that may also name the whole: `C1 = A + B`, `ABC -> AB + C`."""
        if (naming := re.search(_NAMING, text)) and "@" not in text[: naming.start()]:
            sides = text[: naming.start()].strip(), text[naming.end() :].strip()
            for name, rest in (sides, sides[::-1]):
                if self.is_fresh(name) and not self.is_fresh(rest):
                    read = self.groups(rest)
                    self.spellings.give_name(name, union(read.groups))
                    return read
            if self.points(sides[0]) == self.points(sides[1]):
                return max(map(self.groups, sides), key=lambda read: len(read.groups) == 2)
        return self.groups(text)

    def is_fresh(self, name: str) -> bool:
        """Whether this is a word of the student's own, free to stand for a cluster."""
        if not (name.isalnum() and name[0].isalpha()) or name in self.problem.labels:
            return False
        return name in self.known or not self.spellings.is_spelt(name)

    def tree(self, text: str) -> Parsed:
        if not (text.count("(") > 1 or re.match(r"[(\[{]", text) or self.try_points(text)):
            raise InputError(f"{quoted(text)} is not a dendrogram in brackets.", _TREE_FIX)
        is_newick = ":" in text and self._has_lengths(text)
        tree, heights, lengths = Parser(self.spellings, text, True, is_newick).parse(self._tokens)
        for branch in tree.branches():
            seen = 0
            for child in branch.children:
                if repeated := seen & child.cluster:
                    raise InputError(f"The dendrogram has {self.problem.name(first_point(repeated))} twice.", _TREE_FIX)
                seen |= child.cluster
        if tree.cluster in lengths and not any(leaf in lengths for leaf in tree.leaves()):
            return Parsed(tree, lengths | heights, {})  # the root has no branch above it, so these are heights
        return Parsed(tree, heights, lengths)

    def _has_lengths(self, text: str) -> bool:
        """Whether its colons give branch lengths. Between points named by numbers, they may only separate."""
        numbers = [number.strip() for number in re.findall(_BRANCH_LENGTH, text)]
        return len(numbers) >= self.problem.size or not all(map(self.spellings.is_name, numbers))
