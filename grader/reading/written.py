"""What a student wrote. A blank is None; something unreadable keeps its text and line."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from exercises.files.errors import InputError
from exercises.files.numbers import Number
from solutions_engine.clusters import Cluster, Pair, union
from solutions_engine.tree import Tree


class Value:
    """One value in one place. It equals no other, though that may say the same."""

    __slots__ = ("line", "number", "text")

    def __init__(self, text: str, line: int, number: Number | None) -> None:
        self.text: Final = text
        self.line: Final = line
        self.number: Final = number  # None if unreadable


class Choice(NamedTuple):
    text: str
    line: int
    groups: tuple[Cluster, ...] | None  # None if unreadable; empty for "none"


class Cell(NamedTuple):
    row: Cluster
    column: Cluster  # 0 when the value has only one name, as in a new row or a divisive round
    value: Value


class Table(NamedTuple):
    cells: Sequence[Cell] = ()
    lost_line: int | None = None  # where some of it could not be read or placed

    @property
    def is_blank(self) -> bool:
        return not self.cells and self.lost_line is None

    @property
    def places(self) -> list[Pair]:
        return [(row, column) for row, column, _ in self.cells]

    @property
    def rows(self) -> Cluster:
        """Every point that names a row."""
        return union([row for row, _, _ in self.cells])


class Centre(NamedTuple):
    """The centre of the cluster that a step makes."""

    text: str
    line: int
    coordinates: tuple[Number, ...] | None  # None if unreadable, or of the wrong dimension


class WrittenRound(NamedTuple):
    values: Table
    move: Choice | None


class WrittenStep(NamedTuple):
    line: int
    choice: Choice | None = None  # the merge, or the cluster to split
    height: Value | None = None  # or the diameter
    table: Table = Table()
    rounds: Sequence[WrittenRound] = ()
    into: Choice | None = None
    centre: Centre | None = None

    @property
    def is_blank(self) -> bool:
        return self.table.is_blank and not (self.choice or self.height or self.rounds or self.into or self.centre)


class Drawing(NamedTuple):
    text: str
    line: int
    tree: Tree | None  # None if unreadable
    heights: dict[Cluster, Value]
    lengths: dict[Cluster, Value]  # Newick branch lengths, by the cluster below the branch


class Pick(NamedTuple):
    """The reply to a multiple choice."""

    text: str
    line: int
    option: int | None  # counted from 0; None if unreadable


class Prose(NamedTuple):
    """A reply for a person to mark."""

    text: str
    line: int


Reply = Value | Choice | Drawing | Pick | Prose  # to a question of type number, partition, tree, choice or text


class Answer(NamedTuple):
    """The answer to one exercise."""

    start: Table = Table()
    steps: Sequence[WrittenStep] = ()
    dendrogram: Drawing | None = None
    replies: Mapping[str, Reply] = {}  # by the key of a question that was asked; blanks are left out
    unread: Sequence[InputError] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.start.cells or self.steps or self.dendrogram or self.replies or self.unread)

    @property
    def partitions(self) -> dict[str, Choice]:
        """The replies that name clusters, by key."""
        return {key: reply for key, reply in self.replies.items() if isinstance(reply, Choice)}


def groups_of(choice: Choice | None) -> tuple[Cluster, ...]:
    return choice.groups or () if choice else ()


def points_of(choice: Choice | None) -> Cluster:
    """Every point that a choice names."""
    return union(groups_of(choice))
