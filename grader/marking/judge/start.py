"""Judging the starting matrix, and the three versions of it that later work is held to."""

from itertools import combinations
from typing import NamedTuple

from grader.basis import Measured
from grader.marking.asked import judges_start
from grader.marking.judge.values import Judge, Target, is_true
from grader.marking.tolerance import PLAIN
from grader.marks import Mark, MarkedStep, count_wrong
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
    wrong: int  # how many cells are wrong


class JudgedStep(NamedTuple):
    """The marks of one step, and what the dendrogram and the questions need to know of it."""

    marks: list[Mark]
    step: MarkedStep | None = None  # None for a step that could not be made
    heights: tuple[Target, ...] = ()  # what its height may be, the true one first and the student's own last
    is_legal: bool = True  # whether the true values allow it, after the steps before it

    @property
    def true_height(self) -> Exact:
        return self.heights[0].value


def judge_start(judge: Judge, written: Placed) -> Start:
    problem, true, tolerance = judge.exercise.problem, judge.rules.start, judge.tolerance
    marks, own, rounded = [], {}, {}
    if judges_start(judge.exercise):
        working = judge.rules.start_working
        for (a, first), (b, second) in combinations(problem.placed_points, 2):
            both, basis = a | b, Measured(working, first, second) if working else None
            blank = Mark("distances", "cell", 0, (a, b), true[both], basis)
            marks.append(mark := judge.cell(blank, written, both, true[both], (), PLAIN))
            if mark.value is not None:
                own[both] = mark.value
                if is_true(mark):
                    rounded[both] = mark.value
    is_given = problem.points is None and not problem.sse_scale
    unseen = {both: 1 for both, value in true.items() if both not in own and tolerance.gets_rounded(value)}
    kept = {both: tolerance.as_kept(true[both]) for both in unseen if problem.points is not None}
    known = set(true if is_given else own)
    return Start(marks, true, true | kept | rounded, true | own, known, unseen, count_wrong(marks))
