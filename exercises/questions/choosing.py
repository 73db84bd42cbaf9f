"""Choosing the questions that `ask` leaves open, for one variant."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from exercises.files.errors import InputError
from exercises.questions import QUESTIONS
from exercises.questions.asking import in_asking_order
from exercises.questions.question import Question
from solutions_engine.solve import Solution


class Occasion(NamedTuple):
    """What a question is chosen for: one exercise of one variant."""

    solution: Solution
    rng: Random
    group: Sequence[Solution] = ()  # the same data under each compared method, this one too; empty if it is alone
    others: Sequence[Question] = ()  # the questions settled so far
    decimals: int = 2
    can_redraw: bool = False  # another problem will be drawn if a question cannot be asked well of this one
    asks_start: bool = False  # the student must work out the starting matrix


def with_chosen(kinds: Iterable[str], occasion: Occasion) -> tuple[Question, ...]:
    """The occasion's questions, and a new one of each kind. Raises InputError if one cannot be asked."""
    questions = list(occasion.others)
    # From the last kind to the first, so that a cut by height can avoid the count that is asked.
    backwards = sorted(set(kinds), key=list(QUESTIONS).index, reverse=True)
    for kind in sorted(backwards, key=lambda kind: QUESTIONS[kind].answer_type == "choice"):  # options avoid answers
        try:
            questions.append(QUESTIONS[kind].choose(occasion._replace(others=tuple(questions))))
        except InputError as error:
            raise InputError(f"'{kind}' cannot be asked of this problem: {error.cause}.", "Remove it.") from None
    return in_asking_order(questions)
