"""What goes back to the LMS: the filled gradebook, a zip of feedback, and the steps to upload them."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from exercises.sets.names import some_of
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.gradebook import Gradebook
from grader.classroom.identity import Directory
from grader.classroom.lms import Lms, Origin, lms_named
from grader.classroom.lms.seam import Row

_EXCUSED = ("ex", "exempt", "excused")


@dataclass(frozen=True)
class Standing:
    student: Student
    origin: Origin  # of the file that counts
    score: float | None  # only if they are graded


class Attention(NamedTuple):
    who: str
    kind: str
    reason: str


@dataclass(frozen=True)
class Uploads:
    files: dict[str, bytes] = field(default_factory=dict)  # by name in the folder `upload`
    steps: list[str] = field(default_factory=list)  # in the order that works
    attention: list[Attention] = field(default_factory=list)


def prepare_uploads(
    problem_set: ProblemSet,
    standings: Sequence[Standing],
    book: Gradebook | None,
    feedback_file: Callable[[Student, str], Path],
) -> Uploads:
    """`feedback_file` says where a student's feedback of a kind is, if it was written."""
    uploads = Uploads()
    rows = _rows_by_student(book, standings, Directory(problem_set.students)) if book else {}
    if book:
        scores = _scores(book, standings, rows, uploads.attention)
        uploads.files[book.upload_name] = book.filled(scores, problem_set.max_score)
        uploads.steps.append(book.lms.gradebook_step.format(file=f"upload/{book.upload_name}"))
    origins: dict[str, dict[Student, Origin]] = defaultdict(dict)
    for each in standings:
        origin = _where_to_return(each, book, rows.get(each.student.id, []))
        if each.score is not None and origin.lms:
            origins[origin.lms][each.student] = origin
    for name, theirs in origins.items():
        _add_feedback(uploads, lms_named(name), theirs, feedback_file)
    return uploads


def _rows_by_student(book: Gradebook, standings: Sequence[Standing], directory: Directory) -> dict[str, list[Row]]:
    """A row that names nobody, as in anonymous marking, belongs to the student whose file has its key."""
    senders = {
        each.origin.key: each.student for each in standings if each.origin.lms == book.lms.name and each.origin.key
    }
    rows = defaultdict(list)
    for row in book.layout.rows:
        sender, listed = senders.get(row.key), directory.by_row(row)
        if student := listed or sender:
            rows[student.id].append(row)
    for key, student in senders.items():
        rows[student.id] = [row for row in rows[student.id] if row.key == key] or rows[student.id]
    return rows


def _scores(
    book: Gradebook, standings: Sequence[Standing], rows: Mapping[str, list[Row]], attention: list[Attention]
) -> dict[Row, float]:
    scores: dict[Row, float] = {}
    for each in standings:
        if each.score is None:
            continue
        who, theirs = each.student.id, rows.get(each.student.id, [])
        if len({(row.key, row.ids) for row in theirs}) != 1:
            attention.append(Attention(who, "not-in-gradebook", "No single row of the gradebook is theirs."))
        elif book.mark_of(theirs[0]).lower() in _EXCUSED:
            attention.append(Attention(who, "excused", "The gradebook excuses them, so it was left as it is."))
        elif book.mark_of(theirs[0]).upper() == "N/A":
            reason = "The gradebook has N/A for them (not assigned, or still anonymous), so it was left as it is."
            attention.append(Attention(who, "not-assigned", reason))
        else:
            scores |= dict.fromkeys(theirs, each.score)
    return scores


def _where_to_return(standing: Standing, book: Gradebook | None, rows: Sequence[Row]) -> Origin:
    """Their own file in the LMS, or else their row of its gradebook."""
    if standing.origin.key or standing.origin.stem:
        return standing.origin
    if book and len(rows) == 1:
        return Origin(book.lms.name, rows[0].key, rows[0].name)
    return standing.origin


def _add_feedback(
    uploads: Uploads, lms: Lms, origins: Mapping[Student, Origin], feedback_file: Callable[[Student, str], Path]
) -> None:
    if not lms.feedback_step:
        uploads.steps.append(f"{lms.title} takes no feedback in bulk. Each student's is in the folder feedback.")
        return
    files, by_hand = {}, []
    for student, origin in origins.items():
        returned = lms.returned(origin)
        if returned is None:
            by_hand.append(student.id)
        elif (path := feedback_file(student, returned.kind)).exists():
            content = path.read_bytes()
            is_zip = returned.path.lower().endswith(".zip")
            files[returned.path] = _zipped({f"feedback.{returned.kind}": content}) if is_zip else content
    if files:
        name = f"{lms.name}-feedback.zip"
        uploads.files[name] = _zipped(files)
        uploads.steps.append(lms.feedback_step.format(file=f"upload/{name}"))
    if by_hand:
        named = some_of(by_hand)
        uploads.steps.append(f"{lms.title} cannot take feedback in bulk for {named}. Send theirs from feedback/.")


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, so an upload that has not changed can be seen not to have."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    return content.getvalue()
