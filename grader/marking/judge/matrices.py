"""The versions of the matrix that a student's merges are held to."""

from collections.abc import Iterator

from grader.basis import Updated
from grader.marking.judge.start import Start
from grader.marking.judge.values import Judge, Target, is_true
from grader.marking.tolerance import PLAIN, Slack
from grader.marks import CORRECT, FOLLOW_THROUGH, WRONG, Mark, Verdict
from solutions_engine.clusters import Cluster, union
from solutions_engine.matrix import History, Matrix, pair_in
from solutions_engine.methods.merging import legal_merges
from solutions_engine.rounding import GEOMETRIC_SLACK


class Matrices:
    """They share one history of merges, and differ in which written numbers they follow."""

    def __init__(self, judge: Judge, start: Start) -> None:
        self.rules, self.tolerance = judge.rules, judge.tolerance
        self.linkage = self.rules.update.linkage
        self.history = History(judge.exercise.problem.size)
        self.true = self.rules.matrix(self.history, start.true)
        self.rounded = self.rules.matrix(self.history, start.rounded)
        self.rounded.rule = lambda old: judge.tolerance.as_kept(judge.rules.update(old))
        self.own = self.rules.matrix(self.history, start.own)
        # Some students go back to their start for each row.
        restarted = self.true if start.own == start.true else self.rules.matrix(self.history, start.own)
        # By another metric, measuring between centres is no longer the same as using the formula.
        is_apart = self.rules.mistaken_metric and judge.exercise.problem.has_centres and self.linkage.has_centres
        self.between_centres = self.rules.matrix(self.history, start.true) if is_apart else None
        self.best_first: list[tuple[Verdict, Matrix]] = [
            (CORRECT, self.true),
            (CORRECT, self.rounded),
            *([(CORRECT, self.between_centres)] if self.between_centres else []),
            (FOLLOW_THROUGH if start.wrong else CORRECT, restarted),
            (FOLLOW_THROUGH, self.own),
        ]
        self.known = set(start.known)
        self._unseen_roundings = dict(start.unseen_roundings)

    def targets(self, a: Cluster, b: Cluster) -> Iterator[Target]:
        return (Target(verdict, matrix.get(a, b)) for verdict, matrix in self.best_first)

    def verdict_on(self, merged: Cluster) -> Verdict:
        """For choosing to form this cluster next."""
        allowing = (verdict for verdict, matrix in self.best_first if merged in legal_merges(matrix, self.rules))
        verdict = next(allowing, WRONG)
        return CORRECT if verdict == CORRECT or self._could_seem_best(merged) else verdict

    def _could_seem_best(self, merged: Cluster) -> bool:
        """Whether roundings that the answer does not show could have put this merge first, or level with the first."""
        best = legal_merges(self.rounded, self.rules)[0]
        pairs = [pair_in(each, self.history.clusters) for each in (merged, best)]
        taken, other = (self.rounded.get(*pair) for pair in pairs)
        roundings = [self._roundings_in(*pair) for pair in pairs]
        if self.linkage.weights and max(roundings) > 1:  # only errors that build up can change an order
            return self.tolerance.is_near(taken, other, Slack(sum(roundings) / 2))
        are_on_the_page = self.known.issuperset((merged, best))
        return any(roundings) and not are_on_the_page and self.tolerance.can_look_alike(taken, other)

    def basis(self, a: Cluster, b: Cluster) -> Updated:
        left, right, other = self.history.sources(a, b)
        is_known = left | other in self.known and right | other in self.known
        if self.linkage.has_centres:
            is_known = is_known and left | right in self.known
        return Updated(self.rules.update, self.own.inputs(a, b), is_known)

    def follow(self, mark: Mark) -> None:
        """Later work goes on from a cell as it is written."""
        both = union(mark.clusters)
        if mark.value is None:
            return
        self.own.cells[both] = mark.value
        self.known.add(both)
        self._unseen_roundings[both] = 0
        if is_true(mark):
            self.rounded.cells[both] = mark.value

    def slack(self, a: Cluster, b: Cluster) -> Slack:
        """For a value written for this cell: more for each rounding on the way to it that the answer does not show."""
        if self.linkage.weights is None or (a | b).bit_count() == 2:
            return PLAIN
        usual = GEOMETRIC_SLACK if self.linkage.has_centres else 1.0
        return Slack(usual + self._roundings_before(a, b), self.rules.scale.holds_squares)

    def _roundings_before(self, a: Cluster, b: Cluster) -> int:
        left, right, other = self.history.sources(a, b)
        return max(self._roundings_in(left, other), self._roundings_in(right, other))

    def _roundings_in(self, a: Cluster, b: Cluster) -> int:
        both = a | b
        if both not in self._unseen_roundings and both.bit_count() > 2:
            itself = self.tolerance.gets_rounded(self.true.get(a, b))
            self._unseen_roundings[both] = self._roundings_before(a, b) + itself
        return self._unseen_roundings.get(both, 0)
