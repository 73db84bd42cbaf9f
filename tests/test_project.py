"""Promises about the project as a whole: its layers, its start-up, its manual and its stored formats."""

import ast
import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support import ROOT, check, cli, grades, read, write

from exercises.sets.config import _KEYS
from exercises.sets.exercise_config import EXERCISE_KEYS
from grader.feedback.sentences import SLIPS
from solutions_engine.rivals import misconception_titles

LAYERS = ["dendrograde", "grader", "exercises", "solutions_engine"]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(path):
    for node in ast.walk(ast.parse(read(path))):
        names = (
            [node.module]
            if isinstance(node, ast.ImportFrom)
            else [a.name for a in node.names]
            if isinstance(node, ast.Import)
            else []
        )
        yield from (name.partition(".")[0] for name in names)


@pytest.mark.parametrize("depth", range(1, 4), ids=LAYERS[1:])
def test_imports_point_down(depth):
    used = {name for path in (ROOT / LAYERS[depth]).rglob("*.py") for name in imports(path)}
    assert LAYERS[depth] in used and not used & set(LAYERS[:depth])


SLOW_TO_IMPORT = {"numpy", "sympy", "reportlab", "flask", "dataclasses", "inspect", "pathlib", "random", "json"}
NOT_FOR_CHECK = {"exercises.files.tables.data", "exercises.generator", "exercises.sets", "grader.classroom"}
NOT_FOR_CHECK |= {"exercises.questions.multiple_choice", "exercises.files.trees", "exercises.pages.statement"}


def test_check_starts_without_the_heavy_libraries():
    """A fresh Python may have imported some for itself, as an editable install makes it do."""
    code = "import sys; old = set(sys.modules); from dendrograde.cli import main; main(sys.argv[1:]); "
    code += "print(*sys.modules.keys() - old)"
    done = subprocess.run(
        [sys.executable, "-c", code, "check", ROOT / "examples" / "answer.yaml"],
        capture_output=True,
        check=True,
        cwd=ROOT,
    )
    loaded = set(done.stdout.decode().split())
    assert "yaml" in loaded and not loaded & (SLOW_TO_IMPORT | NOT_FOR_CHECK)


def blocks(path, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", read(path))


@pytest.mark.parametrize("page", MANUAL, ids=lambda path: path.name)
def test_the_manual_works(page, tmp_path, monkeypatch, request):
    """Each page's commands, Python and YAML run in a folder with the examples, a set `hw3` and its submissions."""
    if re.search("--to (page|practice|scorm)", "".join(blocks(page, "sh"))):
        request.getfixturevalue("pyodide")  # so that nothing is downloaded
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy(ROOT / "examples" / "roster.csv", ".")
    if not any("dendrograde init" in block for block in blocks(page, "sh")):
        cli("init")
    cli("generate", ROOT / "config.yaml", "--roster", "roster.csv", "--out", "sample", "--no-pdf")
    shutil.make_archive("submissions", "zip", "sample/private/solutions")
    shutil.copy("sample/private/solutions/s003.yaml", "late.yaml")
    write(
        tmp_path / "gradebook.csv",
        "Student,ID,SIS User ID,Section,Homework 3 (1)\nPoints Possible,,,,20\nAda,9,s001,A,\n",
    )
    shutil.copytree("sample", "hw3")
    for line in (line for block in blocks(page, "sh") for line in block.splitlines()):
        if line.startswith("dendrograde ") and line.split()[1] not in ("serve", "review"):
            cli(*shlex.split(line, comments=True)[1:])
    for number, block in enumerate(blocks(page, "yaml")):
        if "\nexercises:" in block:
            cli("generate", write(tmp_path / "c.yaml", block), "--count", 2, "--out", f"set{number}", "--no-pdf")
        elif block.startswith("problem:") and "steps:" in block:
            assert check(block)["score"] == 100
        elif block.startswith("problem:"):
            cli("solve", write(tmp_path / "p.yaml", block))
        else:
            write(tmp_path / "decided" / "overrides.yaml", block)
            cli("grade", "hw3", "submissions.zip", "--out", "decided", "--no-pdf")
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
    assert all((page.parent / link).exists() for link in re.findall(r"\]\((?!https:)([\w./-]+)", read(page)))


def test_the_manual_names_every_config_key_and_misconception():
    assert [key for key in (*_KEYS, *EXERCISE_KEYS) if f"`{key}`" not in read(ROOT / "docs" / "reference.md")] == []
    assert [
        code for code in SLIPS | misconception_titles() if f"`{code}`" not in read(ROOT / "docs" / "marking.md")
    ] == []


@pytest.mark.parametrize("stored", sorted((ROOT / "tests" / "stored").iterdir()), ids=lambda path: path.name)
def test_what_an_earlier_version_stored_still_opens(stored, tmp_path):
    """Never edit these files. When a format changes, add a folder beside them."""
    folder = shutil.copytree(stored, tmp_path / "copy")
    before, variants = grades(folder / "results"), json.loads(read(folder / "set/private/key.json"))["variants"]
    write(folder / "config.yaml", read(folder / "config.yaml").replace("title: ", "title: Renamed "))
    cli("generate", folder / "config.yaml", "--count", len(before) + 1, "--out", folder / "set")
    assert variants.items() <= json.loads(read(folder / "set/private/key.json"))["variants"].items()
    cli("grade", folder / "set", folder / "s001.yaml", "--out", folder / "results")
    after = grades(folder / "results")
    assert all(row.items() <= after[student].items() for student, row in before.items())
    assert {row["status"] for row in before.values()} == {"graded", "needs_review", "unreadable", "missing"}
