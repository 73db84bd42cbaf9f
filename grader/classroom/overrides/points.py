"""Points as instructors type them, and the parts that they can be given to."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from exercises.exercise import Exercise
from exercises.files.errors import InputError, quoted, suggestion
from exercises.pages.words import part_title
from exercises.sets.problem_set import ProblemSet
from grader.classroom.overrides.override import part_name
from grader.marking import mark_answer
from grader.marks import ExerciseResult
from grader.reading.written import Answer

_NUMBER = r"(?:\d{1,9}(?:\.\d*|,\d\d?)?|\.\d+)"  # not 1,000: that could be one or a thousand
_AMOUNT = re.compile(
    rf"(?P<number>{_NUMBER})?\s*(?P<fraction>[½¼¾]|(?<=\d )(?:1/2|[13]/4))?\s*"
    rf"(?:(?P<percent>%)|(?:/|out of|of)\s*(?P<out_of>{_NUMBER}))?\s*(?:points?|pts?|marks?)?"
)
_FRACTIONS = {"½": 0.5, "¼": 0.25, "¾": 0.75, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}


def read_points(text: str, most: float) -> float:
    """A score out of `most`. One that is out of something else is scaled.

    >>> [read_points(text, 50) for text in ("42", "17/20", "85%", "7,5", "7½", "7 1/2")]
    [42.0, 42.5, 42.5, 7.5, 7.5, 7.5]
    """
    text, shown = " ".join(text.lower().split()), f"{round(most, 2):g}"
    if text[:1] in _SIGNS:
        fix = f"Give the points themselves, from 0 to {shown}. In an override, 'adjust' adds or takes off points."
        raise InputError(f"{quoted(text)} could be a score, or a change to one.", fix)
    amount, out_of = _amount(text, f"Use a number from 0 to {shown}, or write it like 17/20.")
    if text in _FRACTIONS and out_of and out_of != most:
        fix = f"Write {amount / out_of:g}, or {round(most * amount / out_of, 2):g}."
        raise InputError(f"{quoted(text)} could be part of one point, or that share of {shown}.", fix)
    points = amount if out_of is None else round(amount * most / out_of, 2)
    if points > round(most, 2):
        raise InputError(f"{quoted(text)} is above the maximum.", f"Use a number from 0 to {shown}.")
    return min(points, most)


def read_adjustment(text: str, most: float) -> float:
    """Points to add, or to take off.

    >>> read_adjustment("−2.5", 100), read_adjustment("+5", 100)
    (-2.5, 5.0)
    """
    text, fix = " ".join(text.lower().split()), f"Give points, from -{most:g} to +{most:g}."
    amount, out_of = _amount(text[1:].strip() if text[:1] in _SIGNS else text, fix)
    if out_of is not None:
        raise InputError(f"{quoted(text)} could be a share of the maximum, or of their score.", fix)
    if amount > most:
        raise InputError(f"{quoted(text)} is more than the whole set is worth.", fix)
    return _SIGNS.get(text[:1], 1) * amount


def _amount(text: str, fix: str) -> tuple[float, float | None]:
    """The number, and what it is said to be out of."""
    match = _AMOUNT.fullmatch(text[:100])
    if not match or not (match["number"] or match["fraction"]):
        raise InputError(f"{quoted(text)} is not a number of points.", fix)
    amount = float((match["number"] or "0").replace(",", ".")) + _FRACTIONS.get(match["fraction"], 0)
    stated = "100" if match["percent"] else match["out_of"]
    out_of = float(stated.replace(",", ".")) if stated else None
    if out_of == 0:
        raise InputError(f"{quoted(text)} is out of nothing.", fix)
    return amount, out_of


def unanswered(exercises: Sequence[Exercise]) -> list[ExerciseResult]:
    """The marks of a blank answer, which say what each part is worth."""
    return [mark_answer(each, Answer()) for each in exercises if not each.void]


def covers(names: Collection[str], results: Sequence[ExerciseResult]) -> bool:
    """Whether these names, of exercises and of parts, leave nothing without points."""
    return all(
        each.exercise.name in names or part_name(each.exercise.name, part) in names
        for each in results
        for part in each.scores
    )


class Parts:
    """A set's exercises and their parts, under every name that a page gives them. Every variant has the same."""

    def __init__(self, problem_set: ProblemSet) -> None:
        self.exercises = problem_set.exercises(problem_set.students[0].variant)
        self.results = unanswered(self.exercises)
        self.worth: dict[str, float] = {}
        self.exercise_of: dict[str, str] = {}  # for each part
        self.titles: dict[str, str] = {}
        self._called: dict[str, str] = {}
        for each in self.results:
            exercise = each.exercise
            self.worth[exercise.name], self.titles[exercise.name] = exercise.points, f"Exercise {exercise.name}"
            self._called[_plain(exercise.name)] = exercise.name
            for part, (_, most) in each.scores.items():
                name = part_name(exercise.name, part)
                self.worth[name], self.exercise_of[name] = most, exercise.name
                title = part_title(part, exercise)
                self.titles[name] = f"{exercise.name}: {title}" if len(self.results) > 1 else title
                for word in (part, title):
                    self._called[_plain(f"{exercise.name} {word}")] = name
                    if len(self.results) == 1:
                        self._called[_plain(word)] = name

    def find(self, text: str) -> str | None:
        return self._called.get(_plain(text))

    def named(self, text: str) -> str:
        if name := self.find(text):
            return name
        raise InputError(f"There is no part {quoted(text)}.", suggestion(_plain(text), self._called))

    def refuse_overlap(self, names: Collection[str]) -> None:
        for name in names:
            if (exercise := self.exercise_of.get(name)) in names:
                raise InputError(f"Exercise {exercise} has points as a whole, and for '{name}' too.", "Keep one.")


def _plain(text: str) -> str:
    """`Exercise 2: Splits`, `exercise_2_splits` and `2 splits` are one name."""
    words = " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))
    return re.sub(r"^(exercise|ex|question|q) ?(?=\d)", "", words)
