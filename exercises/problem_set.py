"""An issued set: who has which variant, and the exercises of each."""

from collections.abc import Mapping
from dataclasses import dataclass

from exercises.exercise import Exercise, Stamp


@dataclass(frozen=True)
class PageStyle:
    paper: str = "a4"  # or "letter"
    font: str | None = None  # the path of a TrueType file


@dataclass(frozen=True)
class Student:
    id: str
    variant: str
    file_name: str  # the id, made safe and unique as the name of a file or folder
    name: str = ""
    aliases: tuple[str, ...] = ()  # the roster's other identifiers: email, username, LMS id


@dataclass(frozen=True)
class ProblemSet:
    id: str
    title: str
    students: tuple[Student, ...]
    variants: Mapping[str, tuple[Exercise, ...]]
    self_check: str = "reading"
    style: PageStyle = PageStyle()

    def stamp(self, student: Student) -> Stamp:
        return Stamp(self.id, student.variant, student.id, self.self_check)
