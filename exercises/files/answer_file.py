"""Writing answer files: blank for a handout, or filled in from a solution."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from exercises.exercise import Ask, Exercise, Stamp
from exercises.files.problems import problem_data
from exercises.files.settings import ask_data, rubric_data
from exercises.questions.replies import HOW_TO_WRITE, reply_text, tree_text
from solutions_engine.clusters import singletons
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution, Step
from solutions_engine.working import decimal_form, short_form

Spell = Callable[[Exact], str]

_SAFE = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w-]*")
_SAFE_LINE = re.compile(r"[\w(][\w(),+@*/. √-]*")
_GUIDE = """\
# Fill in the blanks, one value a line. Numbers: 5, 2.83, 7/3, sqrt(8) or 2*sqrt(2).
# Leave the lines above each exercise's blanks as they are."""
_MERGE_GUIDE = """\
# In each step, name the two clusters, give their height, then the new cluster's distances:
#   - merge: first + second
#     height: value
#     distances:
#       other cluster: value"""
_SPLIT_GUIDE = """\
# In each round, give a value for each point (point: value), then the point that moves, or none.
# Round 1 has averages; later rounds have differences. Leave spare rounds blank."""


def yaml_flow(data: Any) -> str:
    """Plain data on one line, quoted wherever any YAML reader might take text for something else."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{yaml_flow(key)}: {yaml_flow(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(yaml_flow, data)) + "]"
    if isinstance(data, str) and (_SAFE.fullmatch(data) or re.fullmatch(r"-?\d{1,7}\.\d{0,7}[1-9]", data)):
        return data
    return str(data) if type(data) is int else json.dumps(data, ensure_ascii=False)


def _line_value(text: str) -> str:
    return text if _SAFE_LINE.fullmatch(text) and (" " in text or "(" in text or text.isalpha()) else yaml_flow(text)


def stamp_lines(stamp: Stamp) -> list[str]:
    fields = {"set": stamp.set_id, "variant": stamp.variant, "student": stamp.student}
    fields["self_check"] = "" if stamp.self_check == "reading" else stamp.self_check
    return [f"{key}: {yaml_flow(value)}" for key, value in fields.items() if value]


def statement_lines(exercise: Exercise, named: bool) -> list[str]:
    """The problem, and whatever else `check` needs in order to mark as `grade` will."""
    lines = [f"exercise: {yaml_flow(exercise.name)}"] * named + ["problem:"]
    for key, value in problem_data(exercise.problem).items():
        if key in ("distances", "similarities"):
            lines += [f"  {key}:", *(f"    - {yaml_flow(row)}" for row in value)]
        else:
            lines.append(f"  {key}: {yaml_flow(value)}")
    rubric = rubric_data(exercise.rubric) | ({"decimals": exercise.decimals} if exercise.decimals != 2 else {})
    settings = {
        "ask": exercise.ask != Ask() and ask_data(exercise.ask, exercise.problem.labels),
        "rubric": rubric,
        "shares_start": exercise.shares_start,
        "out_of": (named or exercise.points != 100) and f"{0 if exercise.void else round(exercise.points, 6):g}",
    }
    return lines + [
        f"{key}: {value if key == 'out_of' else yaml_flow(value)}" for key, value in settings.items() if value
    ]


def blank_answer(exercises: Sequence[Exercise], stamp: Stamp | None = None, title: str = "") -> str:
    return _file(exercises, [list(_blanks(exercise)) for exercise in exercises], stamp, _comment(title) + [_GUIDE])


def filled_answer(
    exercises: Sequence[Exercise], solutions: Sequence[Solution], stamp: Stamp | None = None, spell: Spell | None = None
) -> str:
    """The solutions as a submission. By default each value is exact, unless that is long and not required."""
    work = [
        list(_work(each, solution, spell or _speller(each)))
        for each, solution in zip(exercises, solutions, strict=True)
    ]
    return _file(exercises, work, stamp, [])


def _comment(text: str) -> list[str]:
    return ["# " + "".join(filter(str.isprintable, " ".join(text.split())))] if text else []


def _file(exercises: Sequence[Exercise], bodies: list[list[str]], stamp: Stamp | None, heading: list[str]) -> str:
    lines = heading + (stamp_lines(stamp) if stamp else [])
    if len(exercises) == 1:
        lines += statement_lines(exercises[0], False) + bodies[0]
    else:
        lines.append("exercises:")
        for exercise, body in zip(exercises, bodies, strict=True):
            first, *rest = "\n".join(statement_lines(exercise, True) + body).split("\n")
            lines += ["", f"  - {first}", *(f"    {line}" if line else "" for line in rest)]
    return "\n".join(lines) + "\n"


def _table(problem: Problem, cell: Callable[[int, int], str]) -> Iterator[str]:
    labels = problem.labels
    rows = [["", *labels[:-1]], *([labels[i], *(cell(i, j) for j in range(i))] for i in range(1, len(labels)))]
    first = max(map(len, labels))
    width = max(7, *(len(text) for row in rows for text in row))
    yield "distances: |"
    for name, *cells in rows:
        yield f"  | {name:{first}} | {' | '.join([text.ljust(width) for text in cells])} |"


def _blanks(exercise: Exercise) -> Iterator[str]:
    problem, ask = exercise.problem, exercise.ask
    if exercise.asks_start:
        yield ""
        yield from _table(problem, lambda i, j: "")
    if ask.merges:
        yield from ("", _SPLIT_GUIDE if problem.divisive else _MERGE_GUIDE) if ask.updates else ("",)
        yield "steps:"
    for number in range(1, exercise.steps_asked + 1):
        if problem.divisive:
            rounds = ["    rounds:", *["      - values:", "        move:"] * (problem.size - 1)]
            yield from ("  - split:", "    diameter:", *(rounds if ask.updates else ()), "    into:")
        else:
            yield from ("  - merge:", "    height:", *["    distances:"] * (ask.updates and number < problem.size - 1))
    if ask.dendrogram:
        yield from ("", "# Nested brackets, one pair for each join: ((first, second), third)", "dendrogram:")
    for question in ask.questions:
        yield from ("", *_comment(f"{question.prompt(problem)} {HOW_TO_WRITE[question.answer_type]}"))
        yield f"{question.key}: |" if question.answer_type == "text" else f"{question.key}:"


def _speller(exercise: Exercise) -> Spell:
    def spell(value: Exact) -> str:
        if value.is_rational and (short := short_form(value)):
            return short
        return str(value) if exercise.rubric.exact or short_form(value) else decimal_form(value, exercise.decimals + 2)

    return spell


def _work(exercise: Exercise, solution: Solution, spell: Spell) -> Iterator[str]:
    problem, ask = exercise.problem, exercise.ask
    if exercise.asks_start:
        yield from _table(problem, lambda i, j: spell(solution.matrix.cells[1 << i | 1 << j]))
    if ask.merges:
        yield "steps:"
    for step in solution.steps[: exercise.steps_asked]:
        yield from _split(exercise, step, spell) if problem.divisive else _merge(exercise, solution, step, spell)
    if ask.dendrogram:
        yield f"dendrogram: {_line_value(tree_text(solution.tree, problem))}"
    for question in ask.questions:
        reply = reply_text(question.answer(problem, solution.joins), problem, spell)
        is_plain = question.answer_type in ("number", "choice", "text")
        yield f"{question.key}: {reply if is_plain else _line_value(reply)}".rstrip()


def _merge(exercise: Exercise, solution: Solution, step: Step, spell: Spell) -> Iterator[str]:
    name, get = exercise.problem.name, solution.matrix.get
    yield f"  - merge: {_line_value(' + '.join(map(name, step.parts)))}"
    yield f"    height: {spell(step.height)}"
    if not exercise.ask.updates or len(step.after) == 1:
        return
    yield "    distances:"
    if exercise.rubric.whole_matrices:
        for index, row in enumerate(step.after[1:], 1):
            yield f"      {yaml_flow(name(row))}:"
            yield from (f"        {yaml_flow(name(other))}: {spell(get(row, other))}" for other in step.after[:index])
    else:
        merged = step.cluster
        yield from (
            f"      {yaml_flow(name(other))}: {spell(get(merged, other))}" for other in step.after if other != merged
        )


def _split(exercise: Exercise, step: Step, spell: Spell) -> Iterator[str]:
    name = exercise.problem.name
    yield f"  - split: {yaml_flow(name(step.cluster))}"
    yield f"    diameter: {spell(step.height)}"
    if step.rounds and exercise.ask.updates:
        yield "    rounds:"
        for each in step.rounds:
            yield "      - values:"
            yield from (
                f"          {yaml_flow(name(point))}: {spell(each.values[point])}" for point in singletons(each.rest)
            )
            yield f"        move: {yaml_flow(name(each.move)) if each.move else 'none'}"
    yield f"    into: {_line_value(' + '.join(map(name, step.parts)))}"
