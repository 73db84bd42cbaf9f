"""The pages that carry their own Python: how they are made, and what they do with no server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from on_page import POINTS, ROSTER, assert_accessible, begin, cell, open_file, press, said, save, unpacked
from playwright.sync_api import expect
from support import cli, make_set, model_answer, pdf_text, write

import dendrograde
from dendrograde.web import menu, runtime
from dendrograde.web.bank import drawn_from, shared_recipes, shelf_for


@pytest.fixture
def host():
    """Serves a folder as a static host does, and gives its address and the list of what was asked of it."""
    servers = []

    def serve(folder):
        asked = []

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *words):
                asked.append(self.path)

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/", asked

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def download_from(host, monkeypatch, tmp_path):
    def point_at(folder):
        address, asked = host(folder)
        monkeypatch.delenv("DENDROGRADE_PYODIDE", raising=False)
        monkeypatch.setattr(runtime, "PYODIDE_ADDRESS", address)
        monkeypatch.setattr(runtime.pooch, "os_cache", lambda name: tmp_path / "cache")
        return asked

    return point_at


def test_pyodide_is_downloaded_once(download_from, npm_package, tmp_path):
    asked, folder = download_from(npm_package("pyodide")), make_set(tmp_path)
    for _ in range(2):
        cli("export", folder, "--to", "page", "--out", tmp_path / "page.html")
    assert sorted(asked) == sorted(f"/{name}" for name in runtime.PYODIDE_FILES)
    assert (tmp_path / "page.html").stat().st_size < 12e6


@pytest.mark.parametrize("served", [{}, {"pyodide.mjs": "not the pinned file"}], ids=["missing", "altered"])
def test_without_the_true_pyodide_export_says_how_to_get_it_and_writes_nothing(
    download_from, tmp_path, monkeypatch, served
):
    (tmp_path / "host").mkdir()
    for name, text in served.items():
        write(tmp_path / "host" / name, text)
    download_from(tmp_path / "host")
    export = partial(cli, "export", "--to", "practice", "--out", tmp_path / "out" / "practice.html", ok=False)
    assert "npm install pyodide@" in export().err
    monkeypatch.setenv("DENDROGRADE_PYODIDE", str(tmp_path / "host"))
    assert "pyodide.mjs is missing or differs" in export().err
    assert not (tmp_path / "out").exists()


def test_export_says_which_targets_take_a_set(tmp_path):
    assert "needs a set" in cli("export", "--to", "page", ok=False).err
    assert "takes no set" in cli("export", tmp_path, "--to", "practice", ok=False).err


def test_the_plain_page_grows_by_under_600_bytes_a_student(tmp_path):
    sizes = [(make_set(tmp_path / str(n), count=n) / "public" / "assignment.html").stat().st_size for n in (1, 101)]
    assert sizes[0] < 150_000 and sizes[1] - sizes[0] < 100 * 600


def test_a_given_trees_page_holds_no_matrix(tmp_path):
    folder = make_set(tmp_path, {"given": "tree", "size": 5, "ask": ["merges", "cophenetic"]}, count=1)
    assert '"given":null' in unpacked(folder / "public" / "assignment.html")


def test_the_bank_gives_the_nearest_kind_that_it_has():
    recipes = [{"method": "single", "size": size, **more} for size in "46" for more in ({}, {"metric": "manhattan"})]
    wanted = {"method": "single", "size": "9", "given": "points", "metric": "manhattan", "dimensions": "3"}
    drawn = drawn_from(list(map(shelf_for, shared_recipes(recipes))), wanted)
    assert {(each.method, each.size, each.metric) for each in drawn} == {("single", 6, "manhattan")}


def test_a_page_for_credit_shows_what_cannot_be_read_and_opens_any_file(page, pyodide, tmp_path):
    folder = make_set(tmp_path, {"method": "average", "size": 4}, roster=ROSTER)
    cli("export", folder, "--to", "page", "--out", tmp_path / "page.html")
    begin(page, tmp_path / "page.html")
    cell(page, "B to A").fill("sqrt(")
    cell(page, "C to A").fill("999")
    press(page, "Check")
    expect(page.locator("[data-verdict] input")).to_have_attribute("aria-label", "B to A")
    expect(page.locator("#feedback")).not_to_contain_text("line")
    assert_accessible(page)
    # Edited by hand, with a stamp that claims more than the set allows, and then returned with feedback.
    edited = model_answer(folder, "S1001").replace("problem:", "self_check: full\nproblem:")
    open_file(page, "Open a saved answer", write(tmp_path / "edited.yaml", f"{edited}\n# Feedback\n# Well done.\n"))
    press(page, "Replace it")
    expect(page.locator("pre")).to_contain_text("Well done.")
    press(page, "Check")
    said(page).to_contain_text("not marked here. All that you typed can be read")
    result = dendrograde.grade(folder, save(page, tmp_path / "answer.yaml"), tmp_path / "results", pdf=False)
    assert result["students"][0]["score"] == 100


def test_practice_needs_no_server_of_ours(page, pyodide, host, tmp_path, monkeypatch):
    monkeypatch.setattr(menu, "SIZES", (6,))
    monkeypatch.setattr(menu, "METHODS", {name: menu.METHODS[name] for name in ("single", "ward")})
    cli("export", "--to", "practice", "--out", tmp_path / "practice.html")
    address, asked = host(tmp_path)
    page.goto(f"{address}practice.html")
    page.context.set_offline(True)
    press(page, "Start a problem")
    cell(page, "B to A").fill("999")
    press(page, "Check")
    said(page).to_contain_text("Hint 1 of 4")
    page.evaluate("() => { window.print = () => (window.printed = true); }")
    press(page, "Print feedback")
    page.wait_for_function("window.printed")
    printed = pdf_text(page.pdf())
    assert "you wrote 999" in printed and "Cluster these" not in printed
    page.go_back()
    choosing = page.locator(".card", has_text="Choose a problem")
    choosing.get_by_label("Method").select_option("ward")
    choosing.get_by_label("What to work out").select_option("choices")
    press(page, "Make this problem")
    page.get_by_role("radio").nth(1).check()
    press(page, "Worked solution")
    expect(page.get_by_role("button", name="Next step")).to_be_visible()
    press(page, "New problem")
    page.locator("textarea").fill(POINTS)
    press(page, "Read it")
    expect(page.locator(".preview")).to_contain_text("these 4 points")
    assert asked == ["/practice.html"]
