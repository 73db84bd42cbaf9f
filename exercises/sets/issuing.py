"""Making a set from a config and a roster, or bringing an issued one up to date."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from typing import Any

from exercises.exercise import decimals_needed
from exercises.files.errors import InputError
from exercises.files.problems import problem_data
from exercises.files.settings import ask_data, rubric_data
from exercises.generator.recipe import Recipe
from exercises.questions.choosing import with_questions
from exercises.sets.config import Config, ExerciseConfig
from exercises.sets.problem_set import ProblemSet, Student, stored_problem
from exercises.sets.roster import file_name
from solutions_engine.solve import Solution, solve

TOTAL_POINTS = 100.0
Variant = list[dict[str, Any]]  # as the key stores it


def issue(config: Config, roster: Sequence[Student], old: ProblemSet | None, jobs: int | None) -> ProblemSet:
    """Students of the `old` set keep their problems, whether or not they are still on the roster."""
    definitions = [each.definition() for each in config.exercises]
    if old:
        _refuse_changes(config, definitions, old)
    seed = old.seed if old else secrets.randbits(48) if config.seed is None else config.seed
    set_id = old.id if old else f"set-{_digest([seed, config.title, config.versions, definitions])}"
    issued = ProblemSet(
        set_id, seed, config.title, config.instructions, config.self_check, config.versions, config.style
    )
    issued.settings = _settings(config)
    issued.plans = [dict(plan) for plan in old.plans] if old else [{"definition": each} for each in definitions]
    if old:
        _carry_over(config, old, issued)
    students = {student.id: student for student in old.students} if old else {}
    newcomers = [student for student in roster if student.id not in students]
    if config.versions:
        letters = list(ascii_uppercase[: config.versions])
        if not old:
            issued.variants = dict(zip(letters, _new_variants(config, issued, len(letters), jobs), strict=True))
        assigned = [letters[(len(students) + i) % len(letters)] for i in range(len(newcomers))]
    else:
        variants = _new_variants(config, issued, len(newcomers), jobs) if newcomers else []
        assigned = [f"v-{_digest([each['problem'] for each in variant])}" for variant in variants]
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
        cause = (
            f"This set was issued with {len(old.plans)} exercise{'s' * (len(old.plans) > 1)}, not {len(definitions)}."
        )
        raise InputError(cause, f"To drop one, keep it and add 'void: true'. Otherwise, {fix[0].lower()}{fix[1:]}")
    for number, (exercise, definition, plan) in enumerate(
        zip(config.exercises, definitions, old.plans, strict=True), 1
    ):
        was = plan["definition"]
        for key in (key for key in {**was, **definition} if definition.get(key) != was.get(key)):
            change = (
                ""
                if key in ("problem", "ask")
                else f" from {was.get(key) or 'unset'} to {definition.get(key) or 'unset'}"
            )
            cause = f"Exercise {number} is already issued, and changing '{key}'{change} would alter it."
            raise InputError(cause, fix, exercise.line)


def _settings(config: Config) -> list[dict[str, Any]]:
    """Exercises without `points` share what is left of 100, or are worth the others' average if nothing is."""
    stated = [each.points for each in config.exercises if each.points is not None and not each.void]
    unstated = sum(each.points is None and not each.void for each in config.exercises)
    left = TOTAL_POINTS - sum(stated)
    share = left / max(unstated, 1) if left > 0 else sum(stated) / len(stated)
    return [
        {
            "name": f"{number}{'ab'[part] * (each.parts > 1)}",
            "points": (share if each.points is None else each.points) / each.parts,
            "rubric": rubric_data(each.rubric),
            "instructions": each.instructions * (part == 0),
            "void": each.void,
            "shares_start": part > 0,
        }
        for number, each in enumerate(config.exercises, 1)
        for part in range(each.parts)
    ]


def _least_decimals(exercise: ExerciseConfig) -> int:
    default = exercise.source.decimals if isinstance(exercise.source, Recipe) else 2
    return default if exercise.decimals is None else max(exercise.decimals, default * (default > 2))


def _carry_over(config: Config, old: ProblemSet, issued: ProblemSet) -> None:
    """Keep every issued problem. Only its decimals can change, with the rubric."""
    issued.variants = {name: list(variant) for name, variant in old.variants.items()}
    owners = [index for index, each in enumerate(config.exercises) for _ in range(each.parts)]
    for position, index in enumerate(owners):
        least = issued.plans[index]["decimals"] = _least_decimals(config.exercises[index])
        for variant in issued.variants.values() if least != old.plans[index]["decimals"] else ():
            solution = solve(stored_problem(variant[position]["problem"]))
            variant[position] = variant[position] | {"decimals": decimals_needed(solution, least)}


def _new_variants(config: Config, issued: ProblemSet, count: int, jobs: int | None) -> list[Variant]:
    variants: list[Variant] = [[] for _ in range(count)]
    for index, (exercise, plan) in enumerate(zip(config.exercises, issued.plans, strict=True)):
        plan["decimals"] = _least_decimals(exercise)
        if isinstance(exercise.source, Recipe):
            records = _generate(exercise.source, index, config, issued, count, jobs)
        else:
            records = [_records(exercise, tuple(map(solve, exercise.source)))] * count
        for variant, parts in zip(variants, records, strict=True):
            variant += parts
    return variants


def _generate(
    recipe: Recipe, index: int, config: Config, issued: ProblemSet, count: int, jobs: int | None
) -> list[Variant]:
    """The config's exercise at `index`, for so many new variants."""
    from exercises.generator.search import Order, find_problems  # numpy is slow to import, and only needed here

    exercise, plan = config.exercises[index], issued.plans[index]
    position = sum(each.parts for each in config.exercises[:index])
    problems = [stored_problem(variant[position]["problem"]) for variant in issued.variants.values()]
    earlier = (plan["grid"], plan["typical_work"]) if problems else None
    order = Order(recipe, count, [issued.seed, index, len(problems)], plan["decimals"], problems, earlier, config.reuse)
    found = None
    if config.reuse and problems:  # a late student takes a problem that is already issued only if there is no other
        with suppress(InputError):
            found = find_problems(order, partial(_records, exercise), jobs)
        order = order._replace(issued=())
    try:
        found = found or find_problems(order, partial(_records, exercise), jobs)
    except InputError as error:
        raise InputError(f"Exercise {index + 1}: {error.cause}", error.fix, exercise.line) from None
    work = found.work + plan.get("work", [])
    plan.update(grid=max(found.grid, plan.get("grid", 0)), typical_work=found.typical_work, work=[min(work), max(work)])
    return [[part | {"work": work} for part in parts] for parts, work in zip(found.problems, found.work, strict=True)]


def _records(exercise: ExerciseConfig, solutions: tuple[Solution, ...]) -> Variant:
    ask, least = with_questions(exercise.ask, exercise.chosen, solutions), _least_decimals(exercise)
    recipe = exercise.source
    is_clear = isinstance(recipe, Recipe) and recipe.ties == "forbid" and least >= recipe.decimals
    return [
        {
            "problem": problem_data(solution.problem),
            "ask": ask_data(ask, solution.problem),
            "decimals": least if is_clear else decimals_needed(solution, least),
            "work": 0,
        }
        for solution in solutions
    ]
