"""Rule C, second half: which marks each named misconception explains, and what that makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from exercises.exercise import Exercise
from grader.marking.judge import AlignedAnswer, Judgement
from grader.marking.misconceptions import LEAST_EXPLAINED, Fit, best_fit, explained_by, judged_without
from grader.marks import CORRECT, CREDITED, WRONG, Diagnosis, Mark, Verdict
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
    first: Mark  # the first value that the misconception spoils


class Diagnosed(NamedTuple):
    judgement: Judgement
    findings: list[Finding]
    diagnoses: list[Diagnosis]
    prices: list[Price]
    answers_other_part: bool  # it is worked by the method of another part of its exercise


def diagnose(answer: AlignedAnswer, siblings: Sequence[Problem]) -> Diagnosed:
    """`siblings` are the same data under the other methods of a `compare` group."""
    exercise, problem = answer.exercise, answer.exercise.problem
    judgement = answer.judged(problem.rules)
    if judgement.wrong < LEAST_EXPLAINED or problem.is_given_as_tree:
        return _diagnosed(judgement, judgement, [])
    of_siblings = [rival for sibling in siblings for rival in rivals_like(sibling, problem)]
    fit = best_fit(answer, judgement, [*of_siblings, *rivals_of(problem, exercise.decimals)])
    sibling_codes = {rival.code for rival in of_siblings}
    shares = {rival: None if rival.code in sibling_codes else _share(rival, exercise) for rival in fit.rivals}
    named = sorted((rival for rival in fit.rivals if shares[rival] != 0), key=lambda rival: rival.stage)
    if len(named) < len(fit.rivals):  # a price of 0 accepts it silently
        judgement = judged_without(answer, fit, named)
    explained = explained_by(fit.judgement, judgement.marks)
    causes = [
        _Cause(rival, shares[rival], rival.code in sibling_codes, _needing(rival, answer, fit, explained) or explained)
        for rival in named
        if explained
    ]
    return _diagnosed(judgement, fit.judgement, causes)


class _Cause(NamedTuple):
    rival: Rival
    share: float | None  # None if the marks that it explains are simply lost
    is_other_part: bool
    marks: list[Mark]  # the wrong ones that cannot be explained without it


def _share(rival: Rival, exercise: Exercise) -> float | None:
    return exercise.rubric.penalties.get(rival.code, rival.price)


def _needing(rival: Rival, answer: AlignedAnswer, fit: Fit, explained: list[Mark]) -> list[Mark]:
    if len(fit.rivals) == 1:
        return explained
    spared = {mark.subject for mark in explained_by(judged_without(answer, fit, [rival]), explained)}
    return [mark for mark in explained if mark.subject not in spared]


def _diagnosed(judgement: Judgement, under_rivals: Judgement, causes: list[_Cause]) -> Diagnosed:
    rival_marks = {mark.subject: mark for mark in under_rivals.marks} if causes else {}
    if causes:
        cause_of = {mark.subject: causes[0] for mark in explained_by(under_rivals, judgement.marks)}
        cause_of |= {mark.subject: cause for cause in causes for mark in cause.marks}
        priced = rival_marks if any(cause.share for cause in causes) else {}
        findings = [_finding(mark, cause_of.get(mark.subject), priced.get(mark.subject)) for mark in judgement.marks]
    else:
        findings = [Finding(mark, mark.verdict) for mark in judgement.marks]
    diagnoses: dict[str, Diagnosis] = {}
    prices: dict[str, Price] = {}
    for rival, share, is_other_part, (first, *_) in causes:
        basis = rival_marks[first.subject].basis if first.subject in rival_marks else None
        diagnoses.setdefault(rival.code, Diagnosis(rival.code, first, rival.explanation, basis, is_other_part))
        if share:
            prices.setdefault(rival.code, Price(rival.code, share, first))
    for mark, _, _ in findings:
        if mark.diagnosis:  # the slips that are plain from one instance
            diagnoses.setdefault(mark.diagnosis, Diagnosis(mark.diagnosis, mark))
    answers_other_part = any(cause.is_other_part for cause in causes)
    return Diagnosed(judgement, findings, list(diagnoses.values()), list(prices.values()), answers_other_part)


def _finding(mark: Mark, cause: _Cause | None, rival_mark: Mark | None) -> Finding:
    """A student who pays a price is marked as if their rule were the right one."""
    if cause is None:
        is_right_by_rival = mark.verdict in CREDITED and rival_mark and rival_mark.verdict == CORRECT
        return Finding(mark, CORRECT if is_right_by_rival else mark.verdict)
    explained = mark._replace(diagnosis=cause.rival.code, reason="")
    if not cause.share:
        return Finding(explained, WRONG, is_explained=True)
    return Finding(explained, rival_mark.verdict if rival_mark else CORRECT, is_explained=True)
