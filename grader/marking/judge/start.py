"""Judging the starting matrix, and the three versions of it that later work is held to."""

from itertools import combinations
from typing import NamedTuple

from grader.basis import Measured
from grader.marking.asked import judges_start
from grader.marking.judge.values import Judge, Target, is_true
from grader.marking.tolerance import Slack
from grader.marks import CORRECT, Mark, MarkedStep, count_wrong
from grader.reading.placing import Placed
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.matrix import Cells


class Start(NamedTuple):
    marks: list[Mark]
    true: Cells
    rounded: Cells  # with the decimals that the student rightly wrote
    own: Cells  # with everything that they wrote
    known: set[Cluster]  # the cells that they wrote or were given
    unseen_roundings: dict[Cluster, int]  # 1 for each cell that they may have rounded without showing it
    is_right: bool  # whether no cell is wrong


class JudgedStep(NamedTuple):
    """The marks of one step, and what the dendrogram and the questions need to know of it."""

    marks: list[Mark]
    step: MarkedStep | None = None  # None for a step that could not be made, or is not finished yet
    heights: tuple[Target, ...] = ()  # what its height may be, the true one first and the student's own last
    is_legal: bool = True  # whether the true values allow it, after the steps before it

    @property
    def true_height(self) -> Exact:
        return self.heights[0].value


def judge_start(judge: Judge, written: Placed) -> Start:
    problem, true = judge.exercise.problem, dict(judge.rules.start)
    marks = []
    if judges_start(judge.exercise):
        working = judge.rules.start_working
        for (i, first), (j, second) in combinations(enumerate(problem.points or ()), 2):
            both = 1 << i | 1 << j
            basis = Measured(working, first, second) if working else None
            blank = Mark("distances", "cell", 0, (1 << i, 1 << j), true[both], basis)
            marks.append(judge.cell(blank, written, both, [Target(CORRECT, true[both])], Slack()))
    by_cell = dict(zip(true, marks, strict=False))
    own = {both: mark.value for both, mark in by_cell.items() if mark.value is not None}
    rounded = {both: value for both, value in own.items() if is_true(by_cell[both])}
    is_given = problem.points is None and not problem.sse_scale
    unseen = {both: 1 for both, value in true.items() if both not in own and judge.tolerance.gets_rounded(value)}
    kept = {both: judge.tolerance.as_kept(true[both]) for both in unseen if problem.points is not None}
    known, is_right = set(true if is_given else own), not count_wrong(marks)
    return Start(marks, true, true | kept | rounded, true | own, known, unseen, is_right)
