"""The answer page and the practice server, in real Chromium."""

import re
import threading

import pytest
import waitress
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import cli, grades, make_set, model_answer, pdf_text, read, write

import dendrograde
from dendrograde.web.app import create_app
from exercises.sets.problem_set import load_set
from solutions_engine.clusters import members
from solutions_engine.solve import solve

ROSTER = "id,name,email\nS1001,Ada Okafor,ada@example.edu\n007,Łukasz Wójcik,lw@example.edu\n"
POINTS = "A 1 1\nB 2 2\nC 5 6\nD 9 2"


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page = context.new_page()
    page.set_default_timeout(15000)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


@pytest.fixture(scope="module")
def site():
    server = waitress.create_server(create_app(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}/"


def begin(page, set_folder, student="S1001"):
    page.goto((set_folder / "public" / "assignment.html").as_uri())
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
    solution, name, ask = solve(exercise.problem), exercise.problem.name, exercise.ask
    if exercise.asks_start:
        enter_matrix(page, solution, [1 << i for i in range(exercise.problem.size)])
    for number, step in enumerate(solution.steps if ask.dendrogram else solution.steps[: exercise.steps_asked], 1):
        is_asked = number <= exercise.steps_asked
        if exercise.problem.divisive:
            if sum(cluster.bit_count() > 1 for cluster in step.before) > 1:
                pick(page, f"Step {number}: split", name(step.cluster))
            enter(page, f"Step {number}: diameter", step.height)
            for index, each in enumerate(step.rounds if is_asked and ask.updates else (), 1):
                for point, value in each.values.items():
                    enter(page, f"Step {number}, round {index}: {name(point)}", value)
                pick(page, f"Step {number}, round {index}: move", name(each.move) or "none")
            for point in members(step.cluster) if step.rounds and not (is_asked and ask.updates) else ():
                page.keyboard.press("Tab")
                if step.parts[0] >> point & 1:
                    page.keyboard.press("Space")
            continue
        if len(step.before) > 2:
            pick(page, f"Step {number}: merge", name(step.parts[0]))
            pick(page, f"Step {number}: with", name(step.parts[1]))
        enter(page, f"Step {number}: height", step.height)
        if is_asked and ask.updates:
            enter_matrix(page, solution, step.after, step.cluster, f"Step {number}: ")
    for question in ask.questions:
        answer = question.answer(exercise.problem, solution.joins)
        if question.answer_type == "number":
            enter(page, f"Cophenetic distance of {' and '.join(exercise.problem.labels_of(question.pair))}", answer)
            continue
        for point in range(exercise.problem.size):
            page.keyboard.press("Tab")
            page.keyboard.type(str(next(n for n, cluster in enumerate(answer, 1) if cluster >> point & 1)))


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
    form = page.locator("form", has_text="From a textbook")
    form.get_by_label("Method").select_option(method)
    form.get_by_label("Given").select_option(given)
    form.locator("textarea").fill(text)
    form.get_by_role("button").click()
    page.wait_for_selector(".columns")


def cell(page, label):
    return page.get_by_label(label, exact=True)


@pytest.mark.parametrize(
    "exercises",
    [
        [{"method": "average", "size": 5}, {"method": "divisive", "size": 5}],
        [{"method": "single", "size": 4, "ask": ["cut_height", "cut_count", "cophenetic", {"compare": "complete"}]}],
        [{"method": "ward", "size": 5, "ask": ["merges", "updates", {"steps": 2}, "dendrogram"]}],
        [{"method": "complete", "size": 4, "given": "similarities", "rubric": {"whole_matrices": True}}],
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
    expect(page.locator("[data-carries]", has_text="√5")).to_have_count(2)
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
        page.get_by_role("button", name="Feedback PDF").click()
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


def test_html_feedback_and_the_class_report_are_accessible(page, tmp_path):
    cli("demo", "--out", tmp_path)
    for name in ("feedback/s004.html", "feedback/s010.html", "report.html"):
        page.goto((tmp_path / "results" / name).as_uri())
        assert_accessible(page)
