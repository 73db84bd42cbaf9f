import argparse
import random
from pathlib import Path

from dendrograde.cli import generate, grade
from dendrograde.web.answer_page import assignment_page
from exercises.files.answer_file import blank_answer
from exercises.files.errors import InputError
from exercises.files.writing import write_whole
from exercises.sets.config import load_config
from exercises.sets.publish import generate_set
from exercises.sets.roster import load_roster
from grader.classroom.request import Request
from grader.classroom.run import grade_class
from grader.simulate import Behaviour, simulated_answer

EXAMPLES = """examples:
  dendrograde demo
  dendrograde demo --out tour"""
WRITTEN = ("config.yaml", "roster.csv", "set", "submissions", "results")
CONFIG = """\
title: Homework 3
seed: 7
exercises:
  - {method: average, size: 6}
  - {method: divisive, size: 5, given: distances}
"""
# Each invented student, and how they work. A word in place of a behaviour is trouble with their file.
CLASS: dict[str, Behaviour | str] = {
    "Ada Okafor": Behaviour(),
    "Łukasz Wójcik": Behaviour("rounding", slip="update"),
    "Nguyễn Thị Mai": Behaviour("rounding"),
    "Дарья Соколова": Behaviour("rounding", misconception="used-weighted"),
    "Bo Lindqvist": Behaviour(slip="start"),
    "Inés Ferrer": Behaviour("truncating"),
    "Tariq Haddad": Behaviour("rounding", slip="choice"),
    "Priya Raman": Behaviour("rounding", misconception="used-manhattan"),
    "Noah Stein": Behaviour("rounding", misconception="wrong-divisor"),
    "Kofi Mensah": Behaviour(invents="random"),
    "Elif Kaya": "untouched",
    "Sam Whitlock": "missing",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("demo"), metavar="DIR", help="default: demo")


def run(arguments: argparse.Namespace) -> None:
    out: Path = arguments.out
    config = out / "config.yaml"
    is_ours = config.is_file() and config.read_bytes() == CONFIG.encode()
    if not is_ours and any((out / name).exists() for name in WRITTEN):
        raise InputError("The demo would overwrite files here.", "Choose another folder with --out.", file=str(out))
    (out / "submissions").mkdir(parents=True, exist_ok=True)
    write_whole(config, CONFIG)
    write_whole(
        out / "roster.csv", "id,name\n" + "".join(f"s{number:03d},{name}\n" for number, name in enumerate(CLASS, 1))
    )
    print(f"$ dendrograde generate {config} --roster {out / 'roster.csv'} --out {out / 'set'}")
    problem_set = generate_set(
        load_config(config), load_roster(out / "roster.csv").students, out / "set", assignment_page
    )
    generate.summarise(problem_set, out / "set", pdf=True)
    rng = random.Random(7)
    for student, behaviour in zip(problem_set.students, CLASS.values(), strict=False):
        exercises, stamp = problem_set.exercises(student.variant), problem_set.stamp(student)
        path = out / "submissions" / f"{student.file_name}.yaml"
        if isinstance(behaviour, Behaviour):
            write_whole(path, simulated_answer(exercises, behaviour, rng, stamp))
        elif behaviour == "untouched":
            write_whole(path, blank_answer(exercises, stamp))
    print(f"\n$ dendrograde grade {out / 'set'} {out / 'submissions'} --out {out / 'results'} --html")
    request = Request(out / "results", out / "submissions", html=True)
    grade.summarise(grade_class(problem_set, request), request)
    print(f"\nOpen {out / 'results' / 'feedback' / 's004.pdf'} first.")
