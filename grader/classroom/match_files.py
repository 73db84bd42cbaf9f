"""Sorting a download's files by student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import decode
from grader.classroom.attempts import Sent
from grader.classroom.downloads import Upload, read_uploads
from grader.classroom.gradebook import Gradebook
from grader.classroom.identity import (
    GROUP_WORK,
    UNCONFIRMED,
    Directory,
    Owners,
    group_doubt,
    owner_of_plain_file,
    owners_of_lms_file,
)
from grader.classroom.lms import Lms, lms_named
from grader.classroom.lms.seam import Delivered
from grader.marks import Flag

MAX_HELD = 200_000_000  # bytes of answer files in one run
MOST_FILES = 50  # from one student
_TWO_ACCOUNTS = Flag(UNCONFIRMED, "Files from two accounts in the LMS are both taken to be this student's.")


@dataclass(frozen=True)
class _File:
    upload: Upload
    content: bytes | InputError
    text: str
    owners: Owners = Owners(())


def sort_out(
    uploads: list[Upload], directory: Directory, book: Gradebook | None
) -> tuple[dict[str, list[Sent]], dict[str, str]]:
    """Each student's files, latest first; and by path, why each other file is nobody's."""
    by_lms = defaultdict(list)
    for file in _read(uploads):
        by_lms[file.upload.origin.lms].append(file)
    files = [
        replace(file, owners=owner_of_plain_file(directory, file.upload.path, file.text)) for file in by_lms.pop("", [])
    ]
    for name, theirs in by_lms.items():
        files += _with_owners(theirs, lms_named(name), directory, book)
    unknown = {file.upload.path: _why_unknown(file) for file in files if not file.owners.students}
    by_student = defaultdict(list)
    for file in files:
        for student in file.owners.students:
            by_student[student.id].append(file)
    sent = {}
    for student_id, theirs in by_student.items():
        confirmed = [file for file in theirs if not _is_unconfirmed(file)]
        claim = f"The sender is not in the set, but the file claims to be {student_id}'s."
        unknown |= {file.upload.path: claim for file in theirs if confirmed and _is_unconfirmed(file)}
        sent[student_id] = _as_sent(confirmed or theirs)
    return sent, unknown


def _read(uploads: list[Upload]) -> Iterator[_File]:
    held = 0
    for upload, content in zip(uploads, read_uploads(uploads), strict=True):
        try:
            text = "" if isinstance(content, InputError) else decode(content, "Send answer.yaml itself, as plain text.")
        except InputError as error:
            text, content = "", error.with_traceback(None)  # scans and oversized files are not kept in memory
        held += len(text)
        if held > MAX_HELD:
            cause = f"The answer files come to more than the limit of {MAX_HELD // 10**6} MB."
            raise InputError(cause, "Grade them in parts.")
        yield _File(upload, content, text)


def _with_owners(files: Sequence[_File], lms: Lms, directory: Directory, book: Gradebook | None) -> list[_File]:
    rows = book.layout.rows if book and book.lms is lms else ()
    delivered = [Delivered(file.upload.origin, file.text) for file in files]
    senders = lms.senders(delivered, {row.key: row for row in rows if row.key})
    owners = [
        owners_of_lms_file(directory, sender, file.upload.path, file.text, rows)
        for file, sender in zip(files, senders, strict=True)
    ]
    # Where several have sent work and none has a student's name, the names are those of groups.
    named = {sender.name for sender in senders if sender.name}
    are_groups = len(named) > 1 and all(each.doubt for each in owners if each.students)
    # One sender's files go together, though only one of them may say whose they are.
    by_account = {file.upload.origin.account: each for file, each in zip(files, owners, strict=True) if each.students}
    owned = []
    for file, sender, found in zip(files, senders, owners, strict=True):
        origin = file.upload.origin
        if not found.students:
            found = by_account.get(origin.account, found)
        if are_groups and found.students:
            found = replace(found, doubt=group_doubt(sender.name))
        if found.doubt and found.doubt.code == GROUP_WORK:  # its number must not lead to anybody's row or feedback
            origin = replace(origin, key="", stem="")
        if sender.row and sender.row.is_late:
            origin = replace(origin, is_late=True)
        owned.append(replace(file, upload=replace(file.upload, origin=origin), owners=found))
    return owned


def _is_unconfirmed(file: _File) -> bool:
    return file.owners.doubt is not None and file.owners.doubt.code != GROUP_WORK


def _why_unknown(file: _File) -> str:
    return file.owners.doubt.message if file.owners.doubt else "Nobody in the set has this file's name or id."


def _as_sent(files: Sequence[_File]) -> list[Sent]:
    has_two_accounts = len({file.upload.origin.account for file in files} - {""}) > 1
    sent = []
    for file in files:
        upload, doubt = file.upload, file.owners.doubt
        if has_two_accounts:  # their times cannot be compared as attempts
            upload, doubt = replace(upload, origin=replace(upload.origin, time="")), doubt or _TWO_ACCOUNTS
        sent.append(Sent(upload, file.content, (doubt,) if doubt else ()))
    sent.sort(key=lambda each: (each.upload.origin.time, each.upload.may_be_answer), reverse=True)
    return sent[:MOST_FILES]
