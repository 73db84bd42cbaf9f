"""Making a set from a config and a roster, or bringing an issued one up to date."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from exercises.exercise import decimals_needed
from exercises.files.errors import InputError
from exercises.sets.config import Config
from exercises.sets.exercise_config import ExerciseConfig
from exercises.sets.problem_set import Issued, Plan, ProblemSet, Student, Variant
from exercises.sets.roster import file_name
from exercises.sets.roster_changes import refuse_mix_ups
from exercises.sets.variants import least_decimals, new_variants
from exercises.sets.worths import settings_for
from solutions_engine.solve import solve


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
    issued.settings = settings_for(config, old)
    issued.plans = [
        replace(plan, decimals=least_decimals(exercise))
        for plan, exercise in zip(old.plans if old else map(Plan, definitions), config.exercises, strict=True)
    ]
    if old:
        issued.variants = _carried_over(config, old)
    students = {student.id: student for student in old.students} if old else {}
    newcomers = [student for student in roster if student.id not in students]
    if config.versions:
        letters = list(ascii_uppercase[: config.versions])
        if not old:
            issued.variants = dict(zip(letters, new_variants(config, issued, len(letters), jobs), strict=True))
        assigned = [letters[(len(students) + i) % len(letters)] for i in range(len(newcomers))]
    else:
        variants = new_variants(config, issued, len(newcomers), jobs) if newcomers else []
        assigned = [_variant_name(config, variant) for variant in variants]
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


def _variant_name(config: Config, variant: Variant) -> str:
    """Students with the same problems share a variant, unless they have options of their own."""
    content = [each.problem for each in variant]
    if any(exercise.choices for exercise in config.exercises):
        content += [each.ask for each in variant]
    return f"v-{_digest(content)}"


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


def _carried_over(config: Config, old: ProblemSet) -> dict[str, Variant]:
    """Keep every issued problem. Only its decimals can change, with the rubric."""
    owners = [(each, plan) for each, plan in zip(config.exercises, old.plans, strict=True) for _ in each.parts]

    def updated(issued: Issued, exercise: ExerciseConfig, plan: Plan) -> Issued:
        least = least_decimals(exercise)
        if least == plan.decimals:
            return issued
        return replace(issued, decimals=decimals_needed(solve(issued.read_problem()), least))

    return {
        name: tuple(updated(issued, *owner) for issued, owner in zip(variant, owners, strict=True))
        for name, variant in old.variants.items()
    }
