"""From the LMS download to the gradebook upload."""

import io
import json
import os
import re
import zipfile

import pytest
from support import blank_answer, check, cli, grades, make_set, model_answer, pdf_text, read, rows, simulated, write

import dendrograde
from grader.classroom import attempts

CLASS = int(os.environ.get("CLASS", 80))  # CLASS=400 is the full check
FIRST = ["Ada", "Bo", "Céline", "Dara", "Emre", "Farid", "Gita", "Hana", "Ivo", "Jun"]
FIRST += [f"{name} Mai" for name in FIRST]
LAST = ["Okafor", "Lind", "Roy", "Shah", "Kaya", "Nguyễn", "Rao", "O'Neil", "Novak", "Wei"]
LAST += [f"Diaz-{name}" for name in LAST]


class Person:
    def __init__(self, n):
        self.n, self.id, self.user = n, f"S{1000 + n}", f"user_{n}"
        self.first, self.last = FIRST[n % 20], LAST[n // 20 % 20]
        self.name = f"{self.first} {self.last}"
        self.slug = "".join(filter(str.isalpha, self.last + self.first)).lower()


LAYOUTS = {
    "canvas": lambda p, file, _: f"{p.slug}_{'LATE_' * (p.n % 7 == 0)}{4000 + p.n}_{880000 + p.n}_{file}",
    "moodle": lambda p, file, _: f"{p.name}_{7000 + p.n}_assignsubmission_file/{file}",
    "moodle-3": lambda p, file, _: f"{p.name}_{7000 + p.n}_assignsubmission_file_/{file}",
    "moodle-flat": lambda p, file, _: f"{p.name}_{7000 + p.n}_assignsubmission_file_{file}",
    "blackboard": lambda p, file, hour: f"Home_work 3_{p.user}_attempt_2026-03-02-{hour:02}-15-00_{file}",
    "brightspace": lambda p, file, hour: f"{13000 + p.n}-80500 - {p.name} - Mar 2, 2026 {hour}15 AM - {file}",
}
GRADEBOOKS = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5500),Homework 3 (5501),Current Score\r\n"
        ",,,,,,Manual Posting,\r\n    Points Possible,,,,,5.00,20.00,(read only)\r\n",
        '"{p.last}, {p.first}",{canvas},{p.id},{p.user},Sec A,4.00,{score},87.50\r\n',
    ),
    "moodle": (
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
        '"Last modified (grade)","Feedback comments"\n',
        '"Participant {moodle}","{p.name}",{p.user}@example.edu,"Submitted",{score},20.00,-,"Two\nlines, ""quoted"""\n',
    ),
    "blackboard": (
        '"Last Name","First Name","Username","Student ID","Homework 3 [Total Pts: 20 Score] |664001"\n',
        '"{p.last}","{p.first}","{p.user}","{p.id}","{score}"\n',
    ),
    "brightspace": (
        "OrgDefinedId,Username,Homework 3 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator\n",
        "#{p.id},#{p.user},{score},#\n",
    ),
}


def gradebook(lms, people, scores=None):
    head, row = GRADEBOOKS[lms.partition("-")[0]]
    return head + "".join(
        row.format(p=p, canvas=4000 + p.n, moodle=7000 + p.n, score=(scores or {}).get(p.id, "")) for p in people
    )


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def roster(people):
    return "id,name\n" + "".join(f"{p.id},{p.name}\n" for p in people)


@pytest.fixture(scope="module")
def big_class(tmp_path_factory):
    people = list(map(Person, range(CLASS)))
    last_week = make_set(tmp_path_factory.mktemp("old"), roster=roster(people), seed=1)
    return people, make_set(tmp_path_factory.mktemp("new"), roster=roster(people)), last_week


