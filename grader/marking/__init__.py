"""The marking rules, from what a student wrote to marks and a score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum

from exercises.exercise import Exercise
from exercises.files.errors import InputError, quoted
from exercises.files.yaml_nodes import Node
from grader.marking.diagnose import diagnose
from grader.marking.marker import Habit, Marker
from grader.marking.merges import MergeMarker
from grader.marking.splits import SplitMarker
from grader.marking.trees import TreeMarker
from grader.marks import CORRECT, FOLLOW_THROUGH, MISSING, UNREADABLE, WRONG, ExerciseResult, Flag, Mark, Result
from grader.reading.answer import read_answer
from grader.reading.submission import Submission, field_of
from grader.reading.written import Answer, Prose

FEW_UNREADABLE = 2  # this many lost values only cost themselves; more, and someone should look


def mark_submission(submission: Submission, exercises: Sequence[Exercise]) -> Result:
    nodes, unread = _match(submission.exercises, exercises)
    answers = [read_answer(node, each) if node else Answer() for node, each in zip(nodes, exercises, strict=True)]
    flags = [Flag("unreadable-parts", error.cause) for error in unread[:1]]
    if not unread and all(answer.is_blank for answer in answers):
        flags.append(Flag("untouched", "Nothing has been filled in."))
    results = []
    for index, (exercise, answer) in enumerate(zip(exercises, answers, strict=True)):
        if exercise.shares_start and index and exercises[index - 1].problem.start == exercise.problem.start:
            answer = answer._replace(start=answers[index - 1].start)
        if not exercise.void:
            results.append(marked := mark_answer(exercise, answer))
            which = f"Exercise {exercise.name}: " * (len(exercises) > 1)
            flags += [Flag(code, which + message) for code, message in marked.flags]
            unread += marked.unread
    return Result(results, flags, unread)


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


def mark_answer(exercise: Exercise, answer: Answer) -> ExerciseResult:
    marker, trees = _follow(exercise, answer, None)
    findings = diagnose(marker)
    if habit := next((habit for _, habit in findings if habit), None):
        marker, trees = _follow(exercise, answer, habit)
        findings = diagnose(marker)
    unread = sorted([*answer.unread, *marker.unread], key=lambda error: error.line or 0)
    drawing, legal = (answer.dendrogram, trees.legal) if exercise.ask.dendrogram else (None, [])
    scores, diagnoses = _scores(exercise, marker.marks), [diagnosis for diagnosis, _ in findings]
    flags = list(_flags(marker, unread))
    return ExerciseResult(exercise, marker.marks, marker.steps, scores, drawing, legal, diagnoses, flags, unread)


def _flags(marker: Marker, unread: list[InputError]) -> Iterator[Flag]:
    heights = [mark for mark in marker.marks if mark.kind in ("height", "diameter")]
    stray = [mark for mark in heights if mark.verdict == WRONG and not mark.diagnosis]
    if invented := marker.invented or stray * (len(stray) > max(2, len(heights) / 2)):
        count, line = len(invented), invented[0].line
        message = f"{count} wrong value{'s' * (count > 1)}, from line {line}, did not seem to come from the working."
        yield Flag("invented-values", message)
    if any(isinstance(reply, Prose) for reply in marker.answer.replies.values()):
        yield Flag("unmarked-text", "A written explanation is waiting for a person to mark it.")
    if unread:
        lost = [mark for mark in marker.marks if mark.verdict == UNREADABLE]
        blanks = any(mark.verdict == MISSING for mark in marker.marks)
        if len(lost) > FEW_UNREADABLE or (blanks and len(unread) > len(lost)):
            yield Flag("unreadable-parts", f"Line {unread[0].line}: {unread[0].cause}")


def _follow(exercise: Exercise, answer: Answer, habit: Habit | None) -> tuple[Marker, TreeMarker]:
    marker = (SplitMarker if exercise.problem.divisive else MergeMarker)(exercise, answer, habit)
    marker.run()
    trees = TreeMarker(marker)
    trees.run()
    return marker, trees


def credit_of(marks: list[Mark], exercise: Exercise) -> list[float]:
    """What each mark earns, as a share of one value of its part."""
    shares = {CORRECT: 1.0, FOLLOW_THROUGH: exercise.rubric.follow_through}
    return [-1.0 if mark.kind == "copy" else shares.get(mark.verdict, 0.0) for mark in marks]


def _scores(exercise: Exercise, marks: list[Mark]) -> dict[str, tuple[float, float]]:
    """Within a part every mark is worth the same, and the weights are scaled over the parts that have marks."""
    earned: dict[str, float] = defaultdict(float)
    counts: dict[str, int] = defaultdict(int)
    for mark, credit in zip(marks, credit_of(marks, exercise), strict=True):
        earned[mark.part] += credit
        if mark.kind != "copy":
            counts[mark.part] += 1
    weights = {part: exercise.rubric.weights[part] for part in counts}
    if not any(weights.values()):
        weights = dict.fromkeys(counts, 1.0)
    unit = exercise.points / (fsum(weights.values()) or 1)
    return {part: (unit * w * max(0.0, earned[part]) / counts[part], unit * w) for part, w in weights.items()}
