"""Rule A: each value or choice is judged by itself, against the truth first and then the student's own numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from exercises.exercise import Exercise
from exercises.files.numbers import Number
from grader.marking.tolerance import Slack, Tolerance
from grader.marks import CORRECT, CREDITED, FOLLOW_THROUGH, UNREADABLE, WRONG, Mark, Verdict
from grader.reading.placing import Placed
from grader.reading.written import Choice, Value
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.rules import Coarse, Rules

_WORST_FIRST = (WRONG, FOLLOW_THROUGH, CORRECT, UNREADABLE)


class Target(NamedTuple):
    """A number that a value may have, and the verdict if it does."""

    verdict: Verdict
    value: Exact


class Judge:
    """An exercise, and the rules that its answer is held to: the right ones, or a misconception's."""

    def __init__(self, exercise: Exercise, rules: Rules) -> None:
        self.exercise, self.rules = exercise, rules
        self.tolerance = Tolerance(exercise.decimals)
        if rules.coarse:
            sizes = sorted(abs(value.estimate) for value in rules.start.values())
            self.tolerance = Tolerance(exercise.decimals, rules.coarse, typical=sizes[len(sizes) // 2])

    def cell(self, blank: Mark, table: Placed, place: Cluster, targets: Iterable[Target], slack: Slack) -> Mark:
        """A value of a table. Where both halves of a full matrix give it, the worse copy is the one marked."""
        copies = table.values.get(place, ())
        if not copies:
            return blank._replace(verdict=UNREADABLE, line=table.lost_line) if table.lost_line else blank
        if len(copies) == 1:
            return self.value(blank, copies[0], targets, slack)
        return self._worst(blank, copies, list(targets), slack)

    def _worst(self, blank: Mark, copies: Sequence[Value], targets: list[Target], slack: Slack) -> Mark:
        marks = [self.value(blank, copy, targets, slack) for copy in copies]
        worst = min(marks, key=lambda mark: _WORST_FIRST.index(mark.verdict))
        if worst.is_wrong and any(mark.verdict in CREDITED for mark in marks):
            return worst._replace(reason="asymmetric", diagnosis="miscopied-cell")
        return worst

    def value(self, blank: Mark, written: Value | None, targets: Iterable[Target], slack: Slack) -> Mark:
        """`targets` start with the true value, and run from the best verdict down."""
        if written is None:
            return blank
        if written.number is None:
            return blank._replace(verdict=UNREADABLE, written=written.text, line=written.line)
        later = iter(targets)
        true = next(later)
        number = _nearer_reading(written.number, true.value)
        met: Target | None = true
        if not self.tolerance.fits(number, true.value, slack):
            met = next((target for target in later if self.tolerance.fits(number, target.value, slack)), None)
        verdict = met.verdict if met else WRONG
        mark = blank._replace(verdict=verdict, written=written.text, line=written.line, value=number.value)
        if met and self.exercise.rubric.exact:
            return _held_to_exact_form(mark, number, true.value if verdict == CORRECT else met.value)
        if not met and self._is_only_coarse(number, true.value, blank.expected):
            return mark._replace(reason="too-few-decimals")
        return mark

    def _is_only_coarse(self, number: Number, true: Exact, own: object) -> bool:
        if number.places is None or number.places >= self.exercise.decimals:
            return False
        # Too many slips give the whole number below for one value to show that it was cut.
        ways = [Coarse(0), Coarse(1), Coarse(1, truncates=True)]
        coarse = [Tolerance(self.exercise.decimals, way) for way in ways if way.places < self.exercise.decimals]
        targets = [each for each in (true, own) if isinstance(each, Exact) and self.tolerance.gets_rounded(each)]
        return any(tolerance.fits(number, target, Slack()) for tolerance in coarse for target in targets)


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
    """`1,234` is a decimal or a whole number, whichever is nearer the truth."""
    other = number.thousands
    if other is not None and abs(other.estimate - true.estimate) < abs(number.value.estimate - true.estimate):
        return Number(other, 0)
    return number


def _held_to_exact_form(mark: Mark, number: Number, wanted: Exact) -> Mark:
    if wanted in (number.value, number.unrounded):
        return mark._replace(value=wanted)
    return mark._replace(verdict=WRONG, diagnosis="not-exact", expected=wanted, basis=None)
