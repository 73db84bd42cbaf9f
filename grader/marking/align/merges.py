"""The merges that a student's steps amount to."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from exercises.exercise import Exercise
from grader.marking.align.hints import BLANK_STEP, numbers_of, preferred, wanted_clusters
from grader.marking.align.outcomes import outcomes_of
from grader.reading.placing import Placed, place_cells
from grader.reading.written import Answer, WrittenStep, groups_of
from solutions_engine.clusters import Cluster, Pair, crosses, union
from solutions_engine.exact import extremes
from solutions_engine.matrix import History, Matrix, pair_in

MAX_TRIALS = 200  # ways of breaking ties that are tried, for one step


class How(Enum):
    WRITTEN = auto()
    FILLED_IN = auto()  # the merge is skipped, blank or unreadable; the rest of its step may be there
    TOGETHER = auto()  # an inner merge of several rightly made at once
    LUMPED = auto()  # the last of several wrongly made at once
    IMPOSSIBLE = auto()  # `parts` stand in for it; they are None if it was a step too many


class AlignedMerge(NamedTuple):
    how: How
    parts: Pair | None
    written: WrittenStep = BLANK_STEP
    cells: Placed = Placed()


def align_merges(exercise: Exercise, answer: Answer, start: Placed) -> list[AlignedMerge]:
    """Every merge up to the root. Past the steps that are asked for, the method takes over."""
    route = _Route(exercise, answer, start)
    merges = []
    for merge in route.written_merges():
        if merge.parts and len(route.history.parts) >= exercise.steps_asked:
            break
        merges.append(route.make(merge))
    while len(route.history.clusters) > 1:
        merges.append(route.make(route.filled_in(preferred(route.closest(), route.wanted))))
    return merges


class _Route:
    """Proposes one merge at a time, from the clusters and numbers that those before it have left."""

    def __init__(self, exercise: Exercise, answer: Answer, start: Placed) -> None:
        problem = exercise.problem
        self.steps, self.wanted, self.largest_first = answer.steps, wanted_clusters(answer), problem.similarity
        self.history = History(problem.size)
        self.true = problem.rules.matrix(self.history, problem.start)
        self.own = problem.rules.matrix(self.history, problem.start | numbers_of(start))
        self.formed = outcomes_of(answer.steps, problem.everything)
        self.is_complete = len(set(self.formed) - {0}) == problem.size - 1  # no merge can have been skipped

    def make(self, merge: AlignedMerge) -> AlignedMerge:
        if merge.parts is None:
            return merge
        merged = self.history.merge(*merge.parts)
        if merge.how is How.TOGETHER:  # the step's table is for its last merge
            return merge
        cells = place_cells(merge.written.table, self.history.clusters, merged)
        self.own.cells.update(numbers_of(cells))
        return merge._replace(cells=cells)

    def written_merges(self) -> Iterator[AlignedMerge]:
        for index, (step, target) in enumerate(zip(self.steps, self.formed, strict=True)):
            if len(touched := self._touched(target)) < 2:
                yield from self._stand_in(index, step)
                continue
            while not self.is_complete and (skipped := self._skipped(index, target)):
                yield self.filled_in(skipped)
            if len(touched) > 2:
                yield from self._several(index, union(touched))
            else:
                yield AlignedMerge(How.WRITTEN, (touched[0], touched[1]), step)

    def closest(self, clusters: tuple[Cluster, ...] = ()) -> list[Cluster]:
        """The clusters that could be formed next: by the true values first, then by the student's."""
        among = clusters or self.history.clusters
        true, own = (extremes(matrix.among(among), self.largest_first) for matrix in (self.true, self.own))
        return list(dict.fromkeys(true + own))

    def filled_in(self, cluster: Cluster, how: How = How.FILLED_IN, step: WrittenStep = BLANK_STEP) -> AlignedMerge:
        return AlignedMerge(how, pair_in(cluster, self.history.clusters), step)

    def _touched(self, points: Cluster) -> list[Cluster]:
        return [cluster for cluster in self.history.clusters if cluster & points]

    def _named_from(self, index: int) -> set[Cluster]:
        steps = self.steps[index:]
        rows = {name for step in steps[:2] for place in step.table.places for name in place}
        return {name for name in rows.union(*(groups_of(step.choice) for step in steps)) if name.bit_count() > 1}

    def _skipped(self, index: int, target: Cluster) -> Cluster:
        """A merge that is due now, that no step makes, and that the later work takes as made."""
        closest, later = self.closest(), self.formed[index:]
        if target in closest:
            named = {name for place in self.steps[index].table.places for name in place if not name & target}
        else:
            named = self._named_from(index) - set(later)
        for cluster in closest:
            fits = cluster not in self.formed and not any(crosses(cluster, other) for other in later)
            if fits and not cluster & target and any(name & cluster == cluster for name in named):
                return cluster
        return 0

    def _stand_in(self, index: int, step: WrittenStep) -> Iterator[AlignedMerge]:
        """A step whose merge cannot be used takes the place of the merge that its other lines point to."""
        how = How.IMPOSSIBLE if groups_of(step.choice) else How.FILLED_IN
        clusters = self.history.clusters
        if len(clusters) > 1:
            later = {cluster for cluster in self.formed[index:] if cluster}
            named = self._named_from(index + 1) | {row for row, column in step.table.places if column}
            pairs = {a | b for a, b in combinations(clusters, 2)}
            candidates = [*self.closest(), *sorted(named & pairs)]
            usable = [c for c in candidates if c not in later and not any(crosses(c, other) for other in later)]
            if usable:
                yield self.filled_in(preferred(usable, named | self.wanted), how, step)
                return
        if how is How.IMPOSSIBLE:
            yield AlignedMerge(how, None, step)

    def _several(self, index: int, target: Cluster) -> Iterator[AlignedMerge]:
        """One step that joins more than two clusters: all at once, or after merges that were skipped."""
        step = self.steps[index]
        if order := self._at_once(self.true, target) or self._at_once(self.own, target):
            for cluster in order[:-1]:
                yield self.filled_in(cluster, How.TOGETHER, step)
            yield AlignedMerge(How.WRITTEN, pair_in(target, self.history.clusters), step)
            return
        sides = [union(self._touched(group)) for group in groups_of(step.choice)]
        is_binary = len(sides) == 2 and not sides[0] & sides[1]
        while len(touched := self._touched(target)) > 2:
            regions = [side for side in sides if len(self._touched(side)) > 1] if is_binary else [target]
            inside = [cluster for region in regions for cluster in self.closest(tuple(self._touched(region)))]
            due = self.closest()
            yield self.filled_in(next((c for c in inside if c in due), 0) or self._skipped(index, target) or inside[0])
        yield AlignedMerge(How.WRITTEN if is_binary else How.LUMPED, (touched[0], touched[1]), step)

    def _at_once(self, matrix: Matrix, target: Cluster) -> list[Cluster]:
        """Legal merges, all at one height, that form the target; empty if there are none."""
        height = matrix.get(*matrix.closest(self.history.clusters, self.largest_first)[0])
        trials: list[tuple[Matrix, list[Cluster]]] = [(matrix, [])]
        for _ in range(MAX_TRIALS):
            if not trials:
                break
            earlier, order = trials.pop()
            trial = Matrix(earlier.history.copy(), earlier.rule, earlier.cells)
            if order:
                trial.history.merge(*pair_in(order[-1], trial.history.clusters))
            if target in trial.history.clusters:
                return order
            pairs = trial.closest(trial.history.clusters, self.largest_first)
            if trial.get(*pairs[0]) == height:
                trials += [(trial, [*order, a | b]) for a, b in pairs if (a | b) & ~target == 0]
        return []
