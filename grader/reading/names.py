"""Clusters and trees as students name them: `AB`, `{p1, p2}`, `BA/NA`, `(4,10)`, `((A,B)@1.41, C)`."""

import re
from fractions import Fraction
from functools import cached_property, lru_cache
from os.path import commonprefix
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from solutions_engine.clusters import Cluster, first_point, singletons, union
from solutions_engine.problem import MAX_POINTS, Problem, are_letters
from solutions_engine.tree import Tree

MAX_LENGTH = 100_000
MAX_RUN = 1000  # characters of names run together

_NUMBER = r"-?\d{1,20}(?:\.\d{1,20})?"
_COORDINATES = rf"[(\[] ?{_NUMBER}(?: ?[,; ] ?{_NUMBER})+ ?[)\]]"
_PLACEHOLDER = 0xE000  # private-use characters stand for points named by their coordinates
_DISTANCE_OF = r"(d|D|dist|distance|sim) ?[(\[](.*)[)\]]"
_DIGIT = re.compile(r"\d")
_NAMING = re.compile(r"=>|->|→|:=|=")
_HEIGHT_PIECE = r" ?(?:[(\[{]|[)\]}]|[-+*/=≈] ?|(?:sqrt|√) ?|[^\s,;()\[\]{}+*/=≈:@-]+|,\d+|, ?)"
_BRANCH_LENGTH = r": ?((?:[-.(]?\d|√|sqrt)[^,;:()]*)"
_JOINING_WORDS = ("and", "with", "to", "vs", "u", "union", "cup")
_SEPARATORS = {*" ,;|+∪&/:-–—_\\'\".<>→↔=·", ", "}


class Parsed(NamedTuple):
    """A tree, and the numbers typed on it."""

    tree: Tree
    heights: dict[Cluster, str]  # after an @
    lengths: dict[Cluster, str]  # after a colon, as in Newick


_Token = tuple[Tree, int]  # a parsed part, and how tightly it is bound to the one before it


@lru_cache(maxsize=256)
def _binding(gap: str, commas_alike: bool) -> int:
    """Text splits at its loosest separators first, so `a,b c,d` and `A-B + C` are each two clusters."""
    mark = gap.strip(" '\"")
    spaced = " " in gap
    if ";" in mark or "|" in mark:
        return 0
    if "," in mark:
        return 2 if spaced or commas_alike else 5
    if mark and (spaced or mark in ("+", "∪", "&")):
        return 1 if spaced else 4
    return 3 if spaced else 6


@lru_cache(maxsize=256)
def _scanner(names: tuple[str, ...]) -> re.Pattern[str]:
    """Matches a run of names, or one other character or `, `. Odd names hold characters that usually separate."""
    odd = "".join(f"{re.escape(name)}|" for name in sorted(names, key=len, reverse=True) if not name.isalnum())
    return re.compile(rf"((?:{odd}[^\W_]|[\ue000-\ue0ff])+)|(, |.)", re.IGNORECASE | re.DOTALL)