@pytest.mark.parametrize("lms", LAYOUTS)
def test_a_whole_class_goes_through_in_one_command(big_class, tmp_path, lms):
    people, folder, last_week = big_class
    troubles = [
        lambda p: ("answer.yaml", blank_answer(folder, p.id), "needs_review"),
        lambda p: ("answer.yaml", model_answer(last_week, p.id), "needs_review"),
        lambda p: ("answer.yaml", model_answer(folder, people[p.n + 1].id), "needs_review"),
        lambda p: ("answer.yaml", simulated(folder, p.id, invents="random"), "needs_review"),
        lambda p: ("scan.pdf", b"%PDF-1.4", "unreadable"),
        lambda p: ("answer.yaml", "", "unreadable"),
        lambda p: ("answer.yaml", "problem: " + "[" * 5000, "unreadable"),
        lambda p: (None, None, "missing"),
    ]
    entries = {"__MACOSX/._answer.yaml": "x", ".DS_Store": "x", "index.html": "<html>"}
    expected = {}
    for p in people:
        file, content, expected[p.id] = (
            troubles[p.n // 10 % 8](p) if p.n % 10 == 0 else ("answer-1.yaml", model_answer(folder, p.id), "graded")
        )
        if p.n % 10 == 5:
            file, content = "work.zip", zipped({"hw/answer.yaml": content.encode("utf-16")})
        entries |= {LAYOUTS[lms](p, file, 10): content} if file else {}
        if lms in ("blackboard", "brightspace") and p.n % 10 == 3:
            entries[LAYOUTS[lms](p, file, 9)] = blank_answer(folder, p.id)
        if lms == "blackboard" and file:
            entries[LAYOUTS[lms](p, "", 10).rstrip("_") + ".txt"] = f"Name: {p.name} ({p.user})"
    stranger = Person(9999)
    stranger.name = stranger.slug = "Zed"
    entries[LAYOUTS[lms](stranger, "answer.yaml", 10)] = model_answer(folder, people[1].id)
    book, out = write(tmp_path / "book.csv", gradebook(lms, people)), tmp_path / "results"
    told = cli(
        "grade", folder, write(tmp_path / "all.zip", zipped(entries)), "--out", out, "--gradebook", book, "--jobs", 2
    ).out
    assert {who: row["status"] for who, row in grades(out).items()} == expected
    assert all(row["score"] == ("100" if row["status"] == "graded" else "") for row in grades(out).values())
    attention = {row["who"]: row["kind"] for row in rows(out / "attention.csv")}
    assert attention.pop(LAYOUTS[lms](stranger, "answer.yaml", 10)) == "unknown-student"
    assert attention.keys() == {who for who, status in expected.items() if status != "graded"}
    assert all(
        kind in told for kind in ("untouched", "other-set", "other-variant", "invented-values", "unreadable", "missing")
    )
    graded = [p for p in people if expected[p.id] == "graded"]
    filled = gradebook(lms, people, {p.id: "20.00" for p in graded})
    if lms == "canvas":  # without the other assignment, the total and the other students
        filled = gradebook(lms, graded, {p.id: "20.00" for p in graded})
        filled = re.sub(r",[^,]*(,[^,]*),[^,]*\r\n", r"\1\r\n", filled)
    assert (out / "upload" / "book.csv").read_bytes() == filled.encode()
    assert [row["other"] for row in rows(out / "copying.csv")] == [p.id for p in people if p.n % 80 == 21]
    if lms.startswith("moodle"):
        with zipfile.ZipFile(out / "upload" / "moodle-feedback.zip") as returned:
            assert returned.namelist() == [LAYOUTS["moodle-3"](p, "feedback.pdf", 0) for p in graded]


@pytest.fixture
def small(tmp_path):
    people = list(map(Person, range(4)))
    folder = make_set(tmp_path, roster=roster(people))
    for p in people[:3]:
        write(tmp_path / "in" / f"{p.id}.yaml", model_answer(folder, p.id))
    return folder


def grade(tmp_path, *words, source="in", ok=True):
    return cli("grade", tmp_path / "set", tmp_path / source, "--out", tmp_path / "out", *words, ok=ok)


def standing(tmp_path, student):
    row = grades(tmp_path / "out")[student]
    return row["status"], row["score"] or row["provisional_score"]


def test_grade_trusts_only_the_set(small, tmp_path):
    honest = simulated(small, "S1000", slip="update")
    write(tmp_path / "in" / "S1000.yaml", honest + "rubric: {weights: {updates: 0}}\nask: [merges]\nout_of: 500\n")
    write(tmp_path / "in" / "S1001.yaml", "problem: {method: single, points: [1, 2]}\nsteps: [{merge: A+B, height: 1}]")
    write(tmp_path / "in" / "S1002.yaml", "distances:" + model_answer(small, "S1002").partition("distances:")[2])
    grade(tmp_path, "--no-pdf")
    assert standing(tmp_path, "S1000") == ("graded", "97") and standing(tmp_path, "S1002") == ("graded", "100")
    assert standing(tmp_path, "S1001")[0] == "needs_review"


def test_an_exercise_given_twice_or_left_out_is_never_silently_misplaced(tmp_path):
    folder = make_set(tmp_path, {"method": "single"}, {"method": "ward"})
    write(tmp_path / "in" / "s001.yaml", model_answer(folder, "s001").replace('exercise: "2"', 'exercise: "1"'))
    write(tmp_path / "in" / "s002.yaml", model_answer(folder, "s002").partition('  - exercise: "2"')[0])
    assert "Exercise '1' is given twice" in grade(tmp_path, "--no-pdf").out
    assert [standing(tmp_path, s) for s in ("s001", "s002")] == [("needs_review", "50"), ("graded", "50")]


def test_two_files_with_no_times_are_reviewed_but_two_copies_are_not(small, tmp_path):
    write(tmp_path / "in" / "S1000" / "second try.yaml", simulated(small, "S1000", slip="update"))
    write(tmp_path / "in" / "answer (1).yaml", model_answer(small, "S1001").replace("\n", "\r\n"))
    grade(tmp_path, "--no-pdf")
    assert [standing(tmp_path, s) for s in ("S1000", "S1001")] == [("needs_review", "100"), ("graded", "100")]


def test_a_late_file_keeps_everyone_else_and_a_dry_run_writes_nothing(small, tmp_path):
    grade(tmp_path)
    before = {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}
    write(tmp_path / "late.yaml", simulated(small, "S1003", slip="update"))
    assert "S1003: missing -> 97" in grade(tmp_path, "--dry-run", source="late.yaml").out
    assert before == {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}
    grade(tmp_path, source="late.yaml")
    assert [row["score"] for row in grades(tmp_path / "out").values()] == ["100", "100", "100", "97"]
    make_set(tmp_path, roster=roster(map(Person, range(4))), rubric={"weights": {"updates": 130}})
    assert "S1003: 97 -> 93.5" in grade(tmp_path).out
    assert "93.5 / 100" in pdf_text(tmp_path / "out" / "feedback" / "S1003.pdf")


def test_running_the_old_download_again_does_not_undo_a_later_file(small, tmp_path):
    grade(tmp_path, "--no-pdf")
    write(tmp_path / "again.yaml", simulated(small, "S1000", slip="update"))
    for source in ("again.yaml", "in"):
        grade(tmp_path, source=source)
        assert standing(tmp_path, "S1000") == ("graded", "97") and (tmp_path / "out/feedback/S1001.pdf").exists()
    assert "A later file still counts for S1000" in grade(tmp_path, source="in/S1000.yaml").out
    assert standing(tmp_path, "S1000") == ("graded", "97")
    write(tmp_path / "out" / "overrides.yaml", "S1000: {file: S1000.yaml}")
    grade(tmp_path)
    assert standing(tmp_path, "S1000") == ("graded", "100")


def test_an_unknown_file_leaves_the_list_once_it_is_renamed(small, tmp_path):
    stray = write(tmp_path / "in" / "mine.yaml", "distances:" + model_answer(small, "S1003").partition("distances:")[2])
    assert "unknown-student (1)" in grade(tmp_path, "--no-pdf").out
    assert "unknown-student (1)" in grade(tmp_path, "--no-pdf", source="in/S1000.yaml").out
    stray.rename(stray.with_name("S1003.yaml"))
    assert "Needs attention" not in grade(tmp_path, "--no-pdf").out


def test_overrides_survive_regrading_and_are_raised_when_the_file_changes(small, tmp_path):
    write(tmp_path / "in" / "S1000.yaml", simulated(small, "S1000", invents="random"))
    grade(tmp_path)
    provisional = standing(tmp_path, "S1000")[1]
    decisions = {
        "S1000": {"accept": True, "reason": "Checked."},
        "S1001": {"parts": {"merges": 30}, "reason": "Late."},
        "S1003": {"total": 85, "reason": "On paper."},
    }
    write(tmp_path / "out" / "overrides.yaml", decisions)
    for _ in range(2):
        grade(tmp_path)
        assert [standing(tmp_path, s) for s in decisions] == [
            ("graded", provisional),
            ("graded", "95"),
            ("graded", "85"),
        ]
    assert "85 / 100" in (text := pdf_text(tmp_path / "out" / "feedback" / "S1003.pdf")) and "On paper." in text
    write(tmp_path / "in" / "S1003.yaml", model_answer(small, "S1003"))
    for _ in range(2):
        assert "changed since your override" in grade(tmp_path).out and standing(tmp_path, "S1003") == (
            "needs_review",
            "100",
        )
    write(tmp_path / "out" / "overrides.yaml", decisions | {"S1003": {"total": 85, "reason": "The paper counts."}})
    grade(tmp_path)
    assert standing(tmp_path, "S1003") == ("graded", "85")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("S9: {total: 1, reason: x}", "no student"),
        ("S1000: {total: 1}", "no reason"),
        ("S1000: {total: 101, reason: x}", "0 to 100"),
        ("S1000: {parts: {merge: 1}, reason: x}", "merges"),
        ("S1000: {total: 1, accept: true, reason: x}", "must say one thing"),
    ],
)
def test_a_bad_override_stops_the_run_before_anything_is_written(small, tmp_path, text, told):
    write(tmp_path / "out" / "overrides.yaml", text)
    assert told in grade(tmp_path, ok=False).err and os.listdir(tmp_path / "out") == ["overrides.yaml"]


