"""What the benchmarks share: timing whole processes and requests, and a class of simulated submissions."""

import compileall
import json
import os
import random
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import yaml

from exercises.sets.problem_set import load_set
from grader.simulate import SLIPS, Behaviour, misconceptions, simulated_answer

# An installed package has its bytecode compiled, as the baseline's libraries do.
for package in ("dendrograde", "exercises", "grader", "solutions_engine"):
    compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)

PRODUCT = [sys.executable, "-m", "dendrograde"]
BASELINE = [sys.executable, Path(__file__).parent / "baseline.py"]


class Cost(NamedTuple):
    cpu: float  # seconds, of the process and its workers
    wall: float
    megabytes: float  # of the largest of them


def run(*words: object) -> Cost:
    """The cost of a command. This needs Linux or macOS."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {words}")
    memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, memory)


def config(folder: Path, exercise: dict[str, object]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump({"self_check": "full", "exercises": [exercise]}))
    return folder / "config.yaml"


def generate(folder: Path, exercise: dict[str, object], count: int, *flags: object) -> Cost:
    shutil.rmtree(folder / "set", ignore_errors=True)
    return run(*PRODUCT, "generate", config(folder, exercise), "--count", count, "--out", folder / "set", *flags)


def grade(folder: Path, source: object, *flags: object) -> Cost:
    shutil.rmtree(folder / "results", ignore_errors=True)
    return run(*PRODUCT, "grade", folder / "set", source, "--out", folder / "results", *flags)


@contextmanager
def serving(*words: object) -> Iterator[str]:
    """The address of a command that serves a page."""
    with subprocess.Popen([*PRODUCT, *map(str, words), "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stdout if line.startswith("Serving on")).split()[2]
        finally:
            server.terminate()


def post(address: str, request: dict[str, str]) -> float:
    """The milliseconds until the reply."""
    start, body = time.perf_counter(), json.dumps(request).encode()
    urllib.request.urlopen(urllib.request.Request(address, body, {"Content-Type": "application/json"})).read()
    return 1000 * (time.perf_counter() - start)


def simulate_class(set_folder: Path, out: Path, behaviour: Behaviour | None = None) -> Path:
    """Unless told otherwise: half are right, a third slip once, and the rest have a misconception."""
    problem_set, rng = load_set(set_folder), random.Random()
    out.mkdir(parents=True, exist_ok=True)
    for number, student in enumerate(problem_set.students):
        exercises, writing = problem_set.exercises(student.variant), rng.choice(("exact", "rounding"))
        mistaken = Behaviour(writing, misconception=rng.choice(misconceptions(exercises[0].problem)))
        usual = [*[Behaviour(writing)] * 3, *[Behaviour(writing, rng.choice(SLIPS))] * 2, mistaken][number % 6]
        text = simulated_answer(exercises, behaviour or usual, rng, problem_set.stamp(student))
        (out / f"{student.file_name}.yaml").write_text(text, encoding="utf-8")
    return out
