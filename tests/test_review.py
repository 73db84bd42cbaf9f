"""The review desk, worked by keyboard in Chromium, and what its server refuses."""

import subprocess
import sys
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import pytest
from on_page import assert_accessible, focused, pick, said, tab_to
from playwright.sync_api import expect
from support import ROOT, blank_answer, cli, grades, make_set, model_answer, pdf_text, read, rows, simulated, write

from exercises.files.errors import InputError
from exercises.sets.problem_set import load_set
from grader.classroom.desk import Desk
from solutions_engine.solve import solve


@pytest.fixture
def review():
    """Starts the command on a set and its results, and gives the address that it prints."""
    servers = []

    def start(issued, out):
        command = [sys.executable, "-m", "dendrograde", "review", issued, out]
        servers.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8"))
        return next(line for line in servers[-1].stdout if line.startswith("Serving on")).split()[2]

    yield start
    for server in servers:
        server.terminate()
        server.communicate()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("#case[aria-busy=false]")


def begin(page, address):
    page.goto(address)
    page.wait_for_selector("#case[aria-busy=false]")


def is_on(page, title):
    expect(page.locator("#title")).to_contain_text(title)


def scores(out):
    return {student: row["score"] for student, row in grades(out).items()}


def test_the_demos_attention_list_is_cleared_by_keyboard(page, review, tmp_path):
    cli("demo", "--out", tmp_path)
    out = tmp_path / "results"
    listed = "".join(f"{row['name']},{n},{who},A,\n" for n, (who, row) in enumerate(grades(out).items(), 100))
    book = f"Student,ID,SIS User ID,Section,Homework 3 (1)\nPoints Possible,,,,100\n{listed}"
    cli("grade", tmp_path / "set", "--out", out, "--gradebook", write(tmp_path / "book.csv", book))
    followed = grades(out)["s010"]["score_if_followed"]
    begin(page, review(tmp_path / "set", out))
    is_on(page, "s010")
    expect(page.locator(".standing")).to_contain_text(f"{followed} / 100 with follow-through")
    assert_accessible(page)
    press(page, "a", "u")
    assert grades(out)["s010"]["status"] == "needs_review"
    press(page, "f", "s")
    page.keyboard.type("17/20")
    press(page, "Tab", "Tab")
    page.keyboard.type("Seen on paper, see #42")
    assert_accessible(page)
    press(page, "Enter")
    is_on(page, "s012")
    press(page, "z")
    is_on(page, "Nobody needs attention")
    assert_accessible(page)
    assert [scores(out)[each] for each in ("s010", "s011", "s012")] == [followed, "85", "0"]
    uploaded = {row["SIS User ID"]: row["Homework 3 (1)"] for row in rows(out / "upload" / "book.csv")}
    for student, score in scores(out).items():
        assert float(uploaded[student]) == float(score)
        assert f"{score} / 100" in pdf_text(out / "feedback" / f"{student}.pdf")
    assert "Seen on paper, see #42" in pdf_text(out / "feedback" / "s011.pdf")
    told = cli("grade", tmp_path / "set", tmp_path / "submissions", "--out", out).out
    assert "Changed" not in told and "Needs attention" not in told


def start_script(page, student, version=""):
    page.keyboard.type(student)
    if version:
        press(page, "Tab")
        page.keyboard.type(version)
    press(page, "Enter")
    is_on(page, f"The script of {student}")


def accept_until(page, label):
    """Enter, and only Enter, until this control has the focus."""
    for _ in range(60):
        if (before := focused(page)) == label:
            return
        page.keyboard.press("Enter")
        page.wait_for_function("before => document.activeElement.ariaLabel !== before", arg=before)
    pytest.fail(f"Enter never reaches {label}")


