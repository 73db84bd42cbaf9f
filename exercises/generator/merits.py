"""What makes one usable problem better than another, and how much of that a recipe can be held to.

Some merits are out of a recipe's reach: on a line every metric agrees, and three points have one update. Nothing here
lists such cases. A trial on roomy data finds which merits can be had together, and those become the `Standard`.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from exercises.generator.arrays import Array
from exercises.generator.data import distances_of
from exercises.generator.exposure import BARELY, PLAINLY, Sheet, Work, works_of
from exercises.generator.floats import plain_trees
from exercises.generator.recipe import STANDS_OUT, Asked, Recipe
from solutions_engine.methods import method_named
from solutions_engine.rivals import Stage


class Rank(Enum):
    """In order of importance, each with how much variety may be given up for it."""

    NEEDED = 0.01, 1.0, 1_000_000
    WANTED = 0.03, 0.85, 1000
    NICE = 0.20, 0.65, 1

    def __init__(self, least_left: float, most_of_one_shape: float, weight: int) -> None:
        self.least_left = least_left  # the share of the trial's problems that must still be left
        self.most_of_one_shape = most_of_one_shape  # and the share of those whose trees may have one shape
        self.weight = weight  # in a problem's shortfall: more than all the lesser merits together


# Two wrong values are needed to name a misconception, and a third lets it be named beside a slip. The lesser
# demands count only where the greater cannot be met.
_EVIDENCE = ((Rank.NEEDED, 1, BARELY), (Rank.NEEDED, 2, BARELY), (Rank.NEEDED, 2, PLAINLY), (Rank.NICE, 3, PLAINLY))


class Merit(NamedTuple):
    rank: Rank
    is_met: Callable[[], Array]  # for each set of the batch


class Standard(NamedTuple):
    merits: tuple[int, ...] = ()  # places in the list of `merits_of`
    share: float = 1.0  # of the trial's usable problems that met them all


def merits_of(data: Array, recipe: Recipe, asked: Asked) -> list[Merit]:
    """For one recipe, the same merits in the same order whatever the data."""
    sheets = [Sheet(data, recipe, part, asked) for part in recipe.parts]
    merits = [*_looks(sheets[0]), *(merit for sheet in sheets for merit in _exposures(sheet))]
    if recipe.original:  # its looks are the instructor's choice
        merits = [merit for merit in merits if merit.rank is not Rank.NICE]
    return sorted(merits, key=lambda merit: merit.rank.least_left)


def standard_for(trial: Array, recipe: Recipe, asked: Asked) -> Standard:
    if not len(trial):
        return Standard()
    part = recipe.parts[0]
    shapes = plain_trees(part.clustering, distances_of(trial, recipe, part.measure.on_arrays)).shapes()
    left, held = np.ones(len(trial), bool), []
    for place, merit in enumerate(merits_of(trial, recipe, asked)):
        still = left & merit.is_met()
        if still.sum() < min(merit.rank.least_left * len(trial), left.sum()):
            continue
        if _commonest_share(shapes[still]) <= max(merit.rank.most_of_one_shape, _commonest_share(shapes[left]) + 0.05):
            left = still
            held.append(place)
    return Standard(tuple(held), float(left.mean()))


def _commonest_share(shapes: Array) -> float:
    return float(np.unique(shapes, return_counts=True)[1].max() / len(shapes))


def shortfalls(data: Array, recipe: Recipe, asked: Asked, standard: Standard) -> Array:
    total, merits = np.zeros(len(data), int), merits_of(data, recipe, asked)
    for merit in (merits[place] for place in standard.merits):
        total += ~merit.is_met() * merit.rank.weight
    return total


def _exposures(sheet: Sheet) -> Iterator[Merit]:
    works = works_of(sheet)
    for rank, least, tolerances in _EVIDENCE:
        yield from (Merit(rank, partial(_has_wrong_values, work, least, tolerances)) for work in works.values())
    for (rival, work), (other, others_work) in combinations(works.items(), 2):
        if rival.code != other.code and (rival.stage == Stage.HEIGHT) == (other.stage == Stage.HEIGHT):
            yield Merit(Rank.NICE if rival.price == other.price else Rank.WANTED, partial(work.is_unlike, others_work))
    for rival, work in works.items():
        if rival.stage == Stage.UPDATE or (rival.metric and not sheet.asked.start):
            yield Merit(Rank.WANTED, work.has_one_path)
        if rival.metric or work.rules.linkage is not work.right.rules.linkage:
            yield Merit(Rank.NEEDED, partial(_has_wrong_heights, work, 1))
        if rival.metric or _is_plainly_another_linkage(work):
            yield Merit(Rank.WANTED, partial(_has_wrong_heights, work, 2))
        if _is_plainly_another_linkage(work) and sheet.asked.updates:
            yield Merit(Rank.NEEDED, work.goes_wrong_early)
        if _is_plainly_another_linkage(work):  # where no height is asked for, only the tree can show it
            yield Merit(Rank.NICE if sheet.asked.steps else Rank.WANTED, partial(_has_another_tree, work))


def _is_plainly_another_linkage(work: Work) -> bool:
    """Twins differ in two heights only if the tree is nearly a chain, which is too dull to ask of every problem."""
    used, asked = work.rules.linkage, work.right.rules.linkage
    return bool(used and asked and used.name not in (asked.name, asked.twin))


def _has_wrong_values(work: Work, least: int, tolerances: int) -> Array:
    return np.asarray((work.first_errors >= tolerances).sum(axis=1) >= least)


def _has_wrong_heights(work: Work, least: int) -> Array:
    return np.asarray((work.height_errors >= PLAINLY).sum(axis=1) >= least)


def _has_another_tree(work: Work) -> Array:
    return work.trees.differ_from(work.right.trees)


def _looks(sheet: Sheet) -> Iterator[Merit]:
    if sheet.recipe.size < 5:
        return
    if not sheet.recipe.features:
        yield Merit(Rank.NICE, partial(_is_clustered, sheet))
    if sheet.recipe.dimensions == 3:
        yield Merit(Rank.NICE, partial(_fills_its_space, sheet.data))


def _is_clustered(sheet: Sheet) -> Array:
    """Whether the widest gap between clusters stands out from the usual gap between neighbours."""
    gaps = plain_trees(method_named("single"), sheet.distances).levels ** (1 / sheet.recipe.measure.power)
    return np.asarray(gaps[:, -1] >= STANDS_OUT * np.median(gaps, axis=1))


def _fills_its_space(points: Array) -> Array:
    return np.asarray(np.linalg.matrix_rank(points - points[:, :1]) == points.shape[2])