class Names:
    """Reads names for one problem. It remembers the clusters made, and fresh names such as `C1 = A + B`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known = {label: 1 << i for i, label in enumerate(problem.labels)}
        self.seen = dict(self.known)
        self.letters = dict(self.known) if are_letters(problem.labels) else {}
        self.made: list[Cluster] = []  # in order

    def points(self, text: str) -> Cluster:
        """All the points that the text names, however it groups them."""
        cluster = self.seen.get(text) or self._spelt(text)
        if not cluster:
            wrapped = re.fullmatch(_DISTANCE_OF, text)
            inner = wrapped[2] if wrapped and not (wrapped[1] == "D" and "D" in self.known) else text
            cluster = self.seen[text] = self.parse(inner).tree.cluster
        return cluster

    def _spelt(self, text: str) -> Cluster:
        """The commonest kind of name, read quickly: one-letter labels run together. Otherwise 0."""
        cluster = 0
        for letter in text:
            cluster |= self.letters.get(letter, 0)
        return cluster if cluster.bit_count() == len(text) else 0

    def groups(self, text: str) -> tuple[tuple[Cluster, ...], str | None]:
        """The clusters at the top level of the text, and the height written after them, if any."""
        if whole := self._spelt(text):
            return singletons(whole), None
        left, plus, right = text.partition(" + ")
        if plus and (first := self._spelt(left)) and (second := self._spelt(right)):
            return (first, second), None
        tree, heights, _ = self.parse(text)
        height = next((h for c, h in heights.items() if c == tree.cluster or c.bit_count() == 1), None)
        return tuple(child.cluster for child in tree.children) or (tree.cluster,), height

    def merge(self, text: str) -> tuple[tuple[Cluster, ...], str | None]:
        """As `groups`, for text that may also name its result: `C1 = A + B` or `A + B -> AB`."""
        if (naming := _NAMING.search(text)) and "@" not in text[: naming.start()]:
            sides = text[: naming.start()].strip(), text[naming.end() :].strip()
            for name, rest in (sides, sides[::-1]):
                if self.is_fresh(name) and not self.is_fresh(rest):
                    groups, height = self.groups(rest)
                    self.give_name(name, union(groups))
                    return groups, height
                if not self.is_fresh(rest) and name.isalnum() and self.points(name) == self.points(rest):
                    return self.groups(rest)
        return self.groups(text)

    def is_fresh(self, name: str) -> bool:
        """Whether this is a word of the student's own, free to stand for a cluster."""
        if not (name.isalnum() and name[0].isalpha()) or name in self.problem.labels:
            return False
        return name in self.known or not self._readings(name, self.known) + self._readings(name.lower(), self._loose)

    def give_name(self, name: str, cluster: Cluster) -> None:
        self.known[name] = cluster
        self.seen, self.letters = dict(self.known), {}

    def tree(self, text: str) -> Parsed:
        tree, heights, lengths = self.parse(text, commas_alike=True, is_newick=self._has_lengths(text))
        for branch in tree.branches():
            seen = 0
            for child in branch.children:
                if repeated := seen & child.cluster:
                    cause = f"The dendrogram has {self.problem.name(first_point(repeated))} twice."
                    raise InputError(cause, "Write each point once, in nested brackets: ((A, B), C).")
                seen |= child.cluster
        if tree.cluster in lengths and not any(leaf in lengths for leaf in tree.leaves()):
            return Parsed(tree, lengths | heights, {})  # the root has no branch above it, so these are heights
        return Parsed(tree, heights, lengths)

    def _has_lengths(self, text: str) -> bool:
        """Whether its colons give branch lengths. Between points named by numbers, they may only separate."""
        numbers = [number.strip() for number in re.findall(_BRANCH_LENGTH, text)]
        return len(numbers) >= self.problem.size or not all(map(self._is_name, numbers))

    def parse(self, typed: str, commas_alike: bool = False, is_newick: bool = False) -> Parsed:
        if len(typed) > MAX_LENGTH:
            raise InputError(f"This is longer than the limit of {MAX_LENGTH:,} characters.")
        text = " ".join(typed.replace("−", "-").split())
        if ("(" in text or "[" in text) and _DIGIT.search(text):
            text = re.sub(_COORDINATES, self._placeholder, text)
        stack: list[list[_Token]] = [[]]
        bindings: list[int] = []
        heights: dict[Cluster, str] = {}
        lengths: dict[Cluster, str] = {}
        gap, at = "", 0
        scan = _scanner((*self.problem.labels, *self._values)).match
        while match := scan(text, at):
            run, other = match.groups()
            at = match.end()
            if other == ":" and is_newick and stack[-1]:
                lengths[stack[-1][-1][0].cluster], at = self._height(text, at)
            elif other in _SEPARATORS:
                gap += other
            elif other == "@" or (run == "at" and stack[-1] and run not in self.known):
                height, at = self._height(text, at)
                if stack[-1]:
                    heights[stack[-1][-1][0].cluster] = height
                gap = ""
            elif run and gap and run.lower() in _JOINING_WORDS and not self._outranks_joining(run):
                gap += "+"
            elif run:
                stack[-1].append((_bunch(self._run(run)), _binding(gap, commas_alike)))
                gap = ""
            elif other in "([{":
                if len(stack) > MAX_POINTS:
                    raise InputError(f"Brackets are nested past the limit of {MAX_POINTS}.")
                bindings.append(_binding(gap, commas_alike))
                stack.append([])
                gap = ""
            elif other in ")]}":
                if not bindings:
                    raise InputError(f"{quoted(typed)} closes a bracket that it never opens.", "Pair the brackets.")
                inside, binding, gap = stack.pop(), bindings.pop(), ""
                if inside:
                    stack[-1].append((_grouped(inside), binding))
            else:
                raise self._unknown(other)
        if bindings:
            raise InputError(f"{quoted(typed)} opens a bracket that it never closes.", "Pair the brackets.")
        if not stack[0]:
            raise self._unknown(typed)
        return Parsed(_grouped(stack[0]), heights, lengths)

    def _height(self, text: str, start: int) -> tuple[str, int]:
        """The number after an `@`, which ends where the next name or a closing bracket begins."""
        at, depth, complete = start, 0, False
        while piece := re.compile(_HEIGHT_PIECE).match(text, at):
            word = piece[0].strip()
            if not depth:
                decimal_comma = word[1:].isdigit() and text[start:at].strip().isdigit() and not self._is_name(word[1:])
                new_item = complete and piece[0][0] == " " and word[0] not in "+-*/=≈"
                if word in ")]}" or (word[0] == "," and not decimal_comma) or new_item:
                    break
            depth += (word in "([{") - (word in ")]}")
            complete, at = word[-1].isdigit() or word in ")]}", piece.end()
        return text[start:at].strip(), at

    def _outranks_joining(self, word: str) -> bool:
        """Whether a word such as `and` is a name here: a label, or capitals that spell a cluster."""
        return (
            word in self.known
            or word.lower() in self._loose
            or bool(word.isupper() and self._readings(word, self.known))
        )

    def _is_name(self, text: str) -> bool:
        return text in self.known or text in self._loose

    def _run(self, run: str) -> Cluster:
        """One name, or several run together. A whole label outranks a run that spells the same."""
        if whole := self.known.get(run):
            return whole
        if not (readings := self._readings(run, self.known)):
            whole = self._loose.get(run.lower()) or self._values.get(run)
            readings = [whole] if whole else self._readings(run.lower(), self._loose)
        if len(readings) > 1:
            readings = [cluster for cluster in readings if cluster in self.made] or readings
        if len(readings) > 1:
            choices = " or ".join(f"{{{', '.join(self.problem.labels_of(cluster))}}}" for cluster in readings[:2])
            raise InputError(f"{quoted(run)} could mean {choices}.", "Put commas between the names.")
        if not readings:
            raise self._unknown(run)
        return readings[0]

    @staticmethod
    def _readings(run: str, names: dict[str, Cluster]) -> list[Cluster]:
        """The clusters that a run can spell without using a point twice (a few of them, if there are many)."""
        longest = max(map(len, names), default=0)
        reached: dict[int, set[Cluster]] = {0: {0}}
        for start in range(len(run) if len(run) <= MAX_RUN else 0):
            for cluster in list(reached.get(start, ()))[:8]:
                for end in range(start + 1, min(start + longest, len(run)) + 1):
                    point = names.get(run[start:end])
                    if point and (not point & cluster or run[start] >= chr(_PLACEHOLDER)):
                        reached.setdefault(end, set()).add(cluster | point)
        return sorted(reached.get(len(run), ()))

    def _unknown(self, text: str) -> InputError:
        labels = self.problem.labels
        listed = ", ".join(labels[:20]) + (", ..." if len(labels) > 20 else "")
        return InputError(f"This exercise has no point or cluster {quoted(text)}.", f"Its points are {listed}.")

    def _placeholder(self, match: re.Match[str]) -> str:
        place = tuple(Fraction(number) for number in re.findall(_NUMBER, match[0]))
        points = self.problem.points or ((),)
        if self._numeric_labels or len(place) != len(points[0]):
            return match[0]
        if points.count(place) == 1:
            return chr(_PLACEHOLDER + points.index(place))
        if place in points:
            raise InputError(f"Several points lie at {match[0]}.", "Use their names.")
        if all(self._is_name(number) for number in re.findall(_NUMBER, match[0])):
            return match[0]
        raise self._unknown(match[0])

    @cached_property
    def _numeric_labels(self) -> bool:
        return any(re.fullmatch(_NUMBER, label) for label in self.problem.labels)

    @cached_property
    def _values(self) -> dict[str, Cluster]:
        """On a line, a point goes by its value."""
        points = self.problem.points
        if not points or len(points[0]) > 1 or self._numeric_labels:
            return {}
        alone = [(float(p[0]), 1 << i) for i, p in enumerate(points) if points.count(p) == 1]
        spellings = ("{:.15g}", "{:.1f}", "{:.2f}")
        return {text: point for x, point in alone for form in spellings if float(text := form.format(x)) == x}

    @cached_property
    def _loose(self) -> dict[str, Cluster]:
        """Names in lower case, and `3` for `p3`, wherever they fit only one point."""
        labels = self.problem.labels
        lowered = [label.lower() for label in labels]
        names = {label: 1 << i for i, label in enumerate(lowered) if lowered.count(label) == 1}
        prefix = len(commonprefix(labels).rstrip("0123456789"))
        if prefix and not self._values and all(label[prefix:].isdigit() for label in labels):
            names |= {label[prefix:]: 1 << i for i, label in enumerate(labels)}
        return names | {chr(_PLACEHOLDER + i): 1 << i for i in range(len(labels))}


@lru_cache(maxsize=4096)
def _bunch(cluster: Cluster) -> Tree:
    """A point, or one node that holds these points."""
    return Tree(cluster, tuple(map(Tree, singletons(cluster))) if cluster.bit_count() > 1 else ())


def _grouped(tokens: list[_Token]) -> Tree:
    first = tokens[0][0]
    if len(tokens) == 1:
        return first
    if len(tokens) == 2:
        second = tokens[1][0]
        return Tree(first.cluster | second.cluster, (first, second))
    loosest = min([binding for _, binding in tokens[1:]])
    parts: list[list[_Token]] = []
    for tree, binding in tokens:
        if not parts or binding == loosest:
            parts.append([])
        parts[-1].append((tree, binding))
    children = tuple(map(_grouped, parts))
    return Tree(union([child.cluster for child in children]), children)
