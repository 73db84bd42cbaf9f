"""An exercise's marks as Gradescope's tests, whose scores add up to the exercise's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum

from exercises.pages.words import part_title
from grader.feedback import wording
from grader.marks import CORRECT, ExerciseResult, Mark

_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Scored:
    name: str
    score: float
    max_score: float
    lines: Sequence[str]


def by_step(result: ExerciseResult) -> Iterator[Scored]:
    sections = defaultdict(list)
    for mark in result.marks:
        sections[wording.section(mark, result.exercise)].append(mark)
    for section, marks in sections.items():
        score, worth = fsum(mark.points for mark in marks), fsum(mark.worth for mark in marks)
        yield Scored(section, score, worth, _lines(marks, result))
    restored = fsum(part.earned for part in result.scores.values()) - fsum(mark.points for mark in result.marks)
    if restored > _NEGLIGIBLE:
        yield Scored("Given back", restored, 0, ["Miscopied values cannot take a part below nothing."])
    yield from _deductions(result)


def by_part(result: ExerciseResult) -> Iterator[Scored]:
    """For marks whose values are withheld. What each step is worth would tell how large its clusters are."""
    for part, (earned, possible) in result.scores.items():
        marks = [mark for mark in result.marks if mark.part == part]
        yield Scored(part_title(part, result.exercise), earned, possible, _lines(marks, result))
    yield from _deductions(result)


def _lines(marks: Sequence[Mark], result: ExerciseResult) -> list[str]:
    exercise = result.exercise
    lines = [
        f"{wording.place(mark, exercise)}. {wording.message(mark, exercise, result.unread)}"
        for mark in marks
        if mark.verdict != CORRECT
    ]
    subjects = {mark.subject for mark in marks}
    lines += [wording.explanation(each, exercise) for each in result.diagnoses if each.example.subject in subjects]
    return list(dict.fromkeys(lines))


def _deductions(result: ExerciseResult) -> Iterator[Scored]:
    for each in result.deductions:
        if each.points > _NEGLIGIBLE:
            yield Scored(wording.deduction_title(each), -each.points, 0, [wording.deduction_line(each, result)])
