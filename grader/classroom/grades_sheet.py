"""grades.csv, and what someone has changed in it by hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from exercises.files.csv_tables import csv_text, read_sheet, saved_text
from exercises.files.errors import InputError, quoted
from exercises.sets.problem_set import ProblemSet
from grader.classroom.digests import digest_of
from grader.classroom.identity import Directory
from grader.classroom.layout import GRADES, OVERRIDES
from grader.classroom.overrides.editing import flow
from grader.classroom.records import GRADED, ClassResults, HandEdit, Record

_EXERCISE = "exercise_"
_HEADER = ("student", "status", "score", "max_score", "provisional_score", "reason", "name", "variant")


@dataclass(frozen=True)
class EditedGrades:
    content: bytes
    copy: str  # a free name to keep it under
    edits: list[HandEdit]


def grades_csv(records: Sequence[Record], problem_set: ProblemSet) -> str:
    names = [each.name for each in problem_set.settings if not each.void and len(problem_set.settings) > 1]
    header = [*_HEADER, *(_EXERCISE + name for name in names), "file", "late", "score_if_followed"]
    most = problem_set.max_score
    rows = (
        [
            *(record.student, record.status, record.score, most, record.provisional_score, record.reason),
            *(student.name, record.variant, *map(record.exercises.get, names), record.file),
            *("yes" if record.origin.is_late else "", record.score_if_followed),
        ]
        for record, student in zip(records, problem_set.students, strict=True)
    )
    return csv_text(header, rows)


def edited_grades(out: Path, earlier: ClassResults, directory: Directory) -> EditedGrades | None:
    if not (out / GRADES).exists():
        return None
    content = (out / GRADES).read_bytes()
    if digest_of(content) == earlier.grades_digest:
        return None
    names = (f"grades-edited-{number}.csv" for number in count(1))
    copy = next(name for name in names if not (out / name).exists())
    rows = _rows(content)
    edits = list(_edits(rows, earlier, directory, copy))
    # The first release kept no digest, so only the cells can tell.
    added = [key for row in rows for key in row if key not in (*_HEADER, "file") and not key.startswith(_EXERCISE)]
    is_edited = earlier.grades_digest or edits or added or len(rows) != len(earlier.records)
    return EditedGrades(content, copy, edits) if is_edited else None


def _edits(
    rows: Sequence[Mapping[str, str]], earlier: ClassResults, directory: Directory, copy: str
) -> Iterator[HandEdit]:
    records = {record.student: record for record in earlier.records}
    for row in rows:
        student = directory.by_id_in_cell(row["student"])
        record = records.get(student.id) if student else None
        if record and (found := _change(row, record)):
            what, override = found
            message = (
                f"{what} in grades.csv, which is written afresh. The edit is kept in {copy}. "
                f"To make it last, add to {OVERRIDES}: {flow(record.student)}: {{{override}}}"
            )
            yield HandEdit(record.student, message, copy, record.override.text if record.override else "")


def is_settled(edit: HandEdit, record: Record) -> bool:
    """Any new override is the instructor's later word."""
    return edit.override_then != (record.override.text if record.override else "")


def _rows(content: bytes) -> list[dict[str, str]]:
    try:
        sheet = read_sheet(saved_text(content).text, lambda row: "student" in row)
    except InputError:
        return []
    if sheet is None:
        return []
    header = sheet.rows[sheet.header]
    rows = [dict(zip(header, map(str.strip, row), strict=False)) for row in sheet.rows[sheet.header + 1 :]]
    return [row for row in rows if row.get("student")]


def _change(row: Mapping[str, str], record: Record) -> tuple[str, str] | None:
    """What was done to this row, and the keys of the override that does the same."""
    has_new_reason = row.get("reason", "").removeprefix("'") not in ("", record.reason.strip())
    reason = f"reason: {flow(row['reason']) if has_new_reason else 'Marked by hand.'}"
    for column, written in (("score", record.score), ("provisional_score", record.provisional_score)):
        if _differs(typed := row.get(column, ""), written):
            return f"The {column} was changed to {quoted(typed)}", f"total: {typed.replace(',', '.')}, {reason}"
    exercises = {key.removeprefix(_EXERCISE): cell for key, cell in row.items() if key.startswith(_EXERCISE)}
    if changed := [name for name, typed in exercises.items() if _differs(typed, record.exercises.get(name))]:
        parts = ", ".join(f"{name}: {exercises[name].replace(',', '.')}" for name in changed)
        return f"Exercise {', '.join(changed)} was changed", f"parts: {{{parts}}}, {reason}"
    if row.get("status", "").lower() == GRADED != record.status:
        return "The status was changed to graded", f"accept: true, {reason}"
    return ("The reason was changed", reason) if has_new_reason else None


def _differs(typed: str, written: float | None) -> bool:
    """A spreadsheet may save 92.5 as 92,50."""
    try:
        number = float(typed.replace(",", "."))
    except ValueError:
        return bool(typed)
    return written is None or abs(number - written) > 0.006
