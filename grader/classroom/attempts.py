"""Marking what one student sent, against the set alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.files.problems import read_problem
from exercises.files.yaml_nodes import decode
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.digests import digest_of
from grader.classroom.downloads import Upload
from grader.classroom.identity import GROUP_WORK
from grader.marks import Flag, Result
from grader.reading.submission import Submission, read_submission, setting_of
from grader.whole_file import UNTOUCHED, mark_submission

MOST_NAMED = 5
_EARLIER = "There is an earlier attempt."


class Sent(NamedTuple):
    upload: Upload
    content: bytes | InputError
    flags: tuple[Flag, ...] = ()  # doubts about the file that its contents cannot show
    kept_as: str = ""  # what an override calls it, once it is in the student's history

    def text(self) -> str:
        """It raises, if the file holds none."""
        if isinstance(self.content, InputError):
            raise self.content
        return decode(self.content, "Send answer.yaml itself, as plain text.")

    @property
    def is_from_group(self) -> bool:
        return any(flag.code == GROUP_WORK for flag in self.flags)

    @property
    def digest(self) -> str:
        """The same for a copy with other line ends, or in another encoding. A scan is known by its name."""
        try:
            return digest_of([line.rstrip() for line in self.text().splitlines() if line.strip()])
        except InputError:
            return digest_of(self.upload.origin.file)


@dataclass(frozen=True)
class Attempt:
    """One file, with either its result or the reason that it has none."""

    sent: Sent
    variant: str  # that it was marked against
    text: str = ""
    submission: Submission | None = None
    result: Result | None = None
    error: InputError | None = None

    @property
    def upload(self) -> Upload:
        return self.sent.upload

    @property
    def is_blank(self) -> bool:
        return self.result is not None and any(flag.code == UNTOUCHED for flag in self.result.flags)

    @property
    def score(self) -> float:
        return self.result.score if self.result else 0


def our_fault(error: Exception) -> Flag:
    cause = f"dendrograde itself failed on this file ({type(error).__name__})."
    return Flag("our-fault", f"{cause} This is not the student's fault.")


def best_attempt(files: Sequence[Sent], problem_set: ProblemSet, student: Student) -> Attempt:
    """The latest, where the download says which that is. Otherwise the best, for review."""
    times = {each.upload.origin.time for each in files}
    latest = [each for each in files if each.upload.origin.time == max(times) or "" in times]
    attempt = _best_of([_marked(each, problem_set, student.variant) for each in latest])
    if (error := attempt.error) and len(latest) < len(files):
        return replace(attempt, error=InputError(error.cause, f"{error.fix} {_EARLIER}", error.line))
    if attempt.is_blank and len(latest) < len(files):
        return _flagged(attempt, Flag(UNTOUCHED, _EARLIER))
    return attempt


def _best_of(attempts: list[Attempt]) -> Attempt:
    if len(attempts) == 1:
        return attempts[0]
    readable = list({each.sent.digest: each for each in reversed(attempts) if each.result}.values())
    readable = [each for each in readable if not each.is_blank] or readable[:1]  # the template, sent along too
    best = max(readable, key=lambda each: each.score, default=None)
    if best is None or best.result is None:
        return max(attempts, key=lambda each: (each.upload.may_be_answer, bool(each.upload.origin.file)))
    broken = [each for each in attempts if each.error and each.upload.origin.file.lower().endswith((".yaml", ".yml"))]
    if len(readable) == 1 and not broken:
        return best
    names = ", ".join(each.sent.kept_as for each in [*readable, *broken][:MOST_NAMED])
    return _flagged(best, Flag("several-files", f"It is not clear which file counts ({names}); the best was marked."))


def _flagged(attempt: Attempt, flag: Flag) -> Attempt:
    return replace(attempt, result=attempt.result and attempt.result._replace(flags=[*attempt.result.flags, flag]))


def _marked(sent: Sent, problem_set: ProblemSet, variant: str) -> Attempt:
    text = ""
    try:
        text = sent.text()
        if not sent.upload.origin.file or sent.upload.origin.file.lower().endswith((".html", ".htm")):
            raise InputError("No answer file was attached.", "Upload answer.yaml as a file.")
        submission = read_submission(text)
        stamp = submission.stamp
        if sent.is_from_group and stamp and stamp.variant in problem_set.variants:  # any member's variant will do
            variant = stamp.variant
        exercises = problem_set.exercises(variant)
        result = mark_submission(submission, exercises)
        flags = [*_mismatch(submission, problem_set, variant, exercises), *sent.flags, *result.flags]
        return Attempt(sent, variant, text, submission, result._replace(flags=flags))
    except InputError as error:
        return Attempt(sent, variant, text, error=error)
    except Exception as error:  # one file must not stop the class, and our fault must not become their zero
        return Attempt(sent, variant, text, result=Result([], [our_fault(error)]))


def _mismatch(submission: Submission, problem_set: ProblemSet, variant: str, exercises: list[Exercise]) -> list[Flag]:
    stamp = submission.stamp
    if stamp and stamp.set_id and stamp.set_id != problem_set.id:
        return [Flag("other-set", "The file is from another set.")]
    if stamp and stamp.variant:
        is_theirs = stamp.variant == variant
        return [] if is_theirs else [Flag("other-variant", "The file is another student's variant.")]
    # Without a stamp, the stated problem is the only sign that the work answers some other question.
    issued = [each.problem.given for each in exercises]
    for node in submission.exercises:
        stated = setting_of(node, "problem")
        with suppress(InputError):
            if stated and read_problem(stated).given not in issued:
                return [Flag("other-variant", "The file states a problem that is not this student's.")]
    return []
