"""Marking what one student sent, against the set alone."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.files.problems import read_problem
from exercises.files.yaml_nodes import decode
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.downloads import Upload
from grader.classroom.identity import GROUP_WORK
from grader.marking import mark_submission
from grader.marks import Flag, Result
from grader.reading.submission import Submission, read_submission, setting_of


class Sent(NamedTuple):
    upload: Upload
    content: bytes | InputError
    flags: tuple[Flag, ...] = ()  # doubts about the file that its contents cannot show


@dataclass
class Sitting:
    """The file that counts, and either its result or the reason that it has none."""

    upload: Upload
    text: str = ""
    digest: str = ""
    submission: Submission | None = None
    result: Result | None = None
    error: InputError | None = None
    doubts: list[Flag] = field(default_factory=list)

    @property
    def score(self) -> float:
        return self.result.score if self.result else 0

    def fail(self, error: Exception) -> None:
        """One file must not stop the class, and our fault must not become their zero."""
        if isinstance(error, InputError):
            self.error = error
        else:
            self.result = Result([], [our_fault(error)])


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def our_fault(error: Exception) -> Flag:
    cause = f"dendrograde itself failed on this file ({type(error).__name__})."
    return Flag("our-fault", f"{cause} This is not the student's fault.")


def read_sent(files: Sequence[Sent]) -> list[Sitting]:
    """The files of the latest attempt, where the download says which that is, and otherwise all of them."""
    times = {each.upload.origin.time for each in files}
    sittings = [_read(each) for each in files if each.upload.origin.time == max(times) or "" in times]
    for each in sittings:
        if each.error and len(sittings) < len(files):
            each.error = InputError(each.error.cause, f"{each.error.fix} There is an earlier attempt.", each.error.line)
    return sittings


def mark_best(sittings: Sequence[Sitting], problem_set: ProblemSet, student: Student) -> Sitting:
    """The one that counts. If there are several, that is the best, for review."""
    exercises = problem_set.exercises(student.variant)
    for each in sittings:
        _mark(each, problem_set, student, exercises)
    if len(sittings) == 1:
        return sittings[0]
    readable = {each.digest: each for each in reversed(sittings) if each.result}
    if not readable:
        return max(sittings, key=lambda each: (each.upload.may_be_answer, bool(each.upload.origin.file)))
    best = max(readable.values(), key=lambda each: each.score)
    broken = [each for each in sittings if each.error and each.upload.origin.file.lower().endswith((".yaml", ".yml"))]
    if (len(readable) > 1 or broken) and best.result:
        names = ", ".join(each.upload.path.rpartition("/")[2] for each in [*readable.values(), *broken][:5])
        doubt = Flag("several-files", f"It is not clear which file counts ({names}); the best was marked.")
        best.doubts.append(doubt)
        best.result = best.result._replace(flags=[*best.result.flags, doubt])
    return best


def _read(sent: Sent) -> Sitting:
    sitting = Sitting(sent.upload, doubts=list(sent.flags))
    try:
        if isinstance(sent.content, InputError):
            raise sent.content
        if not sent.upload.origin.file or sent.upload.origin.file.lower().endswith((".html", ".htm")):
            raise InputError("No answer file was attached.", "Upload answer.yaml as a file.")
        sitting.text = decode(sent.content, "Send answer.yaml itself, as plain text.")
        sitting.digest = digest_of(sitting.text.split())
        sitting.submission = read_submission(sitting.text)
    except Exception as error:
        sitting.fail(error)
    return sitting


def _mark(sitting: Sitting, problem_set: ProblemSet, student: Student, exercises: list[Exercise]) -> None:
    try:
        if sitting.submission:
            stamp = sitting.submission.stamp
            is_groups = any(doubt.code == GROUP_WORK for doubt in sitting.doubts)
            if is_groups and stamp and stamp.variant in problem_set.variants:  # any member's variant will do
                student, exercises = replace(student, variant=stamp.variant), problem_set.exercises(stamp.variant)
            marked, flags, unread = mark_submission(sitting.submission, exercises)
            mismatch = _mismatch(sitting.submission, problem_set, student, exercises)
            sitting.result = Result(marked, [*mismatch, *sitting.doubts, *flags], unread)
    except Exception as error:
        sitting.fail(error)


def _mismatch(
    submission: Submission, problem_set: ProblemSet, student: Student, exercises: list[Exercise]
) -> list[Flag]:
    stamp = submission.stamp
    if stamp and stamp.set_id and stamp.set_id != problem_set.id:
        return [Flag("other-set", "The file is from another set.")]
    if stamp and stamp.variant:
        return [Flag("other-variant", "The file is another student's variant.")] * (stamp.variant != student.variant)
    # Without a stamp, the stated problem is the only sign that the work answers some other question.
    issued = [each.problem.given for each in exercises]
    for node in submission.exercises:
        stated = setting_of(node, "problem")
        with suppress(InputError):
            if stated and read_problem(stated).given not in issued:
                return [Flag("other-variant", "The file states a problem that is not this student's.")]
    return []
