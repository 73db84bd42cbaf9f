"""Each LMS's gradebook gets the right number or a refusal, and each file goes to the right student and back."""

import csv
import io
import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pytest
from support import blank_answer, cli, grades, make_set, model_answer, rows, simulated, write
from toy_lms import SLATE

from grader.classroom.lms import LMSS, origin_of

ROSTER = "id,name\nada,Ada Okafor\nbo_l,Bo Lind\ncy,Cyril Roy\n"
NAMES = {"ada": "Ada Okafor", "bo_l": "Bo Lind", "cy": "Cyril Roy"}
CANVAS = (
    "Student,ID,SIS Login ID,Section,Notes,Quiz (1),Homework 3 (2),Current Score\n"
    "    Points Possible,,,,,5.00,{most},(read only)\n"
    '"Okafor, Ada",41,ada,A,,4.00,,80\n"Lind, Bo",42,bo_l,A,,3.00,{bo},60\n"Roy, Cyril",43,cy,A,,,,0\n'
)


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("lms"), roster=ROSTER)


@dataclass
class Course:
    issued: Path
    folder: Path

    @property
    def out(self):
        return self.folder / "out"

    def right(self, student):
        return model_answer(self.issued, student)

    def grade(self, files, book=None, *words, ok=True, pdf=False):
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        words += () if book is None else ("--gradebook", write(self.folder / "book.csv", book))
        words += () if pdf else ("--no-pdf",)
        return cli("grade", self.issued, self.folder / "all.zip", "--out", self.out, "--jobs", 1, *words, ok=ok)

    def uploaded(self, separator=","):
        text = (self.out / "upload" / "book.csv").read_bytes().decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))

    def returned(self, lms):
        with zipfile.ZipFile(self.out / "upload" / f"{lms}-feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def column(self, heading):
        return {student: row[heading] for student, row in grades(self.out).items()}


@pytest.fixture
def course(issued, tmp_path):
    return Course(issued, tmp_path)


def as_csv(table, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue()


def worksheet(head, word="Participant ", most="20.00", about=lambda who: [NAMES[who], f"{who}@example.edu", "Sent"]):
    body = [[f"{word}{71 + n}", *about(who), "", most, "Yes", "-", ""] for n, who in enumerate(NAMES)]
    return as_csv([[*head, "Can change", "Modified", "Comments"], *body])


def moodle_file(name, number):
    return f"{name}_{number}_assignsubmission_file/answer.yaml"


ENGLISH = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]


def test_an_lms_added_in_one_file_is_graded_through(course, monkeypatch):
    monkeypatch.setitem(LMSS, SLATE.name, SLATE)
    files = {
        "ada@@1@@a.yaml": blank_answer(course.issued, "ada"),
        "ada@@2!@@a.yaml": course.right("ada"),
        "bo_l@@1@@a.yaml": course.right("cy"),
    }
    told = course.grade(files, "slate login,out of 8\nada,\nbo_l,\ncy,\n", pdf=True).out

    assert course.column("status") == {"ada": "graded", "bo_l": "needs_review", "cy": "missing"}
    assert course.column("late") == {"ada": "yes", "bo_l": "", "cy": ""}
    assert course.uploaded()[1:] == [["ada", "8.00"], ["bo_l", ""], ["cy", ""]]
    assert course.returned("slate")["for-ada.pdf"].startswith(b"%PDF")
    first, last = told.splitlines()[-2:]
    assert "Chalk up upload/book.csv." in first and "Hand round upload/slate-feedback.zip." in last


@pytest.mark.parametrize(
    ("head", "word", "most", "mark"),
    [
        (ENGLISH, "Participant ", "20.000", "20.00"),
        (ENGLISH, "Participant ", "4", "4.00"),
        (["Identifier", "Full name", "Username", "Status", "Grade", "Maximum Grade"], "Participant ", "20.00", "20.00"),
        (["Идентификатор", "Полное имя", "Почта", "Статус", "Оценка", "Максимум"], "Участник", "20,00", "20,00"),
        (["识别码", "全名", "电子邮件", "状态", "成绩", "最高成绩"], "参与者", "20.00", "20.00"),
        (["Identifikatzailea", "Izena", "E-posta", "Egoera", "Nota", "Gehienezkoa"], "Partaidea", "20,000", "20,00"),
    ],
)
def test_a_moodle_worksheet_is_known_by_its_shape(course, head, word, most, mark):
    course.grade({moodle_file("Ada Okafor", 71): course.right("ada")}, worksheet(head, word, most))
    assert [row[4] for row in course.uploaded()[1:]] == [mark, "", ""]


@pytest.mark.parametrize("students", [["ada"], ["ada", "cy"]])
def test_anonymous_marking_in_any_language_is_graded(course, students):
    book = worksheet(["ID", "Status", "Bewertung", "Bestwertung"], "Teilnehmer/in", "20,00", lambda who: ["Abgegeben"])
    course.grade({moodle_file("Teilnehmerin", 71 + list(NAMES).index(s)): course.right(s) for s in students}, book)
    assert [row[2] for row in course.uploaded()[1:]] == ["20,00" if who in students else "" for who in NAMES]


@pytest.mark.parametrize(
    ("book", "told"),
    [
        (worksheet([*ENGLISH[:5], "Scale"], most="Not yet\nCompetent"), "scale"),
        (worksheet([*ENGLISH[:5], "Scale"], most="1\n2\n3"), "scale"),
        (worksheet(ENGLISH, most="0.00"), "worth 0 points"),
        (CANVAS.format(most="0.00", bo=""), "worth 0 points"),
        (CANVAS.format(most="", bo=""), "does not say what"),
        (CANVAS.format(most='"1,000"', bo=""), "decimal or thousands"),
        ("Student,ID,Section,Homework 3 (2)\nAda Okafor,41,A,\n", "Points Possible"),
        ("Student,ID,Section,Quiz (1),HW (2)\nAda Okafor,41,A,,\n", "Quiz (1); HW (2)"),
        ("Last Name,First Name,Username,Homework 3 |66\nOkafor,Ada,ada,\n", "does not say what"),
        ("Last Name,First Name,Username,Homework 3 [Total Pts: 20 Letter] |66\nOkafor,Ada,ada,\n", "Letter"),
        ("Username,Homework 3 Points Grade,End-of-Line Indicator\n#ada,,#\n", "MaxPoints"),
        (ROSTER, "not a gradebook"),
    ],
)
def test_a_maximum_or_a_column_is_never_guessed(course, book, told):
    assert told in course.grade({"ada.yaml": course.right("ada")}, book, ok=False).err
    assert not (course.out / "upload").exists()


def test_a_column_is_not_taken_for_one_whose_name_starts_the_same(course):
    book = CANVAS.format(most="20", bo="").replace("Homework 3", "HW 10")
    assert "No column matches" in course.grade({"ada.yaml": "x"}, book, "--column", "HW 1", ok=False).err


def test_moodle_takes_the_worksheet_first_and_feedback_for_work_done_on_paper(course):
    late = {"ada": "Submitted for grading - 2 hours 5 mins late"}
    book = worksheet(ENGLISH, about=lambda who: [NAMES[who], "", late.get(who, "No submission")])
    write(course.out / "overrides.yaml", "cy: {total: 50, reason: On paper.}")
    told = course.grade({moodle_file("Ada Okafor", 71): course.right("ada")}, book, pdf=True).out

    first, last = told.splitlines()[-2:]
    assert "upload/book.csv" in first and "Allow updating records that have been modified more recently" in first
    assert "upload/moodle-feedback.zip" in last
    assert [row[4] for row in course.uploaded()[1:]] == ["20.00", "", "10.00"]
    assert [name.split("_")[:2] for name in course.returned("moodle")] == [["Ada Okafor", "71"], ["Cyril Roy", "73"]]
    assert course.column("late") == {"ada": "yes", "bo_l": "", "cy": ""}


def test_a_worksheet_of_another_assignment_gives_nobody_the_wrong_file(course):
    course.grade({moodle_file("Ada Okafor", 72): course.right("ada")}, worksheet(ENGLISH))
    assert [row[4] for row in course.uploaded()[1:]] == ["20.00", "", ""]


@pytest.mark.parametrize(("cell", "kind"), [("EX", "excused"), ("N/A", "not-assigned")])
@pytest.mark.parametrize("label", ["    Points Possible", "\u00a0\u00a0Points\u00a0Possible"])
def test_canvas_gets_only_the_new_marks_so_it_can_revert_no_other(course, label, cell, kind):
    book = CANVAS.format(most='"1,000.00"', bo=cell).replace("    Points Possible", label)
    files = {"okaforada_LATE_41_881_a.yaml": course.right("ada"), "lindbo_42_882_a.yaml": course.right("bo_l")}
    course.grade(files, book)

    assert [[cell.strip() for cell in row] for row in course.uploaded()] == [
        ["Student", "ID", "SIS Login ID", "Section", "Homework 3 (2)"],
        ["Points Possible", "", "", "", "1,000.00"],
        ["Okafor, Ada", "41", "ada", "A", "1000.00"],
    ]
    assert {row["who"]: row["kind"] for row in rows(course.out / "attention.csv")}["bo_l"] == kind
    assert course.column("late") == {"ada": "yes", "bo_l": "", "cy": ""}


def test_a_canvas_gradebook_saved_again_by_excel_goes_back_in_utf8(course):
    book = "Student;ID;SIS User ID;Section;Quiz (1);HW (2)\nPoints Possible;;;;5;12,5\nZoë Müller;1;ada;A;4,5;\n"
    told = course.grade({"ada.yaml": course.right("ada")}, book.encode("cp1252"), "--column", "hw").out
    assert course.uploaded(";")[2] == ["Zoë Müller", "1", "ada", "A", "12,50"] and "Windows-1252" in told


def test_a_gradebook_saved_as_a_workbook_goes_back_as_csv(course):
    workbook = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(worksheet(ENGLISH))):
        workbook.active.append(row)
    workbook.save(course.folder / "book.xlsx")
    course.grade({"ada.yaml": course.right("ada")}, None, "--gradebook", course.folder / "book.xlsx")
    assert [row[4] for row in course.uploaded()] == ["Grade", "20.00", "", ""]


