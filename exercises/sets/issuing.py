"""Making a set from a config and a roster, or bringing an issued one up to date."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from exercises.exercise import decimals_needed
from exercises.files.errors import InputError
from exercises.files.problems import problem_data
from exercises.files.settings import ask_data
from exercises.generator.recipe import Recipe
from exercises.questions.asking import with_chosen
from exercises.questions.question import Occasion
from exercises.sets.config import Config, ExerciseConfig
from exercises.sets.problem_set import Issued, Plan, ProblemSet, Settings, Student, Variant
from exercises.sets.roster import file_name
from exercises.sets.roster_changes import refuse_mix_ups
from solutions_engine.solve import Solution, solve

TOTAL_POINTS = 100.0


def issue(config: Config, roster: Sequence[Student], old: ProblemSet | None, jobs: int | None) -> ProblemSet:
    """Students of the `old` set keep their problems, whether or not they are still on the roster."""
    definitions = [each.definition() for each in config.exercises]
    if old:
        _refuse_changes(config, definitions, old)
        refuse_mix_ups(old.students, roster)
    seed = old.seed if old else secrets.randbits(48) if config.seed is None else config.seed
    first_roster = [(student.id, student.name) for student in roster]  # so that two sections get different sets
    set_id = old.id if old else f"set-{_digest([seed, config.title, config.versions, definitions, first_roster])}"
    issued = ProblemSet(
        set_id, seed, config.title, config.instructions, config.self_check, config.versions, config.style
    )
    issued.settings = _settings(config)
    issued.plans = [
        replace(plan, decimals=_least_decimals(exercise))
        for plan, exercise in zip(old.plans if old else map(Plan, definitions), config.exercises, strict=True)
    ]
    if old:
        issued.variants = _carried_over(config, old)
    students = {student.id: student for student in old.students} if old else {}
    newcomers = [student for student in roster if student.id not in students]
    if config.versions:
        letters = list(ascii_uppercase[: config.versions])
        if not old:
            issued.variants = dict(zip(letters, _new_variants(config, issued, len(letters), jobs), strict=True))
        assigned = [letters[(len(students) + i) % len(letters)] for i in range(len(newcomers))]
    else:
        variants = _new_variants(config, issued, len(newcomers), jobs) if newcomers else []
        assigned = [f"v-{_digest([each.problem for each in variant])}" for variant in variants]
        issued.variants |= zip(assigned, variants, strict=True)
    taken = {student.file_name.casefold() for student in students.values()}
    for student, variant in zip(newcomers, assigned, strict=True):
        students[student.id] = replace(student, variant=variant, file_name=file_name(student.id, taken))
    for student in roster:
        known = students[student.id]
        aliases = tuple(dict.fromkeys(known.aliases + student.aliases))
        students[student.id] = replace(known, name=student.name or known.name, aliases=aliases)
    issued.students = list(students.values())
    return issued


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:10]


def _refuse_changes(config: Config, definitions: list[dict[str, Any]], old: ProblemSet) -> None:
    fix = "Change it back, or use a new --out folder."
    for key in ("seed", "versions"):
        now, before = getattr(config, key), getattr(old, key)
        if now != before and (key, now) != ("seed", None):
            raise InputError(
                f"This set was issued with '{key}' {before or 'unset'}; changing it would alter problems.", fix
            )
    if len(definitions) != len(old.plans):
        count = "1 exercise" if len(old.plans) == 1 else f"{len(old.plans)} exercises"
        cause = f"This set was issued with {count}, not {len(definitions)}."
        raise InputError(cause, f"To drop one, keep it and add 'void: true'. Otherwise, {fix[0].lower()}{fix[1:]}")
    for number, (exercise, definition, plan) in enumerate(
        zip(config.exercises, definitions, old.plans, strict=True), 1
    ):
        was = exercise.defaults() | dict(plan.definition)
        for key in (key for key in {**was, **definition} if definition.get(key) != was.get(key)):
            change = (
                ""
                if key in ("problem", "ask")
                else f" from {was.get(key) or 'unset'} to {definition.get(key) or 'unset'}"
            )
            cause = f"Exercise {number} is already issued, and changing '{key}'{change} would alter it."
            raise InputError(cause, fix, exercise.line)


def _settings(config: Config) -> list[Settings]:
    """Exercises without `points` share what is left of 100, or are worth the others' average if nothing is."""
    stated = [each.points for each in config.exercises if each.points is not None and not each.void]
    unstated = sum(each.points is None and not each.void for each in config.exercises)
    left = TOTAL_POINTS - sum(stated)
    share = left / max(unstated, 1) if left > 0 else sum(stated) / len(stated)
    return [
        Settings(
            name=f"{number}{ascii_lowercase[part]}" if each.parts > 1 else str(number),
            points=(share if each.points is None else each.points) / each.parts,
            rubric=each.rubric,
            instructions="" if part else each.instructions,
            void=each.void,
            shares_start=part > 0,
        )
        for number, each in enumerate(config.exercises, 1)
        for part in range(each.parts)
    ]


