"""Rosters as people export them."""

import hashlib
import re
from pathlib import Path
from string import ascii_uppercase

from exercises.files.csv_tables import column_key, read_sheet
from exercises.files.errors import InputError, in_file, quoted
from exercises.files.yaml_nodes import decode, read_bytes
from exercises.sets.problem_set import Student

MAX_STUDENTS = 20_000
MAX_ID = 200
# Best first. Moodle's `Identifier` is last, because it changes with each assignment.
ID_COLUMNS = (
    *("id", "studentid", "sid", "idnumber", "studentnumber", "studentno", "orgdefinedid", "sisuserid", "userid"),
    *("matriculationnumber", "matrikelnummer", "rollnumber", "rollno", "username", "netid", "sisloginid", "login"),
    *("email", "emailaddress", "identifier"),
)
_NAME_COLUMNS = ("name", "fullname", "studentname", "student")
_NAME_PARTS = (("firstname", "givenname", "forename", "first"), ("lastname", "familyname", "surname", "last"))
_NOT_STUDENTS = ("points possible", "student, test", "test student")
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def choose_students(
    roster: Path | None, count: int | None, versions: int | None, id_column: str | None = None
) -> list[Student]:
    """A roster's students; or so many, numbered; or one for each lettered version."""
    if roster and count is None:
        return load_roster(roster, id_column)
    if roster or (count is None and not versions):
        raise InputError("It is not clear who the students are.", "Give either --roster or --count.")
    if count is None:
        return [Student(letter) for letter in ascii_uppercase[:versions]]
    if not 1 <= count <= MAX_STUDENTS:
        raise InputError(f"The count cannot be {count}.", f"Use a number from 1 to {MAX_STUDENTS}.")
    return [Student(f"s{number:03d}") for number in range(1, count + 1)]


def load_roster(path: Path, id_column: str | None = None) -> list[Student]:
    with in_file(path):
        return read_roster(decode(read_bytes(path), "Save it from your spreadsheet as CSV (UTF-8)."), id_column)


def clean_id(cell: str) -> str:
    """An id without what LMSs and spreadsheets put around it: Brightspace's `#`, or `="007"`."""
    text = cell.strip().strip("\ufeff\u200b")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("#")


def read_roster(text: str, id_column: str | None = None) -> list[Student]:
    wanted = (column_key(id_column),) if id_column else (*ID_COLUMNS, "student")
    sheet = read_sheet(text, lambda row: any(column_key(cell) in wanted for cell in row))
    if sheet is None:
        fix = "Head the column of student ids 'id', or name it with --id-column."
        raise InputError(f"The roster has no column {quoted(id_column or 'id')}.", fix, 1)
    keys = [column_key(cell) for cell in sheet.rows[sheet.header]]
    body = [(line, row) for line, row in zip(sheet.lines, sheet.rows, strict=True)][sheet.header + 1 :]
    records = [
        (line, dict(zip(reversed(keys), reversed([*row, *[""] * len(keys)][: len(keys)]), strict=True)))
        for line, row in body
    ]
    records = [(line, cells) for line, cells in records if _is_student(cells, keys)]
    key = next((key for key in wanted if key in keys and any(cells[key].strip() for _, cells in records)), None)
    if key is None:
        raise InputError(
            "The roster has no students.", "Put one on each row, under the header.", sheet.lines[sheet.header]
        )
    students: dict[str, tuple[int, Student]] = {}
    for line, cells in records:
        student = _student(cells, key, line)
        first_line, first = students.setdefault(student.id, (line, student))
        if first.name != student.name or first.aliases != student.aliases:
            raise InputError(
                f"The id {quoted(student.id)} is also on line {first_line}.", "Give each student their own.", line
            )
    if len(students) > MAX_STUDENTS:
        raise InputError(f"The roster has more than the limit of {MAX_STUDENTS} students.", "Split it.")
    return [student for _, student in students.values()]


def _is_student(cells: dict[str, str], keys: list[str]) -> bool:
    """Not a blank row, a repeated header, or one of the extra rows of a Canvas gradebook."""
    who = [
        text for key, text in cells.items() if key in (*ID_COLUMNS, *_NAME_COLUMNS, *_NAME_PARTS[0], *_NAME_PARTS[1])
    ]
    is_header = all(column_key(text) == key for key, text in cells.items())
    is_empty = not "".join(who if who else cells.values()).strip()
    return not (is_header or is_empty or cells[keys[0]].strip().lower() in _NOT_STUDENTS)


def _student(cells: dict[str, str], key: str, line: int) -> Student:
    student_id = clean_id(cells[key])
    whole = [cells[column] for column in _NAME_COLUMNS if column != key and cells.get(column, "").strip()]
    parts = [next((cells[column] for column in columns if column in cells), "") for columns in _NAME_PARTS]
    name = " ".join((whole[0] if whole else " ".join(parts)).split())
    if "\ufffd" in name + student_id:
        raise InputError(f"{quoted(name or student_id)} is not in UTF-8.", "Save the roster as CSV (UTF-8).", line)
    if not student_id:
        raise InputError(
            f"{quoted(name) if name else 'This student'} has no id.", "Fill it in, or remove the row.", line
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id):
        raise InputError(
            f"A spreadsheet has rounded the id {student_id}.", "Format the column as text, and export again.", line
        )
    if len(student_id) > MAX_ID or not student_id.isprintable():
        raise InputError(
            f"{quoted(student_id)} cannot be an id.", f"Use one line of at most {MAX_ID} characters.", line
        )
    others = (clean_id(cells[column]) for column in ID_COLUMNS if column in cells)
    return Student(
        student_id, name=name[:MAX_ID], aliases=tuple(dict.fromkeys(a for a in others if a and a != student_id))
    )


def file_name(student_id: str, taken: set[str]) -> str:
    """A name that is safe on every system, and not yet in `taken` in any letter case. It is added there."""
    name = re.sub(r"[^\w.@+-]", "_", student_id).strip(".").lstrip("-")[:50]
    if name != student_id or _RESERVED.fullmatch(name) or name.casefold() in taken:
        name = f"{name.replace('.', '_') or 'student'}-{hashlib.sha256(student_id.encode()).hexdigest()[:8]}"
    while name.casefold() in taken:
        name += "_"
    taken.add(name.casefold())
    return name