def canvas_takes(name):
    """The user and attachment that Canvas's re-upload finds in a name."""
    parts = name.split("_")
    return None if parts[-1].startswith("link") else tuple(part for part in parts if part.isdigit())[:2]


@pytest.mark.parametrize("file", ["linkage.yaml", "single_linkage.yaml", "answer.yaml"])
def test_canvas_does_not_drop_feedback_for_its_name(course, file):
    course.grade({f"okaforada_41_881_{file}": course.right("ada")})
    assert list(map(canvas_takes, course.returned("canvas"))) == [("41", "881")]


def test_canvas_feedback_is_of_the_type_that_was_sent_even_by_override_alone(course):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("answer.yaml", course.right("cy"))
    files = {
        "okaforada_41_1_a.yaml": "[",
        "lindbo_42_2_scan.pdf": b"%PDF-1.4",
        "roycyril_43_3_a.zip": packed.getvalue(),
    }
    write(course.out / "overrides.yaml", {who: {"total": 85, "reason": "Read by hand."} for who in ("ada", "bo_l")})
    course.grade(files, pdf=True)

    returned = course.returned("canvas")
    assert b"Read by hand." in returned["okaforada_41_1_a.yaml"]
    assert returned["lindbo_42_2_scan.pdf"].startswith(b"%PDF")
    assert zipfile.ZipFile(io.BytesIO(returned["roycyril_43_3_a.zip"])).namelist() == ["feedback.yaml"]


