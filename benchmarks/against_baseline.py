"""The product beside baseline.py, as whole processes in one run, on fresh random problems."""

import argparse
import shutil
import tempfile
from pathlib import Path

from measure import BASELINE, PRODUCT, config, run, simulate_class


def compare(size: int, count: int, folder: Path) -> None:
    def report(item: str, theirs: float, ours: float, each: int = count) -> None:
        print(
            f"| {item} | {size} | {1000 * theirs / each:.1f} | {1000 * ours / each:.2f} | {theirs / ours:.1f}x |",
            flush=True,
        )

    base, one, ours = folder / "base", folder / "one", folder / "set"
    settings = config(folder, {"method": "single", "size": size})
    theirs = run(*BASELINE, "generate", count, size, base).cpu
    report("Generate", theirs, run(*PRODUCT, "generate", settings, "--count", count, "--out", ours, "--jobs", 1).cpu)
    submissions = simulate_class(ours, folder / "submissions")
    for item, flags in (("Grade with PDF", []), ("Grade, no PDF", ["--no-pdf"])):
        theirs = run(*BASELINE, "grade", base, folder / "theirs", *flags).cpu
        report(item, theirs, run(*PRODUCT, "grade", ours, submissions, "--out", folder / item, "--jobs", 1, *flags).cpu)
    one.mkdir()
    for path in base.glob("s0000.*.yaml"):
        shutil.copy(path, one)
    theirs = run(*BASELINE, "grade", one, folder / "theirs", "--no-pdf", repeats=3).cpu
    report("One cold check", theirs, run(*PRODUCT, "check", submissions / "s004.yaml", repeats=3).cpu, 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 6, 9, 12])
    arguments = parser.parse_args()
    print("| Item | Points | Baseline, ms each | dendrograde, ms each | Ratio |\n|---|---|---|---|---|")
    for points in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            compare(points, arguments.count, Path(scratch))
