"""Small pieces of wording that every kind of page shares."""

from exercises.questions import QUESTIONS
from solutions_engine.problem import Problem

_TITLES = {"distances": "Starting matrix", "centres": "Centres", "dendrogram": "Dendrogram", "total": "Total"}
_STEP_TITLES = {"merge": {"merges": "Merges", "updates": "Updates"}, "split": {"merges": "Splits", "updates": "Rounds"}}


def part_title(part: str, problem: Problem) -> str:
    titles = _TITLES | _STEP_TITLES[problem.step_kind]
    if part in titles:
        return titles[part]
    return {question.part.name: question.part.title for question in QUESTIONS.values()}[part]


def capitalised(text: str) -> str:
    """The start of a sentence. A name such as `d(A, B)` keeps its case."""
    return text if text[1:2] == "(" else text[:1].upper() + text[1:]


def counted(count: float, noun: str) -> str:
    """`1 mark`, `2.5 marks`."""
    return f"1 {noun}" if count == 1 else f"{round(count, 2):g} {noun}s"
