"""Marking a whole file: each exercise's work is found and marked, and anything that needs a person is flagged."""

from collections.abc import Iterator, Sequence

from exercises.exercise import Exercise, siblings_of
from exercises.files.errors import InputError, quoted
from exercises.files.yaml_nodes import Node
from grader.feedback import wording
from grader.marking import mark_answer
from grader.marks import MISSING, UNREADABLE, ExerciseResult, Flag, Result
from grader.reading.answer import read_answer
from grader.reading.submission import Submission, field_of
from grader.reading.written import Answer, Table

FEW_UNREADABLE = 2  # this many lost values only cost themselves; more, and someone should look
UNTOUCHED = "untouched"  # the flag of a file with nothing filled in


def mark_submission(submission: Submission, exercises: Sequence[Exercise]) -> Result:
    nodes, unread = _match(submission.exercises, exercises)
    answers = [read_answer(node, each) if node else Answer() for node, each in zip(nodes, exercises, strict=True)]
    flags = [Flag("unreadable-parts", error.cause) for error in unread[:1]]
    if not unread and all(answer.is_blank for answer in answers):
        flags.append(Flag(UNTOUCHED, "Nothing has been filled in."))
    results = []
    for index, (exercise, answer) in enumerate(zip(exercises, answers, strict=True)):
        if exercise.void:
            continue
        if exercise.shares_start:
            answer = answer._replace(start=_shared_start(exercise, exercises[:index], answers))
        result = mark_answer(exercise, answer, siblings_of(exercise, exercises))._replace(unread=answer.unread)
        results.append(result._replace(flags=list(_flags(result))))
        which = f"Exercise {exercise.name}: " if len(exercises) > 1 else ""
        flags += [Flag(code, which + message) for code, message in results[-1].flags]
        unread += answer.unread
    withdrawn = [exercise.name for exercise in exercises if exercise.void]
    return Result(results, flags, unread, withdrawn, has_lines=not submission.is_from_page)


def _shared_start(exercise: Exercise, earlier: Sequence[Exercise], answers: Sequence[Answer]) -> Table:
    """The starting matrix of the nearest part that asks for this one's. If none does, the student need not show it."""
    for other, answer in reversed(list(zip(earlier, answers, strict=False))):
        if other.asks_start and other.problem.start == exercise.problem.start:
            return answer.start
    return Table()


def _flags(result: ExerciseResult) -> Iterator[Flag]:
    if result.stopped_at:
        yield Flag("invented-values", wording.why_stopped(result))
    if any(mark.is_for_a_person for mark in result.marks):
        yield Flag("unmarked-text", "A written explanation is waiting for a person to mark it.")
    if result.unread:
        lost = [mark for mark in result.marks if mark.verdict == UNREADABLE]
        has_blanks = any(mark.verdict == MISSING for mark in result.marks)
        if len(lost) > FEW_UNREADABLE or (has_blanks and len(result.unread) > len(lost)):
            yield Flag("unreadable-parts", f"Line {result.unread[0].line}: {result.unread[0].cause}")


def _match(nodes: list[Node], exercises: Sequence[Exercise]) -> tuple[list[Node | None], list[InputError]]:
    """Each exercise's part of the file: by its `exercise:` key if it kept one, and otherwise by position."""
    names = [exercise.name for exercise in exercises]
    found: dict[str, Node] = {}
    unread = []
    for index, node in enumerate(nodes):
        label = field_of(node, "exercise")
        name = label.text.strip() if label else names[index] if index < len(names) else str(index + 1)
        if name in found or name not in names:
            cause = f"Exercise {quoted(name)} is {'given twice' if name in found else 'not in this set'}."
            unread.append(node.error(cause, f"The exercises are {', '.join(names)}."))
            continue
        found[name] = node
        if not label and len(nodes) < len(names):
            fix = "Keep the 'exercise:' line of each."
            unread.append(node.error(f"Some exercises are left out, so this was taken as number {name}.", fix))
    return [found.get(name) for name in names], unread
