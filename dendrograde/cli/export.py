import argparse
import zipfile
from pathlib import Path

import exercises
import grader
import solutions_engine
from dendrograde.saving import save
from dendrograde.sources import solvable
from exercises.batch import replacing
from exercises.exercise import Solved
from exercises.files.errors import InputError, quoted
from exercises.pages.render.latex import render_latex
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import exercise_blocks
from exercises.sets.problem_set import key_path, load_set
from exercises.sets.publish import marking_keys
from grader.classroom.gradescope import VISIBILITIES
from solutions_engine.solve import solve

EXAMPLES = """examples:
  dendrograde export hw3 --to gradescope --out autograder.zip
  dendrograde export hw3 --to keys --out keys.pdf          a one-page marking key for each variant
  dendrograde export problem.yaml --to latex --out problem.tex
  dendrograde export exam --to latex --student A --part problem"""
# The autograder has its own environment, because Gradescope's harness needs the system's packages as they are.
SETUP = """\
#!/usr/bin/env bash
set -eu
root="${AUTOGRADER_ROOT:-/autograder}"
if ! python3 -c 'import ensurepip' 2>/dev/null; then
  apt-get update
  apt-get install -y python3-venv
fi
python3 -m venv "$root/environment"
"$root/environment/bin/pip" install 'pyyaml>=6,<7' 'webencodings>=0.5,<1'
"""
RUN = """\
#!/usr/bin/env bash
set -eu
root="${AUTOGRADER_ROOT:-/autograder}"
cd "$root/source"
exec "$root/environment/bin/python" -m grader.classroom.gradescope "$root" %s
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SET_OR_PROBLEM")
    parser.add_argument("--to", choices=("gradescope", "latex", "keys"), required=True)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="default: autograder.zip, keys.pdf, or for LaTeX the terminal"
    )
    parser.add_argument("--student", metavar="ID", help="LaTeX from a set: whose problems, or which version")
    parser.add_argument(
        "--part", choices=("problem", "solution", "both"), default="both", help="LaTeX: what to include"
    )
    parser.add_argument(
        "--visibility", choices=VISIBILITIES, default=VISIBILITIES[0], help="Gradescope: when marks show"
    )


def run(arguments: argparse.Namespace) -> None:
    source, out = arguments.source, arguments.out
    if arguments.to == "latex":
        latex = _latex(_exercises(source, arguments.student), arguments.part)
        if not out:
            return print(latex, end="")
        save(out, latex, source)
    elif arguments.to == "keys":
        save(out := out or Path("keys.pdf"), marking_keys(load_set(source)), key_path(source))
    else:
        _write_autograder(source, out := out or Path("autograder.zip"), arguments.visibility)
    return print(f"Wrote {out}")


def _exercises(source: Path, student: str | None) -> list[Solved]:
    if not source.is_dir():
        return solvable(source)
    problem_set = load_set(source)
    variants = {name: name for name in problem_set.variants} | {each.id: each.variant for each in problem_set.students}
    if student not in variants and (student or len(problem_set.variants) > 1):
        cause = f"The set has no student {quoted(student)}." if student else "The set has several variants."
        raise InputError(cause, f"Name one, such as --student {problem_set.students[0].id}.")
    issued = problem_set.exercises(variants[student or problem_set.students[0].id])
    return [Solved(each, solve(each.problem)) for each in issued]


def _latex(solved: list[Solved], part: str) -> str:
    chosen, solutions = zip(*solved, strict=True)
    pieces = []
    if part != "solution":
        pieces += [
            "% Problem",
            render_latex(block for each in chosen for block in exercise_blocks(each, len(chosen) > 1)),
        ]
    if part != "problem":
        pieces += [r"\subsection*{Solution}", render_latex(solution_blocks(chosen, solutions))]
    return "\n".join(pieces)


def _write_autograder(folder: Path, out: Path, visibility: str) -> None:
    load_set(folder)
    out.parent.mkdir(parents=True, exist_ok=True)
    with (
        replacing(out) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name, script in (("setup.sh", SETUP), ("run_autograder", RUN % visibility)):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # executable, even when zipped on Windows
            archive.writestr(entry, script)
        archive.write(key_path(folder), "set/private/key.json")
        for package in (grader, exercises, solutions_engine):
            root = Path(package.__path__[0])
            for path in sorted(root.rglob("*.py")):
                archive.write(path, path.relative_to(root.parent).as_posix())