def test_feedback_that_cannot_go_back_in_bulk_is_named(course):
    write(course.out / "overrides.yaml", {who: {"total": 85, "reason": "On paper."} for who in ("ada", "cy")})
    told = course.grade({"okaforada_41_1_photo.jpg": b"\0"}, CANVAS.format(most="20", bo=""), pdf=True).out
    assert "cannot take feedback in bulk for ada, cy" in told.splitlines()[-1]


@pytest.mark.parametrize(("attempt", "label"), [("attempt", "Name:"), ("poging", "Naam:"), ("尝试", "名称：")])
def test_blackboard_in_any_language_credits_the_sender(course, attempt, label):
    def stem(user, hour):
        return f"Home_work 3_{user}_{attempt}_2026-03-02-{hour}-15-00"

    files = {
        f"{stem('u1', 10)}.txt": f"{label} Ada Okafor (u1)\n",
        f"{stem('u1', 10)}_answer.yaml": course.right("cy"),
        f"{stem('bo_l', 10)}_answer.yaml": blank_answer(course.issued, "bo_l"),
        f"{stem('bo_l', 11)}_answer.yaml": course.right("bo_l"),
    }
    book = "Achternaam;Voornaam;Gebruikersnaam;Homework 3 [Totaal aantal punten: 12,5 Score] |66\nL;B;bo_l;\n"
    course.grade(files, book)
    assert course.column("status") == {"ada": "needs_review", "bo_l": "graded", "cy": "missing"}
    assert course.uploaded(";")[1] == ["L", "B", "bo_l", "12,50"]


