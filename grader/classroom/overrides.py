"""RESULTS/overrides.yaml: the instructor's own decisions, which outlast every regrade."""

from pathlib import Path
from typing import NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import in_file, quoted, suggestion
from exercises.files.settings import read_amount
from exercises.files.yaml_nodes import Node, decode, parse_yaml, read_bytes
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.attempts import digest_of
from grader.classroom.identity import Directory
from grader.classroom.records import Record
from grader.marking import mark_answer
from grader.marks import ExerciseResult, Result
from grader.reading.written import Answer

TEMPLATE = """\
# Your decisions, by student id. Edit this file, then run the same grade command again.
# Each needs a reason, which the student sees in their feedback.
#
# s001: {accept: true, reason: The working is their own.}     # the provisional score stands
# s002: {total: 85, reason: Marked on paper.}
# s003:
#   parts: {merges: 30}          # with several exercises: {2 merges: 15}, or all of one: {2: 40}
#   reason: Step 3 was explained in office hours.
#
# If the student later sends a different file, they come back for review. To keep your decision,
# change its reason.
"""


class Override(NamedTuple):
    reason: str
    total: float | None
    parts: dict[str, float]  # by "exercise part", or by exercise alone


def load_overrides(path: Path, problem_set: ProblemSet, directory: Directory) -> dict[str, Override]:
    if not path.exists():
        return {}
    with in_file(path):
        root = parse_yaml(decode(read_bytes(path)))
        if not root.is_blank and root.pairs is None:
            raise root.error(
                "Each override must start with a student's id.", "Write it like 's001: {total: 85, reason: ...}'."
            )
        overrides: dict[str, Override] = {}
        for key, node in root.pairs or ():
            student = directory.by_id(key.text)
            if student is None:
                raise key.error(f"The set has no student {quoted(key.text)}.", "Use the id in grades.csv.")
            if student.id in overrides:
                raise key.error(f"{quoted(key.text)} has two overrides.", "Combine them.")
            overrides[student.id] = _read(node, problem_set, student)
        return overrides


def _read(node: Node, problem_set: ProblemSet, student: Student) -> Override:
    fields = node.fields(f"The override for {student.id}", ("accept", "total", "parts", "reason"))
    if "reason" not in fields:
        raise node.error(f"The override for {student.id} has no reason.", "Add 'reason: ...'.")
    accepts = "accept" in fields and fields["accept"].flag("accept")
    if ("total" in fields and (accepts or "parts" in fields)) or not (
        accepts or "total" in fields or "parts" in fields
    ):
        raise node.error(
            f"The override for {student.id} must say one thing.", "Give 'accept: true', 'total' or 'parts'."
        )
    total = read_amount(fields["total"], "total", problem_set.max_score) if "total" in fields else None
    parts = _parts(fields["parts"], problem_set, student) if "parts" in fields else {}
    return Override(" ".join(fields["reason"].string("reason").split())[:1000], total, parts)


def _parts(node: Node, problem_set: ProblemSet, student: Student) -> dict[str, float]:
    exercises = [each for each in problem_set.exercises(student.variant) if not each.void]
    worth = {each.name: each.points for each in exercises}
    for each in exercises:
        worth |= {f"{each.name} {part}": most for part, (_, most) in mark_answer(each, Answer()).scores.items()}
    if node.pairs is None:
        raise node.error("'parts' must name each part.", "Write it like {merges: 30}.")
    parts = {}
    for key, value in node.pairs:
        name = " ".join(key.text.lower().split())
        name = f"{exercises[0].name} {name}" if len(exercises) == 1 and name[:1].isalpha() else name
        if name not in worth:
            raise key.error(f"There is no part {quoted(key.text)}.", suggestion(name, worth))
        parts[name] = min(read_amount(value, key.text, round(worth[name], 2)), worth[name])
    return parts


def apply_override(
    override: Override, record: Record, previous: Record, marked: Result | None, exercises: list[Exercise]
) -> Result | None:
    """Change the record, and return the result to show. An override belongs to the file that its writer had seen."""
    text = digest_of(*override)
    seen = previous.digest if previous.context else record.digest
    record.override = previous.override if previous.override.get("text") == text else {"text": text, "file": seen}
    if record.override["file"] != record.digest:
        cause = "The submission has changed since your override. Remove it, or change its reason to keep it."
        _send_for_review(record, "override-outdated", cause, marked)
        return marked
    result = marked
    if not (result and result.exercises):
        result = Result([mark_answer(each, Answer()) for each in exercises if not each.void])
        parts = [(each.exercise.name, part) for each in result.exercises for part in each.scores]
        if override.total is None and not all({name, f"{name} {part}"} & override.parts.keys() for name, part in parts):
            cause = "There is no marked file, so the override needs a total or every part."
            _send_for_review(record, "override-incomplete", cause, None)
            return marked
    result = Result([_rescored(each, override.parts) for each in result.exercises], (), result.unread)
    record.status, record.reason, record.flags = "graded", f"Override: {override.reason}", ["overridden"]
    if override.total is None:
        record.set_score(result.score, result)
    else:
        record.set_score(override.total, None)
    return result if marked and marked.exercises else marked


def _rescored(result: ExerciseResult, parts: dict[str, float]) -> ExerciseResult:
    name = result.exercise.name
    scores = {"total": (parts[name], result.max_score)} if name in parts else result.scores
    return result._replace(scores={p: (parts.get(f"{name} {p}", got), most) for p, (got, most) in scores.items()})


def _send_for_review(record: Record, code: str, cause: str, result: Result | None) -> None:
    record.status, record.reason, record.flags = "needs_review", cause, [code, *record.flags]
    record.set_score(record.shown_score, result)
