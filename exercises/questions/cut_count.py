"""The clusters when so many remain."""

from collections.abc import Sequence

from exercises.files.yaml_nodes import Node
from exercises.questions.choosing import Occasion
from exercises.questions.question import Part, Partition, Question
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, cut_by_count

CUTS = Part("cut", "Cuts")


class CutCount(Question):
    kind = "cut_count"
    part = CUTS
    answer_type = "partition"
    hint = "Take the clusters as they stand when that many remain."

    def __init__(self, count: int) -> None:
        self.count = count

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        return cls(node.integer(cls.kind, 2, len(labels) - 1))

    def stated(self, labels: tuple[str, ...]) -> object:
        return self.count

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        return cls(2 if occasion.solution.problem.size < 6 else 3)

    def subject(self, problem: Problem) -> str:
        return f"the clusters when there are {self.count}"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> Partition:
        return tuple(cut_by_count(joins, self.count))

    def most_clusters(self, problem: Problem) -> int:
        return self.count
