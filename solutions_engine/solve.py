"""The solver: a loop over the single steps, keeping all the working."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solutions_engine import divisive
from solutions_engine.clusters import Cluster, Pair, TieBreak, first_point, in_order, members, union
from solutions_engine.divisive import Round
from solutions_engine.exact import ZERO, Exact, extremes
from solutions_engine.matrix import History, Matrix, pair_in
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, Tree, build_tree


class Step(NamedTuple):
    """One merge or split. `ties` are the other clusters that could have been formed, or split."""

    parts: Pair
    height: Exact
    before: tuple[Cluster, ...]
    after: tuple[Cluster, ...]
    ties: tuple[Cluster, ...]
    rounds: tuple[Round, ...] = ()

    @property
    def cluster(self) -> Cluster:
        return self.parts[0] | self.parts[1]


class Solution(NamedTuple):
    """One legal path. `matrix.get(a, b)` is a cell of any step, and `matrix.inputs(a, b)` its working."""

    problem: Problem
    steps: tuple[Step, ...]
    matrix: Matrix

    @property
    def has_ties(self) -> bool:
        return any(step.ties or any(each.ties for each in step.rounds) for step in self.steps)

    @property
    def joins(self) -> list[Join]:
        joins = [Join(step.parts, step.height) for step in self.steps]
        return joins[::-1] if self.problem.divisive else joins

    @property
    def tree(self) -> Tree:
        return build_tree(self.joins)

    def contests(self) -> Iterator[tuple[Exact, Exact]]:
        """For each decision, the winning value and the nearest value that does not tie with it."""
        problem = self.problem
        widths = {step.cluster: step.height for step in self.steps}
        for step in self.steps:
            if problem.divisive:
                yield from _contest({c: widths[c] for c in step.before if c in widths}, True)
            else:
                yield from _contest(self.matrix.among(step.before), problem.similarity)
            for each in step.rounds:
                if each.move:
                    yield from _contest(each.values, True)
                if each.splinter and (best := max(each.values.values())) != ZERO:
                    yield best, ZERO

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


def solve(problem: Problem, tie_break: TieBreak | None = None) -> Solution:
    """Work a problem to the end. By default a tie goes to the earliest candidate."""
    matrix = Matrix(History(problem.size), problem.rule, problem.start)
    choose = tie_break or (lambda candidates: candidates[0])
    steps = _splits(problem, choose) if problem.divisive else _merges(matrix, problem.similarity, choose)
    return Solution(problem, tuple(steps), matrix)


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


def _merges(matrix: Matrix, similarity: bool, choose: TieBreak) -> Iterator[Step]:
    history = matrix.history
    while len(before := history.clusters) > 1:
        tied = [left | right for left, right in matrix.closest(before, similarity)]
        merged = choose(tied)
        parts = pair_in(merged, before)
        history.merge(*parts)
        yield Step(parts, matrix.get(*parts), before, history.clusters, tuple(c for c in tied if c != merged))


def _splits(problem: Problem, choose: TieBreak) -> Iterator[Step]:
    before: tuple[Cluster, ...] = (problem.everything,)
    widths = {problem.everything: divisive.diameter(problem.start, problem.everything)}
    while widths:
        tied = sorted(extremes(widths, largest=True), key=first_point)
        cluster = choose(tied)
        rounds = tuple(divisive.rounds(problem.start, cluster, choose)) if cluster.bit_count() > 2 else ()
        splinter = union(each.move for each in rounds) or first_point(cluster)
        parts = in_order(splinter, cluster ^ splinter)
        after = tuple(sorted({*before, *parts} - {cluster}, key=first_point))
        yield Step(parts, widths.pop(cluster), before, after, tuple(c for c in tied if c != cluster), rounds)
        widths |= {half: divisive.diameter(problem.start, half) for half in parts if half.bit_count() > 1}
        before = after


def _contest(values: dict[Cluster, Exact], largest: bool) -> Iterator[tuple[Exact, Exact]]:
    winners = extremes(values, largest)
    losers = dict(values)
    for winner in winners:
        del losers[winner]
    if losers:
        yield values[winners[0]], losers[extremes(losers, largest)[0]]
