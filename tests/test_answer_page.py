"""The assignment's page, in real Chromium."""

import re

import pytest
from on_page import ROSTER, assert_accessible, begin, cell, open_file, save, work_by_keyboard
from playwright.sync_api import expect
from support import cli, grades, make_set, pdf_text, read, write

import dendrograde
from exercises.sets.problem_set import load_set


@pytest.mark.parametrize(
    "exercises",
    [
        [{"method": "average", "size": 5}, {"method": "divisive", "size": 5}],
        [{"method": "single", "size": 4, "ask": ["cut_height", "cut_count", "cophenetic", {"compare": "complete"}]}],
        [{"method": "ward", "size": 5, "ask": ["merges", "updates", {"steps": 2}, "dendrogram"]}],
        [{"method": "complete", "size": 4, "given": "similarities", "rubric": {"whole_matrices": True}}],
        [
            {"method": "centroid", "size": 4, "ask": ["centres", "tree_heights"]},
            {"given": "tree", "size": 5, "ask": ["which_cut", "same_tree"]},
        ],
        [{"method": "divisive", "size": 5, "given": "distances", "ask": ["merges", "dendrogram"]}],
    ],
)
def test_keyboard_alone_earns_full_marks(page, tmp_path, exercises):
    folder = make_set(tmp_path, *exercises, roster=ROSTER)
    problem_set = load_set(folder)
    begin(page, folder)
    for exercise in problem_set.exercises(problem_set.students[0].variant):
        work_by_keyboard(page, exercise)
    assert_accessible(page)
    cli("grade", folder, save(page, tmp_path / "answer.yaml"), "--out", tmp_path / "results", "--no-pdf")
    assert grades(tmp_path / "results")["S1001"]["score"] == "100"


def test_a_mistyped_id_is_caught_and_nothing_outside_is_fetched(page, tmp_path):
    folder = make_set(tmp_path, roster=ROSTER)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "public" / "assignment.html").as_uri())
    page.keyboard.type("S1010\n")
    expect(page.get_by_role("status")).to_contain_text("not on this assignment's list")
    assert_accessible(page)
    page.get_by_label("Your student id").fill(" LW@example.edu ")
    page.keyboard.press("Enter")
    page.wait_for_selector(".columns")
    result = dendrograde.grade(folder, save(page, tmp_path / "answer.yaml"), tmp_path / "results", pdf=False)
    assert [each["flags"] for each in result["students"] if each["student"] == "007"] == [["untouched"]]
    assert all(url.startswith(("file:", "blob:")) for url in requests)


def test_work_survives_a_reload_a_changed_step_and_reopening(page, tmp_path):
    folder = make_set(tmp_path, roster=ROSTER)
    begin(page, folder)
    cell(page, "F to E").fill("sqrt(5)")
    for number, (a, b) in enumerate(["AB", "CD", ("AB", "E")], 1):
        cell(page, f"Step {number}: merge").select_option(label=a)
        cell(page, f"Step {number}: with").select_option(label=b)
        cell(page, f"Step {number}: height").fill(f"{number}/3")
    expect(page.locator("span.carried", has_text="√5")).to_have_count(2)
    cell(page, "Step 1: with").select_option(label="F")
    expect(cell(page, "Step 2: height")).to_have_value("2/3")
    expect(cell(page, "Step 3: merge")).to_have_value("")
    cell(page, "Step 1: with").select_option(label="B")
    page.reload()
    expect(cell(page, "Step 3: height")).to_have_value("3/3")
    saved = save(page, tmp_path / "answer.yaml")
    page.evaluate("localStorage.clear()")
    page.reload()
    open_file(page, "Open a saved answer", write(tmp_path / "edited.yaml", read(saved).replace("2/3", "9", 1)))
    expect(page.get_by_role("status")).to_contain_text("unedited")
    open_file(page, "Open a saved answer", saved)
    expect(cell(page, "Step 2: height")).to_have_value("2/3")


def test_an_instructors_text_stays_text(page, tmp_path):
    problem = {"method": "single", "points": {"<b>x": [0], "NO": [1], "</script>": [5]}}
    folder = make_set(tmp_path, {"problem": problem}, roster=ROSTER, title="<i>{0}</i>", instructions="<img src=x>")
    begin(page, folder)
    assert page.locator("body b, body i, body img").count() == 0
    work_by_keyboard(page, load_set(folder).exercises(load_set(folder).students[0].variant)[0])
    result = dendrograde.grade(folder, save(page, tmp_path / "answer.yaml"), tmp_path / "results", pdf=False)
    assert result["students"][0]["score"] == 100


def test_html_feedback_and_the_class_report_are_accessible(page, tmp_path):
    cli("demo", "--out", tmp_path)
    for name in ("feedback/s004.html", "feedback/s010.html", "report.html"):
        page.goto((tmp_path / "results" / name).as_uri())
        assert_accessible(page)


def test_a_blank_printout_has_room_for_every_step(page, tmp_path):
    begin(page, make_set(tmp_path, {"method": "single", "size": 6}, roster=ROSTER))
    assert re.findall(r"Step (\d)", pdf_text(page.pdf())) == list("12345")
