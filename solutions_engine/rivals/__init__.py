"""Misconceptions as rival rules. This one list names mistakes, drives simulated students and tests variants."""

from collections.abc import Iterable

from solutions_engine import metrics
from solutions_engine.problem import Problem
from solutions_engine.rivals import conventions, merging, splitting
from solutions_engine.rivals.measuring import metric_rivals
from solutions_engine.rivals.record import Rival, Stage
from solutions_engine.rules import Rules

__all__ = ["Rival", "Stage", "misconception_titles", "rivals_like", "rivals_of", "rules_under"]

_OF_METHOD = {"merge": merging.merging_rivals, "split": splitting.splitting_rivals}


def rivals_of(problem: Problem, decimals: int = 2) -> list[Rival]:
    """Every wrong way to work a problem. Where two give the very same numbers, the one listed first is named."""
    wrong_metrics = metrics.rivals_of(problem.measure, problem.kind) if problem.points is not None else []
    return [
        *conventions.scale_rivals(problem),
        *(rival for metric in wrong_metrics for rival in metric_rivals(problem, metric)),
        *_OF_METHOD[problem.step_kind](problem),
        *conventions.height_rivals(problem),
        *conventions.rounding_rivals(problem, decimals),
    ]


def rivals_like(sibling: Problem, problem: Problem) -> list[Rival]:
    """Working a problem as another one on the same data should be worked."""
    rivals: list[Rival] = []
    if sibling.metric != problem.metric:
        rivals += metric_rivals(problem, metrics.used_instead(sibling.measure, problem.measure))
    used, asked = sibling.clustering.linkage, problem.clustering.linkage
    if used and asked and used is not asked:
        rivals.append(merging.another_linkage(used, asked, problem.similarity))
    return rivals


def rules_under(problem: Problem, rivals: Iterable[Rival]) -> Rules:
    """The rules of a student who holds all of these misconceptions."""
    rules = problem.rules
    for rival in sorted(rivals, key=lambda rival: rival.stage):
        rules = rival.bend(rules)
    return rules


def misconception_titles() -> dict[str, str]:
    """The title of every code that a rival can have."""
    every_metric = metrics.METRICS.values()
    wrong_metrics = [
        each for metric in every_metric for each in (metrics.used_instead(metric, metric), *metric.mistakes)
    ]
    return merging.TITLES | {each.code: each.title for each in wrong_metrics} | splitting.TITLES | conventions.TITLES
