"""The merges that a student's steps amount to, with skipped and impossible ones repaired (rules 1 and 2)."""

from collections.abc import Iterator, Sequence
from copy import copy
from enum import Enum, auto
from itertools import combinations, filterfalse
from typing import NamedTuple

from grader.reading.written import WrittenStep, groups_of
from solutions_engine.clusters import Cluster, Pair, crosses, singletons, union
from solutions_engine.exact import Exact, extremes
from solutions_engine.matrix import History, Matrix, pair_in

MAX_TRIALS = 200  # orders tried for clusters merged all at once


class How(Enum):
    WRITTEN = auto()
    FILLED_IN = auto()  # the merge is skipped, blank or unreadable; the rest of its step may be there
    TOGETHER = auto()  # an inner merge of several rightly made at once
    LUMPED = auto()  # the last of several wrongly made at once
    IMPOSSIBLE = auto()  # `parts` stand in for it; they are None if it was a step too many


class Move(NamedTuple):
    how: How
    parts: Pair | None
    step: WrittenStep | None = None


def preferred(candidates: list[Cluster], named: set[Cluster]) -> Cluster:
    """Of tied clusters, the one that best fits those that the student names elsewhere."""
    if len(candidates) == 1:
        return candidates[0]
    return min(candidates, key=lambda c: (c not in named, sum(crosses(c, other) for other in named)))


def _outcomes(steps: Sequence[WrittenStep], everything: Cluster, without: int = -1) -> list[Cluster]:
    """The cluster that each step forms, or 0 if it cannot be made."""
    clusters = list(singletons(everything))
    formed = []
    for index, step in enumerate(steps):
        groups = groups_of(step.choice)
        named = union(groups)
        touched = list(filter(named.__and__, clusters))
        tears = len(touched) > 2 and any(crosses(group, cluster) for group in groups for cluster in touched)
        if len(touched) < 2 or tears or index == without:
            formed.append(0)
        else:
            formed.append(sum(touched))
            clusters = [*filterfalse(named.__and__, clusters), formed[-1]]
    return formed


def _possible_outcomes(steps: Sequence[WrittenStep], everything: Cluster) -> list[Cluster]:
    """As `_outcomes`. If later steps all contradict one mistyped merge, that merge is the impossible one."""
    formed = _outcomes(steps, everything)
    if formed.count(0) < 2:
        return formed
    torn = [
        group for step, cluster in zip(steps, formed, strict=True) if not cluster for group in groups_of(step.choice)
    ]
    suspects = [i for i, cluster in enumerate(formed) if any(crosses(cluster, group) for group in torn)][:4]
    return min([formed, *(_outcomes(steps, everything, i) for i in suspects)], key=lambda each: each.count(0))


