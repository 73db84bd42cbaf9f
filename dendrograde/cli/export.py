import argparse
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from dendrograde.saving import save
from exercises.sets.problem_set import key_path
from grader.classroom.gradescope import VISIBILITIES


@dataclass(frozen=True)
class Target:
    """Something to export. The module of its name in `dendrograde.exports` builds it."""

    summary: str
    default_out: str | None  # with none, it is printed


TARGETS = {
    "gradescope": Target("an autograder", "autograder.zip"),
    "keys": Target("a one-page marking key for each variant", "keys.pdf"),
    "latex": Target("problems and solutions, from a set or a problem file", None),
}
_LISTED = "\n".join(f"  {name:12}{each.summary} ({each.default_out or 'printed'})" for name, each in TARGETS.items())
EXAMPLES = f"""targets:
{_LISTED}

examples:
  dendrograde export hw3 --to gradescope --out autograder.zip
  dendrograde export problem.yaml --to latex --out problem.tex
  dendrograde export exam --to latex --student A --part problem"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SET_OR_PROBLEM")
    parser.add_argument("--to", choices=TARGETS, required=True)
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: as listed below")
    parser.add_argument("--student", metavar="ID", help="LaTeX from a set: whose problems, or which version")
    parser.add_argument(
        "--part", choices=("problem", "solution", "both"), default="both", help="LaTeX: what to include"
    )
    parser.add_argument(
        "--visibility", choices=VISIBILITIES, default=VISIBILITIES[0], help="Gradescope: when marks show"
    )


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out or TARGETS[arguments.to].default_out
    content = import_module(f"dendrograde.exports.{arguments.to}").build(arguments)
    if out is None:
        print(content, end="")
    else:
        save(Path(out), content, key_path(arguments.source) if arguments.source.is_dir() else arguments.source)
        print(f"Wrote {out}")
