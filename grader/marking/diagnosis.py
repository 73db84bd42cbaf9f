"""Rule C, second half: which marks each named misconception explains, and what that makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from exercises.exercise import Exercise
from grader.marking.judge import AlignedAnswer, Judgement
from grader.marking.misconceptions import Fit, best_fit, explained_by, judged_without
from grader.marks import CORRECT, CREDITED, Diagnosis, Mark, Verdict, count_wrong
from solutions_engine.problem import Problem
from solutions_engine.rivals import Rival, rivals_like, rivals_of


class Finding(NamedTuple):
    """A finished mark, and the verdict that it is scored by."""

    mark: Mark
    counts_as: Verdict
    is_explained: bool = False  # it is wrong, but a named misconception gives it


class Price(NamedTuple):
    code: str
    share: float


class Diagnosed(NamedTuple):
    judgement: Judgement
    findings: list[Finding]
    diagnoses: list[Diagnosis]
    prices: list[Price]
    answers_other_part: bool  # it is worked by the method of another part of its exercise


def diagnose(answer: AlignedAnswer, siblings: Sequence[Problem]) -> Diagnosed:
    """`siblings` are the same data under the other methods of a `compare` group."""
    exercise = answer.exercise
    judgement = answer.judged(exercise.problem.rules)
    fit, sibling_codes = Fit((), judgement), set[str]()
    if count_wrong(judgement.marks) > 1:
        of_siblings = [rival for sibling in siblings for rival in rivals_like(sibling, exercise.problem)]
        fit = best_fit(answer, judgement, [*of_siblings, *rivals_of(exercise.problem, exercise.decimals)])
        sibling_codes = {rival.code for rival in of_siblings}
    named = [rival for rival in fit.rivals if rival.code in sibling_codes or _price(rival, exercise) != 0]
    if len(named) < len(fit.rivals):  # a price of 0 accepts it silently
        judgement = judged_without(answer, fit, named)
    causes = _causes(answer, fit, named, judgement)
    priced = {r.code: share for r in named if r.code not in sibling_codes and (share := _price(r, exercise))}
    under_rivals = {mark.subject: mark for mark in fit.judgement.marks} if named else {}
    findings = [
        _finding(mark, causes.get(mark.subject), under_rivals.get(mark.subject), priced) for mark in judgement.marks
    ]
    diagnoses = _diagnoses(findings, named, under_rivals, sibling_codes)
    prices = [Price(each.code, priced[each.code]) for each in diagnoses if each.code in priced]
    return Diagnosed(judgement, findings, diagnoses, prices, any(each.is_other_part for each in diagnoses))


def _price(rival: Rival, exercise: Exercise) -> float | None:
    return exercise.rubric.penalties.get(rival.code, rival.price)


def _causes(answer: AlignedAnswer, fit: Fit, named: list[Rival], judgement: Judgement) -> dict[object, str]:
    """By the subject of each explained mark, the code of the first misconception without which it is wrong."""
    if not named:
        return {}
    explained = explained_by(fit.judgement, judgement.marks)
    causes: dict[object, str] = {}
    for rival in sorted(named, key=lambda rival: rival.stage) if len(named) > 1 else ():
        spared = {mark.subject for mark in explained_by(judged_without(answer, fit, [rival]), explained)}
        causes = {mark.subject: rival.code for mark in explained if mark.subject not in spared} | causes
    return {mark.subject: causes.get(mark.subject, named[0].code) for mark in explained}


def _finding(mark: Mark, cause: str | None, rival_mark: Mark | None, priced: dict[str, float]) -> Finding:
    if cause is None:
        # Having paid the price, the student is marked as if their rule were the right one.
        is_right_by_rival = priced and mark.verdict in CREDITED and rival_mark and rival_mark.verdict == CORRECT
        return Finding(mark, CORRECT if is_right_by_rival else mark.verdict)
    explained = mark._replace(diagnosis=cause, reason="")
    if cause not in priced:
        return Finding(explained, mark.verdict, is_explained=True)
    return Finding(explained, rival_mark.verdict if rival_mark else CORRECT, is_explained=True)


def _diagnoses(
    findings: list[Finding], named: list[Rival], under_rivals: dict[tuple[object, ...], Mark], sibling_codes: set[str]
) -> list[Diagnosis]:
    """One for each code, in the order that they first show."""
    explanations = {rival.code: rival.explanation for rival in named}
    first: dict[str, Diagnosis] = {}
    for mark, _, is_explained in findings:
        if (code := mark.diagnosis) and code not in first:
            rival_mark = under_rivals.get(mark.subject) if is_explained else None
            basis = rival_mark.basis if rival_mark else None
            is_other_part = is_explained and code in sibling_codes
            first[code] = Diagnosis(code, mark, explanations.get(code, ""), basis, is_other_part)
    return list(first.values())
