"""The answer to one exercise, from the keys beside its `problem`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Node
from exercises.questions import QUESTIONS
from exercises.questions.question import AnswerType, Question
from grader.reading.fields import Fields, Level
from grader.reading.keys import WORK_KEYS
from grader.reading.merge_steps import read_merges
from grader.reading.placing import misplaced
from grader.reading.reader import Reader
from grader.reading.replies import as_partition, read_pick, read_prose
from grader.reading.split_steps import read_splits
from grader.reading.submission import field_of, setting_of
from grader.reading.written import Answer, Reply, Table, WrittenStep, groups_of, points_of
from solutions_engine.clusters import Cluster, union

STEP_READERS = {"merge": read_merges, "split": read_splits}


def read_answer(node: Node, exercise: Exercise) -> Answer:
    reader, questions = Reader(exercise.problem), exercise.ask.questions
    # A question that was not asked is ignored. But `cut_count` is no answer to `cut_count_a` and `cut_count_b`.
    unasked = QUESTIONS.keys() - {question.kind for question in questions}
    level = Level((*WORK_KEYS, *(question.key for question in questions)), ("labels",), ignored=unasked)
    fields = reader.fields(node, level)
    reader.settle_unknown(fields, level)
    start = _read_start(node, fields, reader)
    steps = STEP_READERS[exercise.problem.step_kind](fields.filled.get("steps"), reader)
    start, steps = _with_matrices_in_place(start, [step for step in steps if not step.is_blank])
    reader.unread += _repeats(steps)
    drawing = reader.drawing(fields.filled.get("dendrogram"))
    replies = {
        each.key: reply for each in questions if (reply := _read_reply(each, fields.filled.get(each.key), reader))
    }
    answer = Answer(start, steps, drawing, replies)
    unread = reader.unread + misplaced(answer, exercise.problem)
    return answer._replace(unread=sorted(unread, key=lambda error: error.line or 0))


def _read_start(exercise: Node, fields: Fields, reader: Reader) -> Table:
    node = fields.filled.get("distances")
    if node is None and reader.problem.points:
        with suppress(InputError):  # a starting matrix that slid into the problem is still theirs
            stated = setting_of(exercise, "problem")
            node = field_of(stated, "distances") if stated else None
    start = reader.tables.read(node, reader.order(fields) or reader.orders.in_place) if node else Table()
    reader.orders.remember(start, 0)
    return start


def _read_reply(question: Question, node: Node | None, reader: Reader) -> Reply | None:
    readers: dict[AnswerType, Callable[[Node], Reply | None]] = {
        "number": reader.value,
        "partition": lambda node: as_partition(reader.choice(node)),
        "tree": reader.drawing,
        "choice": lambda node: read_pick(node, question.options(reader.problem), reader.unread),
        "text": read_prose,
    }
    return readers[question.answer_type](node) if node else None


def _repeats(steps: Sequence[WrittenStep]) -> Iterator[InputError]:
    """A step that names the points of an earlier one, with other work, cannot be told from a slip of the editor."""
    first_lines: dict[Cluster, int] = {}
    for step in steps:
        if step.choice and (points := points_of(step.choice)):
            if points in first_lines:
                cause = f"This step repeats the one on line {first_lines[points]}."
                yield InputError(cause, "Remove one of them, or mend its clusters.", step.choice.line)
            first_lines.setdefault(points, step.choice.line)


def _with_matrices_in_place(start: Table, steps: list[WrittenStep]) -> tuple[Table, list[WrittenStep]]:
    """Some students show, in each step, the matrix that they chose from. It belongs to the step before."""
    early = [index for index, step in enumerate(steps) if _shows_its_choice(step)]
    if not early:
        return start, steps
    tables = [start, *(step.table for step in steps)]
    for index in early:
        earlier, own = tables[index : index + 2]
        tables[index : index + 2] = earlier._replace(cells=earlier.cells or own.cells), own._replace(cells=())
    return tables[0], [step._replace(table=table) for step, table in zip(steps, tables[1:], strict=True)]


def _shows_its_choice(step: WrittenStep) -> bool:
    """Whether a step's table has the cell of the pair that it merges, and no row for the result."""
    groups, places = groups_of(step.choice), step.table.places
    has_pair = groups in places or groups[::-1] in places
    return has_pair and not any(union(groups) in place for place in places)
