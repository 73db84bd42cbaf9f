"""Doing in a page what a student does."""

import base64
import gzip
import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from solutions_engine.clusters import members
from solutions_engine.solve import solve

ROSTER = "id,name,email\nS1001,Ada Okafor,ada@example.edu\n007,Łukasz Wójcik,lw@example.edu\n"
POINTS = "A 1 1\nB 2 2\nC 5 6\nD 9 2"


expect.set_options(timeout=45000)


def begin(page, set_folder, student="S1001"):
    page.goto((set_folder / "public" / "assignment.html" if set_folder.is_dir() else set_folder).as_uri())
    page.keyboard.type(f"{student}\n")
    page.wait_for_selector(".columns")


def focused(page):
    return page.evaluate("(e => e.getAttribute('aria-label') || e.textContent)(document.activeElement)")


def tab_to(page, *labels):
    for _ in range(200):
        if focused(page) in labels:
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {labels}")


def enter(page, label, text):
    tab_to(page, label)
    page.keyboard.type(str(text))


def pick(page, label, option):
    tab_to(page, label)
    for _ in range(25):
        if page.evaluate("document.activeElement.selectedOptions[0].text") == option:
            return
        page.keyboard.press("ArrowDown")
    pytest.fail(f"{label} has no {option}")


def enter_matrix(page, solution, clusters, new=None, prefix=""):
    name = solution.problem.name
    for index, row in enumerate(clusters):
        for column in clusters[:index]:
            if new in (None, row, column):
                enter(page, f"{prefix}{name(row)} to {name(column)}", solution.matrix.get(row, column))


def work_by_keyboard(page, exercise):
    solution, ask = solve(exercise.problem), exercise.ask
    if exercise.asks_start:
        enter_matrix(page, solution, [1 << i for i in range(exercise.problem.size)])
    for number, step in enumerate(solution.steps if ask.dendrogram else solution.steps[: exercise.steps_asked], 1):
        work_step = split_by_keyboard if exercise.problem.step_kind == "split" else merge_by_keyboard
        work_step(page, exercise, solution, number, step)
    for question in ask.questions:
        answer_by_keyboard(page, exercise.problem, question, question.answer(exercise.problem, solution.joins))


def split_by_keyboard(page, exercise, solution, number, step):
    name, has_rounds = exercise.problem.name, exercise.ask.updates and number <= exercise.steps_asked
    if sum(cluster.bit_count() > 1 for cluster in step.before) > 1:
        pick(page, f"Step {number}: split", name(step.cluster))
    enter(page, f"Step {number}: diameter", step.height)
    for index, each in enumerate(step.rounds if has_rounds else (), 1):
        for point, value in each.values.items():
            enter(page, f"Step {number}, round {index}: {name(point)}", value)
        pick(page, f"Step {number}, round {index}: move", name(each.move) or "none")
    for point in members(step.cluster) if step.rounds and not has_rounds else ():
        page.keyboard.press("Tab")
        if step.parts[0] >> point & 1:
            page.keyboard.press("Space")


def merge_by_keyboard(page, exercise, solution, number, step):
    name, is_asked = exercise.problem.name, number <= exercise.steps_asked
    if len(step.before) > 2:
        pick(page, f"Step {number}: merge", name(step.parts[0]))
        pick(page, f"Step {number}: with", name(step.parts[1]))
    enter(page, f"Step {number}: height", step.height)
    if is_asked and exercise.ask.centres:
        enter(page, f"Step {number}: centre", f"({', '.join(map(str, solution.centres()[step.cluster]))})")
    if is_asked and exercise.ask.updates:
        enter_matrix(page, solution, step.after, step.cluster, f"Step {number}: ")


def answer_by_keyboard(page, problem, question, answer):
    subject = question.subject(problem)
    title = subject[0].upper() + subject[1:]
    if question.answer_type == "partition":
        for point, label in enumerate(problem.labels):
            group = next(number for number, cluster in enumerate(answer, 1) if cluster >> point & 1)
            pick(page, f"{title}: cluster of {label}", str(group))
    elif question.answer_type == "choice":
        tab_to(page, f"{title}: option 1")
        page.keyboard.press("Space")
        for _ in range(answer):
            page.keyboard.press("ArrowDown")
    else:
        enter(page, title, answer)


def save(page, path, label="Save answer.yaml"):
    tab_to(page, label)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    download.value.save_as(path)
    return path


def open_file(page, label, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label).click()
    chooser.value.set_files(path)


def assert_accessible(page):
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def paste(page, site, text=POINTS, method="single", given="points"):
    page.goto(site)
    card = page.locator(".card", has_text="From a textbook")
    card.get_by_label("Method").select_option(method)
    card.get_by_label("Kind of data").select_option(given)
    card.locator("textarea").fill(text)
    press(page, "Read it")
    press(page, "Use this data")
    page.wait_for_selector(".columns")


def cell(page, label):
    return page.get_by_label(label, exact=True)


def press(page, label):
    """A button, which may be under More."""
    if page.locator(".more button", has_text=label).count():
        page.locator(".more summary").click()
    page.get_by_role("button", name=label, exact=True).click()


def merge(page, number, first, second, height=""):
    cell(page, f"Step {number}: merge").select_option(label=first)
    cell(page, f"Step {number}: with").select_option(label=second)
    if height:
        cell(page, f"Step {number}: height").fill(height)


def said(page):
    return expect(page.get_by_role("status"))


def unpacked(path):
    """A page's text, and that of the sheets that are compressed in it."""
    text = path.read_text("utf-8")
    data = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', text)[1])
    return "\n".join([text, *(gzip.decompress(base64.b64decode(each)).decode() for each in data["sheets"])])
