"""Judging an aligned answer by a set of rules. Each mark is made once, and never changed."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from exercises.exercise import Exercise
from grader.marking.judge.dendrogram import judge_dendrogram
from grader.marking.judge.questions import judge_question
from grader.marking.judge.start import JudgedStep, Start, judge_start
from grader.marking.judge.trees import Trees
from grader.marking.judge.values import Judge, TooWrong
from grader.marks import Mark, MarkedStep, count_wrong
from grader.reading.placing import Placed, place_cells
from grader.reading.written import Answer
from solutions_engine.clusters import singletons
from solutions_engine.rules import Rules
from solutions_engine.tree import Join


class _StepMarker(NamedTuple):
    """The marker's side of the Method seam. `judge` takes the steps that `align` gives."""

    align: Callable[[Exercise, Answer, Placed], Sequence[Any]]
    judge: Callable[[Judge, Start, Sequence[Any]], Iterable[JudgedStep]]


def _merge_marker() -> _StepMarker:
    from grader.marking.align.merges import align_merges
    from grader.marking.judge.merges import judge_merges

    return _StepMarker(align_merges, judge_merges)


def _split_marker() -> _StepMarker:
    from grader.marking.align.splits import align_splits
    from grader.marking.judge.splits import judge_splits

    return _StepMarker(align_splits, judge_splits)


_BY_STEP_KIND = {"merge": _merge_marker, "split": _split_marker}  # a check imports only the one that it needs


class Judgement(NamedTuple):
    marks: list[Mark]
    wrong: int  # how many of them are wrong
    steps: list[MarkedStep]
    legal: list[Join]  # the legal tree nearest to the student's, if a dendrogram is asked for


class AlignedAnswer:
    """An answer on its path. The path is found once, so judgements by different rules have the same marks."""

    def __init__(self, exercise: Exercise, answer: Answer) -> None:
        self.exercise, self.answer = exercise, answer
        self._marker = _BY_STEP_KIND[exercise.problem.step_kind]()
        self._start = place_cells(answer.start, singletons(exercise.problem.everything))
        self._steps = self._marker.align(exercise, answer, self._start)
        self._right_start = judge_start(Judge(exercise, exercise.problem.rules), self._start)

    def judged_if_fitting(self, rules: Rules, most_wrong: int) -> Judgement | None:
        """It gives up as soon as more than so many marks are wrong."""
        try:
            judgement = self.judged(rules, most_wrong)
        except TooWrong:
            return None
        return judgement if judgement.wrong <= most_wrong else None

    def judged(self, rules: Rules, most_wrong: float = inf) -> Judgement:
        if rules.start is self.exercise.problem.start and rules.coarse is None:  # as under most misconceptions
            start = self._right_start
            judge = Judge(self.exercise, rules, most_wrong - start.wrong)
        else:
            judge = Judge(self.exercise, rules, most_wrong)
            start = judge_start(judge, self._start)
        judged = list(self._marker.judge(judge, start, self._steps))
        ask, trees = self.exercise.ask, Trees(judge, self.answer, start, judged)
        marks = [
            *start.marks,
            *(mark for step in judged for mark in step.marks),
            *(judge_dendrogram(trees) if ask.dendrogram else ()),
            *(judge_question(question, trees) for question in ask.questions),
        ]
        steps = [each.step for each in judged if each.step]
        return Judgement(marks, count_wrong(marks), steps, trees.legal if ask.dendrogram else [])