def _least_decimals(exercise: ExerciseConfig) -> int:
    """A rubric may ask for fewer than two, but not for fewer than values between 0 and 1 need."""
    default = exercise.source.decimals if isinstance(exercise.source, Recipe) else 2
    if exercise.decimals is None:
        return default
    return max(exercise.decimals, default) if default > 2 else exercise.decimals


def _carried_over(config: Config, old: ProblemSet) -> dict[str, Variant]:
    """Keep every issued problem. Only its decimals can change, with the rubric."""
    owners = [(each, plan) for each, plan in zip(config.exercises, old.plans, strict=True) for _ in range(each.parts)]

    def updated(issued: Issued, exercise: ExerciseConfig, plan: Plan) -> Issued:
        least = _least_decimals(exercise)
        if least == plan.decimals:
            return issued
        return replace(issued, decimals=decimals_needed(solve(issued.read_problem()), least))

    return {
        name: tuple(updated(issued, *owner) for issued, owner in zip(variant, owners, strict=True))
        for name, variant in old.variants.items()
    }


def _new_variants(config: Config, issued: ProblemSet, count: int, jobs: int | None) -> list[Variant]:
    variants: list[Variant] = [()] * count
    for index, exercise in enumerate(config.exercises):
        if isinstance(exercise.source, Recipe):
            parts = _generate(exercise.source, index, config, issued, count, jobs)
        else:
            parts = [_issued(exercise, f"{issued.seed} {index}", tuple(map(solve, exercise.source)))] * count
        variants = [variant + more for variant, more in zip(variants, parts, strict=True)]
    return variants


def _generate(
    recipe: Recipe, index: int, config: Config, issued: ProblemSet, count: int, jobs: int | None
) -> list[Variant]:
    """The config's exercise at `index`, for so many new variants. Its plan is brought up to date."""
    from exercises.generator.search import Order, find_problems  # numpy is slow to import, and only needed here

    exercise, plan = config.exercises[index], issued.plans[index]
    position = sum(each.parts for each in config.exercises[:index])
    problems = [variant[position].read_problem() for variant in issued.variants.values()]
    earlier = (plan.grid or 0, plan.typical_work or 0) if problems else None
    seed = [issued.seed, int(_digest(issued.id), 16), index, len(problems)]
    order = Order(recipe, count, seed, plan.decimals, problems, earlier, config.reuse)
    found = None
    if config.reuse and problems:  # a late student takes a problem that is already issued only if there is no other
        with suppress(InputError):
            found = find_problems(order, partial(_issued, exercise, f"{issued.seed} {index}"), jobs)
        order = order._replace(issued=())
    try:
        found = found or find_problems(order, partial(_issued, exercise, f"{issued.seed} {index}"), jobs)
    except InputError as error:
        raise InputError(f"Exercise {index + 1}: {error.cause}", error.fix, exercise.line) from None
    work = [*found.work, *(plan.work or ())]
    issued.plans[index] = replace(
        plan, grid=max(found.grid, plan.grid or 0), typical_work=found.typical_work, work=(min(work), max(work))
    )
    measured = zip(found.problems, found.work, strict=True)
    return [tuple(replace(part, work=amount) for part in parts) for parts, amount in measured]


def _issued(exercise: ExerciseConfig, seed: str, solutions: tuple[Solution, ...]) -> Variant:
    """The exercise under each of its methods, with its questions chosen."""
    least, recipe = _least_decimals(exercise), exercise.source
    is_clear = isinstance(recipe, Recipe) and recipe.ties == "forbid" and least >= recipe.decimals
    parts = []
    for solution in solutions:
        problem = problem_data(solution.problem)
        decimals = least if is_clear else decimals_needed(solution, least)
        occasion = Occasion(solution, Random(f"{seed} {problem}"), solutions, exercise.ask.questions, decimals)
        ask = exercise.ask._replace(questions=with_chosen(exercise.chosen, occasion))
        parts.append(Issued(problem, ask_data(ask, solution.problem.labels), decimals))
    return tuple(parts)
