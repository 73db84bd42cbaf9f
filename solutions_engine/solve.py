"""The solver: a method's steps from the start to the end, keeping all the working."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from solutions_engine.centres import Centre, merged_centre, point_centres
from solutions_engine.clusters import Cluster, TieBreak, members
from solutions_engine.exact import Exact
from solutions_engine.matrix import Cells, History, Matrix
from solutions_engine.methods.record import Contest, Hand, Step
from solutions_engine.problem import Problem
from solutions_engine.rules import Rules
from solutions_engine.tree import Join, Tree, build_tree

__all__ = ["Solution", "Step", "every_solution", "solve", "work_through"]


class Solution(NamedTuple):
    """One path. `matrix.get(a, b)` is a cell of any merge, and `matrix.inputs(a, b)` its working."""

    problem: Problem
    steps: tuple[Step, ...]
    matrix: Matrix
    start: Cells  # the starting matrix as it is written
    rules: Rules  # that it was worked by

    @property
    def has_ties(self) -> bool:
        return any(step.ties or any(each.ties for each in step.rounds) for step in self.steps)

    @property
    def joins(self) -> list[Join]:
        return self.problem.joins_of([Join(step.parts, step.height) for step in self.steps])

    @property
    def tree(self) -> Tree:
        return build_tree(self.joins)

    def centres(self) -> dict[Cluster, Centre]:
        """The centre of each point and cluster. It is empty unless the problem has centres."""
        own = self.rules.linkage  # a mistaken linkage has its own centres, if it has any
        linkage = own if own and own.has_centres else self.problem.rules.linkage
        if linkage is None or not self.problem.has_centres:
            return {}
        centres = point_centres(self.problem.points or ())
        for step in self.steps:
            centres[step.cluster] = merged_centre(linkage, centres, step.parts)
        return centres

    def contests(self) -> Iterator[Contest]:
        """For each decision, the winning value and the nearest value that does not tie with it."""
        return self.problem.clustering.procedure.contests(self.steps, self.matrix, self.problem.rules)

    def linkage_matrix(self) -> Any:
        """The tree as a numpy array in SciPy's layout: two ids, the height and the size of each join."""
        import numpy as np

        size = self.problem.size
        ids = {1 << i: i for i in range(size)}
        rows: list[list[float]] = []
        for (left, right), height in self.joins:
            ids[left | right] = size + len(rows)
            rows.append([*sorted((ids[left], ids[right])), float(height), len(members(left | right))])
        return np.array(rows, dtype=float)


class BreakingTies(Hand):
    def __init__(self, tie_break: TieBreak) -> None:
        self.tie_break = tie_break

    def choose(self, kind: str, legal: list[Cluster], values: Mapping[Cluster, Exact]) -> Cluster:
        return self.tie_break(legal)


def solve(problem: Problem, tie_break: TieBreak | None = None) -> Solution:
    """Work a problem to the end. By default a tie goes to the earliest candidate."""
    return work_through(problem, problem.rules, BreakingTies(tie_break) if tie_break else Hand())


def work_through(problem: Problem, rules: Rules, hand: Hand) -> Solution:
    """The work that this hand does under these rules, right or wrong."""
    start = dict(rules.start)
    if problem.points is not None:
        start = {both: hand.write("start", value) for both, value in start.items()}
    matrix = rules.matrix(History(problem.size), start)
    steps = tuple(problem.clustering.procedure.work(matrix, rules, hand))
    return Solution(problem, steps, matrix, start, rules)


def every_solution(problem: Problem) -> Iterator[Solution]:
    """Each legal path in turn. There can be astronomically many, so take only what is needed."""
    plan: list[int] = []
    offered: list[int] = []

    def follow_plan(candidates: list[Cluster]) -> Cluster:
        if len(offered) == len(plan):
            plan.append(0)
        offered.append(len(candidates))
        return candidates[plan[len(offered) - 1]]

    while True:
        offered.clear()
        yield solve(problem, follow_plan)
        while plan and plan[-1] == offered[len(plan) - 1] - 1:
            plan.pop()
        if not plan:
            return
        plan[-1] += 1
