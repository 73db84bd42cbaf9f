import argparse
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from dendrograde.saving import save
from exercises.files.errors import InputError
from exercises.sets.problem_set import key_path
from grader.classroom.gradescope import VISIBILITIES


@dataclass(frozen=True)
class Target:
    """Something to export. The module of its name in `dendrograde.exports` builds it."""

    summary: str
    default_out: str | None  # with none, it is printed
    needs_source: bool = True


TARGETS = {
    "page": Target("the answer page, checking as far as self_check allows", "page.html"),
    "practice": Target("all of serve's practice in one file; it takes no set", "practice.html", needs_source=False),
    "scorm": Target("an activity that an LMS runs and takes the score from", "scorm.zip"),
    "moodle": Target("a question bank that Moodle marks", "moodle.xml"),
    "qti": Target("a quiz that Canvas marks", "qti.zip"),
    "gradescope": Target("an autograder", "autograder.zip"),
    "keys": Target("a marking key for each variant", "keys.pdf"),
    "latex": Target("problems and solutions, from a set or a problem file", None),
}
_LISTED = "\n".join(f"  {name:12}{each.summary} ({each.default_out or 'printed'})" for name, each in TARGETS.items())
EXAMPLES = f"""targets:
{_LISTED}

examples:
  dendrograde export hw3 --to page --out hw3.html
  dendrograde export --to practice
  dendrograde export hw3 --to gradescope --out autograder.zip
  dendrograde export problem.yaml --to latex --out problem.tex
  dendrograde export exam --to latex --student A --part problem"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, nargs="?", metavar="SET_OR_PROBLEM")
    parser.add_argument("--to", choices=TARGETS, required=True)
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: as listed below")
    parser.add_argument("--student", metavar="ID", help="keys or LaTeX: whose problems, or which version")
    parser.add_argument(
        "--part", choices=("problem", "solution", "both"), default="both", help="LaTeX: what to include"
    )
    parser.add_argument(
        "--visibility", choices=VISIBILITIES, default=VISIBILITIES[0], help="Gradescope: when marks show"
    )


def run(arguments: argparse.Namespace) -> None:
    target, source = TARGETS[arguments.to], arguments.source
    if target.needs_source and not source:
        raise InputError(f"'--to {arguments.to}' needs a set.", f"Try: dendrograde export hw3 --to {arguments.to}")
    if source and not target.needs_source:
        raise InputError(f"'--to {arguments.to}' takes no set.", f"Leave out {source}.")
    out = arguments.out or target.default_out
    content = import_module(f"dendrograde.exports.{arguments.to}").build(arguments)
    if out is None:
        print(content, end="")
    else:
        save(Path(out), content, key_path(source) if source and source.is_dir() else source)
        print(f"Wrote {out}")