@pytest.mark.parametrize(
    "time",
    [
        *("Mar 2, 2026 6:31 PM", "March 2, 2026 6_31\u202fPM", "2 Mar 2026 18.31", "2 mars 2026 18 h 31"),
        *("2. März 2026 1831", "2 de marzo de 2026 631 p. m.", "2 mrt. 2026 1831", "2026-03-02 1831"),
        "2026年3月2日 1831",
    ],
)
def test_brightspace_times_are_read_however_they_are_written(time):
    assert origin_of(f"13001-80500 - Ada Okafor - {time}/answer.yaml").time == "2026-03-02T18:31:00"


def test_brightspace_attempts_whose_dates_could_be_read_two_ways_go_to_review(course):
    first, second = (f"130-805 - Ada Okafor - {date}.2026 1831 - a.yaml" for date in ("02.03", "03.02"))
    course.grade({first: course.right("ada"), second: simulated(course.issued, "ada", slip="update")})
    assert "not clear which file" in course.column("reason")["ada"]


def test_a_translated_brightspace_gradebook_gets_its_points_column(course):
    book = (
        "Identifiant;Devoir Note pondérée <Numérique PointsMax:12,5>;"
        "Devoir Note en points <Numérique Pondération:10 PointsMax:12,5>;Fin de ligne\n#ada;;;#\n"
    )
    course.grade({"ada.yaml": course.right("ada")}, book)
    assert course.uploaded(";")[1] == ["#ada", "", "12,50", "#"]


@pytest.mark.parametrize("display", ["Prozentsatz", "Pourcentage", "Porcentaje", "Lettre", "Complete/Incomplete"])
def test_blackboard_gets_no_points_in_a_column_that_shows_something_else(course, display):
    book = f"Nachname,Vorname,Benutzername,HW [Punkte: 20 {display}] |66\nO,A,ada,\n"
    assert display in course.grade({"ada.yaml": course.right("ada")}, book, ok=False).err


@pytest.mark.parametrize(
    ("status", "late"),
    [
        ("Submitted for grading - 2 hours 5 mins late - Graded", "yes"),
        ("Zur Bewertung abgegeben - 1 Tag 3 Stunden verspätet", "yes"),
        ("Remis pour évaluation - En retard de 12 min 3 s", "yes"),
        ("Ответы для оценки - Опоздание 2 дн. 1 час", "yes"),
        ("Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Montag, 2. März 2026, 09:15", ""),
        ("Submitted for grading - Extension granted until: Monday, 2 March 2026, 9:15 AM", ""),
        ("Submitted for grading - Graded", ""),
    ],
)
def test_moodle_lateness_is_read_in_any_language(course, status, late):
    book = worksheet(["ID", "N", "S", "T", "G", "M"], about=lambda who: [NAMES[who], status, "Lab - Room 2 West"])
    course.grade({moodle_file("Ada Okafor", 71): course.right("ada")}, book)
    assert course.column("late")["ada"] == late


