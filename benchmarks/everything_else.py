"""The product's other paths, which have no baseline: kinds of exercise, big inputs, the API, pages and exports."""

import argparse
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import repeat
from pathlib import Path
from statistics import mean, quantiles

from measure import PRODUCT, Cost, generate, grade, post, run, serving, simulate_class
from pages_and_exports import browser, exports, review

import dendrograde
from exercises.exercise import Exercise, decimals_needed
from exercises.files.answer_file import filled_answer
from exercises.generator.recipe import Recipe
from exercises.generator.search import Order, find_problems
from grader.simulate import Behaviour
from solutions_engine.methods import METHODS

COUNT = 200
MODES = [
    *({"method": method} for method in METHODS),
    {"method": "average", "size": 12},
    {"method": "divisive", "size": 12},
    {"method": "single", "size": 20},
    {"method": "single", "size": 7, "distances": "integer"},
    {"method": "single", "size": 12, "distances": "integer-merges"},
    {"method": "complete", "size": 7, "distances": "integer-merges"},
    *({"method": "average", "given": given} for given in ("similarities", "sequences", "binary", "counts")),
    {"method": "average", "given": "sequences", "size": 12},
    {"method": "average", "heights": "half", "ask": ["merges", "tree_heights"]},
    {"method": "ward", "ward_height": "total", "ask": ["merges", "centres"]},
    {"method": "single", "ask": {"compare": ["complete", {"metric": "manhattan"}]}},
    {"method": "average", "given": "tree", "ask": ["cut_height", "cophenetic"]},
    *({"method": "average", "ask": [kind]} for kind in ("which_tree", "which_method", "which_cut", "same_tree")),
    {"method": "average", "size": 12, "ask": ["which_tree"]},
    {"problem": {"method": "average", "points": [[0, 0], [1, 1], [4, 5], [6, 0], [9, 8]]}, "vary": True},
]


def modes(scratch: Path) -> None:
    print(f"| {COUNT} students, CPU ms each | Generate | Grade with PDF | Grade, no PDF |\n|---|---|---|---|")
    for number, mode in enumerate(MODES):
        folder = scratch / f"mode{number}"
        costs = [generate(folder, mode, COUNT, "--jobs", 1)]
        submissions = simulate_class(folder / "set", folder / "in")
        costs += [grade(folder, submissions, "--jobs", 1, *flags) for flags in ([], ["--no-pdf"])]
        print(f"| {_described(mode)} |", *(f"{1000 * c.cpu / COUNT:.1f} |" for c in costs), flush=True)


def _described(value: object) -> str:
    """An exercise's values, without its keys or its data."""
    if isinstance(value, dict):
        value = ["varied" if key == "vary" else each for key, each in value.items() if key != "points"]
    return ", ".join(map(_described, value)) if isinstance(value, list) else str(value)


def on_one_and_two_cores(command, rounds: int) -> tuple[Cost, str]:
    """The mean cost on one core, and the gain from two. They take turns: a shared machine has fast and slow spells."""
    costs = [[command("--jobs", 1), command("--jobs", 2), *map(busy_loops, (1, 2))] for _ in range(rounds)]
    one, two, alone, beside = (Cost(*map(mean, zip(*each, strict=True))) for each in zip(*costs, strict=True))
    most = 2 * alone.wall / beside.wall
    return one, f"{one.wall / two.wall:.2f}x, {two.megabytes:.0f} MB (two busy loops get {most:.2f}x)"


def busy_loops(count: int) -> Cost:
    """Work that shares nothing, to show the most that this machine's second core can give."""
    with ThreadPoolExecutor(count) as pool:
        costs = pool.map(run, [sys.executable] * count, repeat("-c"), repeat("for n in range(2 * 10**7): str(n)"))
        return max(costs, key=lambda cost: cost.wall)


def scale(scratch: Path) -> None:
    for count, rounds in ((1000, 15), (10_000, 4)):
        folder = scratch / f"class{count}"
        one, gain = on_one_and_two_cores(partial(generate, folder, {"method": "single"}, count), rounds)
        print(f"Generate {count} with PDFs: {one.wall:.1f} s\n  On two cores: {gain}")
        print(f"Generate {count}, no PDF: {generate(folder, {'method': 'single'}, count, '--no-pdf').wall:.1f} s")
        archive = shutil.make_archive(str(folder / "all"), "zip", simulate_class(folder / "set", folder / "in"))
        one, gain = on_one_and_two_cores(partial(grade, folder, archive), rounds)
        print(f"Grade a zip of {count} with PDFs: {1000 * one.cpu / count:.1f} ms each, {one.megabytes:.0f} MB")
        print(f"  On two cores: {gain}")
        cost = grade(folder, simulate_class(folder / "set", folder / "bad", Behaviour(invents="random")), "--no-pdf")
        print(f"Grade {count} invented answers, each searched for copying: {1000 * cost.cpu / count:.1f} ms each")


def large(scratch: Path) -> None:
    for method in ("single", "average", "ward", "divisive"):
        points = [[random.randrange(200), random.randrange(200)] for _ in range(120)]
        solution = dendrograde.solve({"method": method, "points": points})
        answer = scratch / "large.yaml"
        answer.write_text(filled_answer([Exercise(solution.problem, decimals=decimals_needed(solution))], [solution]))
        solving, checking = (
            run(*PRODUCT, command, answer, "--pdf", scratch / "large.pdf").cpu for command in ("solve", "check")
        )
        print(f"120 points, {method}, with a PDF: solve {solving:.1f} s, check {checking:.1f} s")


def api(scratch: Path) -> None:
    start = time.process_time()
    find_problems(Order(Recipe(), 1000, [random.getrandbits(32)]), tuple)
    print(f"Find and prove 1000 six-point problems: {time.process_time() - start:.2f} s")
    generate(scratch / "api", {"method": "average"}, COUNT, "--no-pdf")
    answers = [path.read_bytes() for path in simulate_class(scratch / "api" / "set", scratch / "api" / "in").iterdir()]
    messy = [each.replace(b"  - merge: ", b"    Merge:").replace(b"height: ", b"height = ") for each in answers]
    for kind, files in (("clean", answers), ("messy", messy)):
        start = time.process_time()
        list(map(dendrograde.check, files))
        print(f"dendrograde.check, {kind}: {1000 * (time.process_time() - start) / COUNT:.1f} ms each")
    requests = [{"answer": answer.decode()} for answer in answers * 5]
    with serving("serve") as address, ThreadPoolExecutor(50) as students:
        waits = quantiles(students.map(partial(post, f"{address}api/check"), requests), n=100)
    print(f"Web checks, 50 at once: median {waits[49]:.0f} ms, 99th percentile {waits[98]:.0f} ms")


if __name__ == "__main__":
    parts = {each.__name__: each for each in (modes, scale, large, api, exports, review, browser)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    with tempfile.TemporaryDirectory() as temporary:
        for name in parser.parse_args().only:
            parts[name](Path(temporary))
