"""The instructor's own question, answered in words and marked by a person."""

from collections.abc import Sequence

from exercises.files.yaml_nodes import Node
from exercises.questions.choosing import Occasion
from exercises.questions.question import Part, Question
from solutions_engine.problem import Problem
from solutions_engine.tree import Join

LONGEST_PROMPT = 1000


class Explain(Question):
    kind = "explain"
    part = Part("explain", "Explanation")
    answer_type = "text"
    hint = "Answer in a few sentences."
    is_asked_once = True

    def __init__(self, text: str) -> None:
        self.text = text

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        text = " ".join(node.string(cls.kind).split())
        if not text or not text.isprintable() or "\ufffd" in text:
            raise node.error("'explain' needs a question in plain text.", "Type it again, and save the file as UTF-8.")
        if len(text) > LONGEST_PROMPT:
            raise node.error(f"'explain' is longer than the limit of {LONGEST_PROMPT} characters.", "Shorten it.")
        return cls(text)

    def stated(self, labels: tuple[str, ...]) -> object:
        return self.text

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        if len(occasion.group) > 1:
            return cls("Explain why the trees differ.")
        return cls("Explain how many clusters you would keep, and why.")

    def subject(self, problem: Problem) -> str:
        return f"explanation {self.letter}" if self.letter else "the explanation"

    def prompt(self, problem: Problem) -> str:
        return self.text

    def answer(self, problem: Problem, joins: Sequence[Join]) -> None:
        return None
