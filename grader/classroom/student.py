"""One student taken through marking: which file counts, what it earns, and their record."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.attempts import Attempt, Sent, best_attempt
from grader.classroom.copying import better_variant, odd_errors
from grader.classroom.history import History
from grader.classroom.overrides.applying import (
    OTHER_MAXIMUM,
    OUTDATED,
    SHEET_OUTDATED,
    Outcome,
    as_marked,
    with_outdated_override,
    with_override,
)
from grader.classroom.overrides.override import Binding, Override
from grader.classroom.records import GRADED, MISSING, NEEDS_REVIEW, OVERRIDDEN, UNREADABLE, Record
from grader.feedback import wording
from grader.feedback.disclosure import Reveal, disclose
from grader.marks import CREDITED, ExerciseResult, Flag, Result

MOST_REASONS = 2


@dataclass(frozen=True)
class Task:
    student: Student
    previous: Record
    arrivals: Sequence[Sent] = ()
    override: Override | None = None  # the overrides file's, on top of `entered`
    entered: Override | None = None
    picked: Sent | None = None  # the file that the override names
    out_of: float = 0  # what the override's points are now out of
    context: str = ""


@dataclass(frozen=True)
class Marked:
    record: Record
    attempt: Attempt | None
    outcome: Outcome
    shown: Result | None  # as much of the outcome's result as the student may see


def mark_student(task: Task, history: History, problem_set: ProblemSet, reveal: Reveal) -> Marked:
    outdated = _why_outdated(task, history)
    override = None if outdated else task.override
    student = replace(task.student, variant=override.version) if override and override.version else task.student
    files = [task.picked] if override and task.picked else history.latest
    attempt = best_attempt(files, problem_set, student) if files else None
    result, variant = (attempt.result, attempt.variant) if attempt else (None, student.variant)
    if override:
        outcome = with_override(result, override, problem_set.exercises(variant))
    elif outdated and task.override != Override(noted=True):  # a note alone lapses when another file comes
        outcome = with_outdated_override(result, outdated)
    else:
        outcome = as_marked(result)
    shown = outcome.result and disclose(outcome.result, reveal)
    record = replace(unmarked_record(task, history), variant=variant)
    record = _with_standing(record, outcome, attempt)
    if override and override.noted and record.status != NEEDS_REVIEW:  # a held score still needs a decision
        record = replace(record, trouble="", is_noted=True)
    if attempt:
        upload = attempt.upload
        record = replace(record, file=upload.path, origin=upload.origin)
        record = _with_findings(record, attempt, problem_set, reveal)
    return Marked(record, attempt, outcome, shown)


def unmarked_record(task: Task, history: History) -> Record:
    """What must outlast this run, whatever becomes of the marking."""
    return Record(
        task.student.id,
        variant=task.student.variant,
        digest=history.digest,
        deliveries=history.deliveries,
        entered=task.entered,
        override=_binding_of(task, history),
        context=task.context,
    )


def _binding_of(task: Task, history: History) -> Binding | None:
    """A new override belongs to the files that its writer can have seen: those of the run before, if there was one."""
    if task.override is None:
        return None
    text, earlier = task.override.digest, task.previous.override
    seen = task.previous.digest if task.previous.context else history.digest
    out_of = task.out_of
    if earlier and earlier.text == text:
        seen, out_of = earlier.file, earlier.out_of or out_of
    return Binding(text, history.digest if not seen and task.override.can_precede_a_file else seen, out_of)


def _why_outdated(task: Task, history: History) -> Flag | None:
    binding = _binding_of(task, history)
    if binding and binding.file != history.digest:
        return SHEET_OUTDATED if task.override == task.entered else OUTDATED
    return OTHER_MAXIMUM if binding and binding.out_of != task.out_of else None


def _with_standing(record: Record, outcome: Outcome, attempt: Attempt | None) -> Record:
    result, override = outcome.result, outcome.override
    if result and not (override and override.total is not None):
        record = replace(record, exercises={each.exercise.name: round(each.score, 2) for each in result.exercises})
    if outcome.doubts:
        codes = tuple(flag.code for flag in outcome.doubts)
        reason = " ".join(flag.message for flag in outcome.reasons[:MOST_REASONS])
        record = replace(record, provisional_score=outcome.score, score_if_followed=outcome.score_if_followed)
        return replace(record, status=NEEDS_REVIEW, flags=codes, reason=reason, trouble=codes[0])
    if outcome.score is None:
        status, reason = (UNREADABLE, str(attempt.error)) if attempt else (MISSING, "No file was found.")
        return replace(record, status=status, reason=reason, trouble=status)
    record = replace(record, status=GRADED, score=outcome.score)
    if override and outcome.is_overridden:
        return replace(record, flags=(OVERRIDDEN,), reason=f"Override: {override.reason or 'Marked on paper.'}")
    if result and result.unread:
        return replace(record, reason=f"Part of it could not be read: {result.unread[0]}", trouble=GRADED)
    return replace(record, reason=f"Comment: {override.reason}" if override and override.reason else "")


def _with_findings(record: Record, attempt: Attempt, problem_set: ProblemSet, reveal: Reveal) -> Record:
    """What the class report and the search for copying need."""
    result, submission = attempt.result, attempt.submission
    if result is None or submission is None:
        return record
    diagnosed = {
        each.exercise.name: {found.code: wording.explanation(found, each.exercise) for found in each.diagnoses}
        for each in disclose(result, reveal).exercises
        if each.diagnoses and not each.stopped_at  # invented values fit one by chance
    }
    record = replace(
        record,
        steps={name: tally for each in result.exercises for name, tally in _tallies(each).items()},
        misconceptions={code: words for found in diagnosed.values() for code, words in found.items()},
        diagnosed=diagnosed,
    )
    if attempt.sent.is_from_group or result.score == result.max_score:
        return record
    fits = better_variant(submission, result, problem_set, attempt.variant)
    return replace(record, fits_variant=fits, odd_errors=odd_errors(result, reveal))


def _tallies(result: ExerciseResult) -> dict[str, list[int]]:
    """For each step, and each other part: the marks that earned credit, and the marks in all."""
    tallies: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for title, marks in wording.sections(result):
        tally = tallies[f"{result.exercise.name}: {title}"]
        tally[0] += sum([mark.verdict in CREDITED for mark in marks])
        tally[1] += len(marks)
    return tallies
