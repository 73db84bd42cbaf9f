"""Choosing a class's problems: the smallest grid that has enough, all different, good and equally hard."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np

from exercises.batch import Run, in_groups, jobs_for, with_progress, workers
from exercises.files.errors import InputError
from exercises.generator.data import Fingerprints, fingerprints_of
from exercises.generator.merits import Rank
from exercises.generator.pool import Choice, Need, Pool
from exercises.generator.proof import Keep, Kept, proved
from exercises.generator.recipe import Asked, Recipe
from exercises.generator.screen import Candidate, screen
from exercises.generator.sources import source_for
from exercises.generator.trial import tried
from solutions_engine.problem import Problem

CELLS_IN_A_BATCH = 147_000
SMALLEST_BATCH = 200
SLOWER = 4  # a grid will do if problems come on it no more than this many times as slowly as in the trial
MOST_TRIES_EACH = 3000
MOST_REFUSED = 30  # problems that `keep` may refuse for each that it keeps
PROBLEMS_PER_JOB = 300
# First every merit; then without niceties; then only what is needed; and at last the best that there are.
SHORTFALLS = (0, Rank.WANTED.weight - 1, Rank.NEEDED.weight - 1, 3 * Rank.NEEDED.weight, 1000 * Rank.NEEDED.weight)


class Order(NamedTuple):
    """Problems that are wanted, unlike each other and those `issued`, whose grid and typical work were `earlier`."""

    recipe: Recipe
    wanted: int
    seed: Sequence[int]
    asked: Asked = Asked()
    issued: Sequence[Problem] = ()
    earlier: tuple[int, int] | None = None
    reuse: bool = False


@dataclass
class Found(Generic[Kept]):
    problems: list[Kept]
    work: list[int]
    grid: int
    typical_work: int


def find_problems(order: Order, keep: Keep[Kept], most_jobs: int | None = 1) -> Found[Kept]:
    """The same problems, whatever the number of processes."""
    jobs = jobs_for(order.wanted, PROBLEMS_PER_JOB, most_jobs)
    with workers(jobs, jobs + 1) as run:
        return _Search(order, keep, run, jobs).found()


class _Search(Generic[Kept]):
    def __init__(self, order: Order, keep: Keep[Kept], run: Run, jobs: int) -> None:
        self.order, self.keep, self.run, self.jobs = order, keep, run, jobs
        self.source = source_for(order.recipe)
        self.trial = tried(order.recipe, order.asked)
        least_grid = order.earlier[0] if order.earlier else 0
        self.typical_work = order.earlier[1] if order.earlier else None
        grids = [grid for grid in self.source.grids if grid >= least_grid] or self.source.grids[-1:]
        self.pools = [self._pool(grid) for grid in grids]
        self.taken = frozenset(chain.from_iterable(fingerprints_of(order.issued, order.recipe) if order.issued else ()))
        self.outcomes: dict[tuple[int, Fingerprints], Kept | None] = {}  # by grid

    def found(self) -> Found[Kept]:
        wanted = count = self.order.wanted
        while True:
            choice = self._choose(Need(count, self.taken, self.typical_work))
            kept = self._kept(choice)[:wanted]
            if len(kept) == wanted or len(choice.candidates) < count or count > MOST_REFUSED * (len(kept) + 5):
                break
            count = math.ceil(count * min(1.1 * wanted / max(len(kept), 1), 5)) + 1
        if not kept or (len(kept) < wanted and not self.order.reuse):
            raise self._shortage(len(kept), were_refused=len(kept) < len(choice.candidates) / 2)
        dealt = [kept[turn % len(kept)] for turn in range(wanted)]
        return Found([each for each, _ in dealt], [work for _, work in dealt], choice.grid, choice.typical_work)

    def _pool(self, grid: int) -> Pool:
        source, (recipe, wanted, seed, asked, *_) = self.source, self.order
        tries_each = min(max(source.tries_each, SLOWER / (self.trial.rate or 1e-9)), MOST_TRIES_EACH)
        largest = min(CELLS_IN_A_BATCH // recipe.size**2, source.largest_batch)
        likely = int(wanted * min(2 / (self.trial.rate or 1e-9), tries_each))  # the candidates that it will take
        batch = largest if source.is_exhaustive else min(max(likely, SMALLEST_BATCH), largest)
        drawn = source.batches(grid, np.random.default_rng([*seed, grid]), batch)
        screened = self.run(partial(screen, data, recipe, asked, self.trial.standard) for data in drawn)
        return Pool(grid, _as_one(screened) if source.is_exhaustive else screened, tries_each / batch)

    def _choose(self, need: Need) -> Choice:
        # Sets that can all be listed are scarce, and need large grids, so only what is needed is insisted on.
        for shortfall in SHORTFALLS[2:] if self.source.is_exhaustive else SHORTFALLS:
            need = need._replace(shortfall=shortfall)
            for pool in self.pools:
                if len((choice := pool.pick(need)).candidates) == need.wanted:
                    return choice
            if shortfall:  # no grid gave them readily, so search longer where they came fastest
                choice = max(self.pools, key=lambda pool: pool.yield_rate(need.shortfall)).pick(need, is_patient=True)
                if len(choice.candidates) == need.wanted:
                    break
        return choice

    def _kept(self, choice: Choice) -> list[tuple[Kept, int]]:
        """What is kept of each candidate that passes its proof, and its work."""
        recipe, grid = self.order.recipe, choice.grid
        if new := [each for each in choice.candidates if (grid, each.fingerprints) not in self.outcomes]:
            rng = np.random.default_rng([*self.order.seed, len(self.outcomes)])
            data = list(self.source.placed(np.array([each.data for each in new]), grid, rng))
            decimals = self.order.asked.decimals
            proofs = [partial(proved, group, recipe, decimals, self.keep) for group in in_groups(data, self.jobs)]
            outcomes = chain.from_iterable(with_progress(self.run(proofs), len(proofs), "Solving"))
            self.outcomes.update(zip([(grid, each.fingerprints) for each in new], outcomes, strict=True))
        judged = [(self.outcomes[grid, each.fingerprints], each.work) for each in choice.candidates]
        return [(outcome, work) for outcome, work in judged if outcome is not None]

    def _shortage(self, found: int, were_refused: bool) -> InputError:
        recipe, issued, grid = self.order.recipe, len(self.order.issued), self.pools[-1].grid
        if were_refused:
            cause = "The questions in 'ask' cannot be put on enough of these problems."
            return InputError(cause, "Change 'size' or 'ties', or ask something else.")
        ways = {
            "raise or remove 'grid'": recipe.grid and recipe.grid <= grid,
            "use more 'dimensions'": recipe.kind != "points" and recipe.dimensions and not recipe.original,
            "use 'distances: integer-merges'": recipe.needs_whole_roots
            and recipe.distances == "integer"
            and not recipe.original,
            "use 'distances: sqrt'": recipe.needs_whole_roots and (recipe.distances != "integer" or recipe.original),
            "remove 'distances'": recipe.shows_data and recipe.distances != "sqrt" and not recipe.needs_whole_roots,
            "remove 'features'": recipe.features,
            "compare less": recipe.compare,
            "use 'ties: allow'": recipe.ties != "allow",
            "remove 'vary'" if recipe.original else "change 'size'": True,
            "set 'reuse: true'": found + issued,
        }
        verb = "exist" if self.source.is_exhaustive else "could be found"
        where = f" on a grid of {grid}" if recipe.kind == "points" and not recipe.original else ""
        count = f"Only {found + issued}" if found + issued else "No"
        cause = f"{count} different, good and equally hard problems {verb}{where}"
        fix = f"To get more, {', or '.join(way for way, helps in ways.items() if helps)}."
        return InputError(f"{cause}; {self.order.wanted + issued} are needed.", fix)


def _as_one(batches: Iterator[list[Candidate]]) -> Iterator[list[Candidate]]:
    """An exhaustive search is one batch with the best first, so that its count is of all that exist."""
    yield sorted(chain.from_iterable(batches), key=lambda candidate: candidate.shortfall)
