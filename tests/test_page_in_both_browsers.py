"""What the pages promise in Chromium and in Firefox alike."""

import random
import re
import shutil

import pytest
import yaml
from browsing import ChromiumTab, FirefoxTab, start_firefox
from conftest import needed
from on_page import ROSTER
from support import check, cli, make_set, pdf_text, write
from test_regrading import COUNT, messy_answer


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    binary = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    downloads = tmp_path_factory.mktemp("downloads")
    driver = start_firefox(binary, needed(shutil.which("geckodriver"), "geckodriver"), downloads)
    yield driver, downloads
    driver.quit()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    if request.param == "chromium":
        page = request.getfixturevalue("page")
        page.context.set_offline(True)
        yield ChromiumTab(page)
        return
    driver, downloads = request.getfixturevalue("firefox")
    yield FirefoxTab(driver, downloads)
    for handle in driver.window_handles[1:]:
        driver.switch_to.window(handle)
        driver.close()


@pytest.fixture
def assignment(request, tmp_path):
    """Makes a set's page. Firefox's storage lasts from test to test, so each has a set of its own."""
    seed = random.Random(request.node.name).randrange(10**6)
    return lambda *exercises: make_set(tmp_path, *exercises, roster=ROSTER, seed=seed) / "public" / "assignment.html"


def test_an_exported_page_offline_gives_the_commands_marks_on_all_recorded_answers(tab, tmp_path, pyodide):
    cli("export", make_set(tmp_path), "--to", "page", "--out", tmp_path / "page.html")
    tab.open((tmp_path / "page.html").as_uri())
    answers = list(map(messy_answer, range(COUNT)))
    replies = tab.run(
        """async answers => {
          const replies = await Promise.all(answers.map((answer) => askPython("check", { answer, hint: 4 })));
          return replies.map(({ score, status, marks }) => ({
            score, status, marks: marks.map(({ isHeight, ...mark }) => mark),
          }));
        }""",
        answers,
    )
    assert replies == [{key: result[key] for key in ("score", "status", "marks")} for result in map(check, answers)]


def test_feedback_printed_from_the_page_is_whole_at_twelve_points(tab, tmp_path, pyodide):
    folder = make_set(tmp_path, {"method": "single", "size": 12}, roster=ROSTER, self_check="full")
    cli("export", folder, "--to", "page", "--out", tmp_path / "page.html")
    tab.open((tmp_path / "page.html").as_uri())
    tab.sign_in("S1001")
    typed = tab.run(FILL, "")[:66]
    tab.run("() => { window.print = () => document.body.append('Printing'); }")
    tab.press("Print feedback")
    tab.shows("Printing")
    printed = unspaced(tab.pdf("a4"))
    assert "Feedback" in printed and "Clusterthese" not in printed
    assert [value for value in typed if value not in printed and f"√{value[5:-1]}" not in printed] == []


def unspaced(pdf):
    return "".join(pdf_text(pdf).split())


def test_two_tabs_stay_in_step_under_either_identifier(tab, assignment):
    address = assignment().as_uri()
    tab.open(address)
    tab.sign_in("S1001")
    tab.type("B to A", "11")
    other = tab.new_tab()
    other.open(address)
    other.sign_in("ADA@example.edu")
    assert other.value("B to A") == "11"
    other.type("C to A", "22")
    tab.wait("document.querySelector('[aria-label=\"C to A\"]').value === '22'")
    tab.run("() => { window.onstorage = window.onfocus = null; }")  # as when a tab is asleep
    other.type("C to B", "33")
    tab.type("D to A", "44")
    for each in (tab, other):
        each.reload()
        each.shows("To do")
        assert [each.value(label) for label in ("B to A", "C to A", "C to B", "D to A")] == ["11", "22", "33", "44"]


def test_on_a_shared_computer_nobody_is_shown_the_last_students_work(tab, assignment):
    address = assignment().as_uri()
    tab.open(address)
    tab.sign_in("S1001")
    tab.type("B to A", "4711")
    other = tab.new_tab()
    other.open(address)
    assert "S1001" not in other.text() and other.value("B to A") is None
    other.sign_in("007")
    assert other.value("B to A") == ""
    tab.press("Erase my work from this computer")
    tab.press("Erase it")
    tab.shows("Get your problems")
    assert "4711" not in tab.run("() => JSON.stringify(Object.values(localStorage)) + document.cookie")
    tab.sign_in("S1001")
    assert tab.value("B to A") == ""


def test_a_second_download_of_the_page_opens_with_the_work_and_never_sets_it_back(tab, assignment, tmp_path):
    first = assignment()
    second = shutil.copy(first, tmp_path / "assignment(1).html")

    def opened(path):
        new = tab.new_tab()
        new.open(path.as_uri())
        new.sign_in("S1001")
        return new

    opened(first).type("B to A", "√8; 100%")
    opened(second).type("C to A", "2")
    again = opened(first)
    assert (again.value("B to A"), again.value("C to A")) == ("√8; 100%", "2")
    typed = again.run(FILL, "9" * 200)  # too much for a cookie
    opened(second)
    assert opened(first).run("() => [...document.querySelectorAll('.work input')].map((box) => box.value)") == typed


