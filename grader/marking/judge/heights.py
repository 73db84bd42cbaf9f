"""Judging the height of each step in turn. A running total also depends on the height before it."""

from collections.abc import Iterable

from grader.marking.judge.values import Judge, Target, is_true
from grader.marking.tolerance import Slack
from grader.marks import CORRECT, FOLLOW_THROUGH, Mark
from grader.reading.written import Value
from solutions_engine.exact import ZERO


class Heights:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.chains: list[Target] = []  # the last height by each version of the matrix
        self.written = Target(CORRECT, ZERO)  # the last height that the student holds

    def next(
        self, blank: Mark, written: Value | None, values: Iterable[Target], slack: Slack
    ) -> tuple[Mark, tuple[Target, ...]]:
        """The mark, and all that the height may be from now on. `values` are the matrix's, the student's own last."""
        rules, values = self.judge.rules, list(values)
        before = self.chains or [Target(CORRECT, ZERO)] * len(values)
        self.chains = [
            Target(each.verdict, rules.height(each.value, last.value))
            for each, last in zip(values, before, strict=True)
        ]
        continued = [
            Target(each.verdict if self.written.verdict == CORRECT else FOLLOW_THROUGH, height)
            for each in values
            for height in [rules.height(each.value, self.written.value)]
        ]
        targets = sorted([*self.chains, *continued], key=lambda target: target.verdict != CORRECT)
        if rules.height_scale and rules.height_scale is not rules.scale:
            slack = Slack(slack.units + 1, rules.height_scale.holds_squares)
        mark = self.judge.value(blank._replace(expected=continued[-1].value), written, targets, slack)
        self.written = continued[-1]
        if mark.value is not None:
            self.written = Target(CORRECT if is_true(mark) else FOLLOW_THROUGH, mark.value)
        return mark, (*targets, self.written)