class Route:
    """Yields moves one at a time. The caller makes each merge, and marks it, before asking for the next."""

    def __init__(
        self, steps: Sequence[WrittenStep], matrices: Sequence[Matrix], similarity: bool, wanted: set[Cluster]
    ) -> None:
        self.steps, self.matrices, self.similarity, self.wanted = steps, matrices, similarity, wanted
        self.history = matrices[0].history
        self.formed = _possible_outcomes(steps, sum(self.history.clusters))
        self.unwritten = len(self.history.clusters) - 1 - sum(map(bool, self.formed))

    def __iter__(self) -> Iterator[Move]:
        for index, (step, target) in enumerate(zip(self.steps, self.formed, strict=True)):
            if len(touched := self._touched(target)) < 2:
                yield from self._stand_in(index, step)
                continue
            while self.unwritten > 0 and (skipped := self._skipped(index, target)):
                yield self._filled(skipped)
            if len(touched) > 2:
                yield from self._several(step, sum(touched))
            else:
                yield Move(How.WRITTEN, (touched[0], touched[1]), step)
        while len(self.history.clusters) > 1:
            yield self._filled(preferred(self._closest(), self.wanted))

    def _touched(self, target: Cluster) -> list[Cluster]:
        return list(filter(target.__and__, self.history.clusters))

    def _closest(self, clusters: tuple[Cluster, ...] | None = None) -> list[Cluster]:
        """The clusters that could be formed next: by the true values first, then by the student's."""
        found = [extremes(matrix.among(clusters or self.history.clusters), self.similarity) for matrix in self.matrices]
        return list(dict.fromkeys(cluster for each in found for cluster in each))

    def _filled(self, cluster: Cluster, how: How = How.FILLED_IN, step: WrittenStep | None = None) -> Move:
        self.unwritten -= 1
        return Move(how, pair_in(cluster, self.history.clusters), step)

    def _named_from(self, index: int) -> set[Cluster]:
        steps = self.steps[index:]
        rows = {name for step in steps[:2] for place in step.table.places for name in place}
        return {name for name in rows.union(*(groups_of(step.choice) for step in steps)) if name.bit_count() > 1}

    def _skipped(self, index: int, target: Cluster) -> Cluster:
        """A merge that is due now, that no step makes, and that the later work takes as made."""
        closest = self._closest()
        if target in closest:
            named = {name for place in self.steps[index].table.places for name in place if not name & target}
        else:
            named = self._named_from(index) - set(self.formed[index:])
        for cluster in closest:
            fits = cluster not in self.formed and not any(crosses(cluster, other) for other in self.formed[index:])
            if fits and not cluster & target and any(name & cluster == cluster for name in named):
                return cluster
        return 0

    def _stand_in(self, index: int, step: WrittenStep) -> Iterator[Move]:
        """A step whose merge cannot be used takes the place of the merge that its other lines point to."""
        how = How.IMPOSSIBLE if groups_of(step.choice) else How.FILLED_IN
        clusters = self.history.clusters
        if self.unwritten > 0 and len(clusters) > 1:
            later = {cluster for cluster in self.formed[index:] if cluster}
            named = self._named_from(index + 1) | {row for row, column in step.table.places if column}
            pairs = {a | b for a, b in combinations(clusters, 2)}
            candidates = [*self._closest(), *sorted(named & pairs)]
            usable = [c for c in candidates if c not in later and not any(crosses(c, other) for other in later)]
            if usable:
                yield self._filled(preferred(usable, named | self.wanted), how, step)
                return
        if how is How.IMPOSSIBLE:
            yield Move(how, None, step)

    def _several(self, step: WrittenStep, target: Cluster) -> Iterator[Move]:
        """One step that joins more than two clusters: all at once, or after merges that were skipped."""
        for matrix in self.matrices:
            if order := self._at_once(matrix, target):
                for cluster in order[:-1]:
                    yield self._filled(cluster, How.TOGETHER, step)
                yield Move(How.WRITTEN, pair_in(target, self.history.clusters), step)
                return
        sides = [sum(self._touched(group)) for group in groups_of(step.choice)]
        is_binary = len(sides) == 2 and not sides[0] & sides[1]
        while len(touched := self._touched(target)) > 2:
            regions = [side for side in sides if len(self._touched(side)) > 1] if is_binary else [target]
            inside = [c for region in regions for c in self._closest(tuple(self._touched(region)))]
            due = self._closest()
            skipped = self._skipped(self.steps.index(step), target)
            yield self._filled(next((c for c in inside if c in due), skipped or inside[0]))
        yield Move(How.WRITTEN if is_binary else How.LUMPED, (touched[0], touched[1]), step)

    def _at_once(self, matrix: Matrix, target: Cluster) -> list[Cluster]:
        """Legal merges, all at one height, that form the target; empty if there are none."""
        trials: list[tuple[History, dict[Cluster, Exact], list[Cluster]]] = [(matrix.history, matrix.cells, [])]
        height = None
        for _ in range(MAX_TRIALS):
            if not trials:
                break
            history, cells, order = trials.pop()
            trial = Matrix(copy(history), matrix.rule, cells)
            trial.history.parts, trial.history.step_of = dict(history.parts), dict(history.step_of)
            if order:
                trial.history.merge(*pair_in(order[-1], history.clusters))
            if target in trial.history.clusters:
                return order
            pairs = trial.closest(trial.history.clusters, self.similarity)
            height = height or trial.get(*pairs[0])
            if trial.get(*pairs[0]) == height:
                trials += [(trial.history, trial.cells, [*order, a | b]) for a, b in pairs if (a | b) & ~target == 0]
        return []
