"""An exercise's questions together: reading them from `ask`, and stating them again."""

from collections.abc import Iterable, Mapping, Sequence

from exercises.files.yaml_nodes import Node
from exercises.questions import LETTERS, QUESTIONS
from exercises.questions.question import Question


def read_questions(fields: Mapping[str, Node], labels: tuple[str, ...]) -> tuple[Question, ...]:
    """The questions that these fields of `ask` state in full."""
    questions: list[Question] = []
    for kind, node in fields.items():
        if kind not in QUESTIONS or is_off(node):
            continue
        if is_left_open(node):
            raise node.error(f"'{kind}' has no value here.", "Only 'generate' can choose one.")
        listed = [QUESTIONS[kind].read(each, labels) for each in QUESTIONS[kind].listed_in(node)]
        if len(listed) > len(LETTERS):
            raise node.error(f"'{kind}' is asked more than the limit of {len(LETTERS)} times.", "Ask fewer.")
        if len(set(listed)) < len(listed):
            raise node.error(f"'{kind}' asks the same question twice.", "Keep one of them.")
        if len(listed) > 1:
            for question, letter in zip(listed, LETTERS, strict=False):
                question.letter = letter
        questions += listed
    return in_asking_order(questions)


def is_left_open(node: Node) -> bool:
    """Whether a question is named with no value, so that one is chosen for each variant."""
    return node.text.strip().lower() in ("true", "yes", "auto")


def is_off(node: Node) -> bool:
    return node.text.strip().lower() in ("false", "no")


def in_asking_order(questions: Iterable[Question]) -> tuple[Question, ...]:
    kinds = list(QUESTIONS)
    return tuple(sorted(questions, key=lambda question: kinds.index(question.kind)))


def questions_data(questions: Sequence[Question], labels: tuple[str, ...]) -> dict[str, object]:
    """Plain data that `read_questions` reads back."""
    by_kind: dict[str, list[object]] = {}
    for question in questions:
        by_kind.setdefault(question.kind, []).append(question.stated(labels))
    return {kind: values if len(values) > 1 else values[0] for kind, values in by_kind.items()}
