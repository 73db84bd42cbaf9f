"""Files that come out of order: the later one counts, and where nothing settles that, a person chooses."""

import os
import zipfile
from datetime import datetime

import pytest
from support import blank_answer, cli, grades, make_set, model_answer, simulated, write

MOODLE = "Ada Okafor_71_assignsubmission_file/answer.yaml"
BLACKBOARD = "HW_ada_attempt_2020-03-09-09-15-00_answer.yaml"


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("late"), roster="id,name\nada,Ada Okafor\n")


@pytest.fixture
def send(issued, tmp_path):
    """Grades a right file or one with a slip, saved on a day in March. With a `path`, it comes in a zip."""

    def graded(work, day, path=None):
        text = model_answer(issued, "ada") if work == "right" else simulated(issued, "ada", slip="update")
        saved = datetime(2020, 3, day)
        if path:
            source = tmp_path / "download.zip"
            with zipfile.ZipFile(source, "w") as archive:
                archive.writestr(zipfile.ZipInfo(path, saved.timetuple()[:6]), text)
        else:
            source = write(tmp_path / "ada.yaml", text)
            os.utime(source, (saved.timestamp(),) * 2)
        return cli("grade", issued, source, "--out", tmp_path / "out", "--no-pdf").out

    return graded


def score(folder):
    return grades(folder / "out")["ada"]["score"]


def test_an_older_download_that_was_never_seen_displaces_nothing(send, tmp_path):
    send("slip", 9, MOODLE)
    assert "A later file still counts for ada" in send("right", 2, MOODLE) and score(tmp_path) == "97"


@pytest.mark.parametrize(("first", "second"), [(MOODLE, MOODLE), (MOODLE, None), (None, MOODLE), (None, None)])
def test_a_later_file_counts_and_the_run_says_so(send, tmp_path, first, second):
    send("right", 2, first)
    assert "A new file is taken to be the latest for ada" in send("slip", 9, second)
    send("right", 20, first)  # the old one again, freshly downloaded
    assert score(tmp_path) == "97"


@pytest.mark.parametrize(
    ("path", "day"), [(MOODLE, 2), (None, 2), ("HW_ada_attempt_2020-03-02-09-15-00_answer.yaml", 20)]
)
def test_a_file_that_only_looks_older_is_left_to_the_instructor(issued, send, tmp_path, path, day):
    send("slip", 9)
    told = send("right", day, path)
    assert "several-files" in told and f"{path or 'ada.yaml #2'}, ada.yaml)" in told and score(tmp_path) == ""
    write(tmp_path / "out" / "overrides.yaml", "ada: {file: ada.yaml}")
    send("right", day, path)
    assert score(tmp_path) == "97"


@pytest.mark.parametrize(
    ("blank_at", "status", "reason"),
    [("09-15", "graded", ""), ("10-15", "needs_review", "Nothing has been filled in. There is an earlier attempt.")],
)
def test_a_blank_template_is_passed_over_unless_it_is_a_later_attempt(issued, tmp_path, blank_at, status, reason):
    write(tmp_path / "in" / BLACKBOARD, model_answer(issued, "ada"))
    write(tmp_path / "in" / f"HW_ada_attempt_2020-03-09-{blank_at}-00_blank.yaml", blank_answer(issued, "ada"))
    cli("grade", issued, tmp_path / "in", "--out", tmp_path / "out", "--no-pdf")
    row = grades(tmp_path / "out")["ada"]
    assert (row["status"], row["reason"]) == (status, reason)