def test_paper_scripts_get_the_scores_that_their_files_would(page, review, tmp_path):
    issued, out = make_set(tmp_path, {"method": "single", "given": "distances"}, versions=2), tmp_path / "out"
    [exercise] = load_set(issued).exercises("A")
    name, right = exercise.problem.name, solve(exercise.problem)
    wrong = solve(exercise.problem._replace(method="complete"))
    begin(page, review(issued, out))
    assert_accessible(page)

    start_script(page, "s001")
    assert_accessible(page)
    press(page, "Control+Enter")
    said(page).to_contain_text("s001: 100 / 100")

    start_script(page, "s002", version="A")
    accept_until(page, "Step 2: height")
    page.keyboard.type("99")
    press(page, "Control+Enter")
    lines = model_answer(issued, "s001").replace("student: s001", "student: s003").splitlines()
    lines[[n for n, line in enumerate(lines) if "height:" in line][1]] = "    height: 99"
    files = {"s002": "\n".join(lines), "s003": simulated(issued, "s003", misconception="used-complete")}

    start_script(page, "s003")
    for number, step in enumerate(wrong.steps[:-1], 1):
        pick(page, f"Step {number}: merge", name(step.parts[0]))
        pick(page, f"Step {number}: with", name(step.parts[1]))
        for index, row in enumerate(step.after):
            for column in (each for each in step.after[:index] if step.cluster in (row, each)):
                accept_until(page, f"Step {number}: {name(row)} to {name(column)}")
                page.keyboard.type(str(wrong.matrix.get(row, column)))
    press(page, "Control+Enter")

    assert right.steps[-1].height != wrong.steps[-1].height
    for student, text in files.items():
        as_file = tmp_path / student
        cli("grade", issued, write(as_file / "s003.yaml", text), "--out", as_file / "out", "--no-pdf")
        assert scores(out)[student] == scores(as_file / "out")["s003"] != "100"
    assert "complete linkage" in pdf_text(out / "feedback" / "s003.pdf") and "complete" in read(out / "report.html")


def test_the_offer_follows_a_slip_and_a_script_can_be_mended(page, review, tmp_path):
    problem = {"method": "average", "points": {"A": [0], "B": [1], "C": [10]}}
    issued, out = make_set(tmp_path, {"problem": problem}, count=1), tmp_path / "out"
    begin(page, review(issued, out))
    start_script(page, "s001")
    accept_until(page, "C to A")
    page.keyboard.type("12")
    accept_until(page, "Step 1: C to AB")
    expect(page.locator("#context")).to_have_text("Enter accepts 10.5")
    press(page, "Control+s")
    unfinished = float(scores(out)["s001"])
    start_script(page, "s001")
    expect(page.get_by_label("C to A", exact=True)).to_have_value("12")
    press(page, "Control+Enter")
    assert unfinished < float(scores(out)["s001"]) < 100
    press(page, "Escape", "u", "u")
    assert grades(out)["s001"]["status"] == "missing"


@pytest.mark.parametrize(
    "exercise",
    [
        {"method": "ward", "size": 4, "ask": ["merges", "centres", "tree_heights", "cophenetic", {"cut_count": 2}]},
        {"method": "divisive", "size": 5, "ask": ["dendrogram"]},
        {"method": "single", "size": 5, "ask": ["distances", "merges", "updates", {"compare": "complete"}]},
        {"method": "average", "size": 5, "ask": ["distances", "which_tree"]},
    ],
    ids=lambda each: each["method"],
)
def test_one_key_enters_a_right_script_whatever_is_asked(page, review, tmp_path, exercise):
    begin(page, review(make_set(tmp_path, exercise, count=1), tmp_path / "out"))
    start_script(page, "s001")
    press(page, "Control+Enter")
    assert scores(tmp_path / "out") == {"s001": "100"}


