"""The questions that can be asked about a tree: one file for each, listed here."""

from exercises.questions.cophenetic import Cophenetic
from exercises.questions.cut_count import CutCount
from exercises.questions.cut_height import CutHeight
from exercises.questions.explain import Explain
from exercises.questions.question import Question
from exercises.questions.same_tree import SameTree
from exercises.questions.which_cut import WhichCut
from exercises.questions.which_method import WhichMethod
from exercises.questions.which_tree import WhichTree

# By kind, in the order in which an exercise asks them.
QUESTIONS: dict[str, type[Question]] = {
    each.kind: each for each in (WhichTree, CutHeight, CutCount, Cophenetic, WhichCut, SameTree, WhichMethod, Explain)
}
LETTERS = "abcdefgh"  # for several questions of one kind


def answer_keys() -> list[str]:
    """Every key that a question can have in an answer file."""
    return [*QUESTIONS, *(f"{kind}_{letter}" for kind in QUESTIONS for letter in LETTERS)]
