"""The exported autograder, run by its own two scripts in Gradescope's layout."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import blank_answer, cli, make_set, model_answer, read, simulated, write

from grader.classroom.gradescope import autograde

ROSTER = "id,name,email\nS1,Ada Okafor,ada@example.edu\nS2,Bo Lind,bo@example.edu\n"
ADA = {"email": "ADA@example.edu", "name": "A. O.", "id": 5}


@pytest.fixture
def root(tmp_path):
    cli("export", make_set(tmp_path, roster=ROSTER), "--to", "gradescope", "--out", tmp_path / "autograder.zip")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "autograder" / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    return tmp_path / "autograder"


def submit(root, answer, *users):
    write(root / "submission" / "answer.yaml", answer)
    # Gradescope's total includes whatever part is marked by hand, so it must not scale the score.
    write(root / "submission_metadata.json", json.dumps({"users": users, "assignment": {"total_points": "120.0"}}))


def shown_at_once(results):
    return [test for test in results["tests"] if test["visibility"] == "visible"]


@pytest.mark.skipif(
    not os.environ.get("GRADESCOPE_PYTHON"), reason="set GRADESCOPE_PYTHON to a Python 3.10; it needs the network"
)
def test_the_two_scripts_work_as_uploaded(root):
    python = os.environ["GRADESCOPE_PYTHON"]
    (root / "bin").mkdir()
    write(root / "bin" / "python3", f'#!/bin/sh\nexec "{python}" "$@"\n').chmod(0o755)
    environment = os.environ | {"AUTOGRADER_ROOT": str(root), "PATH": f"{root / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    submit(root, simulated(root.parent / "set", "S1", slip="update"), ADA)
    shutil.copy(root / "source" / "run_autograder", root)
    for script in ("source/setup.sh", "run_autograder"):
        subprocess.run(["bash", script], cwd=root, env=environment, check=True, stdout=sys.stderr)
    assert json.loads(read(root / "results" / "results.json"))["score"] == 97


def test_marks_are_by_step_and_hidden_until_published(root):
    submit(root, simulated(root.parent / "set", "S1", slip="update"), ADA)
    results = autograde(root, "after_published")
    assert shown_at_once(results) == [
        {"name": "Your file can be read", "status": "passed", "output": "", "visibility": "visible"}
    ]
    steps = results["tests"][1:]
    assert [test["name"] for test in steps[:2]] == ["Exercise 1: Starting matrix", "Exercise 1: Step 1"]
    assert [sum(test[key] for test in steps) for key in ("score", "max_score")] == pytest.approx([97, 100], abs=0.01)


@pytest.mark.parametrize(
    ("answer", "users", "told"),
    [
        (lambda folder: "steps: [\nproblem: [", [ADA], "line"),
        (lambda folder: blank_answer(folder, "S1"), [ADA], "Nothing has been filled in"),
        (lambda folder: model_answer(folder, "S2"), [ADA | {"sid": "S1"}], "another student's variant"),
        (
            lambda folder: model_answer(folder, "S1"),
            [{"email": "x@example.edu", "name": "X", "sid": None}],
            "matches nobody",
        ),
        (lambda folder: model_answer(folder, "S1"), [], "matches nobody"),
    ],
)
def test_a_student_is_told_at_once_when_their_file_cannot_be_marked(root, answer, users, told):
    submit(root, answer(root.parent / "set"), *users)
    (test,) = shown_at_once(autograde(root, "after_published"))
    assert test["status"] == "failed" and told in test["output"]


def test_a_group_may_hand_in_either_variant(root):
    submit(root, model_answer(root.parent / "set", "S2"), ADA, {"name": "Bo Lind", "email": "other@example.edu"})
    assert autograde(root, "visible")["score"] == 100


def autograder(folder, *exercises, **settings):
    """Two students, whose variants differ and whose items have the same names."""
    shutil.copytree(make_set(folder, *exercises, roster=ROSTER, **settings), folder / "source" / "set")
    return folder


@pytest.mark.parametrize("visibility", ["after_published", "visible"])
@pytest.mark.parametrize("method", ["average", "divisive"])
def test_the_tests_add_up_to_the_score_with_each_deduction_as_a_line(tmp_path, method, visibility):
    root = autograder(tmp_path, {"method": method}, {"method": "single", "void": True})
    rng, deductions = random.Random(1), []
    for behaviour in ({}, {"slip": "update"}, {"misconception": "used-manhattan"}, {"invents": "random"}):
        whole = simulated(root / "set", "S1", **behaviour)
        for answer in (whole, some_of(whole, rng)):
            submit(root, answer, ADA)
            results = autograde(root, visibility)
            tests = results["tests"]
            assert sum(test.get("score", 0) for test in tests) == pytest.approx(results["score"], abs=0.006)
            assert sum(test.get("max_score", 0) for test in tests) == pytest.approx(100, abs=0.006)
            assert "withdrawn" in tests[-1]["output"]
            deductions += [test["output"] for test in tests if test.get("score", 0) < 0 == test["max_score"]]
    assert deductions and all("Manhattan" in line and "20%" in line for line in deductions)


def some_of(answer, rng):
    """The file with a third of its choices and heights left blank."""
    blank = re.compile(r"(?m)^([ -]*(?:merge|height|split|diameter|move|into):).*$")
    return blank.sub(lambda line: line[1] if rng.random() < 1 / 3 else line[0], answer)


PROBES = [
    "steps:\n" + "  - {height: 1, distances: {A: 1, B: 1, C: 1, D: 1, E: 1, F: 1}}\n" * 4,
    "steps:\n  - {merge: A + B, height: 1, distances: {A: 1, C: x, AB: 2}}\n  - {merge: AC + D, distances: {E: 1}}\n",
    "steps:\n" + "  - {diameter: 1, rounds: [{values: {A: 1, B: 1, C: 1, D: 1}}, {values: {A: 1, F: 1}}]}\n" * 3,
    "steps:\n  - {height: 1}\ndendrogram: ((A, B), Z)\n",
]


@pytest.mark.parametrize("method", ["single", "divisive"])
@pytest.mark.parametrize("probe", PROBES)
def test_what_is_shown_before_the_marks_is_the_same_for_every_variant(tmp_path, method, probe):
    root, shown = autograder(tmp_path, {"method": method}), []
    for student in ("S1", "S2"):
        submit(root, probe, {"sid": student})
        shown.append(shown_at_once(autograde(root, "after_published")))
    assert shown[0] == shown[1] and shown[0]


@pytest.mark.parametrize("method", ["average", "divisive"])
def test_marks_that_are_visible_at_once_show_no_value_or_cluster_that_was_not_written(tmp_path, method):
    root, rng = autograder(tmp_path, {"method": method, "ask": ["cut_count", "cophenetic"]}), random.Random(2)
    slipped = [simulated(root / "set", "S1", seed, slip="update", writing="rounding") for seed in range(6)]
    told_in_full = set()
    for answer in (*PROBES, *(some_of(each, rng) for each in slipped)):
        submit(root, answer, ADA)
        assert not unwritten(autograde(root, "visible"), answer)
        told_in_full |= unwritten(autograde(root, "after_published"), answer)
    assert any(map(str.isalpha, told_in_full)) and not all(map(str.isalpha, told_in_full))


def unwritten(results, answer):
    """The decimals and clusters in the tests' output that the answer does not hold. Scores are not counted."""
    scored = [test["output"] for test in results["tests"] if test.get("max_score")]
    shown = set(re.findall(r"\b[A-F]{2,5}\b|\d+\.\d+", " ".join(scored)))
    lines = [set(re.findall("[A-F]", line)) for line in answer.splitlines() if "merge" in line]
    made = {"".join(sorted(letters)) for letters in lines} | set(re.findall(r"[A-F]{2,}", answer))
    drawn = set(re.findall(r"branch ([A-F]+)", " ".join(scored))) if "dendrogram: (" in answer else set()
    return {each for each in shown - made - drawn if each not in answer}
