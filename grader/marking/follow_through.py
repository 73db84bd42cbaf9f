"""Rule B: follow-through stops at work that is mostly wrong."""

from collections.abc import Sequence
from itertools import groupby

from grader.marking.diagnosis import Finding
from grader.marks import CORRECT, CREDITED, FOLLOW_THROUGH, IN_STEPS

BEYOND_LUCK = 3  # marks of working; two right choices are often half of them, and often a guess
_IN_MATRICES = ("cell", "average", "copy", "centre")
_SHAPING = ("merge", "move", "halves")  # the choices that decide the tree's shape; the order of splits does not
_WORKED = ("distances", *IN_STEPS)  # the other parts are read from these


def first_stop(findings: Sequence[Finding]) -> int | None:
    """The position of the first mark of the first matrix that is mostly wrong, if there is one."""
    has_rows = any(each.mark.kind == "cell" and each.mark.step for each in findings)
    # Where centres are asked for without rows, a step's height and centre stand in for its row.
    kinds = _IN_MATRICES if has_rows else (*_IN_MATRICES, "height")
    values = [(position, each) for position, each in enumerate(findings) if each.mark.kind in kinds]
    for _, group in groupby(values, key=lambda pair: (pair[1].mark.step, pair[1].mark.round)):
        positions, matrix = zip(*group, strict=True)
        if _is_mostly_wrong(matrix):
            return int(positions[0])
    return None


def _is_mostly_wrong(matrix: Sequence[Finding]) -> bool:
    asked = [each for each in matrix if each.mark.earns]
    wrong = [each for each in matrix if each.mark.is_wrong and not each.is_explained]
    if not wrong or (len(asked) == 1 and wrong == asked):  # one value alone is one slip
        return False
    return 2 * sum(each.mark.is_accepted or each.is_explained for each in asked) < len(asked)


def unpaid(findings: Sequence[Finding], stop: int | None) -> set[int]:
    """The positions of the marks that would count as credited, but are not paid."""
    after_stop = range(len(findings) if stop is None else stop, len(findings))
    stopped = {position for position in after_stop if _rests_on_own_work(findings[position])}
    restating = _restating(findings)
    if not restating:
        return stopped
    rest = [(position, each.mark) for position, each in enumerate(findings) if position not in restating]
    choices = [position for position, mark in rest if mark.kind in _SHAPING]
    choices = choices or [position for position, each in enumerate(findings) if each.mark.part == "dendrogram"]
    working = [position for position, mark in rest if mark.part in _WORKED and mark.earns]

    def credited(among: list[int]) -> int:
        return sum(findings[each].counts_as in CREDITED and each not in stopped for each in among)

    is_earned = credited(choices) >= len(choices) / 2 and credited(working) >= min(BEYOND_LUCK, len(working) / 2)
    return stopped if is_earned else stopped | restating


def _rests_on_own_work(finding: Finding) -> bool:
    return finding.counts_as in CREDITED and finding.mark.verdict != CORRECT


def _restating(findings: Sequence[Finding]) -> set[int]:
    """The positions of the follow-through that takes no work, since it only repeats what was written before."""
    last_height = max((position for position, each in enumerate(findings) if each.mark.kind == "height"), default=None)
    return {
        position
        for position, (mark, counts_as, _) in enumerate(findings)
        if counts_as == FOLLOW_THROUGH
        and (position == last_height or mark.kind in ("split", "halves") or mark.part not in _WORKED)
    }
