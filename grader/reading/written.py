"""What a student wrote. A blank is None; something unreadable keeps its text and line."""

from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.errors import InputError
from exercises.numbers import Number
from solutions_engine.clusters import Cluster, union
from solutions_engine.tree import Tree


class Value(NamedTuple):
    text: str
    line: int
    number: Number | None  # None if unreadable


class Choice(NamedTuple):
    text: str
    line: int
    groups: tuple[Cluster, ...] | None  # None if unreadable; empty for "none"


class Cell(NamedTuple):
    row: Cluster
    column: Cluster  # 0 when the value has only one name, as in a new row or a divisive round
    value: Value


@dataclass(slots=True)
class Table:
    cells: list[Cell] = field(default_factory=list)
    lost_line: int | None = None  # where some of it could not be read or placed


@dataclass(slots=True)
class WrittenRound:
    values: Table
    move: Choice | None


@dataclass(slots=True)
class WrittenStep:
    line: int
    choice: Choice | None = None  # the merge, or the cluster to split
    height: Value | None = None  # or the diameter
    table: Table = field(default_factory=Table)
    rounds: list[WrittenRound] = field(default_factory=list)
    into: Choice | None = None


class Drawing(NamedTuple):
    text: str
    line: int
    tree: Tree | None  # None if unreadable
    heights: dict[Cluster, Value]


@dataclass(slots=True)
class Answer:
    """The answer to one exercise."""

    start: Table = field(default_factory=Table)
    steps: list[WrittenStep] = field(default_factory=list)
    dendrogram: Drawing | None = None
    cuts: dict[str, Choice] = field(default_factory=dict)  # by key: cut_height, cut_count
    cophenetic: Value | None = None
    unread: list[InputError] = field(default_factory=list)

    @property
    def is_blank(self) -> bool:
        return not (self.start.cells or self.steps or self.dendrogram or self.cuts or self.cophenetic or self.unread)


def points_of(choice: Choice | None) -> Cluster:
    """Every point that a choice names."""
    return union(choice.groups or ()) if choice else 0
