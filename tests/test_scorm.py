"""The SCORM activity, in Chromium, against an LMS runtime that we did not write."""

import zipfile
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from on_page import ROSTER, begin, cell, merge, press, work_by_keyboard
from playwright.sync_api import expect
from scorm_host import Host
from support import cli, grades, make_set, simulated

from dendrograde.exports.scorm import LONGEST_VALUE, room_needed
from dendrograde.web.handlers import check, submit
from exercises.sets.problem_set import load_set

TITLE = 'Trees </title> & "roots"'
EXERCISE = {"method": "average", "size": 4, "points": 8, "rubric": {"weights": {"updates": 60}}}


@pytest.fixture(scope="module")
def exported(tmp_path_factory, pyodide):
    folder = tmp_path_factory.mktemp("scorm")
    issued = make_set(folder, EXERCISE, roster=ROSTER, title=TITLE, self_check="full")
    cli("export", issued, "--to", "scorm", "--out", folder / "scorm.zip")
    return folder


@pytest.fixture
def lms(exported, npm_package):
    host = Host(exported / "scorm.zip", npm_package("scorm-again") / "dist" / "scorm12.min.js")
    yield host
    host.close()


def launch(page, lms, student, credit="credit"):
    page.goto(lms.address(student, credit))
    activity = page.frames[1]
    activity.wait_for_selector(".columns")
    return activity


def leave(page):
    """The LMS takes the activity away. Returns the calls that it refused."""
    page.evaluate("document.querySelector('iframe').remove()")
    calls = page.evaluate("calls")
    assert (calls[0]["name"], calls[-1]["name"]) == ("LMSInitialize", "LMSFinish")
    return [call for call in calls if call["error"] != "0"]


def progress(activity):
    return expect(activity.locator("#progress"))


def hand_in(activity):
    press(activity, "Submit")
    press(activity, "Submit it")


