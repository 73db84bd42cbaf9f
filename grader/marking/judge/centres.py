"""Judging written centres, and the distances that follow from them."""

from collections.abc import Mapping

from grader.basis import Centred
from grader.marking.judge.values import Judge
from grader.marking.tolerance import PLAIN
from grader.marks import CORRECT, FOLLOW_THROUGH, UNREADABLE, WRONG, Mark, Place
from grader.reading.written import Centre as WrittenCentre
from solutions_engine.centres import Centre, between_centres, merged_centre, point_centres
from solutions_engine.clusters import Cluster, Pair, union
from solutions_engine.exact import Exact
from solutions_engine.metrics import euclidean


class Centres:
    """The true centre of each of the student's clusters, and the one that follows from what they wrote."""

    def __init__(self, judge: Judge) -> None:
        problem = judge.exercise.problem
        self.judge = judge
        # A student on a linkage that has no centres can still find those that are asked for.
        used = judge.rules.update.linkage
        self.linkage = used if used.has_centres else problem.rules.update.linkage
        self.true = point_centres(problem.points or ())
        self.rounded, self.own = dict(self.true), dict(self.true)
        self.known = set(self.true)
        self.has_slip = False

    def merge(self, number: int, parts: Pair, written: WrittenCentre | None) -> Mark:
        """Judge the centre of a new cluster, and go on from it."""
        merged = union(parts)
        for centres in (self.true, self.rounded, self.own):
            centres[merged] = merged_centre(self.linkage, centres, parts)
        mark = self._judged(self._blank(number, parts), merged, written)
        if written and written.coordinates:
            self.own[merged] = tuple(each.value for each in written.coordinates)
            self.known.add(merged)
            self.has_slip = self.has_slip or mark.verdict == WRONG
            if mark.verdict == CORRECT:
                self.rounded[merged] = self.own[merged]
        return mark

    def distance(self, centres: Mapping[Cluster, Centre], a: Cluster, b: Cluster) -> Exact:
        """The matrix's value for two clusters, measured between these centres."""
        rules = self.judge.rules
        metric = rules.mistaken_metric or euclidean.distance
        return rules.scale.of_distance(between_centres(self.linkage, centres, a, b, metric))

    def _blank(self, number: int, parts: Pair) -> Mark:
        left, right = parts
        is_asked = self.judge.exercise.ask.centres
        weights = self.linkage.weights_of_centres(left.bit_count(), right.bit_count())
        basis = Centred((self.own[left], self.own[right]), weights, is_known=set(parts) <= self.known)
        part = "centres" if is_asked else "updates"
        return Mark(part, "centre", number, (left | right,), Place(self.own[left | right]), basis, earns=is_asked)

    def _judged(self, blank: Mark, merged: Cluster, written: WrittenCentre | None) -> Mark:
        if written is None:
            return blank
        numbers, mark = written.coordinates, blank._replace(written=written.text, line=written.line)
        if numbers is None:
            return mark._replace(verdict=UNREADABLE)

        def fits(centre: Centre) -> bool:
            return all(self.judge.tolerance.fits(*pair, PLAIN) for pair in zip(numbers, centre, strict=True))

        if fits(self.true[merged]) or fits(self.rounded[merged]):
            return mark._replace(verdict=CORRECT)
        return mark._replace(verdict=FOLLOW_THROUGH if fits(self.own[merged]) else WRONG)
