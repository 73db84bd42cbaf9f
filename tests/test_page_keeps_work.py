"""Work on the assignment's page is never lost: through changed steps, opened files and upgrades."""

import json
import shutil

import pytest
import yaml
from on_page import ROSTER, assert_accessible, begin, cell, merge, open_file, paste, press, said, save
from playwright.sync_api import expect
from support import ROOT, cli, make_set, read, write

RELEASED = ROOT / "tests" / "saved_by_0.2"  # by that version's pages, in Chromium; never edit them


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("set"), {"method": "single", "size": 7}, roster=ROSTER)


def steps(page, tmp_path):
    saved = yaml.safe_load(read(save(page, tmp_path / "answer.yaml")))
    return [(step["merge"], step.get("height")) for step in saved["steps"]]


def test_putting_a_later_merge_first_keeps_every_other_step(page, folder, tmp_path):
    begin(page, folder)
    for number, pair in enumerate([("A", "B"), ("AB", "C"), ("ABC", "D"), ("F", "G"), ("E", "FG")], 1):
        merge(page, number, *pair, str(number))
    cell(page, "Step 4: FG to ABCD").fill("44")
    merge(page, 1, "F", "G")
    expected = [("F + G", 4), ("A + B", 1), ("AB + C", 2), ("ABC + D", 3), ("E + FG", 5), ("ABCD + EFG", None)]
    assert steps(page, tmp_path) == expected
    expect(cell(page, "Step 4: FG to ABCD")).to_have_value("44")


def test_steps_are_inserted_moved_removed_and_brought_back(page, folder, tmp_path):
    begin(page, folder)
    merge(page, 1, "A", "B", "1")
    merge(page, 2, "AB", "C", "2")
    expect(cell(page, "Step 2: move up")).to_have_count(0)  # it needs the step before it
    press(page, "Step 2: insert a step before")
    assert steps(page, tmp_path) == [("A + B", 1), ("AB + C", 2)]
    cell(page, "New step: merge").select_option(label="D")
    cell(page, "New step: with").select_option(label="E")
    assert_accessible(page)
    press(page, "Step 2: move up")
    assert steps(page, tmp_path) == [("D + E", None), ("A + B", 1), ("AB + C", 2)]
    press(page, "Step 2: remove")
    expect(page.get_by_text("Set aside: AB + C.")).to_be_visible()
    assert steps(page, tmp_path) == [("D + E", None)]
    press(page, "Undo")
    assert steps(page, tmp_path) == [("D + E", None), ("A + B", 1), ("AB + C", 2)]
    press(page, "Redo")
    assert steps(page, tmp_path) == [("D + E", None)]


def test_clusters_are_merged_by_clicking_a_cell_or_the_plot(page, folder, tmp_path):
    begin(page, folder)
    cell(page, "D to B").fill("3")
    press(page, "Merge B with D")
    page.keyboard.type("3")
    for point in "DA":
        page.locator(f"[data-point={point}]").click()
    assert steps(page, tmp_path) == [("B + D", 3), ("A + BD", None)]
    expect(page.locator(".plot polygon")).to_have_count(2)


def test_the_page_says_what_is_left_and_whether_the_file_is_current(page, folder, tmp_path):
    begin(page, folder)
    progress = expect(page.locator("#progress"))
    progress.to_have_text("To do: 21 boxes and 6 steps. Not saved to a file yet.")
    cell(page, "B to A").fill("1")
    save(page, tmp_path / "answer.yaml")
    said(page).to_contain_text("Saved answer.yaml, with 20 boxes and 6 steps still to do")
    merge(page, 1, "A", "B")
    said(page).to_be_empty()
    page.reload()
    progress.to_have_text("To do: 26 boxes and 5 steps. Changed since you saved.")
    press(page, "Step 1: remove")
    progress.to_contain_text("The saved file is up to date")


def test_opening_a_file_asks_before_it_replaces_even_one_merge(page, folder, tmp_path):
    begin(page, folder)
    merge(page, 1, "A", "B")
    saved = save(page, tmp_path / "first.yaml")
    merge(page, 1, "A", "C")
    open_file(page, "Open a saved answer", saved)
    press(page, "Cancel")
    assert steps(page, tmp_path) == [("A + C", None)]
    open_file(page, "Open a saved answer", saved)
    press(page, "Replace it")
    said(page).to_contain_text("The file is open")
    assert steps(page, tmp_path) == [("A + B", None)]
    press(page, "Undo")
    assert steps(page, tmp_path) == [("A + C", None)]


def test_a_file_that_canvas_returned_opens_with_its_feedback(page, folder, tmp_path):
    begin(page, folder, "007")
    cell(page, "B to A").fill("4711")
    sent = save(page, tmp_path / "answer.yaml")
    write(tmp_path / "in" / "wojciklukasz_007_880123_answer.yaml", read(sent))
    cli("grade", folder, tmp_path / "in", "--out", tmp_path / "results", "--no-pdf")
    page.evaluate("localStorage.clear()")
    page.reload()
    open_file(page, "Open a saved answer", tmp_path / "results" / "feedback" / "007.yaml")
    expect(page.locator("pre")).to_contain_text("you wrote 4711")
    expect(cell(page, "B to A")).to_have_value("4711")


