"""Rule C, first half: naming a misconception. The answer is judged by each rival's rules too, and the best fit wins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from grader.marking.asked import judges_start
from grader.marking.judge import AlignedAnswer, Judgement
from grader.marks import UNWRITTEN, Mark, count_wrong
from solutions_engine.exact import Exact
from solutions_engine.rivals import Rival, Stage, rules_under

LEAST_EXPLAINED = 2  # a rival must leave so many fewer wrong values


class Fit(NamedTuple):
    """Misconceptions, and how the answer is judged for a student who holds them."""

    rivals: tuple[Rival, ...]
    judgement: Judgement

    @property
    def wrong(self) -> int:
        return count_wrong(self.judgement.marks)


def best_fit(answer: AlignedAnswer, right: Judgement, rivals: Sequence[Rival]) -> Fit:
    """Rivals are added one at a time, while each explains enough. With none, the judgement is the right one."""
    fit = Fit((), right)
    while better := _improved(answer, fit, _singles(fit, rivals)):
        fit = better
    if not judges_start(answer.exercise):
        # With no starting matrix to show it, another metric and another linkage may only make sense together.
        measuring, updating = ([r for r in rivals if r.stage is stage] for stage in (Stage.START, Stage.UPDATE))
        pair = _improved(answer, Fit((), right), product(measuring, updating), fit.wrong - LEAST_EXPLAINED)
        fit = pair or fit
    return _without_idle(answer, fit)


def explained_by(judgement: Judgement, marks: Iterable[Mark]) -> list[Mark]:
    """Those of these marks that are wrong, but not in that judgement."""
    still_wrong = {mark.subject for mark in judgement.marks if not mark.is_accepted}
    return [mark for mark in marks if mark.is_wrong and mark.subject not in still_wrong]


def judged_without(answer: AlignedAnswer, fit: Fit, left_out: Sequence[Rival]) -> Judgement:
    kept = [rival for rival in fit.rivals if rival not in left_out]
    return answer.judged(rules_under(answer.exercise.problem, kept))


def _singles(fit: Fit, rivals: Sequence[Rival]) -> Iterator[tuple[Rival, ...]]:
    taken = {rival.stage for rival in fit.rivals}
    return ((rival,) for rival in rivals if rival.stage not in taken)


def _improved(
    answer: AlignedAnswer, fit: Fit, additions: Iterable[tuple[Rival, ...]], most_wrong: int | None = None
) -> Fit | None:
    """The addition that leaves the fewest wrong values. Of equals, the nearest in its numbers, and then the first."""
    most = fit.wrong - LEAST_EXPLAINED if most_wrong is None else most_wrong
    fits = []
    for addition in additions if most >= 0 else ():
        rivals = (*fit.rivals, *addition)
        judgement = answer.judged_if_fitting(rules_under(answer.exercise.problem, rivals), most)
        if judgement and _is_convincing(addition, judgement, fit.judgement):
            fits.append(Fit(rivals, judgement))
            most = fits[-1].wrong
    return min(fits, key=lambda each: (each.wrong, _misfit(each, answer.exercise.decimals)), default=None)


def _is_convincing(rivals: Sequence[Rival], judgement: Judgement, before: Judgement) -> bool:
    """It must fit most of the part where it first shows. Clusters alone cannot tell one formula from another."""
    explained = explained_by(judgement, before.marks)
    if all(mark.value is None for mark in explained) and any(rival.stage is not Stage.CHOICE for rival in rivals):
        return False
    written = [mark for mark in judgement.marks if mark.part == explained[0].part and mark.verdict not in UNWRITTEN]
    return 2 * count_wrong(written) < len(written)


def _misfit(fit: Fit, decimals: int) -> float:
    """How far the accepted values lie from those expected, beyond plain rounding."""
    gaps = [
        abs(mark.value.estimate - mark.expected.estimate)
        for mark in fit.judgement.marks
        if mark.is_accepted and mark.value is not None and isinstance(mark.expected, Exact)
    ]
    return round(sum(gap for gap in gaps if gap > 10**-decimals), decimals)


def _without_idle(answer: AlignedAnswer, fit: Fit) -> Fit:
    """A rival that was added early may explain nothing once a later one is there."""
    for rival in fit.rivals if len(fit.rivals) > 1 else ():
        rest = Fit(tuple(each for each in fit.rivals if each is not rival), judged_without(answer, fit, [rival]))
        if rest.wrong < fit.wrong + LEAST_EXPLAINED:
            return _without_idle(answer, rest)
    return fit