def test_a_scripts_dendrogram_earns_only_what_is_on_the_paper(page, review, tmp_path):
    problem = {"method": "single", "points": {"A": [0], "B": [1], "C": [10]}}
    issued, out = make_set(tmp_path, {"problem": problem}, count=1), tmp_path / "out"
    begin(page, review(issued, out))
    start_script(page, "s001")
    accept_until(page, "Dendrogram")
    expect(page.locator("#context")).to_have_text("Enter accepts ((A, B), C)")
    press(page, "Control+s")
    assert scores(out) == {"s001": "85"}
    for typed, score in (("(A, (B, C))", "85"), ("", "100")):
        start_script(page, "s001")
        expect(page.get_by_label("Dendrogram", exact=True)).to_have_value("" if typed else "(A, (B, C))")
        page.get_by_label("Dendrogram", exact=True).fill(typed)
        press(page, "Control+Enter")
        assert scores(out) == {"s001": score}


def test_a_script_that_the_last_release_saved_reopens_with_its_dendrogram(page, review, tmp_path):
    issued, out = make_set(tmp_path, {"method": "single", "size": 4}, count=1), tmp_path / "out"
    Desk(issued, out)
    write(out / "kept" / "scripts" / "s001-1.yaml", model_answer(issued, "s001"))
    write(out / "overrides.yaml", "s001: {file: kept/scripts/s001-1.yaml}")
    begin(page, review(issued, out))
    press(page, "e")
    start_script(page, "s001")
    press(page, "Control+s")
    said(page).to_contain_text("Saved. s001: 100 / 100")


def test_explanations_are_marked_in_turn_with_comments_used_again(page, review, tmp_path):
    asked = {"method": "single", "size": 4, "ask": ["merges", {"explain": "Why?"}], "points": 45}
    issued, out = make_set(tmp_path, asked, count=2), tmp_path / "out"
    for student in ("s001", "s002"):
        work = model_answer(issued, student).partition("explain: |")[0]
        write(tmp_path / "in" / f"{student}.yaml", f"{work}explain: <img src=x onerror=fail()> It chains.\n")
    cli("grade", issued, tmp_path / "in", "--out", out)
    begin(page, review(issued, out))
    expect(page.locator("blockquote")).to_have_text("<img src=x onerror=fail()> It chains.")
    assert page.locator("img").count() == 0
    press(page, "m")
    press(page, "7", "Tab")
    page.keyboard.type("Name the points, too.")
    press(page, "Enter")
    is_on(page, "s002")
    assert_accessible(page)
    press(page, "1")
    assert scores(out) == {"s001": "42", "s002": "42"}
    assert "Name the points, too." in pdf_text(out / "feedback" / "s002.pdf")


def test_a_typed_script_waits_for_the_points_of_its_explanation_which_need_no_comment(page, review, tmp_path):
    asked = {"method": "single", "size": 4, "ask": ["merges", {"explain": "Why?"}], "points": 45}
    begin(page, review(make_set(tmp_path, asked, count=1), tmp_path / "out"))
    start_script(page, "s001")
    press(page, "Control+Enter")
    assert grades(tmp_path / "out")["s001"]["status"] == "needs_review"
    press(page, "m", "7", "Enter")
    assert scores(tmp_path / "out") == {"s001": "42"}


def test_files_are_picked_given_and_compared(page, review, tmp_path):
    issued, out = make_set(tmp_path, count=4), tmp_path / "out"
    work = {each: "distances:" + model_answer(issued, each).partition("distances:")[2] for each in ("s001", "s003")}
    write(tmp_path / "in" / "s001.yaml", work["s001"])
    write(tmp_path / "in" / "s001" / "draft.yaml", simulated(issued, "s001", slip="update"))
    write(tmp_path / "in" / "s002.yaml", work["s001"])
    write(tmp_path / "in" / "mine.yaml", work["s003"])
    write(tmp_path / "in" / "syllabus.pdf", "%PDF")
    cli("grade", issued, tmp_path / "in", "--out", out, "--no-pdf")
    begin(page, review(issued, out))
    assert_accessible(page)
    tab_to(page, "Use s001/draft.yaml")
    press(page, "Enter")
    expect(page.get_by_role("region", name="Beside s001").locator("pre")).to_have_count(2)
    assert_accessible(page)
    press(page, "a", "g")
    assert_accessible(page)
    page.keyboard.type("s003")
    press(page, "Enter", "i", "a")
    is_on(page, "Nobody needs attention")
    assert 90 < float(scores(out)["s001"]) < 100 and (scores(out)["s003"], scores(out)["s004"]) == ("100", "")
    assert rows(out / "attention.csv") == [] and not list(out.rglob("*.pdf"))


