"""The clusters that a cut at some height leaves."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from exercises.files.data_rows import read_value
from exercises.files.yaml_nodes import Node
from exercises.questions.choosing import Occasion
from exercises.questions.cut_count import CUTS, CutCount
from exercises.questions.question import Partition, Question
from solutions_engine.exact import Exact, exact
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, cut_by_height
from solutions_engine.working import exact_form


class CutHeight(Question):
    kind = "cut_height"
    part = CUTS
    answer_type = "partition"
    hint = "Keep the joins on the near side of the cut, and list what they hold together."

    def __init__(self, height: Exact) -> None:
        self.height = height

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        return cls(read_value(node, cls.kind))

    def stated(self, labels: tuple[str, ...]) -> object:
        return exact_form(self.height)

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        """A round number well clear of every height, which leaves a few clusters, but not a count that is asked."""
        problem = occasion.solution.problem
        same_scale = [each for each in occasion.group if each.problem.metric == problem.metric] or [occasion.solution]
        heights = sorted({float(join.height) for solution in same_scale for join in solution.joins})
        asked = [each.count for each in occasion.others if isinstance(each, CutCount)]
        wanted = 2 if 3 in asked or problem.size < 5 else 3

        def drawbacks(gap: tuple[float, float]) -> tuple[int, int, float]:
            counts = [len(cut_by_height(each.joins, _round_between(*gap), problem.similarity)) for each in same_scale]
            trivial = sum(count in (1, problem.size) for count in counts)
            return trivial, abs(counts[0] - wanted), gap[0] - gap[1]

        if len(heights) == 1:
            return cls(exact(math.ceil(heights[0]) + 1))
        return cls(_round_between(*min(pairwise(heights), key=drawbacks)))

    def subject(self, problem: Problem) -> str:
        return f"the clusters at a cut at height {exact_form(self.height)}"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> Partition:
        return tuple(cut_by_height(joins, self.height, problem.similarity))

    def convention(self, problem: Problem) -> str:
        side = "above" if problem.similarity else "below"
        proviso = ", provided that the merges under them are kept" if problem.clustering.can_invert else ""
        return f"A cut keeps the merges at or {side} its height{proviso}."

    @property
    def cut_line(self) -> Exact:
        return self.height


def _round_between(low: float, high: float) -> Exact:
    unit = min(Fraction(10) ** math.floor(math.log10((high - low) / 2)), Fraction(1))
    return exact(round(Fraction(low + high) / 2 / unit) * unit)
