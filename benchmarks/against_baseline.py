"""The product beside baseline.py, as whole processes in one run, on fresh random problems. This needs Linux."""

import argparse
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from measure import BASELINE, PRODUCT, config, run, simulate_class

LEAST_SECONDS = 8  # of the baseline's CPU time, in each race
FLOORS = {"Generate": 10, "Grade with PDF": 10, "Grade, no PDF": 2, "One cold check": 10}  # the least ratios wanted
LARGER = 5  # how many times the class is multiplied, to show grading with start-up spread thin


def baseline_times(words: list) -> list[float]:
    times: list[float] = []
    while sum(times) < LEAST_SECONDS:
        times.append(run(*BASELINE, *words).cpu)
    return times


def race(item: str, size: int, each: int, theirs: list, ours: list, out: Path | None) -> None:
    """The two run at once on one core, so that they share a machine's fast and slow spells."""
    our_times = []
    with ThreadPoolExecutor() as pool:
        baseline = pool.submit(baseline_times, theirs)
        while not baseline.done():
            if out:
                shutil.rmtree(out, ignore_errors=True)
            our_times.append(run(*PRODUCT, *ours, *(("--out", out) if out else ())).cpu)
    their_times = baseline.result()
    slow, fast = (1000 * mean(times) / each for times in (their_times, our_times))
    floor = FLOORS[item.partition(";")[0]]
    print(f"| {item} | {size} | {slow:.1f} | {fast:.1f} | {slow / fast:.1f}x | {floor}x |", flush=True)


def copies(base: Path, pattern: str, times: int, out: Path) -> Path:
    """Some of the baseline's problems and answers, so many times over."""
    out.mkdir()
    for path in base.glob(f"{pattern}.*.yaml"):
        for number in range(times):
            shutil.copy(path, out / f"{number}{path.name}")
    return out


def compare(size: int, count: int, folder: Path) -> None:
    base, marked, ours, large, results = (folder / name for name in ("base", "marked", "set", "large", "results"))
    generate = ["generate", config(folder, {"method": "single", "size": size}), "--count"]
    race("Generate", size, count, ["generate", count, size, base], [*generate, count], ours)
    grade = ["grade", ours, submissions := simulate_class(ours, folder / "in")]
    race("Grade with PDF", size, count, ["grade", base, marked], grade, results)
    race("Grade, no PDF", size, count, ["grade", base, marked, "--no-pdf"], [*grade, "--no-pdf"], results)

    run(*PRODUCT, *generate, LARGER * count, "--out", large, "--no-pdf")
    theirs = ["grade", copies(base, "*", LARGER, folder / "many"), marked, "--no-pdf"]
    grade = ["grade", large, simulate_class(large, folder / "large-in"), "--no-pdf"]
    race(f"Grade, no PDF; {LARGER * count:,} students", size, LARGER * count, theirs, grade, results)

    theirs = ["grade", copies(base, "s0000", 1, folder / "one"), marked, "--no-pdf"]
    race("One cold check", size, 1, theirs, ["check", submissions / "s004.yaml"], None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--sizes", type=int, nargs="+", default=[6, 9, 12])
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| Item | Points | Baseline, ms each | dendrograde, ms each | Ratio | Floor |\n|---|---|---|---|---|---|")
    for points in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            compare(points, arguments.count, Path(scratch))
