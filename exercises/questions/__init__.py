"""The questions that can be asked about a tree: one file for each, listed here."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from exercises.questions.question import Question

# By kind, in the order in which an exercise asks them.
CLASS_PATHS = {
    "which_tree": "exercises.questions.which_tree.WhichTree",
    "cut_height": "exercises.questions.cut_height.CutHeight",
    "cut_count": "exercises.questions.cut_count.CutCount",
    "cophenetic": "exercises.questions.cophenetic.Cophenetic",
    "which_cut": "exercises.questions.which_cut.WhichCut",
    "same_tree": "exercises.questions.same_tree.SameTree",
    "which_method": "exercises.questions.which_method.WhichMethod",
    "explain": "exercises.questions.explain.Explain",
}
LETTERS = "abcdefgh"  # for several questions of one kind


class _Questions(Mapping[str, type[Question]]):
    """The class of each kind. It is imported when first used, since most exercises ask few or none."""

    def __getitem__(self, kind: str) -> type[Question]:
        module, _, name = CLASS_PATHS[kind].rpartition(".")
        question: type[Question] = getattr(import_module(module), name)
        return question

    def __iter__(self) -> Iterator[str]:
        return iter(CLASS_PATHS)

    def __len__(self) -> int:
        return len(CLASS_PATHS)


QUESTIONS = _Questions()


def kinds_by_key() -> dict[str, str]:
    """Every key that a question can have in an answer file, with its kind."""
    lettered = {f"{kind}_{letter}": kind for kind in QUESTIONS for letter in LETTERS}
    return {kind: kind for kind in QUESTIONS} | lettered
