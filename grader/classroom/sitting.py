"""Marking what one student sent, against the set alone."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.document import decode
from exercises.errors import InputError
from exercises.exercise import Exercise
from exercises.problem_set import ProblemSet, Student
from exercises.problems import read_problem
from grader.classroom.downloads import Upload
from grader.marking import mark_submission
from grader.marks import Flag, Result
from grader.reading.submission import Submission, field_of, read_submission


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


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def our_fault(error: Exception) -> Flag:
    cause = f"dendrograde itself failed on this file ({type(error).__name__})."
    return Flag("our-fault", f"{cause} This is not the student's fault.")


def mark_sent(files: Sequence[Sent], problem_set: ProblemSet, student: Student) -> Sitting:
    """The latest attempt, where the download says which that is. Otherwise the best, for review."""
    times = {each.upload.time for each in files}
    latest = [each for each in files if each.upload.time == max(times) or "" in times]
    exercises = problem_set.exercises(student.variant)
    sittings = [_mark(each, problem_set, student, exercises) for each in latest]
    readable = {each.digest: each for each in reversed(sittings) if each.result}
    if not readable:
        failed = max(sittings, key=lambda each: (each.upload.may_be_answer, bool(each.upload.file)))
        if failed.error and len(latest) < len(files):
            failed.error = InputError(
                failed.error.cause, f"{failed.error.fix} There is an earlier attempt.", failed.error.line
            )
        return failed
    best = max(readable.values(), key=lambda each: each.result.score if each.result else 0)
    broken = [each for each in sittings if each.error and each.upload.file.lower().endswith((".yaml", ".yml"))]
    if (len(readable) > 1 or broken) and best.result:
        names = ", ".join(each.upload.path.rpartition("/")[2] for each in [*readable.values(), *broken][:5])
        doubt = Flag("several-files", f"It is not clear which file counts ({names}); the best was marked.")
        best.doubts.append(doubt)
        best.result = best.result._replace(flags=[*best.result.flags, doubt])
    return best


def _mark(sent: Sent, problem_set: ProblemSet, student: Student, exercises: list[Exercise]) -> Sitting:
    sitting = Sitting(sent.upload, doubts=list(sent.flags))
    try:
        if isinstance(sent.content, InputError):
            raise sent.content
        if not sent.upload.file or sent.upload.file.lower().endswith((".html", ".htm")):
            raise InputError("No answer file was attached.", "Upload answer.yaml as a file.")
        sitting.text = decode(sent.content, "Send answer.yaml itself, as plain text.")
        sitting.digest = digest_of(sitting.text.split())
        sitting.submission = read_submission(sitting.text)
        result = mark_submission(sitting.submission, exercises)
        mismatch = _mismatch(sitting.submission, problem_set, student, exercises)
        sitting.result = result._replace(flags=[*mismatch, *sent.flags, *result.flags])
    except InputError as error:
        sitting.error = error
    except Exception as error:  # one file must not stop the class, and our fault must not become their zero
        sitting.result = Result([], [our_fault(error)])
    return sitting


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
    for node in filter(None, (field_of(each, "problem") for each in submission.exercises)):
        try:
            is_theirs = read_problem(node).given in issued
        except InputError:
            continue
        if not is_theirs:
            return [Flag("other-variant", "The file states a problem that is not this student's.")]
    return []
