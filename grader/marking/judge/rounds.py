"""Judging one round of a split: a value for each point, and the move."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.basis import Averaged, Compared
from grader.marking.align.rounds import AlignedRound
from grader.marking.judge.start import Start
from grader.marking.judge.values import Judge, Target, is_true, judge_choice
from grader.marking.tolerance import Slack
from grader.marks import CORRECT, FOLLOW_THROUGH, WRONG, Mark, Verdict
from solutions_engine.clusters import Cluster, singletons, union
from solutions_engine.divisive import Distances, legal_moves
from solutions_engine.exact import Exact
from solutions_engine.rounding import DIFFERENCE_SLACK


class Versions(NamedTuple):
    """The distances that a split is worked on. See `Start`."""

    true: Distances
    rounded: Distances
    own: Distances


class JudgedRound(NamedTuple):
    marks: list[Mark]
    is_legal: bool  # whether the true values allow its move


def judge_round(
    judge: Judge, start: Start, distances: Versions, work: AlignedRound, step: int, index: int
) -> JudgedRound:
    rest, splinter, rule = work.rest, union(work.moved), judge.rules.round_rule
    true = rule.values(distances.true, rest, work.moved)
    expected = rule.values(distances.own, rest, work.moved) if start.wrong else true
    is_all_known = len(start.known) == len(start.true) and not start.unseen_roundings

    def targets(point: Cluster) -> Iterator[Target]:
        yield Target(CORRECT, rule.value(distances.rounded, point, rest, work.moved))
        yield Target(FOLLOW_THROUGH, expected[point])

    def judged(point: Cluster) -> Mark:
        used = [] if is_all_known else [point | other for other in singletons(rest | splinter) if other != point]
        slack = (DIFFERENCE_SLACK if splinter else 1.0) + (not start.unseen_roundings.keys().isdisjoint(used))
        basis = Averaged(distances.own, point, rest, splinter, is_known=start.known.issuperset(used))
        blank = Mark("updates", "average", step, (point,), expected[point], basis, index)
        return judge.cell(blank, work.values, point, true[point], targets(point), Slack(slack))

    marks = [judged(point) for point in true]
    written = {mark.clusters[0]: mark.value for mark in marks if mark.value is not None}
    rounded = {mark.clusters[0]: mark.value for mark in marks if mark.value is not None and is_true(mark)}
    verdict = _verdict_on(work, true, true | rounded, expected | written)
    move = _move(work, verdict, expected | written, is_known=len(written) == len(true), step=step, index=index)
    return JudgedRound([*marks, judge.counted(move)], verdict == CORRECT)


def _verdict_on(
    work: AlignedRound, true: dict[Cluster, Exact], rounded: dict[Cluster, Exact], own: dict[Cluster, Exact]
) -> Verdict:
    versions = (CORRECT, true), (CORRECT, rounded), (FOLLOW_THROUGH, own)
    return next((verdict for verdict, values in versions if work.move in legal_moves(values, not work.moved)), WRONG)


def _move(
    work: AlignedRound, verdict: Verdict, own: dict[Cluster, Exact], is_known: bool, step: int, index: int
) -> Mark:
    best = legal_moves(own, not work.moved)[0] if verdict == WRONG else work.move
    taken = (work.move,) if work.move and work.is_chosen else ()
    blank = Mark("merges", "move", step, taken, (best,) if best else (), round=index)
    mark = judge_choice(blank, work.choice, verdict if work.is_chosen else WRONG)
    if mark.verdict != WRONG:
        return mark
    stops = work.choice is not None and not work.choice.groups
    return mark._replace(
        basis=Compared(max(own.values()), None, is_known),
        reason="" if work.is_chosen else "not-a-move",
        diagnosis="stopped-early" if stops else None,
    )
