"""A question that is added from one file works through every door."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from on_page import begin, enter, save
from support import ROOT, blank_answer, grades, model_answer, pdf_text, write

PROBLEM = {"method": "single", "points": [0, 1, 3, 7, 15]}
ASK = ["merges", "nth_height", {"nth_branch": 2}]


def run(*words):
    command = [sys.executable, Path(__file__).with_name("toy_questions.py"), *map(str, words)]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"})
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("toy")
    config = write(place / "config.yaml", {"self_check": "full", "exercises": [{"problem": PROBLEM, "ask": ASK}]})
    run("generate", config, "--count", 1, "--out", place / "set")
    return place / "set"


def test_it_is_set_and_solved(folder):
    assert "Give the height of join 3." in pdf_text(folder / "private" / "handouts" / "s001" / "worksheet.pdf")
    assert blank_answer(folder, "s001").endswith("nth_branch:\n")
    solved = run(
        "solve", write(folder.parent / "p.yaml", {"problem": PROBLEM, "ask": {"nth_height": 3, "nth_branch": 2}})
    )
    assert "The height of join 3: 4" in solved and "The tree under join 2: ((A, B), C)" in solved


def test_it_is_checked_with_follow_through(folder, tmp_path):
    def verdicts(answer):
        marks = json.loads(run("check", write(tmp_path / "a.yaml", answer), "--json"))["marks"]
        return [mark["verdict"] for mark in marks if mark["kind"].startswith("nth")]

    right = model_answer(folder, "s001")
    assert verdicts(right.replace("((A, B), C)", "(C, (B, A))")) == ["correct", "correct"]
    assert verdicts(right.replace("height: 4\n", "height: 5\n")) == ["follow_through", "correct"]
    wrong = right.replace("nth_height: 4\n", "nth_height: 5\n").replace("((A, B), C)", "(A, (B, C))")
    assert verdicts(wrong) == ["wrong", "wrong"]


def test_it_is_answered_on_the_page_and_graded(folder, page, tmp_path):
    begin(page, folder, "s001")
    enter(page, "The height of join 3", 4)
    enter(page, "The tree under join 2", "((A, B), C)")
    run("grade", folder, save(page, tmp_path / "s001.yaml"), "--out", tmp_path / "results")
    assert grades(tmp_path / "results")["s001"]["score"] == "65"