def test_accepting_a_missing_student_is_not_a_zero(small, tmp_path):
    write(tmp_path / "out" / "overrides.yaml", "S1003: {accept: yes, reason: x}")
    grade(tmp_path, "--no-pdf")
    assert standing(tmp_path, "S1003") == ("needs_review", "")


def test_results_of_another_set_are_not_overwritten(small, tmp_path):
    grade(tmp_path, "--no-pdf")
    other = make_set(tmp_path / "other", seed=8)
    assert "another set" in cli("grade", other, tmp_path / "in", "--out", tmp_path / "out", ok=False).err


def test_canvas_gets_the_students_own_file_back_and_values_can_be_withheld(small, tmp_path):
    name = LAYOUTS["canvas"](Person(1), "my answers.yaml", 0)
    write(tmp_path / "c.zip", zipped({name: (answer := simulated(small, "S1001", slip="update"))}))
    for deadline, shows_values in (("2999-01-01", False), ("2001-01-01", True)):
        grade(tmp_path, "--withhold-until", deadline, "--html", source="c.zip")
        with zipfile.ZipFile(tmp_path / "out" / "upload" / "canvas-feedback.zip") as archive:
            returned = archive.read(name).decode()
        out = tmp_path / "out"
        for text in (
            returned,
            pdf_text(out / "feedback/S1001.pdf"),
            read(out / "feedback/S1001.html").partition("</style>")[2],
            read(out / "marks/S1001.json"),
        ):
            assert "is wrong" in text and ("min(" in text) == shows_values
        assert check(returned.split("\n", 3)[3])["marks"] == check(answer.split("\n", 3)[3])["marks"]


