"""The exported autograder, run by its own two scripts in Gradescope's layout."""

import json
import os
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
