"""Sets and results are never lost, and nobody's own files are overwritten."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, cli, grades, make_set, model_answer, read, rows, simulated, write

from exercises.files import folders


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    issued = make_set(folder, {"method": "single", "size": 5}, roster="id,name\n007,Ann\n008,Bo\n009,Cy\n")
    write(folder / "in" / "007.yaml", simulated(issued, "007", misconception="used-complete"))
    write(folder / "in" / "008.yaml", model_answer(issued, "008"))
    write(folder / "late.yaml", simulated(issued, "009", slip="update"))
    return issued


def grade(issued, out, *words, source="in", ok=True):
    return cli("grade", issued, issued.parent / source, "--out", out, "--no-pdf", *words, ok=ok)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["grades.csv", "report.pdf", "results.json", "feedback/009.pdf", "upload/mine.csv"])
def test_grade_overwrites_nothing_in_a_folder_that_is_not_ours(issued, tmp_path, name):
    write(tmp_path / name, '{"mine": 1}')
    before = contents(tmp_path)
    assert "new --out folder" in grade(issued, tmp_path, ok=False).err and contents(tmp_path) == before


def test_results_may_lie_beside_other_files_but_not_among_the_submissions(issued, tmp_path):
    write(tmp_path / "notes.txt", "mine")
    grade(issued, tmp_path)
    assert "share a folder" in grade(issued, issued.parent / "in", ok=False).err
    assert "is posted" in grade(issued, issued / "public" / "results", ok=False).err


def test_generate_overwrites_nothing_in_a_folder_that_is_not_a_set(tmp_path):
    page = write(tmp_path / "site" / "public" / "assignment.html", "mine")
    error = cli("generate", ROOT / "config.yaml", "--count", 1, "--out", tmp_path / "site", ok=False).err
    assert "assignment.html" in error and contents(tmp_path) == {page: b"mine"}


def test_a_single_output_replaces_only_an_older_output(issued, tmp_path):
    grade(issued, tmp_path / "out")
    answer = ROOT / "examples" / "answer.yaml"
    precious = [write(tmp_path / name, read(answer)) for name in ("other.yaml", "answer.txt")]
    for path in (*precious, issued / "private" / "key.json", tmp_path / "out" / "grades.csv"):
        before = path.read_bytes()
        assert "would overwrite" in cli("check", answer, "--pdf", path, ok=False).err
        assert "would overwrite" in cli("export", issued, "--to", "keys", "--out", path, ok=False).err
        assert path.read_bytes() == before
    cli("check", answer, "--pdf", old := write(tmp_path / "out" / "mine.pdf", "%PDF old"))
    assert b"%%EOF" in old.read_bytes()


def test_a_later_run_changes_only_what_it_is_told_to(issued, tmp_path):
    book = write(tmp_path / "book.csv", "Student,ID,SIS User ID,Section,HW (1)\nPoints Possible,,,,10\nCy,5,009,A,\n")
    out = tmp_path / "out"
    grade(issued, out, "--withhold-until", "2999-01-01", "--html", "--gradebook", book, "--column", "HW")
    book.unlink()
    told = grade(issued, out, source="late.yaml").out
    assert all(each in told for each in ("still withheld until 2999-01-01", "HTML feedback is still", "still book.csv"))
    assert float(rows(out / "upload" / "book.csv")[-1]["HW (1)"]) == round(float(grades(out)["009"]["score"]) / 10, 2)
    withheld = {name: read(out / name) for name in ("feedback/007.html", "feedback/009.html", "report.html")}
    assert "One was told" not in withheld["report.html"] and "In exercise 1" in withheld["report.html"]
    assert "now shown" in grade(issued, out, "--release").out
    assert all(read(out / name) != text for name, text in withheld.items())
    grade(issued, out, "--no-html")
    assert not list((out / "feedback").iterdir())


@pytest.mark.parametrize("excel", [False, True])
def test_a_hand_edit_is_kept_and_reported_with_an_override_that_works(issued, tmp_path, excel):
    grade(issued, tmp_path)
    edited = read(tmp_path / "grades.csv").replace("008,graded,100,", "008,graded,91.5,")
    if excel:
        edited = edited.replace(",", ";").replace(".5", ",5").replace("\n00", "\n").removeprefix("\ufeff")
    write(tmp_path / "grades.csv", edited)
    for _ in range(2):
        assert "hand-edit (1)" in (told := grade(issued, tmp_path, source="late.yaml").out)
    assert read(tmp_path / "grades-edited-1.csv") == edited and grades(tmp_path)["008"]["score"] == "100"
    write(tmp_path / "overrides.yaml", told.partition("add to overrides.yaml: ")[2].splitlines()[0])
    assert "hand-edit" not in grade(issued, tmp_path).out and grades(tmp_path)["008"]["score"] == "91.5"


def test_a_run_that_finds_grades_open_in_excel_changes_nothing(issued, tmp_path, monkeypatch):
    def replace(source, target, replace=os.replace):
        if os.path.basename(target) == "grades.csv":
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    grade(issued, tmp_path, "--html")
    before = contents(tmp_path)
    monkeypatch.setattr(os, "replace", replace)
    error = grade(issued, tmp_path, source="late.yaml", ok=False).err
    assert "grades.csv" in error and "close it" in error and contents(tmp_path) == before


def test_runs_at_once_lose_no_result(issued, tmp_path):
    command = [sys.executable, "-m", "dendrograde", "grade", issued, "--out", tmp_path, "--no-pdf"]
    files = [issued.parent / name for name in ("in/007.yaml", "in/008.yaml", "late.yaml")]
    runs = [subprocess.Popen([*command, file], cwd=ROOT, stdout=subprocess.DEVNULL) for file in files]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert [row["status"] for row in grades(tmp_path).values()] == ["graded"] * 3


def test_a_run_does_not_wait_for_ever(issued, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "LONGEST_WAIT", 0.1)
    with folders.holding(tmp_path):
        assert "Another run" in grade(issued, tmp_path, ok=False).err


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests" / "stored" / "format-1", tmp_path / "stored")


def test_the_first_run_under_new_rules_marks_everyone_again(stored):
    results = stored / "results"
    for name in ("results.json", "grades.csv"):  # as if the old rules had been harsher
        write(results / name, read(results / name).replace("85.77", "12.5"))
    told = cli("grade", stored / "set", "--out", results, "--no-pdf").out
    assert "rules have changed" in told and "s001: 12.5 -> " in told and "by hand" not in told
    assert grades(results)["s004"]["score"] == "40" and "withheld" not in told
    assert "rules" not in cli("grade", stored / "set", "--out", results, "--no-pdf").out


def test_an_override_that_the_first_release_found_outdated_stays_so(stored):
    data = json.loads(read(stored / "results" / "results.json"))
    data["students"][3]["override"]["file"] = "an earlier file"
    write(stored / "results" / "results.json", json.dumps(data))
    assert "override-outdated" in cli("grade", stored / "set", "--out", stored / "results", "--no-pdf").out


def test_the_first_release_is_known_to_have_withheld_though_nobody_lost_a_mark(stored):
    results = stored / "results"
    for path in (results / "marks").iterdir():
        write(path, json.dumps(json.loads(read(path)) | {"marks": []}))
    assert "withheld" not in cli("grade", stored / "set", "--out", results, "--dry-run").out
    data = json.loads(read(results / "results.json"))
    data["students"][0]["context"] = "87f2adce905aae9a"  # as that release wrote it with --withhold-until
    write(results / "results.json", json.dumps(data))
    assert "still withheld" in cli("grade", stored / "set", "--out", results, "--dry-run").out


def test_a_first_run_says_if_its_date_for_withholding_has_passed(issued, tmp_path):
    files = issued / "private" / "solutions"
    told = cli("grade", issued, files, "--out", tmp_path / "out", "--html", "--withhold-until", "2020-03-09").out
    assert "Nothing is withheld" in told and "HTML" not in told


def test_values_that_the_first_release_withheld_stay_withheld(stored):
    for path in (stored / "results" / "marks").iterdir():
        data = json.loads(read(path))
        for mark in data.get("marks", ()):
            mark["message"] = mark["message"].partition(" Expected ")[0]
        write(path, json.dumps(data))
    assert "still withheld" in cli("grade", stored / "set", "--out", stored / "results", "--no-pdf").out
