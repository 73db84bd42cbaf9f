"""Rule C, first half: naming a misconception. The answer is judged by each rival's rules too, and the best fit wins."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.marking.asked import judges_start
from grader.marking.judge import AlignedAnswer, Judgement
from grader.marks import CHOICES, FOLLOW_THROUGH, IN_STEPS, UNWRITTEN, Mark, count_wrong
from solutions_engine.exact import Exact
from solutions_engine.rivals import Rival, Stage, rules_under

LEAST_EXPLAINED = 2  # a rival must leave so many fewer wrong values
LEAST_BENT = 0.1  # a bent matrix spoils at least this share of the values worked from it
COARSE_ODDS = 4  # a guess is often a coarse rounding by luck, so that must explain this many values for each miss


class Fit(NamedTuple):
    """Misconceptions, and how the answer is judged for a student who holds them."""

    rivals: tuple[Rival, ...]
    judgement: Judgement

    @property
    def wrong(self) -> int:
        return self.judgement.wrong

    @property
    def price(self) -> float:
        return sum(rival.price or 0 for rival in self.rivals)


def best_fit(answer: AlignedAnswer, right: Judgement, rivals: Sequence[Rival]) -> Fit:
    """The rivals that explain the answer best. With none, the judgement is the right one."""
    alone = Fit((), right)
    fit = _with_more(answer, alone, rivals)
    if pair := _improved(answer, alone, _pairs(answer, right, rivals), fit.wrong - LEAST_EXPLAINED):
        fit = _with_more(answer, pair, rivals)
    for rival in fit.rivals if len(fit.rivals) > 1 else ():
        fit = _reconsidered(answer, fit, rival, rivals)
    return fit


def explained_by(judgement: Judgement, marks: Iterable[Mark]) -> list[Mark]:
    """Those of these marks that are wrong, but not in that judgement."""
    still_wrong = {mark.subject for mark in judgement.marks if not mark.is_accepted}
    return [mark for mark in marks if mark.is_wrong and mark.subject not in still_wrong]


def judged_without(answer: AlignedAnswer, fit: Fit, left_out: Sequence[Rival]) -> Judgement:
    kept = [rival for rival in fit.rivals if rival not in left_out]
    return answer.judged(rules_under(answer.exercise.problem, kept))


def _with_more(answer: AlignedAnswer, fit: Fit, rivals: Sequence[Rival]) -> Fit:
    """Rivals are added one at a time, while each explains enough."""
    while better := _improved(answer, fit, _singles(fit, rivals), fit.wrong - LEAST_EXPLAINED):
        fit = better
    return fit


def _reconsidered(answer: AlignedAnswer, fit: Fit, early: Rival, rivals: Sequence[Rival]) -> Fit:
    """Once the others are there, a rival that was added early may explain nothing, or less than another does."""
    if early not in fit.rivals:
        return fit
    rest = Fit(tuple(each for each in fit.rivals if each is not early), judged_without(answer, fit, [early]))
    most_wrong = min(fit.wrong, rest.wrong - LEAST_EXPLAINED)
    return _improved(answer, rest, _singles(rest, rivals), most_wrong) or rest


def _singles(fit: Fit, rivals: Sequence[Rival]) -> Iterator[tuple[Rival, ...]]:
    stages = _suspect_stages(fit.judgement.marks) - {rival.stage for rival in fit.rivals}
    return ((rival,) for rival in rivals if rival.stage in stages)


def _suspect_stages(marks: list[Mark]) -> set[Stage]:
    """The stages at which a misconception could account for enough of the wrong marks."""
    wrong = [mark for mark in marks if mark.is_wrong]
    start = [mark for mark in marks if mark.part == "distances" and mark.value is not None]
    # What follows a start that is mostly wrong is not paid for, so the start must be explained first.
    is_start_lost = 2 * count_wrong(start) > len(start) > LEAST_EXPLAINED
    later = [] if is_start_lost else [mark for mark in wrong if mark.part != "distances"]
    reach = {
        Stage.START: [mark for mark in wrong if mark.part == "distances" or not start],
        Stage.SCALE: later,
        Stage.CHOICE: later if any(mark.kind == "merge" for mark in wrong) else [],
        Stage.UPDATE: later,
        Stage.HEIGHT: [mark for mark in later if mark.kind in ("height", "diameter") or mark.part not in IN_STEPS],
        Stage.ROUNDING: wrong if any(mark.reason == "too-few-decimals" for mark in wrong) else [],
    }
    return {stage for stage, reached in reach.items() if len(reached) >= LEAST_EXPLAINED}


def _pairs(answer: AlignedAnswer, right: Judgement, rivals: Sequence[Rival]) -> Iterator[tuple[Rival, ...]]:
    """A matrix that is bent but not written out may make sense only together with a later misconception."""
    worked = [mark for mark in right.marks if mark.part != "distances" and mark.value is not None]
    if count_wrong(worked) < LEAST_BENT * len(worked):
        return
    stages = _suspect_stages(right.marks)
    unseen = {Stage.SCALE} if judges_start(answer.exercise) else {Stage.START, Stage.SCALE}
    seconds = [rival for rival in rivals if rival.stage in stages & {Stage.UPDATE, Stage.HEIGHT}]
    for first in (rival for rival in rivals if rival.stage in stages & unseen):
        alone = answer.judged(rules_under(answer.exercise.problem, [first]))
        if any(mark.value is not None for mark in explained_by(alone, right.marks)):
            yield from ((first, second) for second in seconds)


def _improved(answer: AlignedAnswer, fit: Fit, additions: Iterable[tuple[Rival, ...]], most_wrong: int) -> Fit | None:
    """The addition that leaves the fewest wrong values. Of equals, the nearest in its numbers, then the cheapest."""
    if most_wrong < 0:
        return None
    additions = list(additions)
    # Usually one fits all but a slip, and the others can be given up at their first wrong step.
    fits = list(_fitting(answer, fit, additions, min(most_wrong, 1)))
    if not fits and most_wrong > 1:
        fits = list(_fitting(answer, fit, additions, most_wrong))
    return min(fits, key=lambda each: (each.wrong, _misfit(each, answer.exercise.decimals), each.price), default=None)


def _fitting(answer: AlignedAnswer, fit: Fit, additions: Sequence[tuple[Rival, ...]], most_wrong: int) -> Iterator[Fit]:
    for addition in additions:
        rivals = (*fit.rivals, *addition)
        judgement = answer.judged_if_fitting(rules_under(answer.exercise.problem, rivals), most_wrong)
        if judgement and _is_convincing(addition[0], judgement, fit.judgement):
            yield Fit(rivals, judgement)
            most_wrong = judgement.wrong


def _is_convincing(rival: Rival, judgement: Judgement, before: Judgement) -> bool:
    """It must fit most of the numbers of the part where it first shows. Choices are easier to fit by chance."""
    explained = explained_by(judgement, before.marks)
    part = [mark for mark in judgement.marks if mark.part == explained[0].part]
    # A value that only repeats the student's earlier work says nothing for either rule.
    repeated = {mark.subject for mark in before.marks if mark.verdict == FOLLOW_THROUGH}
    numbers = [mark for mark in part if _is_number(mark) and (mark.is_wrong or mark.subject not in repeated)]
    if numbers and 2 * count_wrong(numbers) >= len(numbers):
        return False
    reached = {mark.part for mark in explained}
    missed = count_wrong([mark for mark in judgement.marks if mark.part in reached])
    if rival.stage is Stage.ROUNDING and len(explained) < COARSE_ODDS * missed:
        return False
    if any(map(_is_number, explained)):
        return True
    fits_every_choice = not count_wrong([mark for mark in part if mark.kind in CHOICES])
    return fits_every_choice and any(mark.kind in CHOICES and not mark.diagnosis for mark in explained)


def _is_number(mark: Mark) -> bool:
    return mark.value is not None or (mark.kind == "centre" and mark.verdict not in UNWRITTEN)


def _misfit(fit: Fit, decimals: int) -> float:
    """How far the accepted values lie from those expected, beyond plain rounding."""
    gaps = [
        abs(mark.value.estimate - mark.expected.estimate)
        for mark in fit.judgement.marks
        if mark.is_accepted and mark.value is not None and isinstance(mark.expected, Exact)
    ]
    return round(sum(gap for gap in gaps if gap > 10**-decimals), decimals)
