"""Two questions added from one file. Run it in place of `dendrograde`: `python toy_questions.py generate ...`."""

import sys

from exercises.questions import CLASS_PATHS
from exercises.questions.question import Part, Question
from solutions_engine.tree import build_tree


class NthHeight(Question):
    kind = "nth_height"
    part = Part("levels", "Levels", weight=35)
    answer_type = "number"
    hint = "Count the joins from the bottom."

    def __init__(self, number):
        self.number = number

    @classmethod
    def read(cls, node, labels):
        return cls(node.integer(cls.kind, 1, len(labels) - 1))

    def stated(self, labels):
        return self.number

    @classmethod
    def choose(cls, occasion):
        return cls(occasion.solution.problem.size - 2)

    def subject(self, problem):
        return f"the height of join {self.number}"

    def answer(self, problem, joins):
        return joins[self.number - 1].height


class NthBranch(NthHeight):
    kind = "nth_branch"
    part = Part("branch", "Branch", weight=30)
    answer_type = "tree"

    def subject(self, problem):
        return f"the tree under join {self.number}"

    def answer(self, problem, joins):
        cluster = sum(joins[self.number - 1].parts)
        return next(branch for branch in build_tree(joins).branches() if branch.cluster == cluster)


if __name__ == "__main__":
    CLASS_PATHS.update(nth_height="toy_questions.NthHeight", nth_branch="toy_questions.NthBranch")
    from dendrograde.cli import main

    sys.exit(main(sys.argv[1:]))
