"""Long jobs on several processes."""

import subprocess
import sys
from functools import partial

import pytest
from support import ROOT

from exercises.batch import for_each

ENDLESS_JOB = """
import os, time
from exercises.batch import for_each

def wait(seconds):
    os.write(1, b"working\\n")
    time.sleep(seconds)

if __name__ == "__main__":
    for_each(wait, [40, 40], "Waiting", 2)
"""


@pytest.mark.parametrize("jobs", [1, 2])
def test_outcomes_keep_their_order(jobs):
    assert for_each(partial(pow, 2), range(100), "Doubling", jobs) == [2**n for n in range(100)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failure_in_a_worker_reaches_the_caller(jobs):
    with pytest.raises(ValueError, match="seven"):
        for_each(int, ["1", "seven", "3"], "Reading", jobs)


def test_workers_die_with_a_killed_run(tmp_path, monkeypatch):
    (tmp_path / "job.py").write_text(ENDLESS_JOB)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with subprocess.Popen([sys.executable, tmp_path / "job.py"], stdout=subprocess.PIPE, bufsize=0) as run:
        assert [run.stdout.readline() for _ in range(2)] == [b"working\n"] * 2
        run.kill()
        # The pipe closes only when the last worker has gone.
        assert run.communicate(timeout=20)[0] == b""
