"""A student's own check of one file, which shows no more than the file's stamp allows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.files.yaml_nodes import decode
from exercises.pages.model import Block, Callout, Document, Heading, Listing, Reader
from exercises.pages.words import capitalised, counted
from grader.feedback import wording
from grader.feedback.arithmetic import clusters_text
from grader.feedback.disclosure import Reveal, disclose
from grader.feedback.page import feedback_document, unread_listing
from grader.feedback.result_json import result_data, unmarked_data
from grader.marks import Result
from grader.reading.answer import read_answer
from grader.reading.submission import read_submission, stated_exercises
from grader.reading.written import Answer, Choice, Drawing, Pick, Reply, Table, Value, WrittenStep, points_of
from grader.whole_file import mark_submission
from solutions_engine.problem import Problem

TITLE = "Hierarchical clustering"
_MOST_REVEALED = {"hints": Reveal.RULE, "full": Reveal.VALUE}
_NOT_MARKED = "This handout is for credit, so this shows only how your file was read. Try 'dendrograde practice'."


class Marked(NamedTuple):
    result: Result
    reveal: Reveal
    student: str

    def data(self) -> dict[str, Any]:
        return result_data(self.result) | {"hint": int(self.reveal)}

    def document(self) -> Document:
        return feedback_document(self.result, TITLE, Reader(self.student))


class OnlyRead(NamedTuple):
    """What was read, what is blank and what cannot be read. It is made without solving anything."""

    answers: list[tuple[Exercise, Answer]]
    student: str
    has_lines: bool = True  # False if the student used the page, and so never saw the file's lines

    @property
    def unread(self) -> list[InputError]:
        return [error for _, answer in self.answers for error in answer.unread]

    def data(self) -> dict[str, Any]:
        items = [(exercise.name, *item) for exercise, answer in self.answers for item in _items(exercise, answer)]
        return unmarked_data("not_marked", self.unread) | {
            "read": [{"exercise": name, "item": item, "as": text} for name, item, text in items if text],
            "blank": [{"exercise": name, "item": item} for name, item, text in items if not text],
        }

    def document(self) -> Document:
        blocks: list[Block] = [Callout("Not marked", _NOT_MARKED)]
        if self.unread:
            blocks += [Heading("What could not be read"), unread_listing(self.unread, self.has_lines)]
        for exercise, answer in self.answers:
            rows = [("" if text else "missing", [item, text or "blank"]) for item, text in _items(exercise, answer)]
            blocks += [Heading(f"Exercise {exercise.name}"), Listing(("Item", "Read as"), (0.35, 0.65), rows)]
        return Document(TITLE, "What was read", blocks, Reader(self.student))


def check_file(data: bytes, reveal: Reveal = Reveal.VALUE, most_points: int | None = None) -> Marked | OnlyRead:
    submission = read_submission(decode(data))
    exercises = [exercise for exercise, _ in stated_exercises(submission, most_points)]
    allowed = _MOST_REVEALED.get(submission.stamp.self_check) if submission.stamp else Reveal.VALUE
    if allowed is None:
        pairs = zip(exercises, submission.exercises, strict=True)
        return OnlyRead(
            [(each, read_answer(node, each)) for each, node in pairs], submission.student, not submission.is_from_page
        )
    reveal = min(reveal, allowed)
    return Marked(disclose(mark_submission(submission, exercises), reveal), reveal, submission.student)


def _count(table: Table, asked: int | None = None) -> str:
    count = len({frozenset(place) for *place, value in table.cells if value.number})
    if not table.cells:
        return ""
    return f"{count} of {asked} values" if asked and count < asked else counted(count, "value")


def _number(value: Value | None) -> str:
    return "" if value is None else wording.shortened(value.text) if value.number else "unreadable"


def _clusters(choice: Choice | None, problem: Problem) -> str:
    if choice is None:
        return ""
    return "unreadable" if choice.groups is None else clusters_text(choice.groups, problem) or "none"


def _items(exercise: Exercise, answer: Answer) -> Iterator[tuple[str, str]]:
    """Each thing asked for, and how it was read: empty if it is blank."""
    problem, ask = exercise.problem, exercise.ask
    if exercise.asks_start:
        yield "Starting matrix", _count(answer.start, problem.size * (problem.size - 1) // 2)
    for number, step in enumerate(answer.steps, 1):
        for item, text in _STEP_ITEMS[problem.step_kind](exercise, number, step):
            yield f"Step {number}, {item}", text
    yield from ((f"Step {number}", "") for number in range(len(answer.steps) + 1, exercise.steps_asked + 1))
    if ask.dendrogram:
        yield "Dendrogram", _reply(answer.dendrogram, problem)
    for question in ask.questions:
        yield capitalised(question.subject(problem)), _reply(answer.replies.get(question.key), problem)


def _merge_items(exercise: Exercise, number: int, step: WrittenStep) -> Iterator[tuple[str, str]]:
    problem, ask = exercise.problem, exercise.ask
    yield "merge", _clusters(step.choice, problem)
    yield "height", _number(step.height)
    if step.centre:
        yield "centre", wording.shortened(step.centre.text) if step.centre.coordinates else "unreadable"
    elif ask.centres:
        yield "centre", ""
    if ask.updates and number < problem.size - 1:
        yield "distances", _count(step.table, problem.size - number - 1)


def _split_items(exercise: Exercise, number: int, step: WrittenStep) -> Iterator[tuple[str, str]]:
    problem = exercise.problem
    yield "split", problem.name(points_of(step.choice)) or _clusters(step.choice, problem)
    yield "diameter", _number(step.height)
    for index, each in enumerate(step.rounds, 1):
        yield f"round {index}, values", _count(each.values)
        yield f"round {index}, move", _clusters(each.move, problem)
    yield "halves", _clusters(step.into, problem)


_STEP_ITEMS = {"merge": _merge_items, "split": _split_items}


def _reply(reply: Reply | None, problem: Problem) -> str:
    if reply is None or isinstance(reply, Value):
        return _number(reply)
    if isinstance(reply, Choice):
        return _clusters(reply, problem)
    if isinstance(reply, Pick):
        return "unreadable" if reply.option is None else f"option {reply.option + 1}"
    return "unreadable" if isinstance(reply, Drawing) and not reply.tree else wording.shortened(reply.text, 200)
