"""A check marks the very box that it is about, and the data stays in view while a box is filled."""

import base64

import pytest
from on_page import cell, merge, open_file, press, said
from playwright.sync_api import expect
from support import write

from dendrograde.web.handlers import check, read
from exercises.files.errors import InputError

TREE = "problem: {method: single, points: [0, 1, 10, 30]}\nask: [dendrogram, tree_heights]\n"
FOR_CREDIT = "set: s\nvariant: v\n"


def opened(page, site, tmp_path, text):
    page.goto(site)
    open_file(page, "Open an answer file", write(tmp_path / "problem.yaml", text))
    page.wait_for_selector(".columns")


def marked(page, verdict):
    press(page, "Check")
    page.wait_for_selector("[data-verdict]")
    controls = page.locator(f"[data-verdict={verdict}] :is(input, select)")
    return [each.get_attribute("aria-label") for each in controls.all()]


def test_a_wrong_height_on_the_tree_marks_its_box_and_not_the_right_merge(page, site, tmp_path):
    opened(page, site, tmp_path, TREE)
    merge(page, 1, "A", "B", "1")
    merge(page, 2, "AB", "C", "10")
    assert marked(page, "wrong") == ["Step 2: height"]
    assert marked(page, "correct") == ["Step 1: merge", "Step 1: with", "Step 1: height"]


@pytest.mark.parametrize("typed", ["abc", "1,5 or 2", "sqrt(2", ")2("])
def test_a_height_on_the_tree_that_cannot_be_read_is_shown_before_it_is_handed_in(page, site, tmp_path, typed):
    opened(page, site, tmp_path, FOR_CREDIT + TREE)
    merge(page, 1, "A", "B", "1")
    merge(page, 2, "AB", "C", typed)
    assert marked(page, "unreadable") == ["Step 2: height"]
    said(page).to_contain_text("cannot be read")


def test_a_number_that_is_no_centre_is_still_a_height(page, site, tmp_path):
    problem = "problem: {method: centroid, points: [[0, 0], [3, 0], [9, 9], [20, 0]]}\nask: [merges, centres]\n"
    opened(page, site, tmp_path, FOR_CREDIT + problem)
    merge(page, 1, "A", "B", "3")
    cell(page, "Step 1: centre").fill("3")
    assert marked(page, "unreadable") == ["Step 1: centre"]


@pytest.mark.parametrize("length", [15, 40])
def test_sequences_fit_a_phone_and_a_cell_shows_its_two_aligned(page, site, tmp_path, length):
    rows = {"Wren": ("ACGT" * 10)[:length], "Robin": ("ACGA" * 10)[:length], "Finch": ("TTGA" * 10)[:length]}
    page.set_viewport_size({"width": 375, "height": 700})
    opened(page, site, tmp_path, f"problem: {{method: single, sequences: {rows}}}")
    cell(page, "Robin to Wren").focus()
    expect(page.locator("#context")).to_contain_text("Robin ACGAA CGAAC")
    assert page.locator(".statement td[class]").count() == 3 * length
    is_cut_short = "each => each.scrollWidth > each.clientWidth"
    assert not any(each.evaluate(is_cut_short) for each in page.locator(".statement .scroll, #dock").all())


def test_work_on_other_data_is_not_read_into_the_page():
    def reading(text):
        return read({"sheet": FOR_CREDIT + TREE, "file": base64.b64encode(text.encode()).decode()})

    work = "dendrogram: (((A, B), C), D)\n"
    assert reading(work) == reading(TREE + work)
    with pytest.raises(InputError, match="not have the same exercises"):
        reading(TREE.replace("30", "31") + work)


def test_the_hint_for_a_blank_explanation_asks_for_words():
    marks = check({"answer": "problem: {method: single, points: [1, 2, 6]}\nask: [explain: Why?]", "hint": "3"})[
        "marks"
    ]
    assert marks[-1]["message"].endswith("is blank. Answer in a few sentences.")
