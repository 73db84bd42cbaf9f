"""An issued set, as stored in SET/private/key.json. Problems are kept whole, so no upgrade can change them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from exercises.exercise import Ask, Exercise, Rubric, Stamp, changed_weights
from exercises.files.errors import InputError
from exercises.files.folders import finish_stopped_run
from exercises.files.problems import read_problem
from exercises.files.settings import rubric_data, stated_ask
from exercises.files.yaml_nodes import node_of
from solutions_engine.problem import Problem

SET_FORMAT = 1
KEY = "private/key.json"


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


@dataclass(frozen=True)
class Plan:
    """One exercise of the config, as it was issued. The last three are known only for generated problems."""

    definition: Mapping[str, Any]  # only ever compared, to refuse a config that would alter problems
    decimals: int = 2  # the least that any variant asks for
    grid: int | None = None
    typical_work: int | None = None
    work: tuple[int, int] | None = None  # the least and the most


@dataclass(frozen=True)
class Settings:
    """What every variant of an exercise shares. It can change after the set is issued."""

    name: str
    points: float
    rubric: Rubric
    instructions: str
    void: bool
    shares_start: bool


@dataclass(frozen=True)
class Issued:
    """One exercise of one variant. Its problem and ask are kept as a handout states them, and read when needed."""

    problem: Mapping[str, Any]
    ask: Mapping[str, Any]
    decimals: int
    work: int = 0

    @cached_property
    def _as_read(self) -> tuple[Problem, Ask]:
        problem = read_problem(node_of(self.problem))
        return problem, stated_ask(node_of(self.ask), problem)

    def read_problem(self) -> Problem:
        """A copy, so that a large set does not keep all that is worked out from each of its problems."""
        return self._as_read[0]._replace()

    def exercise(self, settings: Settings) -> Exercise:
        return Exercise(self.read_problem(), self._as_read[1], decimals=self.decimals, **vars(settings))

    def stored(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


Variant = tuple[Issued, ...]


@dataclass
class ProblemSet:
    id: str
    seed: int
    title: str
    instructions: str = ""
    self_check: str = "reading"
    versions: int | None = None
    style: PageStyle = PageStyle()
    plans: list[Plan] = field(default_factory=list)  # one for each exercise of the config
    settings: list[Settings] = field(default_factory=list)  # one for each exercise of a variant: 1a, 1b, 2
    variants: dict[str, Variant] = field(default_factory=dict)
    students: list[Student] = field(default_factory=list)

    @property
    def max_score(self) -> float:
        return round(float(sum(each.points for each in self.settings if not each.void)), 2)

    def stamp(self, student: Student) -> Stamp:
        return Stamp(self.id, student.variant, student.id, self.self_check)

    def exercises(self, variant: str) -> list[Exercise]:
        pairs = zip(self.variants[variant], self.settings, strict=True)
        return [issued.exercise(settings) for issued, settings in pairs]


def key_path(folder: Path) -> Path:
    return folder / KEY


def key_text(problem_set: ProblemSet) -> str:
    return json.dumps(_stored(problem_set), ensure_ascii=False) + "\n"


def load_set(folder: Path) -> ProblemSet:
    finish_stopped_run(folder)
    path = key_path(folder)
    if not path.is_file():
        raise InputError(
            "This is not a set: it has no private/key.json.", "Give the folder that 'generate' wrote.", file=str(folder)
        )
    try:
        data = json.loads(path.read_bytes())
        stored_format = data.pop("format")
        if stored_format == SET_FORMAT:
            return _restored(data)
    except (InputError, ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            "The key is damaged.", "Restore it from a backup; it is not meant to be edited.", file=str(path)
        ) from None
    cause = f"This set has format {stored_format}, from a newer dendrograde."
    raise InputError(cause, "Upgrade to read it.", file=str(path))


def _stored(problem_set: ProblemSet) -> dict[str, Any]:
    return {
        "format": SET_FORMAT,
        **vars(problem_set),
        "style": asdict(problem_set.style),
        "plans": [{key: value for key, value in vars(plan).items() if value is not None} for plan in problem_set.plans],
        "settings": [vars(each) | {"rubric": rubric_data(each.rubric)} for each in problem_set.settings],
        "variants": {name: [each.stored() for each in variant] for name, variant in problem_set.variants.items()},
        "students": [vars(student) for student in problem_set.students],
    }


def _restored(data: dict[str, Any]) -> ProblemSet:
    records: dict[str, Any] = {
        "style": PageStyle(**_with_tuples(data["style"])),
        "plans": [Plan(**_with_tuples(plan)) for plan in data["plans"]],
        "settings": [Settings(**each | {"rubric": _rubric(each["rubric"])}) for each in data["settings"]],
        "variants": {name: tuple(Issued(**each) for each in variant) for name, variant in data["variants"].items()},
        "students": [Student(**_with_tuples(student)) for student in data["students"]],
    }
    problem_set = ProblemSet(**data | records)
    if any(student.variant not in problem_set.variants for student in problem_set.students):
        raise KeyError("variant")
    problem_set.exercises(problem_set.students[0].variant)  # so that damage shows now, not halfway through a run
    return problem_set


def _with_tuples(record: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in record.items()}


def _rubric(changes: dict[str, Any]) -> Rubric:
    rubric = Rubric(**changes)  # the first release stored every weight, if one was changed
    return rubric._replace(weights=changed_weights(rubric.weights)) if rubric.weights else rubric