@pytest.fixture
def graded(tmp_path):
    """A set and its results, in which s001 sent a blank."""
    issued = make_set(tmp_path)
    blank = write(tmp_path / "s001.yaml", blank_answer(issued, "s001"))
    cli("grade", issued, blank, "--out", tmp_path / "out", "--no-pdf")
    return issued, tmp_path / "out"


def test_a_decision_is_never_applied_to_a_file_that_came_after_it_was_opened(page, review, graded, tmp_path):
    issued, out = graded
    begin(page, review(issued, out))
    late = write(tmp_path / "s001.yaml", simulated(issued, "s001", invents="random"))
    cli("grade", issued, late, "--out", out, "--no-pdf")
    press(page, "a")
    said(page).to_contain_text("has changed since you opened")
    expect(page.locator("#case")).to_contain_text("Working is mostly wrong")
    assert grades(out)["s001"]["status"] == "needs_review"


def test_only_the_page_itself_is_answered(review, graded):
    address = review(*graded)
    parts = urlsplit(address)

    def status(url, **headers):
        request = urllib.request.Request(url, b"{}", {"Content-Type": "application/json", **headers})
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return response.status
        except urllib.error.HTTPError as error:
            return error.code

    asked, site = f"{address}api/class", f"http://{parts.netloc}"
    assert parts.hostname == "127.0.0.1" and status(asked) == status(asked, Origin=site) == 200
    assert {status(f"{site}{path}") for path in ("/", "/api/class", f"{parts.path[:-2]}/api/class")} == {403}
    assert {status(asked, Host=host) for host in (f"example.test:{parts.port}", "127.0.0.1")} == {403}
    assert {status(asked, Origin=origin) for origin in ("http://example.test", "null", "http://127.0.0.1:1")} == {403}


def decide(desk, student, **entry):
    with desk.looking() as now:
        seen = now.state_of(now.student(student))
    desk.decide(student, entry, seen)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_what_was_written_by_hand_is_kept_and_undoing_restores_it(graded, ending):
    issued, out = graded
    desk = Desk(issued, out)
    by_hand = "# Mine.\ns001:\n  total: 5   # asked Bo\n  reason: Seen, once\n\n# For Cy:\ns002: {total: 7, reason: x}"
    before = write(out / "overrides.yaml", by_hand.replace("\n", ending)).read_bytes()
    decide(desk, "s001", total="9", reason='Said "no": {twice}')
    decide(desk, "s003", total="0", reason="None came.")
    assert list(scores(out).values()) == ["9", "7", "0"]
    assert all(line in read(out / "overrides.yaml") for line in by_hand.splitlines())
    with pytest.raises(InputError, match="above the maximum"):
        decide(desk, "s002", total="101", reason="x")
    desk.undo()
    desk.undo()
    assert (out / "overrides.yaml").read_bytes() == before and list(scores(out).values()) == ["5", "7", ""]


def test_keeping_an_outdated_decision_can_be_undone(graded, tmp_path):
    issued, out = graded
    desk = Desk(issued, out)
    decide(desk, "s001", total="5", reason="Seen.")
    cli("grade", issued, write(tmp_path / "s001.yaml", model_answer(issued, "s001")), "--out", out, "--no-pdf")
    decide(desk, "s001", total="5", reason="Seen.")
    assert scores(out)["s001"] == "5"
    desk.undo()
    assert rows(out / "attention.csv")[0]["kind"] == "override-outdated"
