"""Rule A: each value or choice is judged by itself, against the truth first and then the student's own numbers."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from exercises.exercise import Exercise
from exercises.files.numbers import Number
from grader.marking.tolerance import PLAIN, Slack, Tolerance
from grader.marks import CORRECT, CREDITED, FOLLOW_THROUGH, UNREADABLE, WRONG, Mark, Verdict
from grader.reading.placing import Placed
from grader.reading.written import Choice, Value
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.rules import Coarse, Rules

_WORST_FIRST = (WRONG, FOLLOW_THROUGH, CORRECT, UNREADABLE)
# Too many slips give the whole number below for one value to show that it was cut.
_PLAINLY_COARSE = (Coarse(0), Coarse(1), Coarse(1, truncates=True))


class TooWrong(Exception):
    """The rules do not fit the answer, so judging by them is given up."""


class Target(NamedTuple):
    """A number that a value may have, and the verdict if it does."""

    verdict: Verdict
    value: Exact


class Judge:
    """An exercise, and the rules that its answer is held to: the right ones, or a misconception's."""

    def __init__(self, exercise: Exercise, rules: Rules, most_wrong: float = inf) -> None:
        self.exercise, self.rules, self._wrong_allowed = exercise, rules, most_wrong
        self.tolerance = Tolerance(exercise.decimals)
        if rules.coarse:
            sizes = sorted(abs(value.estimate) for value in rules.start.values())
            self.tolerance = Tolerance(exercise.decimals, rules.coarse, typical=sizes[len(sizes) // 2])

    def counted(self, mark: Mark) -> Mark:
        """A mark that is sure to be kept. If it is one wrong mark too many, this raises `TooWrong`."""
        if mark.is_wrong:
            self._wrong_allowed -= 1
            if self._wrong_allowed < 0:
                raise TooWrong
        return mark

    def cell(
        self, blank: Mark, table: Placed, place: Cluster, true: Exact, targets: Iterable[Target], slack: Slack
    ) -> Mark:
        """A value of a table. Where both halves of a full matrix give it, the worse copy is the one marked."""
        copies = table.values.get(place, ())
        if not copies:
            return blank._replace(verdict=UNREADABLE, line=table.lost_line) if table.lost_line else blank
        if len(copies) == 1:
            return self.counted(self.value(blank, copies[0], true, targets, slack))
        targets = list(targets)
        return self.counted(_worst([self.value(blank, copy, true, targets, slack) for copy in copies]))

    def value(self, blank: Mark, written: Value | None, true: Exact, targets: Iterable[Target], slack: Slack) -> Mark:
        """`targets` run from the best verdict down. They are read only if the value is not the `true` one."""
        if written is None:
            return blank
        if written.number is None:
            return blank.filled(UNREADABLE, written, None)
        number, fits = _nearer_reading(written.number, true), self.tolerance.fits
        verdict, wanted = CORRECT, true
        if not fits(number, true, slack):
            met = next((target for target in targets if fits(number, target.value, slack)), None)
            if met is None:
                reason = "too-few-decimals" if self._is_only_coarse(number, true, blank.expected) else ""
                return blank.filled(WRONG, written, number.value, reason)
            if met.verdict != CORRECT:
                verdict, wanted = met
        mark = blank.filled(verdict, written, number.value)
        return _held_to_exact_form(mark, number, wanted) if self.exercise.rubric.exact else mark

    def _is_only_coarse(self, number: Number, true: Exact, own: object) -> bool:
        decimals = self.exercise.decimals
        if number.places is None or number.places >= decimals:
            return False
        targets = [each for each in (true, own) if isinstance(each, Exact)]
        ways = (Tolerance(decimals, way) for way in _PLAINLY_COARSE)
        return any(way.fits(number, target, PLAIN) for way in ways for target in targets)


def _worst(copies: Sequence[Mark]) -> Mark:
    worst = min(copies, key=lambda mark: _WORST_FIRST.index(mark.verdict))
    if worst.is_wrong and any(mark.verdict in CREDITED for mark in copies):
        return worst._replace(reason="asymmetric", diagnosis="miscopied-cell")
    return worst


def judge_choice(blank: Mark, choice: Choice | None, verdict: Verdict) -> Mark:
    """`verdict` is what the choice earns if it was written and can be read."""
    if choice is None:
        return blank
    return blank._replace(
        verdict=UNREADABLE if choice.groups is None else verdict, written=choice.text, line=choice.line
    )


def is_true(mark: Mark) -> bool:
    """Whether a value is the true one, however it is rounded."""
    return mark.verdict == CORRECT or mark.diagnosis == "not-exact"


def _nearer_reading(number: Number, true: Exact) -> Number:
    """`1,234` is a decimal or a whole number, and `85%` is 0.85 or 85, whichever is nearer the truth."""
    other = number.other_reading
    if other is not None and abs(other.estimate - true.estimate) < abs(number.value.estimate - true.estimate):
        return Number(other, 0)
    return number


def _held_to_exact_form(mark: Mark, number: Number, wanted: Exact) -> Mark:
    if wanted in (number.value, number.unrounded):
        return mark._replace(value=wanted)
    return mark._replace(verdict=WRONG, diagnosis="not-exact", expected=wanted, basis=None)
