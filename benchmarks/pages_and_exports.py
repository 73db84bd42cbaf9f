"""What leaves the command line: each export, the review page, and checking in a browser."""

import shutil
import time
from pathlib import Path
from statistics import median

from measure import PRODUCT, generate, grade, post, run, serving, simulate_class

USUAL_CLASS = 40
WORKING = {"method": "average"}
EXPORTED = {"page": WORKING, "scorm": WORKING, "moodle": WORKING, "qti": {"method": "average", "ask": ["which_tree"]}}
EXPORTED |= {"gradescope": WORKING, "keys": WORKING}
TURNS = 9


def exports(scratch: Path) -> None:
    """The page, the activity and practice need Pyodide: set DENDROGRADE_PYODIDE, or let them download it."""
    print("| Export | Students | CPU, s | MB |\n|---|---|---|---|")
    out = scratch / "exported"
    for target, exercise in EXPORTED.items():
        for count in (USUAL_CLASS, 10 * USUAL_CLASS):
            generate(scratch, exercise, count, "--no-pdf")
            cost = run(*PRODUCT, "export", scratch / "set", "--to", target, "--out", out)
            print(f"| {target} | {count} | {cost.cpu:.1f} | {out.stat().st_size / 1e6:.1f} |", flush=True)
    cost = run(*PRODUCT, "export", "--to", "practice", "--out", out)
    print(f"| practice | | {cost.cpu:.1f} | {out.stat().st_size / 1e6:.1f} |")


def review(scratch: Path) -> None:
    for count in (USUAL_CLASS, 10 * USUAL_CLASS):
        generate(scratch, WORKING, count, "--no-pdf")
        grade(scratch, simulate_class(scratch / "set", scratch / f"review{count}"))
        with serving("review", scratch / "set", scratch / "results", "--no-open") as address:
            for action, request in (("class", {}), ("student", {"student": "s004"})):
                wait = median(post(f"{address}api/{action}", request) for _ in range(TURNS))
                print(f"Review of {count} students, showing the {action}: {wait:.0f} ms")


def browser(scratch: Path) -> None:
    """An exported page, from disk. This needs Playwright, and `chromium` on the path."""
    from playwright.sync_api import sync_playwright

    for size in (6, 20):
        generate(scratch, WORKING | {"size": size}, USUAL_CLASS, "--no-pdf")
        run(*PRODUCT, "export", scratch / "set", "--to", "page", "--out", scratch / "page.html")
        answer = (simulate_class(scratch / "set", scratch / f"browser{size}") / "s004.yaml").read_text("utf-8")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            times = [time.perf_counter()]
            page.goto((scratch / "page.html").as_uri())
            page.wait_for_selector("input")
            times.append(time.perf_counter())
            for _ in range(TURNS):
                page.evaluate("answer => askPython('check', {answer}).then(() => null)", answer)
                times.append(time.perf_counter())
        later = median(end - start for start, end in zip(times[2:], times[3:], strict=False))
        typing, first = times[1] - times[0], times[2] - times[0]
        print(f"Page, {size} points: typing at {typing:.1f} s, a check at {first:.1f} s, then {1000 * later:.0f} ms")
