"""Rule B: follow-through stops at work that is mostly wrong."""

from collections.abc import Sequence
from itertools import groupby

from grader.marking.diagnosis import Finding
from grader.marks import CHOICES, CORRECT, CREDITED, FOLLOW_THROUGH, IN_STEPS

_IN_MATRICES = ("cell", "average", "copy", "centre")


def first_stop(findings: Sequence[Finding]) -> int | None:
    """The position of the first mark of the first matrix that is mostly wrong, if there is one."""
    has_rows = any(each.mark.kind == "cell" and each.mark.step for each in findings)
    has_centres = any(each.mark.kind == "centre" for each in findings)
    # Where centres are asked for without rows, a step's height and centre stand in for its row.
    kinds = (*_IN_MATRICES, "height") if has_centres and not has_rows else _IN_MATRICES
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
    positions = {position for position in after_stop if _rests_on_own_work(findings[position])}
    choices = [position for position, each in enumerate(findings) if _is_choice(each)]
    choices = choices or [position for position, each in enumerate(findings) if each.mark.part == "dendrogram"]
    credited = [each for each in choices if findings[each].counts_as in CREDITED and each not in positions]
    if 2 * len(credited) < len(choices):
        positions |= {position for position, each in enumerate(findings) if _restates_choices(each)}
    return positions


def _rests_on_own_work(finding: Finding) -> bool:
    return finding.counts_as in CREDITED and finding.mark.verdict != CORRECT


def _is_choice(finding: Finding) -> bool:
    """Whether it decides the tree's shape. The order of splits does not, nor halves that only repeat the moves."""
    return finding.mark.kind in CHOICES and finding.mark.kind != "split" and not _restates_choices(finding)


def _restates_choices(finding: Finding) -> bool:
    mark = finding.mark
    is_read_from_path = mark.kind in ("split", "halves") or mark.part not in ("distances", *IN_STEPS)
    return is_read_from_path and finding.counts_as == FOLLOW_THROUGH