def test_one_lms_is_not_taken_for_another(course):
    named_like_blackboard = "Ada Okafor_71_assignsubmission_file/my_hw_saved_2026-03-02-10-15-00_a.yaml"
    numbered_like_moodle = "Username,First Name,Last Name,HW Points Grade <Numeric MaxPoints:5>\nstu71,Ada,Okafor,\n"
    course.grade({named_like_blackboard: course.right("ada")}, numbered_like_moodle)
    assert origin_of(named_like_blackboard).lms == "moodle" and course.uploaded()[1][3] == "5.00"


def in_teams(who):
    return [NAMES[who], "Submitted", "Falcons" if who != "bo_l" else "Owls"]


@pytest.mark.parametrize(
    ("paths", "book", "reviewed"),
    [
        (["falcons_41_881_a.yaml"], CANVAS.format(most="20", bo=""), ["ada", "cy"]),
        (["projectgroup_41_881_a.yaml"], None, ["cy"]),
        (["falcons_41_881_a.yaml", "owls_42_882_a.yaml"], None, ["bo_l", "cy"]),
        (
            [moodle_file("Falcons", 72)],
            worksheet([*ENGLISH[:2], "Status", "Group", *ENGLISH[4:]], about=in_teams),
            ["ada", "cy"],
        ),
        ([moodle_file("Falcons", 72)], worksheet(ENGLISH), ["cy"]),
        (["Default group_assignsubmission_file/answer.yaml"], None, ["cy"]),
        ([moodle_file("Falcons-Ada Okafor", 71)], worksheet(ENGLISH), ["ada", "cy"]),
        (["130-805 - Falcons - Ada Okafor - Mar 2, 2026 915 AM - a.yaml"], None, ["ada", "cy"]),
    ],
)
def test_a_groups_file_goes_to_review_with_that_reason(course, paths, book, reviewed):
    course.grade(dict(zip(paths, [course.right("cy"), course.right("bo_l")], strict=False)), book)

    for student, row in grades(course.out).items():
        if student in reviewed:
            assert (row["status"], row["provisional_score"]) == ("needs_review", "100") and "is a group's" in row[
                "reason"
            ]
        else:
            assert row["status"] == "missing"
    assert rows(course.out / "copying.csv") == []


def test_a_groups_number_never_puts_a_mark_in_a_participants_row(course):
    write(course.out / "overrides.yaml", "cy: {accept: true, reason: Group work is allowed.}")
    course.grade({moodle_file("Falcons", 72): course.right("cy")}, worksheet(ENGLISH), pdf=True)
    assert [row[4] for row in course.uploaded()[1:]] == ["", "", "20.00"]
    assert [name.split("_")[1] for name in course.returned("moodle")] == ["73"]


def test_a_file_from_someone_off_the_roster_is_not_taken_for_the_classmate_whose_problems_they_share(course):
    shared = {who: re.sub(r"(?m)^student:.*", "student: guest7", course.right(who)) for who in ("ada", "cy")}
    course.grade({"answer.yaml": shared["ada"], "answer (1).yaml": shared["cy"], "cy.yaml": course.right("cy")})
    assert course.column("status") == {"ada": "needs_review", "bo_l": "missing", "cy": "graded"}
    assert "answer (1).yaml" in [row["who"] for row in rows(course.out / "attention.csv")]


def test_a_set_among_the_submissions_is_not_marked(tmp_path):
    folder = make_set(tmp_path, count=2)
    write(tmp_path / "s001.yaml", model_answer(folder, "s001"))
    cli("grade", folder, tmp_path, "--out", tmp_path / "out", "--no-pdf")
    assert [row["status"] for row in grades(tmp_path / "out").values()] == ["graded", "missing"]


def test_a_folder_that_cannot_be_read_is_not_a_missing_student(course, monkeypatch):
    def scandir(path, real=os.scandir):
        if Path(path).name == "ada":
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    write(course.folder / "in" / "ada" / "answer.yaml", course.right("ada"))
    write(course.folder / "in" / "cy.yaml", course.right("cy"))
    with monkeypatch.context() as patched:
        patched.setattr(os, "scandir", scandir)
        told = cli("grade", course.issued, course.folder / "in", "--out", course.out, ok=False).err
    assert "ada" in told and "cannot be read" in told
