"""The candidates on one grid, and picking from them some that are all different and equally hard."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from exercises.generator.screen import Candidate

BAND = 0.05  # each problem's work is within this share of the class's typical work
ENOUGH_TO_JUDGE = 30  # candidates, from which to tell the typical work
PATIENCE = 20  # how many times longer a patient search goes on
STALLED = 20  # batches with nothing new


class Need(NamedTuple):
    wanted: int
    taken: frozenset[bytes]  # the fingerprints of problems that are already issued
    typical_work: int | None  # None if that is still to be settled
    shortfall: int = 0  # the most that a candidate may have


class Choice(NamedTuple):
    candidates: list[Candidate]
    grid: int
    typical_work: int


class Pool:
    """Batches are drawn as they are needed, and kept."""

    def __init__(self, grid: int, batches: Iterator[list[Candidate]], batches_each: float) -> None:
        self.grid = grid
        self.batches_each = batches_each  # how many to spend on each problem
        self._coming = batches
        self._drawn: list[list[Candidate]] = []

    def _batches(self) -> Iterator[list[Candidate]]:
        yield from self._drawn
        for batch in self._coming:
            self._drawn.append(batch)
            yield batch

    def pick(self, need: Need, is_patient: bool = False) -> Choice:
        """As many as are needed, or fewer. Unless it is patient, it gives up as soon as they come too slowly."""
        budget = (2 + int(need.wanted * self.batches_each)) * (PATIENCE if is_patient else 1)
        selection = _Selection(need, most_alike=need.wanted if is_patient else need.wanted // 8)
        progress = [0]
        for used, batch in enumerate(islice(self._batches(), budget), 1):
            selection.consider(each for each in batch if each.shortfall <= need.shortfall)
            progress.append(len(selection))
            is_stalled = used >= STALLED and progress[-1] == progress[-STALLED]
            is_slow = progress[-1] * budget < need.wanted * used
            if selection.is_full or (is_stalled if is_patient else is_slow):
                break
        return Choice(selection.finished(), self.grid, selection.typical_work or 0)

    def yield_rate(self, shortfall: int) -> float:
        """Different candidates in a batch, so far."""
        good = {each.fingerprints for batch in self._drawn for each in batch if each.shortfall <= shortfall}
        return len(good) / max(len(self._drawn), 1)


class _Selection:
    def __init__(self, need: Need, most_alike: int) -> None:
        self.wanted, self.typical_work, self.most_alike = need.wanted, need.typical_work, most_alike
        self.seen, self.heights = set(need.taken), set[bytes]()
        self.waiting: list[Candidate] = []  # until there are enough to tell the typical work
        self.chosen: list[Candidate] = []
        self.alike: list[Candidate] = []  # with the same heights as one that is chosen

    def __len__(self) -> int:
        return len(self.chosen) + min(len(self.alike), self.most_alike) + len(self.waiting)

    @property
    def is_full(self) -> bool:
        return not self.waiting and len(self) >= self.wanted

    def consider(self, candidates: Iterable[Candidate]) -> None:
        self.waiting += candidates
        if self.typical_work is not None or len(self.waiting) >= min(2 * self.wanted, ENOUGH_TO_JUDGE):
            self._sort_waiting()

    def finished(self) -> list[Candidate]:
        self._sort_waiting()
        return (self.chosen + self.alike[: self.most_alike])[: self.wanted]

    def _sort_waiting(self) -> None:
        for each in self.waiting:
            if self.typical_work is None:
                self.typical_work = _typical([candidate.work for candidate in self.waiting])
            if _in_band(each.work, self.typical_work) and self.seen.isdisjoint(each.fingerprints):
                self.seen.update(each.fingerprints)
                (self.alike if each.heights in self.heights else self.chosen).append(each)
                self.heights.add(each.heights)
        self.waiting = []


def _in_band(work: int, typical: int) -> bool:
    return abs(work - typical) <= max(1, BAND * typical)


def _typical(work: list[int]) -> int:
    """The amount of work whose band holds the most problems."""
    counts = Counter(work)
    return max(sorted(counts), key=lambda centre: sum(n for each, n in counts.items() if _in_band(each, centre)))
