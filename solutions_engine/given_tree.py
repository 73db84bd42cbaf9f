"""A dendrogram as a problem. Its matrix holds the height at which each pair meets, so single linkage gives it back."""

from fractions import Fraction

from solutions_engine.clusters import members
from solutions_engine.exact import ZERO, exact
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution
from solutions_engine.tree import Tree
from solutions_engine.working import decimal_form


def problem_of_tree(labels: tuple[str, ...], tree: Tree) -> Problem:
    """No join of the tree may be lower than one that it holds."""
    rows = [[ZERO] * len(labels) for _ in labels]
    for branch in tree.branches():
        for child in branch.children:
            for inside in members(child.cluster):
                for outside in members(branch.cluster ^ child.cluster):
                    rows[inside][outside] = branch.height or ZERO
    return Problem("single", labels, matrix=tuple(map(tuple, rows)), is_given_as_tree=True)


def given_as_tree(solution: Solution, decimals: int) -> Problem:
    """The solution's dendrogram alone, with heights that can be read off it."""
    problem = problem_of_tree(solution.problem.labels, solution.tree)
    rounded = [[exact(Fraction(decimal_form(height, decimals))) for height in row] for row in problem.matrix or ()]
    return problem._replace(matrix=tuple(map(tuple, rounded)), items=solution.problem.items)
