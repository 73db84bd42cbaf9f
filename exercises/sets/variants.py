"""New variants of a set: each exercise's problem, with the questions that are chosen for it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from exercises.exercise import decimals_needed
from exercises.files.errors import InputError
from exercises.files.problem_data import problem_data
from exercises.files.settings import ask_data
from exercises.generator.recipe import Asked, Recipe
from exercises.questions.choosing import Occasion, with_chosen
from exercises.sets.config import Config
from exercises.sets.exercise_config import ExerciseConfig
from exercises.sets.problem_set import Issued, ProblemSet, Variant
from solutions_engine.given_tree import given_as_tree
from solutions_engine.solve import Solution, solve


def least_decimals(exercise: ExerciseConfig) -> int:
    """A rubric may ask for fewer than two, but not for fewer than values between 0 and 1 need."""
    default = exercise.source.recipe.decimals if exercise.source.recipe else 2
    if exercise.decimals is None:
        return default
    return max(exercise.decimals, default) if default > 2 else exercise.decimals


def new_variants(config: Config, issued: ProblemSet, count: int, jobs: int | None) -> list[Variant]:
    """So many more for the set, whose plans are brought up to date."""
    variants: list[Variant] = [()] * count
    for index, exercise in enumerate(config.exercises):
        try:
            if exercise.source.recipe:
                parts = _generated(exercise.source.recipe, index, config, issued, count, jobs)
            else:
                parts = _own(exercise, _seed(issued, index), count)
        except InputError as error:
            raise InputError(f"Exercise {index + 1}: {error.cause}", error.fix, exercise.line) from None
        variants = [variant + more for variant, more in zip(variants, parts, strict=True)]
    return variants


def _seed(issued: ProblemSet, index: int) -> list[int]:
    """The set's id comes from its first roster too, so two sections with one config get different problems."""
    return [issued.seed, int(issued.id.removeprefix("set-"), 16), index, len(issued.variants)]


def _own(exercise: ExerciseConfig, seed: Sequence[int], count: int) -> list[Variant]:
    """Everyone has the instructor's problem, but each has their own options for a multiple choice."""
    solutions = tuple(map(solve, exercise.source.problems))
    if exercise.choices:
        return [_issued(exercise, [*seed, number], solutions) for number in range(count)]
    return [_issued(exercise, seed, solutions)] * count


def _generated(
    recipe: Recipe, index: int, config: Config, issued: ProblemSet, count: int, jobs: int | None
) -> list[Variant]:
    from exercises.generator.search import Order, find_problems  # numpy is slow to import, and only needed here

    exercise, plan, seed = config.exercises[index], issued.plans[index], _seed(issued, index)
    position = sum(len(each.parts) for each in config.exercises[:index])
    problems = [variant[position].read_problem() for variant in issued.variants.values()]
    earlier = (plan.grid or 0, plan.typical_work or 0) if problems else None
    ask = exercise.ask
    steps = (ask.steps or recipe.size) if ask.merges or ask.tree_heights else 0
    asked = Asked(ask.distances, ask.updates and ask.merges, steps, plan.decimals)
    order = Order(recipe, count, seed, asked, problems, earlier, config.reuse)
    keep, found = partial(_if_suitable, exercise, seed), None
    if config.reuse and problems:  # a late student takes a problem that is already issued only if there is no other
        with suppress(InputError):
            found = find_problems(order, keep, jobs)
        order = order._replace(issued=())
    found = found or find_problems(order, keep, jobs)
    work = [*found.work, *(plan.work or ())]
    issued.plans[index] = replace(
        plan, grid=max(found.grid, plan.grid or 0), typical_work=found.typical_work, work=(min(work), max(work))
    )
    measured = zip(found.problems, found.work, strict=True)
    return [tuple(replace(part, work=amount) for part in parts) for parts, amount in measured]


def _if_suitable(exercise: ExerciseConfig, seed: Sequence[int], solutions: tuple[Solution, ...]) -> Variant | None:
    """None makes the generator draw another problem, when a question cannot be asked of this one."""
    if exercise.source.problems[0].is_given_as_tree:
        solutions = (solve(given_as_tree(solutions[0], max(2, least_decimals(exercise)))),)
    try:
        return _issued(exercise, seed, solutions)
    except InputError:
        return None


def _issued(exercise: ExerciseConfig, seed: Sequence[int], solutions: tuple[Solution, ...]) -> Variant:
    """The exercise under each of its methods, with its questions chosen."""
    least, recipe = least_decimals(exercise), exercise.source.recipe
    is_clear = recipe is not None and recipe.ties == "forbid" and least >= recipe.decimals
    parts = []
    for solution, part in zip(solutions, exercise.parts, strict=True):
        problem = problem_data(solution.problem)
        decimals = least if is_clear else decimals_needed(solution, least)
        asks_start = part.ask.distances and solution.problem.points is not None
        rng = Random(f"{seed} {problem}")
        occasion = Occasion(solution, rng, solutions, part.ask.questions, decimals, recipe is not None, asks_start)
        ask = part.ask._replace(questions=with_chosen(part.chosen, occasion))
        parts.append(Issued(problem, ask_data(ask, solution.problem.labels), decimals))
    return tuple(parts)
