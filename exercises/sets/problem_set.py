"""An issued set, as stored in SET/private/key.json. Problems are kept whole, so no upgrade can change them."""

import json
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from exercises.exercise import Ask, Exercise, Stamp
from exercises.files.errors import InputError
from exercises.files.numbers import read_number
from exercises.files.settings import stored_rubric
from exercises.files.writing import write_whole
from solutions_engine.exact import Exact, exact
from solutions_engine.problem import Problem

SET_FORMAT = 1


@dataclass(frozen=True)
class PageStyle:
    paper: str = "a4"
    font: str | None = None  # the path of a TrueType file
    blanks: tuple[str, ...] = ()  # what worksheets leave room for: matrices, axes


@dataclass(frozen=True)
class Student:
    id: str
    variant: str = ""
    file_name: str = ""  # the id, made safe and unique as the name of a file or folder
    name: str = ""
    aliases: tuple[str, ...] = ()  # the roster's other identifiers: email, username, LMS id


@dataclass
class ProblemSet:
    id: str
    seed: int
    title: str
    instructions: str = ""
    self_check: str = "reading"
    versions: int | None = None
    style: PageStyle = PageStyle()
    # For each exercise of the config: its definition, and for generated ones the grid and the spread of work.
    plans: list[dict[str, Any]] = field(default_factory=list)
    # For each exercise of a variant: name, points, rubric, instructions, void, shares_start.
    settings: list[dict[str, Any]] = field(default_factory=list)
    # By variant, for each exercise: problem, ask, decimals, work.
    variants: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    students: list[Student] = field(default_factory=list)

    @property
    def max_score(self) -> float:
        return round(float(sum(each["points"] for each in self.settings if not each["void"])), 2)

    def stamp(self, student: Student) -> Stamp:
        return Stamp(self.id, student.variant, student.id, self.self_check)

    def exercises(self, variant: str) -> list[Exercise]:
        return [
            _exercise(issued, settings) for issued, settings in zip(self.variants[variant], self.settings, strict=True)
        ]


def key_path(folder: Path) -> Path:
    return folder / "private" / "key.json"


def save_set(problem_set: ProblemSet, folder: Path) -> None:
    data = vars(problem_set) | {"style": asdict(problem_set.style), "students": list(map(vars, problem_set.students))}
    key_path(folder).parent.mkdir(parents=True, exist_ok=True)
    write_whole(key_path(folder), json.dumps({"format": SET_FORMAT} | data, ensure_ascii=False) + "\n")


def load_set(folder: Path) -> ProblemSet:
    """Each process reads a given key once. Treat the result as read-only."""
    path = key_path(folder)
    if not path.is_file():
        raise InputError(
            "This is not a set: it has no private/key.json.", "Give the folder that 'generate' wrote.", file=str(folder)
        )
    status = path.stat()
    return _load(path, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _load(path: Path, version: tuple[int, ...]) -> ProblemSet:
    try:
        data = json.loads(path.read_bytes())
        if (stored := data.pop("format")) != SET_FORMAT:
            raise InputError(
                f"This set has format {stored}, from a newer dendrograde.", "Upgrade to read it.", file=str(path)
            )
        data["style"] = PageStyle(**data["style"] | {"blanks": tuple(data["style"]["blanks"])})
        data["students"] = [Student(**each | {"aliases": tuple(each["aliases"])}) for each in data["students"]]
        problem_set = ProblemSet(**data)
        if any(student.variant not in problem_set.variants for student in problem_set.students):
            raise KeyError("variant")
        problem_set.exercises(problem_set.students[0].variant)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            "The key is damaged.", "Restore it from a backup; it is not meant to be edited.", file=str(path)
        ) from None
    return problem_set


def _number(stored: int | str) -> Exact:
    return exact(stored) if isinstance(stored, int) else read_number(stored).value


def stored_problem(data: dict[str, Any]) -> Problem:
    """The inverse of `problems.problem_data`, for data that was checked when it was issued."""
    method, ward_height = data["method"], data.get("ward_height", "distance")
    if "points" in data:
        points = tuple(tuple([x if isinstance(x, int) else Fraction(x) for x in p]) for p in data["points"].values())
        return Problem(method, tuple(data["points"]), points, data["metric"], ward_height=ward_height)
    matrix = tuple(tuple(map(_number, row)) for row in data.get("distances") or data["similarities"])
    return Problem(
        method, tuple(data["labels"]), matrix=matrix, similarity="similarities" in data, ward_height=ward_height
    )


def _exercise(issued: dict[str, Any], settings: dict[str, Any]) -> Exercise:
    problem, ask = stored_problem(issued["problem"]), dict(issued["ask"])
    if "cut_height" in ask:
        ask["cut_height"] = _number(ask["cut_height"])
    if "cophenetic" in ask:
        ask["cophenetic"] = sum(1 << problem.labels.index(label) for label in ask["cophenetic"])
    marking: dict[str, Any] = settings | {"rubric": stored_rubric(settings["rubric"]), "decimals": issued["decimals"]}
    return Exercise(problem, Ask(**ask), **marking)
