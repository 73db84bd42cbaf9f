"""Right work on the wrong scale: squares, another height, or too few decimals."""

from collections.abc import Iterator
from functools import partial

from solutions_engine.metrics.differences import SQUARED_DISTANCES
from solutions_engine.problem import Problem
from solutions_engine.rivals.record import Rival, Stage, changing
from solutions_engine.rules import (
    DISTANCE,
    SQUARED,
    SSE_INCREASE,
    Coarse,
    Rules,
    Scale,
    half_height,
    halved,
    running_total,
    whole_height,
)

ANOTHER_CONVENTION = 0.05
NO_DECIMALS = 0.20
TITLES = {
    "ward-convention": "Used another Ward height",
    "half-heights": "Halved the heights",
    "whole-heights": "Did not halve the heights",
    "coarse-rounding": "Rounded too coarsely",
    "no-decimals": "Kept no decimals",
}
WARD_IN_WORDS = {
    "distance": "a value is √(2 × the increase in SSE)",
    "increase": "a value is the increase in SSE",
    "total": "a cell is the increase in SSE, and a height is the total SSE so far",
}


def scale_rivals(problem: Problem) -> Iterator[Rival]:
    if problem.method == "ward":
        yield from _ward_rivals(problem)
    if problem.rules.scale is DISTANCE and problem.measure.is_euclidean and not problem.similarity:
        squared = partial(Rival, SQUARED_DISTANCES.code, SQUARED_DISTANCES.explanation, SQUARED_DISTANCES.price)
        if problem.has_centres:  # elsewhere, squares from the start are only another way to measure
            yield squared(Stage.START, partial(_from_the_start, SQUARED))
        yield squared(Stage.SCALE, partial(_after_the_start, SQUARED))
        yield squared(Stage.HEIGHT, partial(_heights_alone, SQUARED))


def _ward_rivals(problem: Problem) -> Iterator[Rival]:
    explanation = f"Your values follow another Ward convention. Here {WARD_IN_WORDS[problem.ward_height]}."
    rival, asked = partial(Rival, "ward-convention", explanation, ANOTHER_CONVENTION), problem.rules
    is_total = asked.height is running_total
    for scale in (DISTANCE, SSE_INCREASE, SQUARED):
        if scale is not asked.scale or is_total:
            yield rival(Stage.HEIGHT, partial(_heights_alone, scale))
    if not is_total:
        yield rival(Stage.HEIGHT, _totals)
    for scale in (DISTANCE, SQUARED) if asked.scale is SSE_INCREASE else (SSE_INCREASE,):
        if problem.points is not None:
            yield rival(Stage.START, partial(_from_the_start, scale))
        yield rival(Stage.SCALE, partial(_after_the_start, scale))


def _from_the_start(scale: Scale, rules: Rules) -> Rules:
    start = {both: scale.of_distance(rules.scale.to_distance(value)) for both, value in rules.start.items()}
    return rules._replace(start=start, start_working=None, scale=scale)


def _after_the_start(scale: Scale, rules: Rules) -> Rules:
    return rules._replace(convert=lambda value: scale.of_distance(rules.scale.to_distance(value)), scale=scale)


def _heights_alone(scale: Scale, rules: Rules) -> Rules:
    return rules._replace(height=lambda value, _: scale.of_distance(rules.scale.to_distance(value)), height_scale=scale)


def _totals(rules: Rules) -> Rules:
    increases = _heights_alone(SSE_INCREASE, rules)
    return increases._replace(height=lambda value, previous: previous + increases.height(value, previous))


def height_rivals(problem: Problem) -> Iterator[Rival]:
    if problem.heights == "half":
        explanation = "You gave each whole distance. Here a height is half of the distance."
        rival = partial(Rival, "whole-heights", explanation, ANOTHER_CONVENTION, Stage.HEIGHT)
        yield rival(changing(height=whole_height))
        yield rival(changing(drawn_height=lambda height: height * 2))
        yield rival(changing(height=whole_height, drawn_height=halved))
    elif not problem.similarity:
        explanation = "You gave half of each distance. Here a height is the whole distance."
        rival = partial(Rival, "half-heights", explanation, ANOTHER_CONVENTION, Stage.HEIGHT)
        yield rival(changing(height=half_height))
        yield rival(changing(drawn_height=halved))


def rounding_rivals(problem: Problem, decimals: int) -> Iterator[Rival]:
    explanation = f"Your method is right, but keep {decimals} decimal{'' if decimals == 1 else 's'}, or the exact form."
    has_whole_parts = any(value > 1 for value in problem.start.values())  # a share cannot be a whole number
    for truncates in (False, True):
        if decimals > 1:
            bend = changing(coarse=Coarse(1, truncates))
            yield Rival("coarse-rounding", explanation, ANOTHER_CONVENTION, Stage.ROUNDING, bend)
        if decimals > 0 and has_whole_parts:
            bend = changing(coarse=Coarse(0, truncates))
            yield Rival("no-decimals", explanation, NO_DECIMALS, Stage.ROUNDING, bend)
