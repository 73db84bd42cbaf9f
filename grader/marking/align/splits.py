"""The splits that a student's steps amount to."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from exercises.exercise import Exercise
from grader.marking.align.hints import BLANK_STEP, numbers_of, wanted_clusters
from grader.marking.align.rounds import AlignedRound, Starts, align_rounds
from grader.marking.tolerance import Tolerance
from grader.reading.placing import Placed
from grader.reading.written import Answer, WrittenStep, groups_of, points_of
from solutions_engine.clusters import Cluster, first_point, union
from solutions_engine.divisive import Distances, diameter
from solutions_engine.exact import extremes
from solutions_engine.methods.splitting import after_split, legal_side


class AlignedSplit(NamedTuple):
    cluster: Cluster  # 0 if the step names nothing that can be split
    written: WrittenStep = BLANK_STEP
    rounds: Sequence[AlignedRound] = ()
    written_half: Cluster = 0  # one of the halves as they are written, if they are two halves of the cluster
    half: Cluster = 0  # one of the halves that later work goes on from

    @property
    def splinter(self) -> Cluster:
        """The points that the moves take away."""
        return union(each.move for each in self.rounds)


def align_splits(exercise: Exercise, answer: Answer, start: Placed) -> list[AlignedSplit]:
    """Every split down to single points. Past the steps that are asked for, the method takes over."""
    route = _Route(exercise, answer, start)
    splits = []
    for split in route.written_splits(answer.steps):
        if split.cluster and len(route.clusters) > exercise.steps_asked:
            break
        splits.append(route.make(split))
    while route.open_clusters():
        splits.append(route.make(route.split(route.widest()[0], BLANK_STEP, set())))
    return splits


def _worked_on(step: WrittenStep) -> Cluster:
    return (step.rounds[0].values.rows if step.rounds else 0) | points_of(step.into)


def _subject(step: WrittenStep) -> Cluster:
    """The points that a step is about, from whichever of its lines name them."""
    named = points_of(step.choice)
    return named if named.bit_count() > 1 else named | _worked_on(step)


def _written_half(step: WrittenStep, cluster: Cluster) -> Cluster:
    groups = groups_of(step.into)
    if len(groups) == 2 and groups[0] ^ groups[1] == cluster == union(groups):
        return groups[0]
    is_inside = union(groups) & ~cluster == 0 and union(groups) != cluster
    names_one_group = step.into is not None and "+" not in step.into.text  # only the group that leaves
    return union(groups) if is_inside and names_one_group else 0


class _Route:
    """Proposes one split at a time, from the clusters that those before it have left."""

    def __init__(self, exercise: Exercise, answer: Answer, start: Placed) -> None:
        problem = exercise.problem
        self.rules, self.tolerance, self.wanted = problem.rules, Tolerance(exercise.decimals), wanted_clusters(answer)
        true = Distances(problem.start)
        self.starts = Starts(true, Distances(true | numbers_of(start)) if start.values else true)
        self.clusters: tuple[Cluster, ...] = (problem.everything,)
        self.fills_in_skipped = not exercise.ask.steps  # with only the first steps asked, what is left is not skipped
        self.width = cache(lambda cluster: diameter(self.starts.own, cluster))

    def make(self, split: AlignedSplit) -> AlignedSplit:
        if split.cluster:
            self.clusters = after_split(self.clusters, (split.half, split.cluster ^ split.half))
        return split

    def open_clusters(self) -> list[Cluster]:
        return [cluster for cluster in self.clusters if cluster.bit_count() > 1]

    def widest(self) -> list[Cluster]:
        return extremes({cluster: self.width(cluster) for cluster in self.open_clusters()}, largest=True)

    def written_splits(self, steps: Sequence[WrittenStep]) -> Iterator[AlignedSplit]:
        subjects = [_subject(step) for step in steps]
        for index, step in enumerate(steps):
            yield from self._reach(step, subjects[index:])

    def _reach(self, step: WrittenStep, subjects: list[Cluster]) -> Iterator[AlignedSplit]:
        """Any splits that were skipped on the way to this step, then the step. Its own subject comes first."""
        subject = subjects[0]
        if len(self._touched(subject)) > 1 and _worked_on(step) in self.open_clusters():
            yield self.split(_worked_on(step), step, set(subjects))  # only its first line is mistyped
            return
        while self.open_clusters():
            touched = self._touched(subject) if subject else self.widest()[:1]
            if len(touched) != 1 or touched[0].bit_count() == 1:
                break
            cluster, inside = touched[0], subject | points_of(step.into)
            if skipped := self._skipped(cluster, subjects):
                yield self.split(skipped, BLANK_STEP, set(subjects))
            elif points_of(step.choice).bit_count() > 1 and inside != cluster and inside & ~cluster == 0:
                yield self._split_around(cluster, subjects)
            else:
                yield self.split(cluster, step, set(subjects[1:]))
                return
        if step.choice:
            yield AlignedSplit(0, step)

    def _touched(self, points: Cluster) -> list[Cluster]:
        return [cluster for cluster in self.clusters if cluster & points]

    def _skipped(self, cluster: Cluster, subjects: list[Cluster]) -> Cluster:
        """A wider cluster than this one, which no step splits."""
        widest = self.widest()
        if cluster in widest or not self.fills_in_skipped:
            return 0

        def is_split(wider: Cluster) -> bool:
            return any(wider == each or (each.bit_count() == 1 and each & wider) for each in subjects)

        return next((wider for wider in widest if not is_split(wider)), 0)

    def _split_around(self, cluster: Cluster, subjects: list[Cluster]) -> AlignedSplit:
        """A skipped split of the cluster that the step's subject is only a part of. It must leave that whole."""
        split, subject = self.split(cluster, BLANK_STEP, set(subjects)), subjects[0]
        return split if split.half & subject in (0, subject) else split._replace(half=subject)

    def split(self, cluster: Cluster, step: WrittenStep, named: set[Cluster]) -> AlignedSplit:
        """`named` are the clusters that later steps work on."""
        if cluster.bit_count() == 2:
            return AlignedSplit(cluster, step, half=first_point(cluster))
        written_half = _written_half(step, cluster)
        side = cache(lambda: self._side(cluster, written_half, named))
        passes = list(align_rounds(cluster, step.rounds, self.starts, self.tolerance, side))
        split = AlignedSplit(cluster, step, passes, written_half)
        # If later steps split the halves that the moves give, the written halves were only mistyped.
        is_mistyped = {split.splinter, cluster ^ split.splinter} & named and not (
            {written_half, cluster ^ written_half} & named
        )
        return split._replace(half=written_half if written_half and not is_mistyped else split.splinter)

    def _side(self, cluster: Cluster, written_half: Cluster, named: set[Cluster]) -> Cluster:
        """The points that unwritten ties should favour, so as to reach the halves that the student has."""
        inside = sorted((c for c in named | self.wanted if c & cluster == c != cluster), key=int.bit_count)
        for half in [written_half] if written_half else inside[::-1][:2]:
            for distances in self.starts:
                if side := legal_side(distances, self.rules, cluster, half):
                    return side
        return written_half
