"""The questions that can be asked about a tree: one file for each, listed here."""

from string import ascii_lowercase

from exercises.questions.cophenetic import Cophenetic
from exercises.questions.cut_count import CutCount
from exercises.questions.cut_height import CutHeight
from exercises.questions.question import Question

# By kind, in the order in which an exercise asks them.
QUESTIONS: dict[str, type[Question]] = {each.kind: each for each in (CutHeight, CutCount, Cophenetic)}
LETTERS = ascii_lowercase[:8]  # for several questions of one kind


def answer_keys() -> list[str]:
    """Every key that a question can have in an answer file."""
    return [*QUESTIONS, *(f"{kind}_{letter}" for kind in QUESTIONS for letter in LETTERS)]
