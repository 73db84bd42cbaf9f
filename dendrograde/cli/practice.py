import argparse
from functools import partial
from pathlib import Path
from random import Random

from dendrograde.alike import exercises_like, practice_exercise
from dendrograde.output import print_document
from dendrograde.practising import fresh_problems, recipe_like
from dendrograde.saving import refuse_to_overwrite, save, save_pdf
from dendrograde.sources import opened
from exercises.exercise import Ask, Exercise
from exercises.files.answer_file import blank_answer
from exercises.files.yaml_nodes import decode
from exercises.generator.recipe import CHOICES
from exercises.pages.model import Document
from exercises.pages.worksheet import exercise_blocks
from grader.reading.submission import read_submission, stated_exercises
from solutions_engine.methods import METHODS

EXAMPLES = """examples:
  dendrograde practice
  dendrograde practice --method ward --size 5 --out ward.yaml
  dendrograde practice --like answer.yaml      the same kind as your handout"""
_RECIPE = ("method", "size", "dimensions", "metric", "distances", "ties", "given")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--method", choices=METHODS, help="default: single")
    parser.add_argument("--size", type=int, metavar="3-20", help="default: 6")
    parser.add_argument("--dimensions", type=int, metavar="1-3", help="default: 2")
    for key in _RECIPE[3:]:
        parser.add_argument(f"--{key}", choices=CHOICES[key], help=f"default: {next(iter(CHOICES[key]))}")
    parser.add_argument("--like", type=Path, metavar="ANSWER", help="this file's exercises and questions, on new data")
    parser.add_argument("--seed", type=int, metavar="N", help="to get the same problem again")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: practice.yaml, or the next free number")
    parser.add_argument("--pdf", type=Path, metavar="FILE", help="also write a worksheet")
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4")


def run(arguments: argparse.Namespace) -> None:
    names = (Path("practice.yaml" if number == 1 else f"practice-{number}.yaml") for number in range(1, 10**6))
    out = arguments.out or next(name for name in names if not name.exists())
    refuse_to_overwrite(out)
    exercises = _exercises(arguments)
    save(out, blank_answer(exercises, title="Practice"))
    document = Document("Hierarchical clustering", "Practice", exercise_blocks(exercises))
    if arguments.pdf:
        save_pdf(arguments.pdf, document, arguments.paper, out)
    print_document(document)
    print(f"\nFill in {out}, then run: dendrograde check {out} --hint 1")


def _exercises(arguments: argparse.Namespace) -> list[Exercise]:
    """With options beside `--like`, it is one exercise: the kind of the file's first, changed as they say."""
    chosen = {key: str(value) for key in _RECIPE if (value := getattr(arguments, key)) is not None}
    supply, rng = partial(fresh_problems, seed=arguments.seed), Random(arguments.seed)
    if not arguments.like:
        return [practice_exercise(supply({"method": "single"} | chosen), Ask(), (), rng)]
    with opened(arguments.like) as data:
        models = [each.exercise for each in stated_exercises(read_submission(decode(data)))]
    if not chosen:
        return exercises_like(models, supply, rng)
    recipe = recipe_like(models[0].problem)
    recipe.pop("distances", None)  # whole distances may not suit the options
    return [practice_exercise(supply(recipe | chosen), Ask(), (), rng)]
