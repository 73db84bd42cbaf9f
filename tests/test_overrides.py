"""Overrides and marks sheets take what people type, and refuse what could mean two things."""

import re
import shutil

import openpyxl
import pytest
from support import (
    blank_answer,
    cli,
    grades,
    make_set,
    model_answer,
    pdf_text,
    read,
    rows,
    simulated,
    store_in_thirds,
    write,
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Two exercises worth 30 and 20. s001 is right, s002 invented their values, and s003 sent nothing."""
    folder = tmp_path_factory.mktemp("course")
    exercises = {"method": "single", "size": 5, "points": 30}, {"method": "divisive", "size": 4, "points": 20}
    issued = make_set(folder, *exercises, versions=2)
    write(folder / "in" / "s001.yaml", model_answer(issued, "s001"))
    write(folder / "in" / "s002.yaml", simulated(issued, "s002", invents="random"))
    cli("grade", issued, folder / "in", "--out", folder / "out", "--no-pdf", "--html")
    return folder


@pytest.fixture
def out(course, tmp_path):
    return shutil.copytree(course / "out", tmp_path / "out")


def regrade(course, out, *words, overrides=None, ok=True):
    if overrides is not None:
        write(out / "overrides.yaml", overrides)
    return cli("grade", course / "set", "--out", out, "--no-pdf", *words, ok=ok)


def standing(out, student):
    row = grades(out)[student]
    return row["status"], row["score"]


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("total: 85/100", "42.5"),
        ("total: 17 / 20", "42.5"),
        ("total: 41/50", "41"),
        ("total: 85%", "42.5"),
        ("total: 7,5", "7.5"),
        ("total: 7½", "7.5"),
        ("total: 0", "0"),
        ("adjust: -5", "45"),
        ("adjust: −2.5", "47.5"),
        ("adjust: +5", "50"),
        ("parts: {2: 5/10}", "40"),
        ("parts: {Exercise 2: 1}\n  adjust: -40", "0"),
        ("parts: {2 splits: 0}", "43"),
        ("parts: {2: {Splits: 0}}", "43"),
        ("parts: {1 starting matrix: 1}", "45"),
    ],
)
def test_points_are_taken_as_they_are_typed(course, out, typed, score):
    regrade(course, out, overrides=f"s001:\n  {typed}\n  reason: Seen.\n")
    assert standing(out, "s001") == ("graded", score)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("total: +5", "adjust"),
        ("total: -5", "adjust"),
        ("total: 21/20", "above the maximum"),
        ("total: 1/2", "part of one point"),
        ("reason: Late; adjust: -5", "part of the reason"),
        ("total: 40-5", "not a number"),
        ("total: 5/0", "out of nothing"),
        ("total: 40\n  adjust: -5", "one thing"),
        ("adjust: -10%", "share"),
        ("parts: {2: 10, 2 splits: 3}", "as a whole"),
        ("parts: {2 merges: 1, 2 splits: 3}", "twice"),
        ("parts: {merges: 1}", "no part"),
        ("file: nowhere.yaml", "no file of theirs"),
        ("version: Z", "A, B"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(course, out, typed, told):
    before = read(out / "grades.csv")
    error = regrade(course, out, overrides=f"s001:\n  {typed}\n  reason: Seen.\n", ok=False).err
    assert told in error and "overrides.yaml, line" in error and read(out / "grades.csv") == before


@pytest.mark.parametrize(
    "layout",
    [
        "s001: {total: 40, reason: %s}",
        "s001: {reason: %s, total: 40}   # a note, to myself: {secret}",
        "s001: {total: 40,\n  reason: %s}",
        "s001:\n  reason: %s\n  total: 40",
        "s001:\r\n  total: 40\r\n  reason: %s   # a secret\r\n",
    ],
)
@pytest.mark.parametrize(
    "reason",
    [
        *("Late, but excused", "See ticket #42", "Note: it's [mostly] right, as in # 7", '"Good" work, 5: ok'),
        *("You merged {A, B}, then {C, D}", "*Only* the # of clusters is wrong"),
    ],
)
def test_a_reason_is_kept_whole(course, out, layout, reason):
    regrade(course, out, overrides=layout % reason + "\ns003: {total: 1, reason: 'Quoted, #1'}\n")
    assert [grades(out)[each]["reason"] for each in ("s001", "s003")] == [f"Override: {reason}", "Override: Quoted, #1"]


def test_short_forms_in_braces_are_read_and_a_misspelt_key_is_no_part_of_the_reason(course, out):
    regrade(course, out, overrides="s001: {total:7,5, comment: Short, but right}")
    assert standing(out, "s001") == ("graded", "7.5") and "Short, but right" in grades(out)["s001"]["reason"]
    assert "Did you mean 'adjust'" in regrade(course, out, overrides="s001: {reason: Late, ajust: -5}", ok=False).err


def test_a_comment_on_a_part_is_kept_whole(course, out):
    regrade(course, out, overrides="s001:\n  comments:\n    1: Good, see #42\n    2 splits: Why: ask\n  adjust: -1\n")
    page = read(out / "feedback" / "s001.html")
    assert "Good, see #42" in page and "Why: ask" in page and standing(out, "s001") == ("graded", "49")


def test_stopped_work_in_several_exercises_has_one_reason_with_the_whole_scores(out):
    row = grades(out)["s002"]
    assert row["reason"].count("follow-through") == 1
    assert f"scores {row['provisional_score']}, or {row['score_if_followed']} if" in row["reason"]


def test_a_comment_or_a_late_penalty_does_not_accept_doubtful_work(course, out):
    regrade(course, out, overrides="s001: {reason: A clear tree.}\ns002: {adjust: -1, reason: Late.}")
    assert [standing(out, each) for each in ("s001", "s002")] == [("graded", "50"), ("needs_review", "")]
    assert "A clear tree." in (page := read(out / "feedback" / "s001.html")) and "Score set" not in page


def test_a_student_who_is_noted_leaves_the_list_unless_their_score_is_held_back(course, out):
    regrade(course, out, overrides="s002: {noted: true}\ns003: {noted: true}")
    assert [row["who"] for row in rows(out / "attention.csv")] == ["s002"] and standing(out, "s003") == ("missing", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_overrides_are_read_as_any_editor_saves_them(course, out, encoding):
    regrade(course, out, overrides="s001: {reason: Très bien, déjà vérifié.}\r\n".encode(encoding))
    assert "Très bien, déjà vérifié." in grades(out)["s001"]["reason"]


def test_follow_through_takes_the_higher_of_the_two_scores(course, out):
    row = grades(out)["s002"]
    regrade(course, out, overrides="s002: {follow_through: true, reason: Seen.}")
    assert standing(out, "s002") == ("graded", row["score_if_followed"])
    assert (
        float(row["score_if_followed"]) > float(row["provisional_score"]) and row["score_if_followed"] in row["reason"]
    )


@pytest.mark.parametrize(("typed", "shown"), [("total: 42", "42 / 50"), ("parts: {1: 25, 2: 17}", "17 / 20")])
def test_feedback_does_not_contradict_a_score_set_by_hand(course, out, tmp_path, typed, shown):
    blank = write(tmp_path / "s003.yaml", blank_answer(course / "set", "s003"))
    regrade(course, out, blank)
    regrade(course, out, overrides=f"s003: {{{typed}, reason: Seen on paper.}}")
    page = read(out / "feedback" / "s003.html").partition("</style>")[2]
    assert shown in page and not re.search(r"\b0 / |Fix this first|blank|To be reviewed", page)


def test_text_waits_for_its_own_points(tmp_path):
    issued = make_set(tmp_path, {"method": "single", "size": 4, "ask": ["merges", {"explain": "Why?"}]}, count=1)
    write(
        tmp_path / "in" / "s001.yaml", model_answer(issued, "s001").partition("explain: |")[0] + "explain: It chains."
    )
    regrade(tmp_path, tmp_path / "out", tmp_path / "in", overrides="s001: {accept: true, reason: Seen.}")
    assert [row["kind"] for row in rows(tmp_path / "out" / "attention.csv")] == ["unmarked-text"]
    regrade(tmp_path, tmp_path / "out", overrides="s001: {parts: {explain: 100%}, comments: {explain: Just so.}}")
    assert standing(tmp_path / "out", "s001") == ("graded", "100")
    assert "Success at each step" in read(tmp_path / "out" / "report.html")


@pytest.mark.parametrize(
    ("typed", "then"),
    [
        ("adjust: -5, reason: Late.", ("graded", "45")),
        ("noted: true", ("graded", "50")),
        ("total: 0, reason: None came.", ("needs_review", "")),
    ],
)
def test_a_first_file_brings_back_only_a_decision_that_judged_the_work(course, out, tmp_path, typed, then):
    regrade(course, out, overrides=f"s003: {{{typed}}}")
    regrade(course, out, write(tmp_path / "s003.yaml", model_answer(course / "set", "s003")))
    assert standing(out, "s003") == then


def test_overridden_work_is_left_out_of_the_steps_of_the_report(course, out):
    regrade(course, out, overrides="s002: {accept: true, reason: Seen.}")
    steps = read(out / "report.html").partition("Success at each step")[2].partition("Misconceptions")[0]
    assert standing(out, "s002")[0] == "graded" and steps.count(">100%<") == steps.count("%<") > 5


def test_an_unknown_file_is_given_to_its_student_without_its_download(course, out, tmp_path):
    nameless = "exercises:" + model_answer(course / "set", "s003").partition("exercises:")[2]
    write(tmp_path / "late" / "mine.yaml", nameless)
    write(tmp_path / "late" / "syllabus.pdf", "%PDF")
    regrade(course, out, tmp_path / "late")
    shutil.rmtree(tmp_path / "late")
    assert "unknown-student (2)" in regrade(course, out, course / "in").out
    told = regrade(course, out, overrides="s003: {file: mine.yaml}\nignored files: [syllabus.pdf]").out
    assert "unknown-student" not in told and standing(out, "s003") == ("graded", "50")
    assert "unknown-student (2)" in regrade(course, out, overrides="").out and standing(out, "s003")[0] == "missing"


def test_the_blank_marks_sheet_is_filled_in_and_graded(course, tmp_path):
    blank = read(course / "set" / "private" / "marks.csv")
    filled = blank.replace("s001,,A,,,,", 's001,,A,28,15.5,,"Good, clear."').replace("s002,,B,,,,", "s002,,A,,,17/20,")
    sheet, out = write(tmp_path / "marks.csv", filled), tmp_path / "out"
    cli("grade", course / "set", "--marks", sheet, "--out", out)
    assert [(row["score"], row["variant"]) for row in grades(out).values()] == [("43.5", "A"), ("42.5", "A"), ("", "A")]
    assert "43.5 / 50" in (page := pdf_text(out / "feedback" / "s001.pdf")) and "Good, clear." in page
    assert "blank" not in page
    write(sheet, "ID;Total\ns003;12,5\ns001;\ns002;-\n".encode("utf-16"))
    regrade(course, out, "--marks", sheet, overrides="s001: {adjust: -3, reason: Late.}")
    assert [row["score"] for row in grades(out).values()] == ["40.5", "", "12.5"]


@pytest.mark.parametrize("methods", [["average"], ["divisive"], ["single", "ward", "divisive"]])
def test_the_full_marks_of_the_blank_sheet_come_to_the_maximum(tmp_path, methods):
    issued = make_set(tmp_path, *({"method": each, "size": 4} for each in methods), versions=1, count=1, title="Exam")
    header = list(rows(issued / "private" / "marks.csv")[0])[3:-2]
    full = [heading.rpartition(" ")[2].rstrip(")") for heading in header]
    sheet = write(tmp_path / "marks.csv", f"student,{','.join(header)}\ns001,{','.join(full)}")
    cli("grade", issued, "--marks", sheet, "--out", tmp_path / "out", "--no-pdf")
    assert len(full) > 2 and standing(tmp_path / "out", "s001") == ("graded", "100")


def test_a_percentage_in_a_workbook_is_not_a_fraction_of_one_point(course, out, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["student", "total"])
    workbook.active.append(["s003", 0.85])
    workbook.active["B2"].number_format = "0%"
    workbook.save(tmp_path / "marks.xlsx")
    regrade(course, out, "--marks", tmp_path / "marks.xlsx")
    assert standing(out, "s003") == ("graded", "42.5")


def test_marks_may_be_given_by_name_but_not_beside_a_classmates(tmp_path):
    make_set(tmp_path, roster="id,name\ns1,Ann Lee\ns2,Bo Lind\n")
    sheet = write(tmp_path / "marks.csv", "student,name,total\ns1,Bo Lind,5\n")
    assert "Row 2: It has the id of s1 (Ann Lee)" in regrade(tmp_path, tmp_path / "out", "--marks", sheet, ok=False).err
    regrade(tmp_path, tmp_path / "out", "--marks", write(sheet, "student,total\nLind Bo,5\n"))
    assert standing(tmp_path / "out", "s2") == ("graded", "5")


def test_accepting_a_file_that_came_after_a_marks_sheet_takes_the_files_score(course, out, tmp_path):
    regrade(course, out, "--marks", write(tmp_path / "marks.csv", "student,total\ns003,5\n"))
    told = regrade(course, out, write(tmp_path / "s003.yaml", model_answer(course / "set", "s003"))).out
    assert "since their marks were entered" in told and grades(out)["s003"]["provisional_score"] == "50"
    regrade(course, out, overrides="s003: {accept: true, reason: The resit counts.}")
    assert standing(out, "s003") == ("graded", "50")


def test_points_given_by_hand_come_back_for_review_when_their_maximum_changes(tmp_path):
    first, second = {"method": "single", "size": 4, "points": 12}, {"method": "ward", "size": 4, "points": 8}
    make_set(tmp_path, first, second, count=4)
    out, sheet = tmp_path / "out", write(tmp_path / "marks.csv", "student,1,2,total\ns001,,,17\ns002,9,8,\n")
    typed = "s003: {total: 10, reason: Paper.}\ns004: {total: 50%, reason: Paper.}"
    regrade(tmp_path, out, "--marks", sheet, overrides=typed)
    make_set(tmp_path, first, second | {"void": True}, count=4)
    assert "points have changed" in regrade(tmp_path, out).out
    assert [row["score"] for row in grades(out).values()] == ["", "9", "", "6"]
    regrade(tmp_path, out, "--marks", write(sheet, "student,total\ns001,9\n"), overrides=typed.replace("Paper", "Seen"))
    assert [row["score"] for row in grades(out).values()] == ["9", "9", "10", "6"]


def test_each_marker_can_bring_their_own_exercise(tmp_path):
    make_set(tmp_path, {"method": "single", "size": 4}, {"method": "complete", "size": 4}, count=1)
    for sheet, score in [
        ("student,1,comment\ns001,30,Neat.", ""),
        ("student,1,2\ns001,,40", "70"),
        ("student,1\ns001,35", "75"),
        ("student,2 distances,2 merges,2 updates,2 dendrogram\ns001,1,2,3,4", "45"),
        ("student,1,2\ns001,-,20", ""),
        ("student,1\ns001,5", "25"),
        ("student,total\ns001,60", "60"),
    ]:
        regrade(tmp_path, tmp_path / "out", "--marks", write(tmp_path / "marks.csv", sheet))
        row = grades(tmp_path / "out")["s001"]
        assert row["score"] == score and (not score or "Neat." in row["reason"])


@pytest.mark.parametrize("is_in_thirds", [False, True])
def test_full_half_marks_come_to_the_maximum_however_they_arrive(tmp_path, is_in_thirds):
    issued = make_set(tmp_path, *[{"method": "single", "size": 4}] * 3, versions=1, count=2)
    if is_in_thirds:
        store_in_thirds(issued)
    cli("grade", issued, write(tmp_path / "s002.yaml", model_answer(issued, "s002")), "--out", tmp_path / "out")
    for sheet in ("student,1\ns001,33.5\ns002,33.5", "student,2\ns001,33.5", "student,3\ns001,33"):
        regrade(tmp_path, tmp_path / "out", "--marks", write(tmp_path / "marks.csv", sheet))
    assert [row["score"] for row in grades(tmp_path / "out").values()] == ["100", "100"]


def test_generating_again_keeps_a_marks_sheet_that_was_filled_in(tmp_path):
    sheet = make_set(tmp_path, versions=2, count=2) / "private" / "marks.csv"
    make_set(tmp_path, versions=2, count=3)
    assert len(rows(sheet)) == 3
    filled = write(sheet, sheet.read_bytes().replace(b"s001,,A,", b"s001,,A,77")).read_bytes()
    make_set(tmp_path, versions=2, count=4)
    assert sheet.read_bytes() == filled


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        (
            "student,total\ns009,5\ns001,51\ns002,3",
            ["Row 2: The set has no student 's009'", "Row 3: Under 'total', '51'"],
        ),
        ("student,total\ns001,5\ns001,6", ["Row 3: s001 is also in row 2"]),
        ("student,1,2,total\ns001,20,10,35", ["Row 2: The parts come to 30"]),
        ("student,2 splits\ns001,19", ["Row 2", "above the maximum"]),
        ("student,1 mergse\ns001,1", ["Did you mean '1 merges'"]),
        ("student,seat\ns001,1", ["No column holds marks"]),
    ],
)
def test_bad_marks_are_refused_by_row(course, tmp_path, sheet, told):
    error = regrade(course, tmp_path / "new", "--marks", write(tmp_path / "marks.csv", sheet), ok=False).err
    assert all(each in error for each in told) and not (tmp_path / "new").exists()
