"""Choosing, for one problem, a cut and a cophenetic pair that are worth asking about."""

import math
from fractions import Fraction

from exercises.exercise import Ask
from solutions_engine.clusters import Cluster, singletons
from solutions_engine.exact import Exact, exact
from solutions_engine.solve import Solution
from solutions_engine.tree import cut_by_height


def with_questions(ask: Ask, chosen: tuple[str, ...], solutions: tuple[Solution, ...]) -> Ask:
    """The same questions are asked under each of the methods that solved the problem."""
    size = solutions[0].problem.size
    if "cut_count" in chosen:
        ask = ask._replace(cut_count=2 if size < 6 else 3)
    if "cut_height" in chosen:
        ask = ask._replace(cut_height=_cut_height(solutions, 2 if ask.cut_count == 3 or size < 5 else 3))
    if "cophenetic" in chosen:
        ask = ask._replace(cophenetic=_pair(solutions[0]))
    return ask


def _cut_height(solutions: tuple[Solution, ...], wanted: int) -> Exact:
    """A round number well clear of every height, leaving about `wanted` clusters."""
    problem, joins = solutions[0].problem, solutions[0].joins
    heights = sorted({float(step.height) for solution in solutions for step in solution.steps})
    options = []
    for low, high in zip(heights, heights[1:], strict=False):
        unit = Fraction(10) ** math.floor(math.log10((high - low) / 2))
        height = exact(round(Fraction(low + high) / 2 / min(unit, Fraction(1))) * min(unit, Fraction(1)))
        count = len(cut_by_height(joins, height, problem.similarity))
        options.append((count in (1, problem.size), abs(count - wanted), low - high, height))
    return min(options)[-1] if options else exact(math.ceil(heights[0]) + 1)


def _pair(solution: Solution) -> Cluster:
    """Two points that meet below the root, at a height as unlike their own distance as can be."""
    start, joins = solution.problem.start, solution.joins
    inner = [join for join in joins[:-1] if sum(join.parts).bit_count() > 2] or joins[-1:]
    gaps = {
        a | b: abs(start[a | b].estimate - height.estimate)
        for (left, right), height in inner
        for a in singletons(left)
        for b in singletons(right)
    }
    return max(gaps, key=gaps.__getitem__)
