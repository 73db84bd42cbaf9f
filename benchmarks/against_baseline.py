"""The product beside baseline.py, as whole processes in one run, on fresh random problems."""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from measure import BASELINE, PRODUCT, config, run, simulate_class


def typical(*words: object, fresh: Path | None = None) -> float:
    """The median CPU time of five runs. A short run can fall in one fast or slow spell of a shared machine."""
    times = []
    for _ in range(5):
        if fresh:
            shutil.rmtree(fresh, ignore_errors=True)
        times.append(run(*words, *(("--out", fresh, "--jobs", 1) if fresh else ())).cpu)
    return median(times)


def compare(size: int, count: int, folder: Path) -> None:
    def report(item: str, theirs: float, ours: float, each: int = count) -> None:
        cells = item, size, f"{1000 * theirs / each:.1f}", f"{1000 * ours / each:.1f}", f"{theirs / ours:.1f}x"
        print("|", *(f"{cell} |" for cell in cells), flush=True)

    base, one, ours, results = (folder / name for name in ("base", "one", "set", "results"))
    settings = config(folder, {"method": "single", "size": size})
    theirs = run(*BASELINE, "generate", count, size, base).cpu
    report("Generate", theirs, typical(*PRODUCT, "generate", settings, "--count", count, fresh=ours))
    submissions = simulate_class(ours, folder / "submissions")
    theirs = run(*BASELINE, "grade", base, folder / "theirs").cpu
    report("Grade with PDF", theirs, typical(*PRODUCT, "grade", ours, submissions, fresh=results))
    theirs = typical(*BASELINE, "grade", base, folder / "theirs", "--no-pdf")
    report("Grade, no PDF", theirs, typical(*PRODUCT, "grade", ours, submissions, "--no-pdf", fresh=results))
    one.mkdir()
    for path in base.glob("s0000.*.yaml"):
        shutil.copy(path, one)
    theirs = typical(*BASELINE, "grade", one, folder / "theirs", "--no-pdf")
    report("One cold check", theirs, typical(*PRODUCT, "check", submissions / "s004.yaml"), 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--sizes", type=int, nargs="+", default=[6, 9, 12])
    arguments = parser.parse_args()
    print("| Item | Points | Baseline, ms each | dendrograde, ms each | Ratio |\n|---|---|---|---|---|")
    for points in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            compare(points, arguments.count, Path(scratch))
