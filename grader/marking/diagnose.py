"""Naming a misconception: only if it fits every value of a part and explains two wrong ones (rule 6)."""

from collections.abc import Iterator
from itertools import accumulate

from grader.marking.marker import COARSE, Entry, Habit, Marker, places_used
from grader.marking.merges import MergeMarker
from grader.marking.old_linkage import linkage_rule, sse_increase
from grader.marking.old_rivals import Rival
from grader.marks import WRONG, Diagnosis, Mark

Finding = tuple[Diagnosis, Habit | None]


def diagnose(marker: Marker) -> list[Finding]:
    """Each misconception once, with the habit to follow if it would spoil other parts too. Marks get its code."""
    spoilt = {mark.part for mark in marker.marks if mark.verdict == WRONG}
    if not spoilt:
        return []
    findings = list(_about_choices(marker)) if isinstance(marker, MergeMarker) else []
    for part in ("distances", "updates", "merges", "dendrogram"):
        if part in spoilt:
            findings += _about_values(marker, [entry for entry in marker.entries if entry.mark.part == part])
    # Some slips are plain to see, so the marker has named them already.
    findings += [(Diagnosis(mark.diagnosis, mark.part, mark), None) for mark in marker.marks if mark.diagnosis]
    first: dict[str, Finding] = {}
    for finding in findings:
        first.setdefault(finding[0].code, finding)
    return list(first.values())


def _unexplained(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.verdict == WRONG and not mark.diagnosis]


def _name(code: str, wrong: list[Mark], working: str = "") -> Diagnosis:
    for mark in wrong:
        mark.diagnosis = code
    return Diagnosis(code, wrong[0].part, wrong[0], working)


def _about_values(marker: Marker, entries: list[Entry]) -> Iterator[Finding]:
    wrong = _unexplained([entry.mark for entry in entries])
    if len(wrong) < 2:
        return
    entries.sort(key=lambda entry: entry.mark.verdict != WRONG)  # most rivals fail at the first
    fitting = list(marker.fitting_rivals(entries, entries))
    if len(fitting) > 1:  # the allowance for rounding can let in a second rival that is plainly further off
        misses = [_worst_miss(marker, rival, entries) for rival in fitting]
        rounding = 0.51 / marker.tolerance.scale
        fitting = [
            rival for rival, miss in zip(fitting, misses, strict=True) if miss <= max(rounding, 1.5 * min(misses))
        ]
    if not fitting and marker.problem.method == "ward" and _is_running_total(marker, entries):
        yield _name("ward-convention", wrong), None
    elif fitting and all(_same_work(marker, fitting[0], other, entries) for other in fitting[1:]):
        rival = fitting[0]
        is_habit = rival is COARSE or rival.scale is not None
        habit = Habit(rival, wrong[0].part, places_used(entries)) if is_habit and wrong[0].part != "merges" else None
        yield _name(rival.code, wrong, marker.rival_working(rival, wrong[0])), habit


def _worst_miss(marker: Marker, rival: Rival, entries: list[Entry]) -> float:
    return max(
        min(abs(e.number.value.estimate - value.estimate) for value in marker.predicted(rival, e)) for e in entries
    )


def _same_work(marker: Marker, first: Rival, other: Rival, entries: list[Entry]) -> bool:
    """Whether two rivals are one mistake here, as the two averages are until unequal clusters merge."""
    if first.code == other.code:
        return True
    near = marker.tolerance.is_near
    return all(
        near(marker.predicted(first, entry)[0], marker.predicted(other, entry)[0], entry.slack) for entry in entries
    )


def _is_running_total(marker: Marker, entries: list[Entry]) -> bool:
    increases = [join.height if marker.problem.sse_scale else sse_increase(join.height) for join in marker.joins]
    totals = list(accumulate(increases))
    return all(
        entry.mark.kind == "height"
        and marker.tolerance.fits(entry.number, totals[entry.mark.step - 1], marker.problem.size * 4)
        for entry in entries
    )


def _about_choices(marker: MergeMarker) -> Iterator[Finding]:
    wrong = _unexplained([mark for mark, _ in marker.offered])
    problem, own = marker.problem, marker.own
    # Reading similarities backwards also turns min into max, so wrong updates count as evidence for it.
    is_evident = bool(wrong) and len(_unexplained(marker.marks)) > 1 and len(marker.offered) > 1
    if problem.similarity and is_evident and all(mark.about in own.closest(before) for mark, before in marker.offered):
        rival = Rival("similarities-as-distances", rule=linkage_rule(problem.method))
        yield _name(rival.code, wrong), Habit(rival, "merges")
        return
    if len(wrong) < 2:
        return
    for (earlier, _), (mark, before) in zip(marker.offered, marker.offered[1:], strict=False):
        grown = sum(earlier.about)
        if grown not in mark.about:
            return
        nearest = (max if problem.similarity else min)(own.get(grown, other) for other in before if other != grown)
        if not marker.tolerance.is_near(own.get(*mark.about), nearest):
            return
    if marker.offered[0][0].verdict != WRONG:
        yield _name("grew-one-cluster", wrong), None