def test_a_utf16_tab_separated_gradebook(small, tmp_path):
    people = [Person(0)]
    book = write(tmp_path / "gc.xls", gradebook("blackboard", people).replace(",", "\t").encode("utf-16"))
    grade(tmp_path, "--gradebook", book, "--no-pdf")
    assert (tmp_path / "out/upload/gc.xls").read_bytes() == gradebook("blackboard", people, {"S1000": "20.00"}).replace(
        ",", "\t"
    ).encode("utf-16")


def test_namesakes_are_told_apart_by_their_stamps(tmp_path):
    folder = make_set(tmp_path, roster="id,name\na,Jun Wei\nb,Jun Wei\n")
    write(
        tmp_path / "m.zip",
        zipped({f"Jun Wei_{n}_assignsubmission_file/x.yaml": model_answer(folder, s) for n, s in enumerate("ab")}),
    )
    grade(tmp_path, "--no-pdf", source="m.zip")
    assert [standing(tmp_path, s) for s in "ab"] == [("graded", "100")] * 2


def test_hostile_names_and_entries_stay_text_and_inside_the_folder(tmp_path):
    folder = make_set(tmp_path, roster='id,name\n=1+1,<b>Ada</b>\nb,"@SUM(A1)"\n', title="<script>x</script>")
    answer = model_answer(folder, "b").replace("height: ", "height: <b>=1+1<", 1)
    write(tmp_path / "z.zip", zipped({"../../b.yaml": answer, "/=cmd.yaml": "x", "big.yaml": "0" * 20_000_000}))
    grade(tmp_path, "--html", source="z.zip")
    assert {path.name for path in tmp_path.iterdir()} == {"set", "roster.csv", "z.zip", "out"}
    cells = [
        cell
        for name in ("grades.csv", "attention.csv")
        for row in rows(tmp_path / "out" / name)
        for cell in row.values()
    ]
    assert "'=1+1" in cells and not any(cell.startswith(("=", "@")) for cell in cells)
    assert not any(
        tag in read(tmp_path / "out" / name)
        for tag in ("<b>", "<script>")
        for name in ("feedback/b.html", "report.html")
    )
    assert "<b>=1+1<" in pdf_text(tmp_path / "out" / "feedback" / "b.pdf")


