"""Questions on a page: their options, room for an answer, and the right answer. Each goes by the answer type alone."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from exercises.exercise import Exercise
from exercises.pages.model import Block, Dendrogram, Grid, Paragraph, Row, Stack
from exercises.pages.steps.pages import gap
from exercises.pages.tables import MOST_LEAVES_IN_HALF_A_ROW, dendrogram
from exercises.pages.words import capitalised
from exercises.questions.question import AnswerType, Partition, Question
from exercises.questions.replies import partition_in_print, reply_text
from solutions_engine.solve import Solution
from solutions_engine.working import show_both

OPTION_WIDTH = 235  # two to a row
LINES_OF_TEXT = 5


def exhibit_blocks(exercise: Exercise, question: Question) -> list[Block]:
    tree = question.exhibit()
    return [dendrogram(exercise, tree)] if tree else []


def options_of(exercise: Exercise, question: Question) -> list[Block]:
    """One block for each option, in order. It shows the option's number."""
    widest = OPTION_WIDTH if exercise.problem.size <= MOST_LEAVES_IN_HALF_A_ROW else 2 * OPTION_WIDTH
    return [
        dendrogram(exercise, option.tree, f"Option {number}", widest)
        if option.tree
        else Paragraph(f"Option {number}:  {option.text}")
        for number, option in enumerate(question.options(exercise.problem), 1)
    ]


def question_blocks(exercise: Exercise, question: Question) -> list[Block]:
    """What stands under a prompt. For most questions that is nothing."""
    options = options_of(exercise, question)
    if any(isinstance(option, Dendrogram) for option in options):
        options = [Row(options)]
    return [*exhibit_blocks(exercise, question), *options]


def answer_room(exercise: Exercise, question: Question) -> Block:
    """Room to answer on paper."""
    subject = _subject(exercise, question)
    rooms: dict[AnswerType, list[Block]] = {
        "number": [_line(f"{subject}: {gap(14)}")],
        "partition": [_line(f"{subject}: {gap(60)}")],
        "tree": [Dendrogram(None, exercise.problem.labels, subject, width=480)],
        "choice": [_line(f"{subject}: option {gap(6)}")],
        "text": [_line(f"{subject}:"), *[_line(gap(105))] * LINES_OF_TEXT],
    }
    return Stack(rooms[question.answer_type])


def _line(text: str) -> Block:
    """Spaced for handwriting, like the caption of a step."""
    return Grid([], [], text, to_fill_in=True)


def right_answer(exercise: Exercise, question: Question, solution: Solution) -> str:
    problem = exercise.problem
    answer = question.answer(problem, solution.joins)
    text = reply_text(answer, problem, partial(show_both, decimals=exercise.decimals))
    if isinstance(answer, int):
        words = question.options(problem)[answer].text
        return f"option {text}, {words}" if words else f"option {text}"
    if question.answer_type == "partition":
        return partition_in_print(cast(Partition, answer), problem)
    return text or "marked by a person"


def answer_line(exercise: Exercise, question: Question, solution: Solution) -> Paragraph:
    return Paragraph(f"{_subject(exercise, question)}: {right_answer(exercise, question, solution)}")


def wrong_options(exercise: Exercise, question: Question, solution: Solution) -> Iterator[Paragraph]:
    """What a student who chose each wrong option would be told."""
    problem = exercise.problem
    right = question.answer(problem, solution.joins)
    by_fault: dict[str, list[str]] = {}
    for index in range(len(question.options(problem))):
        if index != right:
            by_fault.setdefault(question.fault_of(problem, index).text, []).append(str(index + 1))
    for fault, numbers in by_fault.items():
        yield Paragraph(f"If you chose option {' or '.join(numbers)}: {fault}", "muted")


def _subject(exercise: Exercise, question: Question) -> str:
    return capitalised(question.subject(exercise.problem))
