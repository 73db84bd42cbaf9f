"""The practice page, served, in real Chromium."""

import re

import pytest
from on_page import assert_accessible, cell, open_file, paste, press
from playwright.sync_api import expect
from support import make_set, model_answer, pdf_text, write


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
    for told, untold in (("Hint 1", "coordinates"), ("coordinates", "3²"), ("√(3² + 4²)", "= 5"), ("= 5", "Work out")):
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