def test_a_file_from_another_assignment_is_refused(page, folder):
    begin(page, folder)
    open_file(page, "Open a saved answer", RELEASED / "answer.yaml")
    said(page).to_contain_text("from another assignment")


def test_a_handout_goes_between_practice_and_its_own_page(page, site, folder, tmp_path):
    page.goto(site)
    open_file(page, "Open an answer file", folder / "private" / "handouts" / "S1001" / "answer.yaml")
    cell(page, "B to A").fill("4711")
    saved = save(page, tmp_path / "answer.yaml")
    press(page, "Practise one like this")
    expect(cell(page, "B to A")).to_have_value("")
    other = page.context.new_page()
    other.goto(site)
    assert "S1001" not in other.inner_text("body")
    other.get_by_role("button", name="Open: A handout").click()
    other.keyboard.type("007\n")
    expect(other.get_by_role("alert")).to_contain_text("not the id")
    other.get_by_label("Your student id").fill("s1001")
    other.keyboard.press("Enter")
    expect(cell(other, "B to A")).to_have_value("4711")
    page.goto((folder / "public" / "assignment.html").as_uri())
    open_file(page, "Open a saved answer", saved)
    expect(cell(page, "B to A")).to_have_value("4711")


@pytest.fixture
def released_page(tmp_path):
    folder = shutil.copytree(RELEASED / "set", tmp_path / "set")
    roster = write(tmp_path / "roster.csv", ROSTER)
    cli("generate", RELEASED / "config.yaml", "--roster", roster, "--out", folder, "--no-pdf")
    return folder / "public" / "assignment.html"


def store(page, address, name):
    page.goto(address)
    page.evaluate("items => Object.assign(localStorage, items)", json.loads(read(RELEASED / name)))
    page.reload()


def assert_is_the_released_answer(page, tmp_path):
    assert yaml.safe_load(read(save(page, tmp_path / "new.yaml"))) == yaml.safe_load(read(RELEASED / "answer.yaml"))


def test_a_file_that_the_released_page_saved_opens_whole(page, released_page, tmp_path):
    page.goto(released_page.as_uri())
    open_file(page, "Open a saved answer", RELEASED / "answer.yaml")
    said(page).to_contain_text("The file is open")
    assert_is_the_released_answer(page, tmp_path)


def test_work_that_the_released_page_kept_under_two_identifiers_opens(page, released_page, tmp_path):
    store(page, released_page.as_uri(), "assignment-storage.json")
    page.keyboard.type("S1001\n")
    page.wait_for_selector(".columns")
    assert_is_the_released_answer(page, tmp_path)
    page.reload()
    press(page, "Open it instead")
    expect(cell(page, "D to C").first).to_have_value("99")


def test_practice_that_the_released_page_kept_opens(page, site):
    store(page, site, "practice-storage.json")
    page.get_by_role("button", name="Open: Single linkage").click()
    expect(cell(page, "B to A")).to_have_value("1.41")


def test_a_classmates_file_in_downloads_is_refused_even_on_the_same_problem(page, tmp_path):
    given = {"problem": {"method": "single", "points": [0, 1, 5, 12]}}
    begin(page, make_set(tmp_path, given, roster=ROSTER), "007")
    cell(page, "B to A").fill("4711")
    theirs = save(page, tmp_path / "answer.yaml")
    press(page, "Change student")
    page.keyboard.type("S1001\n")
    open_file(page, "Open a saved answer", theirs)
    said(page).to_contain_text("another student's")
    expect(page.locator("#who")).to_have_text("Student S1001")
    expect(cell(page, "B to A")).to_have_value("")


def test_a_practice_file_is_not_taken_for_the_assignments(page, site, folder, tmp_path):
    paste(page, site)
    cell(page, "B to A").fill("4711")
    with page.expect_download() as download:
        press(page, "Save answer.yaml")
    download.value.save_as(tmp_path / "answer.yaml")
    begin(page, folder)
    open_file(page, "Open a saved answer", tmp_path / "answer.yaml")
    said(page).to_contain_text("practice problem")
    expect(cell(page, "B to A")).to_have_value("")


def test_the_page_asks_who_is_there_when_it_is_opened_again_in_the_same_tab(page, folder):
    begin(page, folder)
    cell(page, "B to A").fill("4711")
    page.reload()
    expect(cell(page, "B to A")).to_have_value("4711")
    address = page.url
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_timeout(300)  # long enough to have signed anyone in
    page.get_by_label("Your student id").fill("S1001")
    press(page, "Start")
    expect(cell(page, "B to A")).to_have_value("4711")
