"""Sorting a download's files by student."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import decode
from exercises.sets.problem_set import Student
from grader.classroom.attempts import Sent
from grader.classroom.downloads import Upload, name_on_receipt, read_uploads
from grader.classroom.identity import Directory
from grader.marks import Flag

MAX_HELD = 200_000_000  # bytes of answer files in one run
MOST_FILES = 50  # from one student
_UNCONFIRMED = Flag("unconfirmed-student", "The file gives this student's id, but the LMS gives another name.")


def sort_out(
    uploads: list[Upload], directory: Directory, known_ids: Mapping[str, Sequence[str]]
) -> tuple[dict[str, list[Sent]], dict[str, str]]:
    """Each student's files, and the files that are nobody's."""
    by_sender: dict[str, dict[str, list[Sent]]] = defaultdict(lambda: defaultdict(list))
    strays: list[Sent] = []
    owners: dict[str, Student] = {}
    receipts: dict[str, str] = {}
    held = 0
    for upload, content in zip(uploads, read_uploads(uploads), strict=True):
        try:
            text = "" if isinstance(content, InputError) else decode(content, "Send answer.yaml itself, as plain text.")
        except InputError as error:
            text, content = "", error.with_traceback(None)  # scans and oversized files are not kept in memory
        if (held := held + len(text)) > MAX_HELD:
            raise InputError(
                f"The answer files come to more than the limit of {MAX_HELD // 10**6} MB.", "Grade them in parts."
            )
        if upload.lms == "blackboard":  # only the receipt, which sorts first, gives the sender's name
            upload = upload._replace(name=receipts.setdefault(upload.key, "" if upload.file else name_on_receipt(text)))
        sender = upload.sender
        if owner := directory.owner(upload, text, known_ids):
            by_sender[owner.student.id][sender].append(
                Sent(upload, content, (_UNCONFIRMED,) * (not owner.is_confirmed))
            )
            owners[sender] = owner.student
        else:
            strays.append(Sent(upload, content))
    unknown = {}
    for stray in strays:  # one sender's files go together, though only one of them may say whose they are
        upload = stray.upload
        if upload.lms and upload.sender in owners:
            files = by_sender[owners[upload.sender].id][upload.sender]
            files.append(stray._replace(flags=files[0].flags))
        else:
            unknown[upload.path] = "Nobody in the set has this file's name or id."
    sent = {}
    for student_id, senders in by_sender.items():
        files = [each for theirs in senders.values() for each in theirs]
        if any(each.flags for each in files) and (confirmed := [each for each in files if not each.flags]):
            unknown |= {
                each.upload.path: f"The sender is not in the set, but the file claims to be {student_id}'s."
                for each in files
                if each.flags
            }
            files = confirmed
        elif len(senders.keys() - {""}) > 1:  # two LMS accounts: their times cannot be compared as attempts
            files = [each._replace(upload=each.upload._replace(time=""), flags=(_UNCONFIRMED,)) for each in files]
        sent[student_id] = sorted(files, key=lambda each: (each.upload.time, each.upload.may_be_answer), reverse=True)[
            :MOST_FILES
        ]
    return sent, unknown
