"""A roster gives the same students however it was saved, and editing it never duplicates or swaps anyone."""

import openpyxl
import pytest
from support import cli, make_set, write

from exercises.sets.problem_set import load_set
from exercises.sets.roster import read_roster

CONFIG = {"seed": 7, "exercises": [{"method": "single", "size": 4}]}


def generate(folder, roster, *words, ok=True):
    path = roster if hasattr(roster, "suffix") else write(folder / "roster.csv", roster)
    config = write(folder / "config.yaml", CONFIG)
    return cli("generate", config, "--roster", path, "--out", folder / "set", "--no-pdf", "--jobs", 1, *words, ok=ok)


def people(folder):
    return {student.id: student.name for student in load_set(folder / "set").students}


def test_a_roster_as_excel_saves_it_by_default_is_read_and_the_encoding_is_named(tmp_path):
    told = generate(tmp_path, "id;name\r\n1;Zoë Müller\r\n2;José García\r\n".encode("cp1252")).out
    assert people(tmp_path) == {"1": "Zoë Müller", "2": "José García"}
    assert "Windows-1252" in told and "--encoding" in told


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz Żółć", "cp1250"), ("Иван Петров", "cp1251")])
def test_names_read_in_the_wrong_encoding_are_put_right_by_naming_it(tmp_path, name, encoding):
    roster = f"id,name\n1,{name}\n".encode(encoding)
    generate(tmp_path, roster, "--encoding", "latin-1")
    assert "Renamed 1" in generate(tmp_path, roster, "--encoding", encoding).out
    assert people(tmp_path) == {"1": name}


def test_a_workbook_is_a_roster(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Section A"], [], ["Student ID", "First name", "Last name"], ["007", "Zoë", "Lee"], [20260001, "Bo"]):
        workbook.active.append(row)
    workbook.save(tmp_path / "class.xlsx")
    generate(tmp_path, tmp_path / "class.xlsx")
    assert people(tmp_path) == {"007": "Zoë Lee", "20260001": "Bo"}


def test_emails_are_known_under_any_heading():
    assert read_roster("ID,E-Mail-Adresse\nTeilnehmer/in71,ada@example.edu\n")[0].aliases == ("ada@example.edu",)


@pytest.mark.parametrize("other", ["id,name\n3,Cy Roy\n4,Di Shah\n", "id,name\n1,Cy Roy\n2,Di Shah\n"])
def test_two_sections_with_one_config_get_different_sets(tmp_path, other):
    first = make_set(tmp_path / "a", roster="id,name\n1,Ann Lee\n2,Bo Lind\n")
    second = make_set(tmp_path / "b", roster=other)
    assert load_set(first).variants.keys().isdisjoint(load_set(second).variants)
    cli("grade", first, first / "private/solutions", "--out", tmp_path / "out", "--no-pdf")
    assert "another set" in cli("grade", second, second / "private/solutions", "--out", tmp_path / "out", ok=False).err


@pytest.mark.parametrize(
    ("before", "after", "named"),
    [
        ("id,name\n007,Ann Lee\n", "id,name\n7,Ann Lee\n", "7 (Ann Lee) is already 007 (Ann Lee)"),
        ("id\n007\n", "id\n7\n", "7 is already 007"),
        ("id,name\n007,Ann Lee\n", "id,name\n007,Ann Lee\n7,Ann Lee\n", "already 007"),
        ("id,name\nalee,Ann Lee\n", "id,name\nALEE,Ann Lee\n", "already alee"),
        ("id,name\n1,Ann Lee\n", 'id,name\nS77,"Lee, Ann"\n', "already 1"),
        ("id,email\n1,ann@x.edu\n", "email\nann@x.edu\n", "already 1"),
        ("id,name\n1,Ann Lee\n2,Cy Lee\n", "id,name\n1,Ann Lee\n2,Bo Lee\n3,Cy Lee\n", "3 (Cy Lee) is already 2"),
        ("id,name\n1,Ann Lee\n2,Cy Roy\n", "id,name\n1,Ann Lee\n2,Bo Lind\n3,Cy Roy\n", "2 was Cy Roy and is now Bo"),
        ("id,name\n1,Ann Lee\n2,Cy Lee\n", "id,name\n1,Cy Lee\n2,Ann Lee\n", "1 was Ann Lee and is now Cy Lee"),
        ("id,name\n1,Ann Lee\n2,Cy Roy\n", "id,name\n1,Ann Lee\n2,Di Shah\n", "2 was Cy Roy and is now Di Shah"),
        ("id,name\n1,Иван\n2,Анна\n", "id,name\n1,Иван\n2,Олег\n3,Анна\n", "Анна"),
        ("id,email\n1,a@x.edu\n2,c@x.edu\n", "id,email\n1,a@x.edu\n2,b@x.edu\n3,c@x.edu\n", "c@x.edu"),
    ],
)
def test_an_edit_that_would_duplicate_or_swap_a_student_is_refused_by_name(tmp_path, before, after, named):
    generate(tmp_path, before)
    key = (tmp_path / "set/private/key.json").read_bytes()
    told = generate(tmp_path, after, ok=False).err
    assert named in told and "config.yaml" not in told
    assert (tmp_path / "set/private/key.json").read_bytes() == key


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("id,name\n1,Jon Smyth\n", "id,name\n1,John Smith\n"),
        ("id,name\n1,Ann Lee\n", 'id,name\n1,"Okafor, Ann"\n'),
        ("id,name,email\n1,Ann Lee,a@x.edu\n", "id,name,email\n1,Sam Roy,a@x.edu\n"),
        ("id,name,email\n1,Ann Lee,a@x.edu\n", "id,name,email\n1,Ann Lee,lee@y.edu\n"),
        ("id\n1\n", "id,name\n1,Ann Lee\n"),
    ],
)
def test_a_students_details_may_be_corrected(tmp_path, before, after):
    generate(tmp_path, before)
    [variant] = load_set(tmp_path / "set").variants
    assert "Added" not in generate(tmp_path, after).out
    assert [(s.name, s.variant) for s in load_set(tmp_path / "set").students] == [(read_roster(after)[0].name, variant)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("id,name\n1,Иван Петров\n", "id,name\n1,Ольга Смирнова\n"),
        ("id,name\n1,王芳\n", "id,name\n1,张三\n"),
        ("id;Vorname;Nachname\n1;Bo;Lind\n", "id;Vorname;Nachname\n1;Al;Roy\n2;Bo;Lind\n"),
        ("id,Nom complet\n1,Bo Lind\n", "id,Nom complet\n1,Al Roy\n2,Bo Lind\n"),
        ("id\n007\n", "id\n7.0\n"),
        ("id\n007\n", "id\n'007\n"),
    ],
)
def test_mix_ups_are_caught_in_other_languages_and_spellings(tmp_path, before, after):
    generate(tmp_path, before)
    assert "It would" in generate(tmp_path, after, ok=False).err


def test_a_roster_with_no_known_heading_of_ids_uses_its_emails():
    students = read_roster("Идентификатор,Полное имя,Почта\nУчастник 71,Иван Петров,ivan@example.edu\n")
    assert [(each.id, each.name) for each in students] == [("ivan@example.edu", "Иван Петров")]


def test_the_run_names_who_was_added_and_says_to_post_the_page_again(tmp_path):
    assert "Added" not in generate(tmp_path, "id,name\n1,Jun Wei\n").out
    told = generate(tmp_path, "id,name\n1,Jun Wei\n2,Jun Wei\n3,Bo Lind\n").out
    assert "Added 2: 2 (Jun Wei), 3 (Bo Lind)." in told and "assignment.html again" in told