def test_the_manifest_names_the_page_and_keeps_the_title_as_text(exported):
    with zipfile.ZipFile(exported / "scorm.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        assert {each.get("href") for each in manifest.findall(".//{*}file")} <= set(archive.namelist())
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert [each.text for each in manifest.findall(".//{*}title")] == [TITLE, TITLE]


def test_a_student_starts_leaves_resumes_elsewhere_and_submits(page, lms, exported):
    problem_set = load_set(exported / "set")
    [exercise] = problem_set.exercises(problem_set.students[0].variant)
    activity = launch(page, lms, "ada@example.edu")
    work_by_keyboard(SimpleNamespace(evaluate=activity.evaluate, keyboard=page.keyboard), exercise)
    cell(activity, "Step 3: height").fill("√9801")
    progress(activity).to_contain_text("saved in the LMS")
    assert leave(page) == []
    assert lms.records["ada@example.edu"]["core"]["lesson_status"] == "incomplete"

    page.evaluate("localStorage.clear()")  # another computer
    activity = launch(page, lms, "ada@example.edu")
    expect(cell(activity, "Step 3: height")).to_have_value("√9801")
    for hint in (1, 2, 3, 3):  # even `self_check: full` gives no value before Submit
        press(activity, "Next hint")
        expect(activity.get_by_role("status")).to_contain_text(f"Hint {hint} of 4")
    before = activity.locator("#feedback").inner_text()
    hand_in(activity)
    expect(activity.locator("#outcome")).to_contain_text("You scored")
    assert "Expected" in activity.locator("#outcome").inner_text() and "Expected" not in before

    with page.expect_download() as download:
        press(activity, "Save answer.yaml")
    press(activity, "Yes")
    download.value.save_as(exported / "in" / "answer.yaml")
    cli("grade", exported / "set", exported / "in", "--out", exported / "out", "--no-pdf")
    score = float(grades(exported / "out")["S1001"]["score"])
    assert leave(page) == []
    core = lms.records["ada@example.edu"]["core"]
    assert 4 < score < 8 and float(core["score"]["raw"]) == pytest.approx(100 * score / 8, abs=0.07)
    assert core["lesson_status"] == "completed"

    activity = launch(page, lms, "ada@example.edu")
    progress(activity).to_have_text("This attempt is closed.")
    assert not activity.get_by_role("button", name="Submit").count()
    assert activity.locator(".columns input").count() > 0 == activity.locator(".columns input:enabled").count()
    assert leave(page) == [] and lms.records["ada@example.edu"]["core"]["score"] == core["score"]


def test_a_failed_commit_is_shown_and_loses_nothing(page, lms):
    activity = launch(page, lms, "007")
    progress(activity).to_contain_text("saved in the LMS")
    lms.is_failing = True
    cell(activity, "B to A").fill("12.5")
    progress(activity).to_contain_text("has not taken your latest work")
    leave(page)
    assert "12.5" not in lms.records["007"]["suspend_data"]

    activity = launch(page, lms, "007")
    expect(cell(activity, "B to A")).to_have_value("12.5")
    hand_in(activity)
    progress(activity).to_contain_text("has not taken your submission")
    expect(activity.locator("#outcome")).to_have_text("Not yet received")
    leave(page)

    activity = launch(page, lms, "007")
    progress(activity).to_contain_text("has not taken your submission")
    lms.is_failing = False
    page.evaluate("calls.splice(1)")
    press(activity, "Try again")
    expect(activity.locator("#outcome")).to_contain_text("Submitted: 0%")
    assert leave(page) == [] and page.evaluate("localStorage.length") == 0
    core = lms.records["007"]["core"]
    assert "12.5" in lms.records["007"]["suspend_data"]
    assert (core["lesson_status"], core["score"]["raw"]) == ("completed", "0")


def test_work_too_long_for_the_lms_is_never_cut_short(page, lms):
    activity = launch(page, lms, "007")
    activity.evaluate("DATA.mostCharacters = 80")  # four points cannot fill 4,096
    cell(activity, "B to A").fill("1+" * 20)
    progress(activity).to_contain_text("shorten your longest values")
    cell(activity, "B to A").fill("3")
    progress(activity).to_contain_text("saved in the LMS")
    assert leave(page) == []


def test_someone_off_the_roster_gets_the_same_problems_each_time(page, lms):
    def problems(student):
        lms.records.clear()
        return launch(page, lms, student).locator(".statement").inner_text()

    seen = {student: problems(student) for student in ("guest1", "guest2", "guest3", "guest4", "guest5", "guest6")}
    assert problems("guest1") == seen["guest1"] and len(set(seen.values())) == 2


def test_a_preview_cannot_submit_and_a_page_outside_an_lms_says_so(page, lms):
    activity = launch(page, lms, "007", credit="no-credit")
    merge(activity, 1, "A", "B")
    progress(activity).to_contain_text("preview")
    assert not activity.get_by_role("button", name="Submit").count()
    page.goto(lms.address("007").partition("?")[0] + "package/index.html")
    expect(page.locator("#sheet")).to_contain_text("Open this from your course")


@pytest.mark.parametrize(
    ("self_check", "has_marks", "has_values"), [("reading", 0, 0), ("hints", 1, 0), ("full", 1, 1)]
)
def test_feedback_is_what_self_check_allows(tmp_path, self_check, has_marks, has_values):
    reply = submit({"answer": simulated(make_set(tmp_path, self_check=self_check), "s001", slip="update")})
    assert 90 < reply["percent"] < 100 and "instructor" not in reply["summary"]
    assert bool(reply["marks"]) == bool(reply["html"]) == has_marks
    assert ("Expected" in f"{reply['html']} {reply['marks']}") == has_values


def test_work_for_review_reports_the_score_that_grade_holds_and_says_to_ask(tmp_path):
    issued = make_set(tmp_path, count=1)
    answer = simulated(issued, "s001", invents="random")
    (tmp_path / "s001.yaml").write_text(answer, "utf-8")
    cli("grade", issued, tmp_path / "s001.yaml", "--out", tmp_path / "out", "--no-pdf")
    reply = submit({"answer": answer})
    assert reply["percent"] == float(grades(tmp_path / "out")["s001"]["provisional_score"])
    assert "ask your instructor" in reply["summary"]


@pytest.mark.parametrize(
    ("exercises", "told"),
    [
        ([{"method": "single", "size": 10}] * 3, "SCORM keeps 4,096"),
        ([{"method": "single", "ask": [{"explain": "Why?"}]}], "Exercise 1 asks for text"),
    ],
)
def test_a_set_that_cannot_run_is_refused(tmp_path, exercises, told):
    issued = make_set(tmp_path, *exercises, count=1)
    assert told in cli("export", issued, "--to", "scorm", "--out", tmp_path / "scorm.zip", ok=False).err
    assert not (tmp_path / "scorm.zip").exists()


# Steps are chosen at random, every box is filled, and the longest packing is returned.
FILL_AT_RANDOM = """async (longest) => {
  const sheet = await sheetOf(DATA.variants[0], "");
  let seed = 1;
  const any = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
  const fill = (exercise) => {
    const work = emptyWork();
    for (let step; !(step = stepsOf(exercise, work).at(-1)).parts; ) {
      const first = any(step.open);
      const round = step.rounds.at(-1);
      if (round) work.moves[moveKey(step.cluster, round.splinter)] = any(singletonsOf(round.rest));
      else work.plan.push(exercise.asks.divisive ? [first] : [first, any(step.open.filter((each) => each !== first))]);
    }
    for (const { table, key } of boxesOf(exercise, work)) {
      work[table][key] = "1".repeat(table === "centres" ? 2 * longest : longest);
    }
    for (const { key, type } of exercise.questions) {
      work.answers[key] = type === "partition" ? { ...exercise.labels.map((_, i) => `${i + 1}`) } : "1".repeat(longest);
    }
    return work;
  };
  return Math.max(...Array.from({ length: 20 }, () => packWorks(sheet, sheet.exercises.map(fill)).length));
}"""


@pytest.mark.parametrize(
    "exercise",
    [
        {"method": "single", "size": 12, "ask": ["cut_count", "cophenetic", {"compare": "complete"}]},
        {"method": "centroid", "size": 7},
        {"method": "divisive", "size": 8, "given": "distances"},
    ],
)
def test_the_room_that_export_keeps_holds_what_the_page_packs(page, tmp_path, exercise):
    issued = make_set(tmp_path, exercise, count=1)
    begin(page, issued, "s001")
    problem_set = load_set(issued)
    room = room_needed(problem_set.exercises(problem_set.students[0].variant))
    assert 0.6 * room < page.evaluate(FILL_AT_RANDOM, LONGEST_VALUE) < room - 50


def test_a_second_tab_stays_in_step_and_cannot_submit_after_the_values_are_shown(page, lms):
    other_page = page.context.new_page()
    first, second = launch(page, lms, "007"), launch(other_page, lms, "007")
    cell(first, "B to A").fill("11")
    expect(cell(second, "B to A")).to_have_value("11")
    cell(second, "C to A").fill("22")
    expect(cell(first, "C to A")).to_have_value("22")
    hand_in(first)
    expect(first.locator("#outcome")).to_contain_text("You scored")
    progress(second).to_have_text("This attempt is closed.")
    assert not second.get_by_role("button", name="Submit").count()
    assert leave(page) == leave(other_page) == []
    activity = launch(page, lms, "007")
    progress(activity).to_have_text("This attempt is closed.")
    expect(cell(activity, "C to A")).to_have_value("22")


def test_a_file_saved_before_submit_tells_no_value_when_it_is_checked_elsewhere(page, lms):
    activity = launch(page, lms, "007")
    cell(activity, "B to A").fill("999")
    press(activity, "Copy the answer as text")
    text = activity.locator("dialog textarea").input_value()
    assert "Hint 3 of 4" in check({"answer": text, "hint": "4"})["advice"]
