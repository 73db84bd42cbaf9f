"""Break the engine and the marker one operator at a time, and list the breaks that no test notices.

python tests/mutate.py [FOLDER or FILE ...] [--seconds N] [--again LIST]

In a copy of the project, every operator gets a switch. The tests run once with all switches off, to learn which test
reaches which. Each break is then tried in a fork of that process, so this needs Linux or macOS, and a test that
starts another Python cannot take part.
"""

import argparse
import ast
import builtins
import copy
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parent.parent
SWAPS = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.Is: ast.IsNot, ast.In: ast.NotIn, ast.And: ast.Or}
SWAPS |= {ast.Add: ast.Sub, ast.BitAnd: ast.BitOr}
SWAPS |= {b: a for a, b in SWAPS.items()}
TOPICS = """disclosure engine engine_corners examples follow_through hint_numbers kinds_of_data marking marking_corners
misconceptions odd_problems reading_centres_and_lengths regrading students students_by_hand
tree_questions unwritten_work"""
TESTS = ["solutions_engine", "grader/marking", *(f"tests/test_{topic}.py" for topic in TOPICS.split())]


class Break(NamedTuple):
    path: Path
    line: int
    code: str

    def __str__(self):
        return f"{self.path}:{self.line}: {self.code[:150]}"

    def is_listed(self, listing):
        """Its line may have moved since."""
        return any(line.startswith(f"{self.path}:") and line.endswith(f": {self.code[:150]}") for line in listing)


class Switches(ast.NodeTransformer):
    """In the bodies of functions, `a < b` becomes `a <= b if is_broken(7) else a < b`."""

    def __init__(self, path, breaks):
        self.path, self.breaks, self.depth = path, breaks, 0

    def visit_FunctionDef(self, node):
        self.depth += 1
        node.body = [self.visit(statement) for statement in node.body]
        self.depth -= 1
        return node

    def visit_AnnAssign(self, node):
        node.value = node.value and self.visit(node.value)
        return node

    def switched(self, node):
        operator = type(node.ops[0] if isinstance(node, ast.Compare) else node.op)
        if not self.depth or operator not in SWAPS:
            return self.generic_visit(node)
        broken = copy.deepcopy(node)
        if isinstance(node, ast.Compare):
            broken.ops[0] = SWAPS[operator]()
        else:
            broken.op = SWAPS[operator]()
        switch = ast.parse(f"is_broken({len(self.breaks)})", mode="eval").body
        self.breaks.append(Break(self.path, node.lineno, ast.unparse(broken)))
        if isinstance(node, ast.AugAssign):
            return ast.If(switch, [broken], [self.generic_visit(node)])
        return ast.IfExp(switch, broken, self.generic_visit(node))

    visit_AugAssign = visit_BinOp = visit_BoolOp = visit_Compare = switched


class Trials:
    """A pytest plugin, which runs the tests its own way."""

    def __init__(self, breaks, chosen, most_seconds):
        self.chosen, self.most_seconds = chosen, most_seconds
        self.breaks, self.broken, self.reached, self.has_failed = breaks, None, set(), False
        self.reaching, self.seconds = defaultdict(list), {}
        self.noticed = defaultdict(Counter)  # by file, and under None for all: how many breaks each test has noticed

    def is_broken(self, number):
        self.reached.add(number)
        return number == self.broken

    def pytest_runtest_logreport(self, report):
        self.has_failed = self.has_failed or report.failed

    def pytest_report_teststatus(self):
        return "", "", ""  # no dots

    def pytest_runtestloop(self, session):
        for test in session.items:
            self.reached, began = set(), time.process_time()
            assert self.passes(test), f"{test.nodeid} fails with nothing broken"
            self.seconds[test] = time.process_time() - began
            for number in self.reached:
                self.reaching[number].append(test)
        unnoticed = 0
        for number in self.chosen:
            if not self.is_noticed(number):
                unnoticed += 1
                print(self.breaks[number], flush=True)
        print(f"{unnoticed} of {len(self.chosen)} breaks went unnoticed")
        return True

    def passes(self, test):
        forget_results()
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        return not self.has_failed

    def is_noticed(self, number):
        """The tests that are likeliest to notice, for the time that they take, come first."""
        noticed = self.noticed[self.breaks[number].path]
        odds = {test: 0.01 + noticed[test] + self.noticed[None][test] / 10 for test in self.reaching[number]}
        tests = sorted(odds, key=lambda test: self.seconds[test] / odds[test])
        starts = accumulate(map(self.seconds.get, tests), initial=0)
        tests = [test for test, start in zip(tests, starts, strict=False) if start < self.most_seconds]
        reading, writing = os.pipe()
        if not (child := os.fork()):
            self.try_break(number, tests, writing)
        os.close(writing)
        with open(reading, "rb") as progress:
            passed = len(progress.read())
        os.waitpid(child, 0)
        for counts in (noticed, self.noticed[None]):
            counts.update(tests[passed : passed + 1])
        return passed < len(tests)

    def try_break(self, number, tests, progress):
        """Write a byte for each test that passes, up to the first that fails or never ends."""
        try:
            self.broken = number
            for test in tests:
                signal.setitimer(signal.ITIMER_PROF, 2 + 4 * self.seconds[test])
                if not self.passes(test):
                    break
                os.write(progress, b".")
        finally:
            os._exit(0)


def forget_results():
    """A break must not hide behind what the engine has cached."""
    for name, module in list(sys.modules.items()):
        if name.startswith("solutions_engine"):
            for cached in (each for each in vars(module).values() if hasattr(each, "cache_clear")):
                cached.cache_clear()


def main(places, most_seconds, again):
    paths = [path for place in map(ROOT.joinpath, places) for path in sorted(place.rglob("*.py")) or [place]]
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(ROOT, Path(scratch) / "copy", ignore=shutil.ignore_patterns(".*", "node_modules"))
        breaks = []
        for path in (path.relative_to(ROOT) for path in paths):
            tree = Switches(path, breaks).visit(ast.parse((project / path).read_text("utf-8")))
            (project / path).write_text(ast.unparse(tree), "utf-8")
        listing = again and again.read_text("utf-8").splitlines()
        chosen = [number for number, each in enumerate(breaks) if not again or each.is_listed(listing)]
        trials = Trials(breaks, chosen, most_seconds)
        builtins.is_broken = trials.is_broken
        os.chdir(project)
        sys.path[0] = str(project)
        return pytest.main(["--assert=plain", "--tb=no", "--no-summary", "-qq", *TESTS], [trials])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("places", nargs="*", default=["grader/marking", "solutions_engine"])
    parser.add_argument("--seconds", type=float, default=float("inf"), help="of tests for each break, for a quick look")
    parser.add_argument("--again", type=Path, help="a file of earlier output: only its breaks are tried")
    options = parser.parse_args()
    sys.exit(main(options.places, options.seconds, options.again))
