"""Reading RESULTS/overrides.yaml."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from exercises.files.csv_tables import saved_text
from exercises.files.errors import InputError, in_file, quoted
from exercises.files.yaml_nodes import Node, decode, parse_yaml, read_bytes
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.identity import Directory
from grader.classroom.overrides.free_text import as_yaml
from grader.classroom.overrides.override import KEYS, Override
from grader.classroom.overrides.points import Parts, read_adjustment, read_points

IGNORED = "ignored files"
LONGEST_REASON = 1000
TEMPLATE = """\
# Your decisions, by student id. Edit this file and run grade again, or use 'dendrograde review'.
# The student sees the reason in their feedback.
#
# s001: {accept: true, reason: The working is their own.}     # the provisional score stands
# s002: {total: 17/20, reason: Marked on paper.}
# s003: {adjust: -5, reason: One day late.}
# s004: {reason: A clear dendrogram.}                         # only a comment
# s005:
#   parts: {merges: 30}          # with several exercises: {2 merges: 15}, or all of one: {2: 40}
#   reason: Step 3 was explained in office hours.
#
# If the student later sends a different file, they come back for review. To keep your decision,
# change its reason.
"""


@dataclass(frozen=True)
class Decisions:
    overrides: Mapping[str, Override] = field(default_factory=dict)  # by student
    ignored: tuple[str, ...] = ()  # files that are nobody's, and need no more attention
    lines: Mapping[str, int] = field(default_factory=dict)  # where each student's entry starts, and IGNORED's


def load_decisions(path: Path, problem_set: ProblemSet, directory: Directory) -> Decisions:
    with in_file(path):
        text = overrides_text(read_bytes(path)) if path.exists() else ""
        return read_decisions(text, problem_set, directory)


def overrides_text(content: bytes) -> str:
    """In whatever encoding an editor saved it."""
    text = content.decode() if content.isascii() else saved_text(content).text.removeprefix("\ufeff")
    return text if "\n" in text else text.replace("\r", "\n")


def read_decisions(text: str, problem_set: ProblemSet, directory: Directory) -> Decisions:
    root = parse_yaml(as_yaml(decode(text.encode(errors="replace"))))
    if not root.is_blank and root.pairs is None:
        fix = "Write it like 's001: {total: 85, reason: ...}'."
        raise root.error("Each override must start with a student's id.", fix)
    overrides, lines, parts = {}, {}, Parts(problem_set)
    ignored: tuple[str, ...] = ()
    for key, node in root.pairs or ():
        student = directory.by_id_or_name(key.text)
        if student is None and key.text != IGNORED:
            raise key.error(f"The set has no student {quoted(key.text)}.", "Use the id in grades.csv.")
        name = student.id if student else IGNORED
        if name in lines:
            raise key.error(f"{quoted(key.text)} has two overrides.", "Combine them.")
        lines[name] = key.line
        if student:
            overrides[name] = _override(node, student, problem_set, parts)
        else:
            ignored = tuple(item.string(IGNORED) for item in node.items or [node] if not item.is_blank)
    return Decisions(overrides, ignored, lines)


def read_version(text: str, problem_set: ProblemSet) -> str:
    if not problem_set.versions:
        raise InputError("This set has no versions.", "Each student is marked against their own problems.")
    letter = text.upper().removeprefix("VERSION").strip()
    if letter not in problem_set.variants:
        raise InputError(f"There is no version {quoted(text)}.", f"Use one of: {', '.join(problem_set.variants)}.")
    return letter


def sentence(text: str) -> str:
    return " ".join(text.split())[:LONGEST_REASON]


@contextmanager
def _at(node: Node) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.line = error.line or node.line
        raise


def _override(node: Node, student: Student, problem_set: ProblemSet, parts: Parts) -> Override:
    if node.pairs is None:
        fix = f"Write it like '{student.id}: {{total: 85, reason: Marked on paper.}}'."
        raise node.error(f"The override for {student.id} does not say what to set.", fix)
    override = Override()
    for key, value in node.fields(f"The override for {student.id}", KEYS).items():
        with _at(value):
            override = _with_key(override, key, value, problem_set, parts)
    if override.needs_reason and not override.reason and not override.comments:
        raise node.error(f"The override for {student.id} has no reason.", "Add 'reason: ...'.")
    if override.total is not None and replace(override, total=None).touches_score:
        raise node.error(f"The override for {student.id} must say one thing.", "A 'total' leaves nothing else to set.")
    return override


def _with_key(override: Override, key: str, node: Node, problem_set: ProblemSet, parts: Parts) -> Override:
    if key in ("parts", "comments"):
        named = _by_part(node, key, parts)
        if key == "comments":
            return replace(override, comments={name: sentence(each.string(name)) for name, each in named.items()})
        parts.refuse_overlap(named)
        return replace(override, parts={name: _points(each, name, parts) for name, each in named.items()})
    if key in ("accept", "follow_through", "noted"):
        value: Any = node.flag(key)
    else:
        readers: dict[str, Callable[[str], object]] = {
            "total": lambda text: read_points(text, problem_set.max_score),
            "adjust": lambda text: read_adjustment(text, problem_set.max_score),
            "version": lambda text: read_version(text, problem_set),
            "reason": sentence,
            "file": str,
        }
        value = readers[key](node.string(key))
    return replace(override, **{key: value})


def _by_part(node: Node, what: str, parts: Parts) -> dict[str, Node]:
    if node.pairs is None:
        raise node.error(f"'{what}' must name each part.", "Write it like {merges: 30}.")
    named = {}
    for key, value in node.pairs:
        inner = [(f"{key.text} {part.text}", each) for part, each in value.pairs or ()]  # {2: {merges: 15}}
        for text, each in inner or [(key.text, value)]:
            with _at(key):
                name = parts.named(text)
            if name in named:
                raise key.error(f"The part {quoted(text)} is given twice.", "Keep one of them.")
            named[name] = each
    return named


def _points(node: Node, name: str, parts: Parts) -> float:
    with _at(node):
        return read_points(node.string(name), parts.worth[name])
