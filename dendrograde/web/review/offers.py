"""The value to offer while a paper script is typed in: what the marker expects there, after the student's own work."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.exercise import Exercise
from grader.marks import CHOICES, Expected, Mark
from grader.marks import Place as Coordinates
from grader.reading.submission import read_submission
from grader.whole_file import mark_submission
from solutions_engine.clusters import union
from solutions_engine.exact import Exact
from solutions_engine.working import decimal_form, exact_form, short_form

PLAINEST_DIVISOR = 12  # nobody writes 101/30 for the mean of some decimals
ON_PAPER = "See the paper script."
Offer = str | list[list[str]]  # text for a box, or clusters as lists of labels


@dataclass(frozen=True)
class Place:
    """A control of the editor, in the terms of the marks."""

    exercise: str
    kind: str
    step: int
    round: int
    clusters: list[list[str]]


def offer_for(place: Place, answer: str, exercises: Sequence[Exercise]) -> Offer | None:
    """None where nothing is marked, so that Enter passes over it."""
    exercise = next((each for each in exercises if each.name == place.exercise), None)
    if exercise is None:
        return None
    mark = _mark_at(place, answer, exercises)
    # The editor draws the dendrogram from the steps, even those that are not asked for.
    if mark is None and (place.kind in CHOICES or (place.kind in ("height", "diameter") and exercise.ask.tree_heights)):
        mark = _mark_at(place, answer, [_with_every_step(each) for each in exercises])
    if mark and mark.question and mark.question.answer_type == "text":
        return ON_PAPER  # so that the student waits for its points, as one who typed it would
    return None if mark is None or mark.expected is None else _spelt(mark.expected, exercise)


def _with_every_step(exercise: Exercise) -> Exercise:
    return exercise._replace(ask=exercise.ask._replace(merges=True, steps=None))


def _mark_at(place: Place, answer: str, exercises: Sequence[Exercise]) -> Mark | None:
    results = mark_submission(read_submission(answer), exercises).exercises
    marks = ((mark, each.exercise) for each in results if each.exercise.name == place.exercise for mark in each.marks)
    return next((mark for mark, exercise in marks if _is_at(mark, place, exercise)), None)


def _is_at(mark: Mark, place: Place, exercise: Exercise) -> bool:
    if mark.question:
        return mark.question.key == place.kind
    if (mark.kind, mark.step, mark.round) != (place.kind, place.step, place.round):
        return False
    named = {label for cluster in place.clusters for label in cluster}
    return mark.kind in CHOICES or named == set(exercise.problem.labels_of(union(mark.clusters)))


def _spelt(expected: Expected, exercise: Exercise) -> Offer:
    if isinstance(expected, Exact):
        return _number(expected, exercise)
    if isinstance(expected, Coordinates):
        return f"({', '.join(exact_form(each) for each in expected.coordinates)})"
    if isinstance(expected, int):
        return str(expected + 1)
    return [exercise.problem.labels_of(cluster) for cluster in expected]


def _number(value: Exact, exercise: Exercise) -> str:
    """Both `√13` and `3.61` are shown, since a script may have either."""
    if exercise.rubric.exact:
        return exact_form(value)
    short, rounded = short_form(value) or "", decimal_form(value, exercise.decimals)
    if len(value.terms) == 1 and value.denominator <= PLAINEST_DIVISOR and ("√" in short or "/" in short):
        return f"{short} ≈ {rounded}"
    return rounded.rstrip("0").rstrip(".") if "." in rounded else rounded
