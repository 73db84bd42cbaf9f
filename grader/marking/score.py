"""The score: what each mark earns, and what each misconception then costs."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import fsum

from exercises.exercise import Exercise
from grader.marking.diagnosis import Finding, Price
from grader.marks import CORRECT, CREDITED, FOLLOW_THROUGH, Deduction, Mark, PartScore


def with_points(exercise: Exercise, findings: Sequence[Finding], unpaid: Collection[int]) -> list[Mark]:
    """Within a part every mark is worth the same, and the weights are scaled over the parts that have marks."""
    elsewhere = "distances" if exercise.shares_start else None  # a shared start is scored where it is written
    counted = [(position, each) for position, each in enumerate(findings) if each.mark.part != elsewhere]
    counts = Counter([each.mark.part for _, each in counted if each.mark.earns])
    weights = {part: weight for part, weight in exercise.weights.items() if part in counts}
    if not any(weights.values()):
        weights = dict.fromkeys(counts, 1.0)
    unit = exercise.points / (fsum(weights.values()) or 1)
    worths = {part: unit * weights[part] / counts[part] for part in counts}
    shares = {CORRECT: 1.0, FOLLOW_THROUGH: exercise.rubric.follow_through}
    marks = []
    for position, (mark, counts_as, _) in counted:
        worth, is_unpaid = worths.get(mark.part, 0.0), position in unpaid
        if mark.earns:
            points = 0.0 if is_unpaid else worth * shares.get(counts_as, 0.0)
            marks.append(mark.scored(points, worth, is_unpaid))
        else:
            marks.append(mark.scored(0.0 if counts_as in CREDITED else -worth))
    return marks


def part_scores(marks: Sequence[Mark]) -> dict[str, PartScore]:
    """No part falls below nothing."""
    scores = {}
    for part in dict.fromkeys([mark.part for mark in marks if mark.earns]):
        of_part = [mark for mark in marks if mark.part == part]
        earned, possible = fsum([mark.points for mark in of_part]), fsum([mark.worth for mark in of_part])
        scores[part] = PartScore(max(0.0, earned), possible)
    return scores


def deductions(marks: Sequence[Mark], prices: Sequence[Price]) -> list[Deduction]:
    """Each price is a share of the score, but never takes what was earned before its first wrong value."""
    if not prices:
        return []
    earned = _earned(marks)
    positions = {mark.subject: position for position, mark in enumerate(marks)}
    protected = [_earned(marks[: positions.get(price.first.subject, 0)]) for price in prices]
    left = earned - min(protected)
    taken = []
    for price, before in zip(prices, protected, strict=True):
        points = max(0.0, min(price.share * earned, earned - before, left))
        taken.append(Deduction(price.code, price.share, points))
        left -= points
    return taken


def _earned(marks: Sequence[Mark]) -> float:
    return fsum(part.earned for part in part_scores(marks).values())
