"""Break the engine and the marker one operator at a time, and list the breaks that no test notices.

python tests/mutate.py [FOLDER ...] [--most N] [--seed N] [--jobs N]
"""

import argparse
import ast
import os
import random
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
SWAPS = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.Is: ast.IsNot, ast.In: ast.NotIn, ast.And: ast.Or}
SWAPS |= {ast.Add: ast.Sub, ast.BitAnd: ast.BitOr}
SWAPS |= {b: a for a, b in SWAPS.items()}
# Those that notice the most in the least time come first.
TESTS = [
    "tests/test_regrading.py",
    "tests/test_misconceptions.py",
    "tests/test_marking.py",
    "solutions_engine",
    "tests/test_reading_centres_and_lengths.py",
    "tests/test_students_by_hand.py",
    "tests/test_tree_questions.py",
    "tests/test_reading.py",
    "tests/test_students.py",
    "tests/test_engine.py",
]


def sites(tree):
    """The operators in function bodies, less those in type annotations."""
    typed = {
        id(n)
        for each in ast.walk(tree)
        for key in ("annotation", "returns")
        if getattr(each, key, None)
        for n in ast.walk(getattr(each, key))
    }
    inside = dict.fromkeys(n for each in ast.walk(tree) if isinstance(each, ast.FunctionDef) for n in ast.walk(each))
    return [
        n for n in inside if id(n) not in typed and type(getattr(n, "op", None) or getattr(n, "ops", [0])[0]) in SWAPS
    ]


def survives(mutant):
    path, index = mutant
    tree = ast.parse(path.read_text("utf-8"))
    node = sites(tree)[index]
    if isinstance(node, ast.Compare):
        node.ops[0] = SWAPS[type(node.ops[0])]()
    else:
        node.op = SWAPS[type(node.op)]()
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(
            ROOT, Path(scratch) / "copy", ignore=shutil.ignore_patterns(".*", "stored", "demo", "node_modules")
        )
        (copy / path.relative_to(ROOT)).write_text(ast.unparse(tree), "utf-8")
        try:
            command = [sys.executable, "-m", "pytest", "-xq", "--assert=plain", *TESTS]
            environment = os.environ | {"PYTHONPATH": str(copy)}
            failed = subprocess.run(command, cwd=copy, env=environment, capture_output=True, timeout=300).returncode
        except subprocess.TimeoutExpired:
            failed = True
    if not failed:
        print(f"{path.relative_to(ROOT)}:{node.lineno}: {ast.unparse(node)[:150]}", flush=True)
    return not failed


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folders", nargs="*", default=["solutions_engine", "grader/marking"])
    parser.add_argument("--most", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    paths = sorted(path for folder in options.folders for path in (ROOT / folder).rglob("*.py"))
    mutants = [(path, i) for path in paths for i in range(len(sites(ast.parse(path.read_text("utf-8")))))]
    chosen = random.Random(options.seed).sample(mutants, min(options.most, len(mutants)))
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(survives, chosen))
    print(f"{sum(outcomes)} of {len(outcomes)} breaks went unnoticed, out of {len(mutants)} possible")
