"""The practice page, served, in real Chromium."""

import random
import re

import pytest
import yaml
from browsing import ChromiumTab
from on_page import assert_accessible, cell, merge, open_file, paste, press, said
from playwright.sync_api import expect
from support import make_set, model_answer, pdf_text, read, write

import dendrograde
from grader.reading.submission import read_submission, stated_exercises
from grader.simulate import Behaviour, simulated_answer


def test_a_slip_is_marked_on_its_own_cell_and_hints_come_in_stages(page, site, tmp_path):
    page.goto(site)
    assert_accessible(page)
    paste(page, site)
    cell(page, "B to A").fill("sqrt(2)")
    cell(page, "C to B").fill("7")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-verdict=wrong] input")).to_have_attribute("aria-label", "C to B")
    expect(page.locator("[data-verdict=correct] input")).to_have_attribute("aria-label", "B to A")
    assert_accessible(page)
    for told, untold in (("Hint 1", "measuring"), ("measuring", "(5, 6)"), ("(5, 6)", "= 5"), ("= 5", "Work out")):
        expect(page.get_by_role("status")).to_contain_text(told)
        expect(page.get_by_role("status")).not_to_contain_text(untold)
        page.get_by_role("button", name="Next hint").click()
    with page.expect_download() as download:
        press(page, "Feedback PDF")
    assert "you wrote 7" in pdf_text(download.value.path())


def test_the_worked_solution_steps_through_and_cuts(page, site):
    paste(page, site)
    page.get_by_role("button", name="Worked solution").click()
    page.get_by_role("button", name="Next step").click()
    expect(page.get_by_role("heading", name=re.compile("Merge A \\+ B"))).to_be_visible()
    assert page.locator("svg polygon").count() == 1
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("Cut at 5: ABC + D")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize("method", ["centroid", "divisive"])
@pytest.mark.parametrize(("self_check", "told"), [("reading", "not marked here"), ("full", "All right: 100")])
def test_an_opened_handout_obeys_self_check_and_offers_practice(page, site, tmp_path, method, self_check, told):
    folder = make_set(tmp_path, {"method": method, "size": 5, "ask": ["cut_count"]}, self_check=self_check)
    page.goto(site)
    open_file(page, "Open an answer file", write(tmp_path / "answer.yaml", model_answer(folder, "s001")))
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_contain_text(told)
    expect(page.get_by_role("button", name="Worked solution")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("button", name="Practise one like this").click()
    expect(page.get_by_role("button", name="Worked solution")).to_be_visible()
    expect(page.get_by_role("heading", level=2).first).to_contain_text(method, ignore_case=True)


def test_one_click_starts_a_problem_and_back_stays_on_the_site(page, site):
    page.goto(site)
    press(page, "Start a problem")
    cell(page, "B to A").fill("4711")
    page.reload()
    expect(cell(page, "B to A")).to_have_value("4711")
    page.go_back()
    press(page, "Start a problem")
    expect(cell(page, "B to A")).to_have_value("")
    press(page, "New problem")
    assert_accessible(page)
    page.get_by_role("button", name="Open: Single linkage").click()
    expect(cell(page, "B to A")).to_have_value("4711")


def test_the_menu_offers_only_what_goes_together(page, site):
    page.goto(site)
    menu = page.locator(".card", has_text="Choose a problem")
    menu.get_by_label("Data").select_option("sequences-hamming")
    menu.get_by_label(re.compile("^Heights")).select_option("half")
    press(page, "Make this problem")
    expect(page.locator(".statement")).to_contain_text("half the distance")
    page.go_back()
    menu.get_by_label("Method").select_option("ward")
    expect(menu.get_by_label("Data")).to_have_value("points-euclidean")


def test_pasted_data_is_shown_as_read_and_remembered(page, site):
    page.goto(site)
    page.locator("textarea").fill("P 0 0\nQ 3 4\nR 0 12")
    press(page, "Read it")
    expect(page.locator(".preview tr")).to_have_text(["PQR", "x030", "y0412"])
    expect(page.locator(".preview")).to_contain_text("Euclidean")
    page.reload()
    expect(page.locator("textarea")).to_have_value("P 0 0\nQ 3 4\nR 0 12")


def test_a_score_and_its_marks_go_when_the_work_changes(page, site):
    paste(page, site, "A 0\nB 3")
    cell(page, "B to A").fill("3")
    cell(page, "Step 1: height").fill("3")
    press(page, "Check")
    said(page).to_contain_text("100 / 100")
    cell(page, "B to A").fill("4")
    expect(page.locator("body")).not_to_contain_text("100", use_inner_text=True)
    expect(page.locator("[data-verdict]")).to_have_count(0)


def test_an_unfinished_problems_pdf_gives_no_answer(page, site):
    paste(page, site, "A 0\nB 317\nC 1000")
    with page.expect_download() as download:
        press(page, "Feedback PDF")
    assert "683" not in pdf_text(download.value.path())


def test_a_wrong_branch_marks_the_step_that_made_it(page, site, tmp_path):
    page.goto(site)
    problem = "problem: {method: single, points: [0, 1, 10, 30]}\nask: [dendrogram]\n"
    open_file(page, "Open an answer file", write(tmp_path / "problem.yaml", problem))
    merge(page, 1, "A", "C")
    merge(page, 2, "AC", "B")
    press(page, "Check")
    expect(page.locator("[data-verdict=wrong] select").first).to_have_attribute("aria-label", "Step 1: merge")
    expect(page.locator(".tree .mistaken")).to_have_count(1)


def test_a_misconception_is_remembered_and_tested_again(page, site, tmp_path):
    problem = {"method": "complete", "points": [0, 2, 5, 9, 20]}
    exercise = stated_exercises(read_submission(f"problem: {problem}"))[0].exercise
    answer = simulated_answer([exercise], Behaviour(misconception="used-single"), random.Random(0))
    page.goto(site)
    open_file(page, "Open an answer file", write(tmp_path / "answer.yaml", answer))
    press(page, "Check")
    ChromiumTab(page).wait("localStorage['dendrograde:misconceptions']")
    press(page, "New problem")
    expect(page.locator(".card", has_text="Your last misconception")).to_contain_text("single linkage")
    press(page, "Test me on this")
    page.wait_for_selector(".columns")
    with page.expect_download() as download:
        press(page, "Save answer.yaml")
    fresh = yaml.safe_load(read(download.value.path()))["problem"]
    assert fresh["method"] == "complete" and fresh["points"] != problem["points"]
    assert set(dendrograde.solve(fresh).joins) != set(dendrograde.solve(fresh | {"method": "single"}).joins)


def test_a_phone_keeps_its_place_and_shows_what_a_cell_is_about(page, site):
    page.set_viewport_size({"width": 360, "height": 640})
    paste(page, site, "\n".join(f"{name} {i} {i * i}" for i, name in enumerate("ABCDEFGHIJKL")), "divisive")
    cell(page, "L to K").focus()
    expect(page.locator("#context")).to_have_text("L (11, 121) to K (10, 100)")
    mover = cell(page, "Step 1, round 1: move")
    mover.scroll_into_view_if_needed()
    mover.select_option(label="L")
    expect(cell(page, "Step 1, round 2: move")).to_be_attached()
    expect(mover).to_be_in_viewport()
    press(page, "Pictures")
    expect(page.locator(".tree")).to_be_in_viewport()
    assert_accessible(page)