def test_a_fault_of_ours_is_not_the_students_and_does_not_stop_the_class(small, tmp_path, monkeypatch):
    real = attempts.mark_submission
    monkeypatch.setattr(attempts, "mark_submission", lambda s, e: 1 / 0 if s.student == "S1000" else real(s, e))
    assert "not the student's fault" in grade(tmp_path).out
    assert [standing(tmp_path, s) for s in ("S1000", "S1001")] == [("needs_review", ""), ("graded", "100")]


def test_an_interrupted_run_leaves_nothing_half_written(small, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    grade(tmp_path)
    before = {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}
    monkeypatch.setattr(os, "replace", interrupt)
    assert grade(tmp_path, ok=False).status == 130
    assert before == {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}


@pytest.mark.parametrize("given", ["points", "distances"])
def test_copied_numbers_point_to_their_source(tmp_path, given):
    folder = make_set(tmp_path, {"method": "average", "given": given}, count=30)
    cut = "\ndistances:" if given == "points" else "\nsteps:"
    copied = (
        model_answer(folder, "s001").partition(cut)[0]
        + cut
        + simulated(folder, "s017", writing="rounding").partition(cut)[2]
    )
    write(tmp_path / "in" / "s001.yaml", copied)
    grade(tmp_path, "--no-pdf")
    assert [(row["student"], row["other"]) for row in rows(tmp_path / "out" / "copying.csv")] == [("s001", "s017")]


def test_shared_odd_errors_are_evidence_and_right_answers_or_misconceptions_are_not(tmp_path):
    folder = make_set(tmp_path, count=6, versions=1)
    work = [
        {},
        {},
        {"misconception": "used-complete"},
        {"misconception": "used-complete"},
        {"slip": "start"},
        {"slip": "start"},
    ]
    for n, behaviour in enumerate(work, 1):
        text = simulated(folder, f"s00{n}", **behaviour)
        write(tmp_path / "in" / f"{n}.txt", text.replace("height: ", "height: 7+", 1) if n > 4 else text)
    grade(tmp_path)
    assert [(row["student"], row["other"]) for row in rows(tmp_path / "out" / "copying.csv")] == [("s005", "s006")]
    assert (
        "s00" not in (report := pdf_text(tmp_path / "out" / "report.pdf"))
        and "Used complete linkage · 2 students" in report
    )


@pytest.mark.parametrize(("weak", "told"), [("B", "Lower than chance explains: Version B"), ("", "within chance")])
def test_the_report_says_whether_a_version_was_harder(tmp_path, weak, told):
    folder = make_set(tmp_path, count=24, versions=2)
    for n in range(1, 25):
        behaviour = {"misconception": "used-complete"} if "BA"[n % 2] == weak else {"slip": "update"} if n % 3 else {}
        write(tmp_path / "in" / f"s{n:03}.yaml", simulated(folder, f"s{n:03}", **behaviour))
    assert dendrograde.grade(folder, tmp_path / "in", tmp_path / "out", pdf=False) == json.loads(
        read(tmp_path / "out" / "results.json")
    )
    assert told in read(tmp_path / "out" / "report.html")


def test_feedback_does_not_outlive_a_score_that_an_upgrade_changed(tmp_path):
    folder, out = make_set(tmp_path, count=2), tmp_path / "out"
    dendrograde.grade(folder, folder / "private" / "solutions", out)
    write(out / "results.json", read(out / "results.json").replace('"score": 100.0', '"score": 90.0', 1))
    dendrograde.grade(folder, folder / "private" / "solutions", out, pdf=False)
    assert [path.name for path in (out / "feedback").iterdir()] == ["s002.pdf"]


def test_a_slip_of_the_keys_in_the_printed_problem_costs_nothing(tmp_path):
    folder = make_set(tmp_path, count=1)
    write(tmp_path / "in" / "s001.yaml", model_answer(folder, "s001").replace("]}", "]", 1))
    assert dendrograde.grade(folder, tmp_path / "in", tmp_path / "out", pdf=False)["students"][0]["score"] == 100


@pytest.mark.parametrize(
    "above", ["", "  distances: |\n", "rubric: {follow_through: 1}\n", "ask:\n  merges: true\n  distances: |\n"]
)
def test_work_that_slid_into_a_setting_is_marked_or_reported_but_never_dropped(tmp_path, above):
    folder = make_set(tmp_path, count=1)
    text = model_answer(folder, "s001").replace("distances: |\n", above, 1).replace("\n  |", "\n    |")
    write(tmp_path / "in" / "s001.yaml", text)
    [record] = dendrograde.grade(folder, tmp_path / "in", tmp_path / "out", pdf=False)["students"]
    assert record["score"] == 100 or (record["score"] is None and "line" in record["reason"].lower())


def test_an_answer_indented_under_the_problem_still_counts(tmp_path):
    folder = make_set(tmp_path, {"method": "single", "ask": [{"cut_count": 2}]}, count=1)
    lines = [line for line in model_answer(folder, "s001").splitlines() if not line.startswith("ask:")]
    write(tmp_path / "in" / "s001.yaml", "\n".join(lines).replace("cut_count:", "  cut_count:"))
    assert dendrograde.grade(folder, tmp_path / "in", tmp_path / "out", pdf=False)["students"][0]["score"] == 100