def test_a_sandboxed_frame_still_gives_up_the_answer_and_claims_nothing_false(tab, assignment, tmp_path):
    frame = '<iframe sandbox="{}" src="assignment.html" width="1100" height="650"></iframe>'
    folder = assignment().parent
    tab.open(write(folder / "preview.html", frame.format("")).as_uri())
    other = tab.new_tab()
    other.open(write(folder / "frame.html", frame.format("allow-scripts")).as_uri())
    other.enter_frame()
    other.sign_in("S1001")
    other.type("B to A", "7")
    other.shows("This browser is not keeping your work")
    other.press("Save answer.yaml")
    other.press("No, copy it as text")
    other.shows("Your answer as text")
    assert yaml.safe_load(other.value("The text of answer.yaml"))["distances"] == {"B": {"A": 7}}
    assert "Not saved to a file yet" in other.text() and "Saved" not in other.text()
    assert "open it from your Downloads folder" in pdf_text(tab.pdf("a4"))


SCREEN = """() => Object.fromEntries([...document.querySelectorAll(".work :is(input, select)")]
  .filter((each) => each.value).map((each) => [each.ariaLabel, each.selectedOptions?.[0].text ?? each.value]))"""
ACT = """([selector, which, choice, text]) => {
  const pick = (list, share) => list[Math.floor(share * list.length)];
  const control = pick([...document.querySelectorAll(selector)].filter((each) => each.id !== window.typedIn), which);
  if (!control) return false;
  window.typedIn = control.tagName === "INPUT" ? control.id : null;
  if (control.tagName === "BUTTON") control.click();
  else control.value = control.options ? pick([...control.options].slice(1), choice).value : text;
  control.dispatchEvent(new Event(control.options ? "change" : "input"));
  return true;
}"""
MOVES = [".work input"] * 6 + [".work select"] * 2 + [".unchosen select"] * 7 + [".step-tools button"] * 2


def cells_of(screen, prefix):
    pairs = {re.fullmatch(rf"{prefix}(\w+) to (\w+)", label): value for label, value in screen.items()}
    return {frozenset(pair.groups()): value for pair, value in pairs.items() if pair}


def test_after_a_random_walk_of_edits_undos_and_reloads_the_file_is_what_the_screen_shows(tab, assignment):
    tab.open(assignment({"method": "average", "size": 7}).as_uri())
    tab.sign_in("S1001")
    rng, past, most_steps = random.Random(3), [], 0
    for turn in range(120):
        before, roll = tab.run(SCREEN), rng.random()
        if roll < 0.03:
            tab.reload()
            tab.shows("To do")
            assert tab.run(SCREEN) == before
            past = []
        elif roll < 0.15 and past:
            tab.run("() => document.querySelector('[aria-label=Undo]').click()")
            assert tab.run(SCREEN) == past.pop()
        elif tab.run(ACT, [rng.choice(MOVES), rng.random(), rng.random(), f"{turn}/7"]):
            past.append(before)
        if turn % 40 == 39:
            saved = yaml.load(tab.downloaded("Save answer.yaml"), yaml.BaseLoader)
            assert_file_is_screen(saved, tab.run(SCREEN))
            tab.shows("The saved file is up to date")
            most_steps = max(most_steps, len(saved["steps"]))
    assert most_steps > 3


def assert_file_is_screen(saved, screen):
    start = {frozenset((a, b)): value for a, row in saved["distances"].items() for b, value in row.items()}
    assert start == cells_of(screen, "")
    chosen = [number for number in range(1, 6) if {f"Step {number}: merge", f"Step {number}: with"} <= screen.keys()]
    assert len(saved["steps"]) == len(chosen) + (len(chosen) == 5)  # the last merge needs no choosing
    for number, step in enumerate(saved["steps"], 1):
        parts = step["merge"].split(" + ")
        if number in chosen:
            assert set(parts) == {screen[f"Step {number}: merge"], screen[f"Step {number}: with"]}
        assert step.get("height") == screen.get(f"Step {number}: height")
        row = {frozenset(("".join(sorted("".join(parts))), other)): v for other, v in step.get("distances", {}).items()}
        assert row == cells_of(screen, f"Step {number}: ")


FILL = """start => {
  const change = (control, value, event) => { control.value = value; control.dispatchEvent(new Event(event)); };
  for (let menu; (menu = [...document.querySelectorAll(".work select")].find((each) => !each.value)); ) {
    change(menu, menu.options[1].value, "change");
  }
  const boxes = [...document.querySelectorAll(".work input")];
  boxes.forEach((box, i) => change(box, `${start}sqrt(${300 + i})`, "input"));
  return boxes.map((box) => box.value);
}"""
HIDDEN = """() => [...document.querySelectorAll(".work input")].filter((box) => {
  box.scrollIntoView({ block: "center", inline: "nearest" });
  const { left, right, top, height } = box.getBoundingClientRect();
  const isCovered = [left + 4, right - 4].some((x) => document.elementFromPoint(x, top + height / 2) !== box);
  return isCovered || box.scrollWidth > box.clientWidth;
}).map((box) => box.ariaLabel)"""


def test_no_value_is_clipped_at_twelve_points_on_a_phone_or_in_print(tab, assignment):
    points = {f"City{number}": [number * number, 3 * number] for number in range(12)}
    tab.open(assignment({"problem": {"method": "single", "points": points}}).as_uri())
    tab.sign_in("S1001")
    typed = tab.run(FILL, "")
    assert len(typed) == 66 + 55 + 11
    for size in ((360, 640), (1280, 800)):
        tab.resize(*size)
        assert tab.run(HIDDEN) == []
        assert tab.run("() => document.documentElement.scrollWidth <= innerWidth")
    for paper in ("a4", "letter"):
        printed = unspaced(tab.pdf(paper))
        assert [value for value in typed if value not in printed] == []
