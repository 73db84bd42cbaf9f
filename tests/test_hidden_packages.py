"""A user's own file with the name of one of our packages."""

import subprocess
import sys

import pytest
from support import ROOT


@pytest.fixture
def python(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return lambda *words: subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["grader.py", "exercises.py", "grader/__init__.py"])
def test_the_command_and_the_import_name_the_file_that_hides_ours(tmp_path, python, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("print('theirs was run')")
    cause = f"{name.partition('/')[0]} hides dendrograde's own"
    command, script = python("-m", "dendrograde", "--version"), python("-c", "import dendrograde")
    assert command.returncode == 1 and cause in command.stderr and "Traceback" not in command.stderr
    assert "ImportError" in script.stderr and cause in script.stderr
    assert command.stdout == script.stdout == ""


def test_a_script_called_grader_is_told_to_change_its_name(tmp_path, python):
    (tmp_path / "grader.py").write_text("import dendrograde")
    assert "grader.py hides dendrograde's own 'grader' package. Rename it" in python("grader.py").stderr


def test_a_plain_folder_of_exercises_hides_nothing(tmp_path, python):
    (tmp_path / "exercises").mkdir()
    assert "90 / 100" in python("-m", "dendrograde", "check", ROOT / "examples" / "answer.yaml").stdout
