"""Choosing a class's problems: the smallest grid that has enough, all different and equally hard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np

from exercises.batch import Run, in_groups, jobs_for, with_progress, workers
from exercises.files.errors import InputError
from exercises.generator.arrays import distances
from exercises.generator.proof import Keep, Kept, proved
from exercises.generator.recipe import Recipe
from exercises.generator.screen import Candidate, screen, shapes_of
from exercises.generator.sources import batches, is_assembled, is_exhaustive, placed
from solutions_engine.problem import Problem

GRIDS = (6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 125, 150, 200, 250, 300, 400, 600, 1000)
EXHAUSTIVE_REACH = {2: 300, 3: 80}  # by dimensions: the largest grid that is searched within seconds
BAND = 0.05  # each problem's work is within this share of the class's typical work
TRIES_EACH = 30  # candidates for each problem, before a small one is sought on a larger grid
CELLS_IN_A_BATCH = 147_000
STALLED = 20  # batches with nothing new
GRIDS_FOR_BETTER = 2  # how many sizes larger the grid may be, for problems whose rivals give other trees
PROBLEMS_PER_JOB = 300


class Order(NamedTuple):
    """Problems that are wanted, unlike each other and those `issued`, whose grid and typical work were `earlier`."""

    recipe: Recipe
    wanted: int
    seed: Sequence[int]
    decimals: int = 2
    issued: Sequence[Problem] = ()
    earlier: tuple[int, int] | None = None
    reuse: bool = False


@dataclass
class Found(Generic[Kept]):
    problems: list[Kept]
    work: list[int]
    grid: int
    typical_work: int


class _Pool:
    """The good candidates on one grid, drawn as they are needed."""

    def __init__(self, recipe: Recipe, grid: int, decimals: int, seed: Sequence[int], run: Run) -> None:
        self.recipe, self.grid = recipe, grid
        self.batch = CELLS_IN_A_BATCH // recipe.size**2
        self.tries_each = TRIES_EACH * (2 if recipe.size > 8 and not is_assembled(recipe) else 1)
        source = batches(recipe, grid, np.random.default_rng([*seed, grid]), self.batch)
        self.screened = run(partial(screen, points, recipe, decimals) for points in source)
        self.drawn: list[list[Candidate]] = []

    def __iter__(self) -> Iterator[list[Candidate]]:
        yield from self.drawn
        for batch in self.screened:
            self.drawn.append(batch)
            yield batch

    def pick(
        self, count: int, taken: set[bytes], typical: int | None, choosy: bool = False, patient: bool = False
    ) -> tuple[list[Candidate], int]:
        """Up to `count` candidates, and their typical work. Unless `patient`, it gives up if they come slowly."""
        budget = (2 + count * self.tries_each // self.batch) * (20 if patient else 1)
        most_alike = count if patient else count // 8  # problems that may share their heights with another
        seen, heights = set(taken), set()
        chosen: list[Candidate] = []
        alike: list[Candidate] = []
        waiting: list[Candidate] = []  # until there are enough to tell the typical work
        progress = [0]
        for used, batch in enumerate(self._batches(), 1):
            waiting += [each for each in batch if each.is_telling or not choosy]
            is_last = used >= budget or is_exhaustive(self.recipe)
            if typical is None and waiting and (len(waiting) >= min(count, 20) or is_last):
                typical = _typical([each.work for each in waiting])
            while typical is not None and waiting and len(chosen) < count:
                each = waiting.pop()
                if _in_band(each.work, typical) and seen.isdisjoint(each.shapes):
                    seen.update(each.shapes)
                    (alike if each.heights in heights else chosen).append(each)
                    heights.add(each.heights)
            found = len(chosen) + min(len(alike), most_alike)
            progress.append(found + len(waiting))
            is_stalled = used >= STALLED and progress[-1] == progress[-STALLED] and not waiting
            if found >= count or is_last or (is_stalled if patient else progress[-1] * budget < count * used):
                break
        return (chosen + alike[:most_alike])[:count], typical or 0

    def yield_rate(self) -> float:
        different = len({each.shapes for batch in self.drawn for each in batch})
        return different if is_exhaustive(self.recipe) else different / len(self.drawn)

    def _batches(self) -> Iterator[list[Candidate]]:
        """An exhaustive search is one batch, so that its count is of all that exist."""
        return iter([[each for batch in self for each in batch]]) if is_exhaustive(self.recipe) else iter(self)


def _in_band(work: int, typical: int) -> bool:
    return abs(work - typical) <= max(1, BAND * typical)


def _typical(work: list[int]) -> int:
    """The amount of work whose band holds the most problems."""
    counts = Counter(work)
    return max(sorted(counts), key=lambda centre: sum(n for each, n in counts.items() if _in_band(each, centre)))


def _grids(recipe: Recipe, least: int) -> list[int]:
    if recipe.given == "similarities":
        return [int((10**recipe.decimals - 1) / recipe.dimensions**0.5)]
    reach = EXHAUSTIVE_REACH[recipe.dimensions] if is_exhaustive(recipe) else GRIDS[-1]
    if recipe.grid:
        return [min(recipe.grid, reach)]
    return [grid for grid in GRIDS if min(max(least, recipe.size), reach) <= grid <= reach]


def find_problems(order: Order, keep: Keep[Kept], most_jobs: int | None = 1) -> Found[Kept]:
    """The same problems, whatever the number of processes."""
    jobs = jobs_for(order.wanted, PROBLEMS_PER_JOB, most_jobs)
    with workers(jobs, jobs + 1) as run:
        return _find(order, keep, run, jobs)


def _find(order: Order, keep: Keep[Kept], run: Run, jobs: int) -> Found[Kept]:
    recipe, count, seed, decimals, issued, earlier, reuse = order
    taken = _shapes(issued, recipe)
    least, typical = earlier or (0, None)
    pools = [_Pool(recipe, grid, decimals, seed, run) for grid in _grids(recipe, least)]
    while True:
        chosen, pool, centre = _choose(pools, count, taken, typical)
        if not chosen or (len(chosen) < count and not reuse):
            raise _shortage(recipe, len(chosen) + len(issued), count + len(issued), pools[-1].grid)
        rng = np.random.default_rng([*seed, len(taken)])
        points = list(placed(np.array([each.points for each in chosen]), recipe, pool.grid, rng))
        proofs = [partial(proved, group, recipe, decimals, keep) for group in in_groups(points, jobs)]
        outcomes: list[Kept | None] = list(chain.from_iterable(with_progress(run(proofs), len(proofs), "Solving")))
        problems = [each for each in outcomes if each is not None]
        if len(problems) == len(chosen):
            turns = [index % len(chosen) for index in range(count)]
            return Found([problems[i] for i in turns], [chosen[i].work for i in turns], pool.grid, centre)
        failed = [each for each, outcome in zip(chosen, outcomes, strict=True) if outcome is None]
        taken.update(shape for each in failed for shape in each.shapes)


def _choose(
    pools: list[_Pool], count: int, taken: set[bytes], typical: int | None
) -> tuple[list[Candidate], _Pool, int]:
    for index, pool in enumerate(pools):
        chosen, centre = pool.pick(count, taken, typical)
        if len(chosen) == count:
            for roomier in pools[index : index + 1 + GRIDS_FOR_BETTER]:
                better, its_centre = roomier.pick(count, taken, typical, choosy=True)
                if len(better) == count:
                    return better, roomier, its_centre
            return chosen, pool, centre
    # No grid gave them readily, so search longer where they came fastest.
    pool = max(pools, key=_Pool.yield_rate)
    chosen, centre = pool.pick(count, taken, typical, patient=True)
    return chosen, pool, centre


def _shapes(problems: Sequence[Problem], recipe: Recipe) -> set[bytes]:
    if not problems:
        return set()
    points = np.array([problem.points for problem in problems]) if recipe.given == "points" else None
    if points is not None:
        matrix = distances(points, recipe.metric)
    else:
        matrix = np.array([[[float(value) for value in row] for row in problem.matrix or ()] for problem in problems])
    matrix = 1 - matrix if recipe.given == "similarities" else matrix
    return {shape for shapes in shapes_of(points, matrix, recipe) for shape in shapes}


def _shortage(recipe: Recipe, found: int, needed: int, grid: int) -> InputError:
    relax = ["raise or remove 'grid'"] * bool(recipe.grid and recipe.grid <= grid)
    if recipe.needs_whole_roots:
        relax.append("use 'distances: integer-merges'" if recipe.distances == "integer" else "use 'distances: sqrt'")
    relax += ["remove 'features'"] * bool(recipe.features) + ["use 'ties: allow'"] * (recipe.ties != "allow")
    relax += ["change 'size'"] + ["set 'reuse: true'"] * bool(found)
    verb = "exist" if is_exhaustive(recipe) else "could be found"
    cause = f"Only {found} different, good and equally hard problems {verb} on a grid of {grid}; {needed} are needed."
    return InputError(cause, f"To get more, {', or '.join(relax)}.")
