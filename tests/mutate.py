"""Break the engine and the marker one operator at a time, and list the breaks that no test notices.

python tests/mutate.py [HOW_MANY [SEED]]
"""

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
TESTS = [
    "tests/test_marking.py",
    "tests/test_misconceptions.py",
    "solutions_engine",
    "tests/test_regrading.py",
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
            failed = subprocess.run(command, cwd=copy, capture_output=True, timeout=60).returncode
        except subprocess.TimeoutExpired:
            failed = True
    if not failed:
        print(f"{path.relative_to(ROOT)}:{node.lineno}: {ast.unparse(node)[:150]}", flush=True)
    return not failed


if __name__ == "__main__":
    paths = sorted([*ROOT.glob("solutions_engine/**/*.py"), *ROOT.glob("grader/marking/**/*.py")])
    mutants = [(path, i) for path in paths for i in range(len(sites(ast.parse(path.read_text("utf-8")))))]
    count, seed = map(int, [*sys.argv[1:], *("100", "0")[len(sys.argv) - 1 :]])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(survives, random.Random(seed).sample(mutants, min(count, len(mutants)))))
    print(f"{sum(outcomes)} of {len(outcomes)} breaks went unnoticed, out of {len(mutants)} possible")
