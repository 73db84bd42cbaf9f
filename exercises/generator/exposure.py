"""How plainly each misconception shows in what a student is asked to write, for a batch of data."""

from functools import cached_property
from typing import Any

import numpy as np

from exercises.generator.arrays import TINY, Array, cells
from exercises.generator.data import distances_of, most_similar
from exercises.generator.floats import in_floats
from exercises.generator.floats.trees import Trees, Way
from exercises.generator.recipe import Asked, Part, Recipe
from solutions_engine.exact import ZERO, exact
from solutions_engine.problem import Problem
from solutions_engine.rivals import Rival, Stage, rivals_of
from solutions_engine.rivals.rounds import TRUE_FORMULA
from solutions_engine.rounding import DIFFERENCE_SLACK, GEOMETRIC_SLACK, LARGE
from solutions_engine.rules import Rules

# How many of the marker's tolerances apart two values are, if they differ plainly, or just enough to be told.
PLAINLY = 5
BARELY = 2
EARLY = 2  # steps
_SLACK = {"merge": 1, "split": DIFFERENCE_SLACK}


class _Floats(np.ndarray[Any, Any]):
    """An array that can stand in for an `Exact` in the engine's scales and heights."""

    def sqrt(self) -> Any:
        return np.sqrt(self.clip(0))


def _floats(values: Array) -> Any:
    return values.view(_Floats)


def _stand_in(recipe: Recipe, part: Part) -> Problem:
    """A problem of two points, for the engine to give its rules and their rivals."""
    problem = recipe.problem(part)._replace(labels=("A", "B"))
    if recipe.shows_data:
        return problem._replace(points=((1, 2), (2, 1)))
    return problem._replace(matrix=((ZERO, exact(1)), (exact(1), ZERO)))


def heights_of(levels: Array, rules: Rules) -> Array:
    """In the convention of the rules."""
    heights = [_floats(np.zeros(len(levels)))]
    for level in levels.T:
        heights.append(rules.height(_floats(level), heights[-1]))
    return np.asarray(np.stack(heights[1:], axis=1))


class Sheet:
    """One part of a recipe, set on a batch of data."""

    def __init__(self, data: Array, recipe: Recipe, part: Part, asked: Asked) -> None:
        self.data, self.recipe, self.problem = data, recipe, _stand_in(recipe, part)
        self.asked = asked._replace(start=asked.start and recipe.shows_data)
        self.method, self.last_place = in_floats(part.clustering), float(recipe.last_place(asked.decimals))
        # The marker allows for each rounding on the way to a value that the answer does not show.
        linkage = part.clustering.linkage
        self.unseen_roundings = recipe.size - 2 if linkage and linkage.weights and not asked.updates else 0
        self.distances = distances_of(data, recipe, part.measure.on_arrays)
        self.given = most_similar(recipe) - self.distances if recipe.similarity else self.distances

    def asked_of(self, values: Array, trees: Trees) -> Array:
        return values[:, trees.value_steps < self.asked.steps]

    def apart(self, written: Array, right: Array) -> Array:
        """By how many of the marker's tolerances."""
        problem, size = self.problem, np.abs(right)
        tolerance = np.maximum(size / 1000 * (size >= LARGE), self.last_place)
        if problem.sse_scale:  # an error in a distance grows when the distance is squared
            tolerance = np.maximum(tolerance, self.last_place * np.sqrt(size))
        slack = GEOMETRIC_SLACK if problem.clustering.has_centres else _SLACK[problem.step_kind]
        return np.asarray(((np.abs(written - right) + TINY) / tolerance - self.unseen_roundings) / slack)

    def differ_plainly(self, written: Array, right: Array) -> Array:
        """Whether any of a set's values do."""
        return np.asarray((self.apart(written, right) >= PLAINLY).any(axis=1))


