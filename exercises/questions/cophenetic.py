"""The height at which two points first share a cluster."""

from collections.abc import Sequence

from exercises.files.errors import quoted, suggestion
from exercises.files.yaml_nodes import Node
from exercises.questions.choosing import Occasion
from exercises.questions.question import Part, Question
from solutions_engine.clusters import Cluster, members, singletons, union
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, meeting


class Cophenetic(Question):
    kind = "cophenetic"
    part = Part("cophenetic", "Cophenetic distance")
    answer_type = "number"
    hint = "It is the height of the first join that holds both, not their own distance."

    def __init__(self, pair: Cluster) -> None:
        self.pair = pair

    @classmethod
    def listed_in(cls, node: Node) -> list[Node]:
        is_list_of_pairs = any(item.items for item in node.items or ())
        return super().listed_in(node) if is_list_of_pairs else [node]

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        names = {item.string(cls.kind) for item in node.items or ()}
        if len(names) != 2:
            raise node.error("'cophenetic' needs two different points.", f"Write it like [{labels[0]}, {labels[1]}].")
        if unknown := sorted(names - set(labels)):
            raise node.error(f"There is no point {quoted(unknown[0])}.", suggestion(unknown[0], labels))
        return cls(union(1 << labels.index(name) for name in names))

    def stated(self, labels: tuple[str, ...]) -> object:
        return [labels[index] for index in members(self.pair)]

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        """Two points that meet below the root, at a height as unlike their own distance as can be."""
        solution = occasion.group[0] if occasion.group else occasion.solution
        start, joins = solution.problem.start, solution.joins
        inner = [join for join in joins[:-1] if union(join.parts).bit_count() > 2] or joins[-1:]
        gaps = {
            a | b: abs(start[a | b].estimate - join.height.estimate)
            for join in inner
            for a in singletons(join.parts[0])
            for b in singletons(join.parts[1])
        }
        return cls(max(gaps, key=gaps.__getitem__))

    def subject(self, problem: Problem) -> str:
        return f"the cophenetic distance of {' and '.join(problem.labels_of(self.pair))}"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> Exact:
        return meeting(joins, self.pair).height

    def convention(self, problem: Problem) -> str:
        return f"The cophenetic distance of two {problem.noun.many} is the height at which they first share a cluster."
