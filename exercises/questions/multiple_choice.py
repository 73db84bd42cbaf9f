"""What the multiple-choice questions share: the legal trees, and stating options."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from exercises.files.errors import InputError
from exercises.files.trees import read_tree, tree_data
from exercises.files.yaml_nodes import Node
from exercises.questions.drawings import Drawing, drawing_of
from exercises.questions.question import Option, Question
from solutions_engine.problem import Problem
from solutions_engine.rivals import Rival, Stage
from solutions_engine.solve import Solution, every_solution, solve
from solutions_engine.tree import Join, Tree, build_tree

OPTIONS = 4
SIZES = range(4, 21)  # three points have too few trees, and past twenty the drawings cannot be read
USUAL_LINKAGES = ("single", "complete", "average")
MOST_TIE_PATHS = 200
MOST_CHOICES = 24  # ways to break the ties along one path of a generated problem
Stated = TypeVar("Stated")


class ChoiceOfTrees(Question):
    """A multiple choice whose options are drawings."""

    answer_type = "choice"
    sizes = SIZES

    def __init__(self, trees: tuple[Tree, ...]) -> None:
        self.trees = trees

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        options = stated_fields(node, cls.kind)["options"]
        return cls(read_options(options, lambda each: read_tree(each, labels)))

    def stated(self, labels: tuple[str, ...]) -> object:
        return {"options": [tree_data(tree, labels) for tree in self.trees]}

    def options(self, problem: Problem) -> Sequence[Option]:
        return [Option(tree=tree) for tree in self.trees]


@lru_cache(maxsize=16)  # marking asks once for each tree that it tries
def legal_paths(problem: Problem) -> list[list[Join]]:
    """The joins under each way of breaking ties, up to one more than the limit."""
    return [solution.joins for solution in islice(every_solution(problem), MOST_TIE_PATHS + 1)]


def all_legal_paths(problem: Problem, can_redraw: bool) -> list[list[Join]]:
    """For setting a question, which must be sure that no tie makes a second option right.

    Listing them is slow, so a problem that can be replaced is turned down on the ties of its first path alone.
    """
    if can_redraw and _choices_along(solve(problem)) > MOST_CHOICES:
        raise InputError("it has too many ties")
    if len(paths := legal_paths(problem)) > MOST_TIE_PATHS:
        raise InputError(f"its ties can be broken in more than {MOST_TIE_PATHS} ways")
    return paths


def _choices_along(solution: Solution) -> int:
    rounds = [each for step in solution.steps for each in step.rounds]
    ties = [*(step.ties for step in solution.steps), *(each.ties for each in rounds)]
    return math.prod([1 + len(others) for others in ties])


def is_common(rival: Rival, problem: Problem) -> bool:
    """Few students reach for a linkage or a metric that is neither a usual one nor a near twin of their own."""
    asked = problem.rules.linkage
    used = rival.bend(problem.rules).linkage if rival.stage is Stage.UPDATE else asked
    is_usual_linkage = asked is None or used is None or used.name in (asked.name, asked.twin, *USUAL_LINKAGES)
    return is_usual_linkage and rival.code != "used-chebyshev"


def legal_drawings(problem: Problem) -> list[Drawing]:
    return [drawing_of(build_tree(path)) for path in legal_paths(problem)]


def stated_fields(node: Node, kind: str, keys: Sequence[str] = ("options",)) -> dict[str, Node]:
    fields = node.fields(f"'{kind}'", keys) if node.pairs else {}
    if len(fields) < len(keys):
        raise node.error(f"'{kind}' takes no value.", "Name it alone in a config, and 'generate' makes its options.")
    return fields


def read_options(node: Node, read: Callable[[Node], Stated]) -> tuple[Stated, ...]:
    if len(node.items or ()) != OPTIONS:
        raise node.error(f"There must be {OPTIONS} options.", "Leave this line as it was in the handout.")
    return tuple(map(read, node.items or ()))
