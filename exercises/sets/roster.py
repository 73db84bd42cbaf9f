"""Rosters as people export them."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from exercises.files.csv_tables import MAX_TABLE_BYTES, Line, Sheet, column_key, read_sheet, saved_text
from exercises.files.errors import InputError, in_file, quoted
from exercises.sets.names import clean_id
from exercises.sets.problem_set import Student

MAX_STUDENTS = 20_000
MAX_ID = 200
# Best first. Moodle's `Identifier` is last, because it changes with each assignment.
ID_COLUMNS = (
    *("id", "studentid", "sid", "idnumber", "studentnumber", "studentno", "orgdefinedid", "sisuserid", "userid"),
    *("matriculationnumber", "matrikelnummer", "rollnumber", "rollno", "username", "netid", "sisloginid", "login"),
    *("email", "emailaddress", "identifier"),
)
_NAME_COLUMNS = (
    *("name", "fullname", "studentname", "student", "vollständigername", "nomcomplet", "nombrecompleto"),
    *("nomecompleto", "volledigenaam", "naam", "полноеимя", "фио", "姓名", "全名", "氏名", "이름"),
)
_GIVEN_NAMES = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre", "nome", "voornaam", "имя")
_FAMILY_NAMES = (
    *("lastname", "familyname", "surname", "last", "nachname", "nom", "nomdefamille", "apellido", "apellidos"),
    *("cognome", "sobrenome", "achternaam", "фамилия"),
)
_NAME_PARTS = (_GIVEN_NAMES, _FAMILY_NAMES)
_NOT_STUDENTS = ("points possible", "student, test", "test student", "```")  # from Canvas, or from a chat
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    note: str = ""  # what to tell the user about how the file was read


def choose_students(
    roster: Path | None,
    count: int | None,
    versions: int | None,
    id_column: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """A roster's students; or so many, numbered; or one for each lettered version."""
    if roster and count is None:
        return load_roster(roster, id_column, encoding)
    if roster or (count is None and not versions):
        raise InputError("It is not clear who the students are.", "Give either --roster or --count.")
    if count is None:
        return Roster([Student(letter) for letter in ascii_uppercase[:versions]])
    if not 1 <= count <= MAX_STUDENTS:
        raise InputError(f"The count cannot be {count}.", f"Use a number from 1 to {MAX_STUDENTS}.")
    return Roster([Student(f"s{number:03d}") for number in range(1, count + 1)])


def load_roster(path: Path, id_column: str | None = None, encoding: str | None = None) -> Roster:
    with in_file(path), path.open("rb") as file:
        saved = saved_text(file.read(MAX_TABLE_BYTES + 1), encoding)
        return Roster(read_roster(saved.text, id_column), saved.note_on(path.name))


def read_roster(text: str, id_column: str | None = None) -> list[Student]:
    wanted = (column_key(id_column),) if id_column else (*ID_COLUMNS, "student")
    sheet = read_sheet(text, lambda row: any(column_key(cell) in wanted for cell in row))
    if sheet is None and not id_column:
        sheet = _with_emails(text)
    if sheet is None:
        fix = "Head the column of student ids 'id', or name it with --id-column."
        raise InputError(f"The roster has no column {quoted(id_column or 'id')}.", fix, 1)
    rows = _student_rows(sheet)
    key = next((key for key in wanted if any(cells.get(key) for cells in rows.values())), None)
    if key is None:
        line = sheet.lines[sheet.header]
        raise InputError("The roster has no students.", "Put one on each row, under the header.", line)
    students: dict[str, Student] = {}
    first_lines: dict[str, int] = {}
    for line, cells in rows.items():
        student = _student(cells, key, line)
        first_line = first_lines.setdefault(student.id, line)
        if students.setdefault(student.id, student) != student:
            cause = f"The id {quoted(student.id)} is also on line {first_line}."
            raise InputError(cause, "Give each student their own.", line)
    if len(students) > MAX_STUDENTS:
        raise InputError(f"The roster has more than the limit of {MAX_STUDENTS} students.", "Split it.")
    return list(students.values())


def _with_emails(text: str) -> Sheet | None:
    """A roster whose headings are all in another language, if it has emails to serve as ids."""
    sheet = read_sheet(text)
    if sheet is None or any(map(_EMAIL.fullmatch, sheet.headings)):
        return None
    return sheet if any("email" in cells for cells in _student_rows(sheet).values()) else None


def _student_rows(sheet: Sheet) -> dict[int, Mapping[str, str]]:
    """Each student's cells by heading, under the number of their line."""
    rows = {sheet.lines[line.index]: line.by_heading for line in sheet.body() if _is_student(line)}
    # An email address is known by its shape, whatever the language of its heading.
    columns = {key: [cells[key] for cells in rows.values()] for key in map(column_key, sheet.headings)}
    emails = [key for key, cells in columns.items() if len(set(filter(_EMAIL.fullmatch, cells))) == len(rows)]
    if len(emails) == 1 and not {"email", "emailaddress"} & columns.keys():
        return {line: {**cells, "email": cells[emails[0]]} for line, cells in rows.items()}
    return rows


def _is_student(line: Line) -> bool:
    who = [line.by_heading.get(key) for key in (*ID_COLUMNS, *_NAME_COLUMNS, *_GIVEN_NAMES, *_FAMILY_NAMES)]
    is_nobody = "" in who and not any(who)
    return not is_nobody and line.cells[0].lower() not in _NOT_STUDENTS and line.cells[:2] != ["Student", "Test"]


def _student(cells: Mapping[str, str], key: str, line: int) -> Student:
    student_id = clean_id(cells[key])
    whole = [cells[column] for column in _NAME_COLUMNS if column != key and cells.get(column, "").strip()]
    parts = [next((cells[column] for column in columns if column in cells), "") for columns in _NAME_PARTS]
    name = " ".join((whole[0] if whole else " ".join(parts)).split())
    if "\ufffd" in name + student_id:
        fix = "Type it again, or export the roster again as CSV UTF-8."
        raise InputError(f"{quoted(name or student_id)} has lost a letter.", fix, line)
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
