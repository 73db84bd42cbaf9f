"""How each type of answer is asked for and written, whichever question it answers."""

from collections.abc import Callable

from exercises.questions.question import AnswerType, Partition, RightAnswer
from solutions_engine.exact import ZERO, Exact
from solutions_engine.problem import Problem, are_letters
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


def partition_in_print(clusters: Partition, problem: Problem) -> str:
    """`AB + C`, or `{Red deer, Elk} + {Moose}` where names would run together."""
    if are_letters(problem.labels):
        return " + ".join(map(problem.name, clusters))
    return " + ".join(f"{{{', '.join(problem.labels_of(cluster))}}}" for cluster in clusters)


def tree_text(tree: Tree, problem: Problem, spell: Callable[[Exact], str] | None = None) -> str:
    """`((A, B), C)`, or `((A, B) @ 2, C) @ 5` given a way to spell heights."""
    if not tree.children:
        return problem.name(tree.cluster)
    inside = ", ".join([tree_text(child, problem, spell) for child in tree.children])
    return f"({inside}) @ {spell(tree.height)}" if spell and tree.height is not None else f"({inside})"


def newick_text(tree: Tree, problem: Problem, spell: Callable[[Exact], str]) -> str:
    """`((A:1, B:1):1.5, C:2.5)`, with the length of the branch above each node."""
    if not tree.children:
        return problem.name(tree.cluster).replace(" ", "_")  # as Newick spells a space
    branches = [
        f"{newick_text(child, problem, spell)}:{spell((tree.height or ZERO) - (child.height or ZERO))}"
        for child in tree.children
    ]
    return f"({', '.join(branches)})"
