"""A quiz bank, in no particular format."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.pages.model import Block


@dataclass(frozen=True)
class Near:
    """The numbers within `margin` of a value."""

    value: str  # a plain decimal
    margin: str
    explanation: str = ""  # of the misconception that gives it


@dataclass(frozen=True)
class NumberKey:
    right: Sequence[Near]
    wrong: Sequence[Near]


@dataclass(frozen=True)
class Choice:
    text: str
    is_right: bool
    explanation: str = ""


@dataclass(frozen=True)
class ChoiceKey:
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Gap:
    label: str
    key: NumberKey | ChoiceKey
    marks: float


@dataclass(frozen=True)
class Section:
    """Gaps under one prompt. With `columns` they fill a table, and each gap's label is the name of its row."""

    before: Sequence[Block]
    gaps: Sequence[Gap]
    columns: Sequence[str] = ()


@dataclass(frozen=True)
class Item:
    """One variant of an exercise: one question, to the LMS."""

    name: str
    sections: Sequence[Section]
    solution: Sequence[Block]

    @property
    def gaps(self) -> list[Gap]:
        return [gap for section in self.sections for gap in section.gaps]


@dataclass(frozen=True)
class Group:
    """The variants of an exercise, of which each student draws one."""

    name: str
    marks: float
    items: Sequence[Item]


@dataclass(frozen=True)
class Bank:
    id: str
    title: str
    groups: Sequence[Group]
    notes: Sequence[str]  # for the instructor
