"""Judging the height of each step in turn. A running total also depends on the height before it."""

from collections.abc import Iterable
from itertools import repeat

from grader.marking.judge.values import Judge, Target, is_true
from grader.marking.tolerance import Slack
from grader.marks import CORRECT, FOLLOW_THROUGH, Mark
from grader.reading.written import Value
from solutions_engine.exact import ZERO, Exact


class Heights:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.chains: Iterable[Exact] = repeat(ZERO)  # the last height by each version of the matrix
        self.held = Target(CORRECT, ZERO)  # the last height that the student holds

    def next(
        self, blank: Mark, written: Value | None, values: Iterable[Target], slack: Slack
    ) -> tuple[Mark, tuple[Target, ...]]:
        """The mark, and all that the height may be from now on. `values` are the matrix's, the student's own last."""
        rules, chained, continued = self.judge.rules, [], []
        for (verdict, value), last in zip(values, self.chains, strict=False):
            height, own = rules.height(value, last), rules.height(value, self.held.value)
            chained.append(Target(verdict, height))
            if own is not height:
                continued.append(Target(verdict if self.held.verdict == CORRECT else FOLLOW_THROUGH, own))
        self.chains = [each.value for each in chained]
        targets = sorted(chained + continued, key=lambda target: target.verdict != CORRECT)
        if rules.height_scale and rules.height_scale is not rules.scale:
            slack = Slack(slack.units + 1, rules.height_scale.holds_squares)
        mark = self.judge.value(blank._replace(expected=own), written, chained[0].value, targets, slack)
        self.held = Target(CORRECT if is_true(mark) else FOLLOW_THROUGH, own if mark.value is None else mark.value)
        return mark, (*targets, self.held)