class Work:
    """What a student writes, who makes no slip but may hold one misconception."""

    def __init__(self, sheet: Sheet, rival: Rival | None = None, right: "Work | None" = None) -> None:
        self.sheet, self.rival, self._right = sheet, rival, right
        rules = sheet.problem.rules
        if rival and rival.metric:
            self.rules = rival.bend(rules)
            start = rules.scale.of_distance(_floats(distances_of(sheet.data, sheet.recipe, rival.metric.on_arrays)))
        else:
            self.rules = rules._replace(start={0: rules.scale.of_distance(_floats(sheet.given))})
            self.rules = rival.bend(self.rules) if rival else self.rules
            start = self.rules.start[0]
        self.start = cells(np.asarray(start))
        self.way = Way(np.asarray(self.rules.convert(start)), self.rules, rival.formula if rival else TRUE_FORMULA)

    @property
    def right(self) -> "Work":
        return self._right or self

    @cached_property
    def trees(self) -> Trees:
        if self.rival and self.rival.stage == Stage.HEIGHT:
            return self.right.trees
        return self.sheet.method.cluster(self.way, 0)

    @cached_property
    def heights(self) -> Array:
        return heights_of(self.trees.levels, self.rules)[:, : self.sheet.asked.steps]

    @cached_property
    def updates(self) -> Array:
        return self.sheet.asked_of(self.trees.values, self.trees)

    @cached_property
    def marked(self) -> Trees:
        """The right values along this student's choices."""
        is_right_path = self.trees is self.right.trees
        return self.trees if is_right_path else self.sheet.method.follow(self.right.way, self.trees)

    @cached_property
    def height_errors(self) -> Array:
        """Like the other errors, these are in tolerances."""
        right = heights_of(self.marked.levels, self.right.rules)[:, : self.sheet.asked.steps]
        return self.sheet.apart(self.heights, right)

    @cached_property
    def update_errors(self) -> Array:
        return self.sheet.apart(self.trees.values, self.marked.values)

    @cached_property
    def first_errors(self) -> Array:
        """Those in the first part of the answer that the misconception reaches."""
        sheet, stage = self.sheet, self.rival and self.rival.stage
        if stage == Stage.START and sheet.asked.start:
            return sheet.apart(self.start, self.right.start)
        if stage == Stage.HEIGHT or not sheet.asked.updates:
            return self.height_errors
        errors = self.update_errors
        if stage == Stage.UPDATE and sheet.method.follow_through:  # a value that follows through is not wrong
            followed = sheet.method.follow_through(self.right.way, self.trees)
            errors = np.minimum(errors, sheet.apart(self.trees.values, followed))
        return sheet.asked_of(errors, self.trees)

    def has_one_path(self) -> Array:
        """If the misconception meets a tie, what is known of one path need not hold on the other."""
        return np.asarray(self.trees.calls.forks == 0)

    def goes_wrong_early(self) -> Array:
        """A price never takes what was earned before the first wrong value, so a high one needs an early one."""
        return np.asarray((self.update_errors[:, self.trees.value_steps < EARLY] >= BARELY).any(axis=1))

    def is_unlike(self, other: "Work") -> Array:
        sheet, shared = self.sheet, min(self.updates.shape[1], other.updates.shape[1])
        unlike = sheet.differ_plainly(self.heights, other.heights)
        if sheet.asked.start and not unlike.all():
            unlike |= sheet.differ_plainly(self.start, other.start)
        if sheet.asked.updates and not unlike.all():
            unlike |= sheet.differ_plainly(self.updates[:, :shared], other.updates[:, :shared])
        return unlike


def works_of(sheet: Sheet) -> dict[Rival, Work]:
    """The work under each rival that has a price, but for rounding, which shows wherever there is any to do."""
    right = Work(sheet)
    priced = [rival for rival in rivals_of(sheet.problem) if rival.price and rival.stage != Stage.ROUNDING]
    return {rival: Work(sheet, rival, right) for rival in priced}
