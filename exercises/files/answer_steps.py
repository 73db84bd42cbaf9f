"""The lines under `steps:` in an answer file, blank or filled in, for merges and for splits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from exercises.exercise import Exercise
from exercises.files.yaml_text import line_value, yaml_flow
from solutions_engine.clusters import singletons
from solutions_engine.exact import Exact
from solutions_engine.methods import StepKind
from solutions_engine.solve import Solution, Step

Spell = Callable[[Exact], str]


@dataclass(frozen=True)
class StepLines:
    guide: str  # a comment on how to write the updates
    blank: Callable[[Exercise, int], Iterator[str]]  # of the step with this number
    filled: Callable[[Exercise, Solution, Step, Spell], Iterator[str]]


_MERGE_GUIDE = """\
# In each step, name the two clusters, give their height, then the new cluster's distances:
#   - merge: first + second
#     height: value
#     distances:
#       other cluster: value"""


def _blank_merge(exercise: Exercise, number: int) -> Iterator[str]:
    yield from ("  - merge:", "    height:")
    if exercise.ask.centres:
        yield "    centre:"
    if exercise.ask.updates and number < exercise.problem.size - 1:
        yield "    distances:"


def _merge(exercise: Exercise, solution: Solution, step: Step, spell: Spell) -> Iterator[str]:
    name, get = exercise.problem.name, solution.matrix.get
    yield f"  - merge: {line_value(' + '.join(map(name, step.parts)))}"
    yield f"    height: {spell(step.height)}"
    if exercise.ask.centres:
        yield f"    centre: ({', '.join(map(spell, solution.centres()[step.cluster]))})"
    if not exercise.ask.updates or len(step.after) == 1:
        return
    yield "    distances:"
    if exercise.rubric.whole_matrices:
        for index, row in enumerate(step.after[1:], 1):
            yield f"      {yaml_flow(name(row))}:"
            yield from (f"        {yaml_flow(name(other))}: {spell(get(row, other))}" for other in step.after[:index])
    else:
        others = [other for other in step.after if other != step.cluster]
        yield from (f"      {yaml_flow(name(other))}: {spell(get(step.cluster, other))}" for other in others)


_SPLIT_GUIDE = """\
# In each round, give a value for each that could move (name: value), then the one that moves, or none.
# Round 1 has averages; later rounds have differences. Leave spare rounds blank."""


def _blank_split(exercise: Exercise, number: int) -> Iterator[str]:
    yield from ("  - split:", "    diameter:")
    if exercise.ask.updates:
        yield "    rounds:"
        yield from ["      - values:", "        move:"] * (exercise.problem.size - 1)
    yield "    into:"


def _split(exercise: Exercise, solution: Solution, step: Step, spell: Spell) -> Iterator[str]:
    name = exercise.problem.name
    yield f"  - split: {yaml_flow(name(step.cluster))}"
    yield f"    diameter: {spell(step.height)}"
    if step.rounds and exercise.ask.updates:
        yield "    rounds:"
        for each in step.rounds:
            yield "      - values:"
            for point in singletons(each.rest):
                yield f"          {yaml_flow(name(point))}: {spell(each.values[point])}"
            yield f"        move: {yaml_flow(name(each.move)) if each.move else 'none'}"
    yield f"    into: {line_value(' + '.join(map(name, step.parts)))}"


STEP_LINES: dict[StepKind, StepLines] = {
    "merge": StepLines(_MERGE_GUIDE, _blank_merge, _merge),
    "split": StepLines(_SPLIT_GUIDE, _blank_split, _split),
}
