"""How each type of answer is asked for and written, whichever question it answers."""

from collections.abc import Callable

from exercises.questions.question import AnswerType, RightAnswer
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.tree import Tree

HOW_TO_WRITE: dict[AnswerType, str] = {
    "number": "",
    "partition": "Put + between the clusters.",
    "tree": "Use nested brackets, one pair for each join.",
    "choice": "Write the number of one option.",
    "text": "Write your answer under the |, and indent every line of it.",
}


def reply_text(answer: RightAnswer, problem: Problem, spell: Callable[[Exact], str]) -> str:
    """A right answer as a student would write it. It is empty where a person must judge."""
    if answer is None:
        return ""
    if isinstance(answer, Exact):
        return spell(answer)
    if isinstance(answer, Tree):
        return tree_text(answer, problem)
    if isinstance(answer, int):
        return str(answer + 1)
    return " + ".join(map(problem.name, answer))


def tree_text(tree: Tree, problem: Problem) -> str:
    if not tree.children:
        return problem.name(tree.cluster)
    return f"({', '.join([tree_text(child, problem) for child in tree.children])})"
