"""Judging divisive work: each split, its diameter, its rounds and its halves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from grader.basis import Compared
from grader.marking.align.hints import BLANK_STEP
from grader.marking.align.splits import AlignedSplit
from grader.marking.judge.heights import Heights
from grader.marking.judge.rounds import Versions, judge_round
from grader.marking.judge.start import JudgedStep, Start
from grader.marking.judge.values import Judge, Target, judge_choice
from grader.marking.tolerance import PLAIN
from grader.marks import CORRECT, FOLLOW_THROUGH, WRONG, Mark, MarkedStep, Verdict
from grader.reading.written import groups_of, points_of
from solutions_engine.clusters import Cluster, Pair, in_order, singletons, union
from solutions_engine.divisive import Distances, diameter
from solutions_engine.exact import Exact, extremes
from solutions_engine.methods.splitting import after_split, legal_side

_VERDICTS: tuple[Verdict, ...] = CORRECT, CORRECT, FOLLOW_THROUGH  # for agreeing with each of the `Versions`


def judge_splits(judge: Judge, start: Start, splits: Sequence[AlignedSplit]) -> Iterator[JudgedStep]:
    work = _Work(judge, start)
    number = 1
    for split in splits:
        if split.cluster:
            yield work.step(number, split)
            number += 1
        elif number <= judge.exercise.steps_asked or number == judge.exercise.problem.size:
            blank = Mark("merges", "split", min(number, judge.exercise.steps_asked), (), reason="not-a-cluster")
            yield JudgedStep([judge_choice(blank, split.written.choice, WRONG)])


def _halves(cluster: Cluster, half: Cluster) -> Pair:
    return in_order(half, cluster ^ half)


def _cells_in(clusters: Iterable[Cluster]) -> set[Cluster]:
    return {a | b for each in clusters for a, b in combinations(singletons(each), 2)}


class _Work:
    """The clusters that the steps so far have left."""

    def __init__(self, judge: Judge, start: Start) -> None:
        self.judge, self.exercise, self.start = judge, judge.exercise, start
        self.distances = Versions(
            *(Distances(judge.rules.converted(each)) for each in (start.true, start.rounded, start.own))
        )
        self.clusters: tuple[Cluster, ...] = (judge.exercise.problem.everything,)
        self.has_strayed = False
        self.heights = Heights(judge)
        self.widths = cache(self._widths)

    def _widths(self, cluster: Cluster) -> list[Target]:
        pairs = zip(_VERDICTS, self.distances, strict=True)
        return [Target(verdict, diameter(distances, cluster)) for verdict, distances in pairs]

    def step(self, number: int, split: AlignedSplit) -> JudgedStep:
        cluster, written = split.cluster, split.written
        is_asked = number <= self.exercise.steps_asked
        marks = self._choice(number, split)
        blank = Mark("merges", "diameter", number, (cluster,))
        height, heights = self.heights.next(blank, written.height, self.widths(cluster), PLAIN)
        marks = [self.judge.counted(mark) for mark in (*marks, height) if is_asked]
        legal_moves = []
        for index, each in enumerate(split.rounds if is_asked and self.exercise.ask.updates else (), 1):
            judged = judge_round(self.judge, self.start, self.distances, each, number, index)
            legal_moves.append(judged.is_legal)
            marks += judged.marks
        halves, is_legal = self._outcome(number, split, has_legal_moves=bool(legal_moves) and all(legal_moves))
        self.has_strayed = self.has_strayed or not is_legal
        is_forced = sum(each.bit_count() > 1 for each in self.clusters) == 1
        is_chosen = (is_forced and written is not BLANK_STEP) or cluster in (
            points_of(written.choice),
            points_of(written.into),
        )
        has_own_halves = split.half == split.written_half or all(each.is_chosen for each in split.rounds)
        parts = _halves(cluster, split.half)
        self.clusters = after_split(self.clusters, parts)
        step = MarkedStep(parts, self.clusters, height.value, is_chosen, is_settled=is_chosen and has_own_halves)
        return JudgedStep(marks + halves if is_asked else [], step, heights, is_legal)

    def _choice(self, number: int, split: AlignedSplit) -> list[Mark]:
        cluster, choice = split.cluster, split.written.choice
        blank = Mark("merges", "split", number, (cluster,), (cluster,))
        if points_of(choice) & ~cluster:
            return [judge_choice(blank._replace(reason="not-a-cluster"), choice, WRONG)]
        candidates = [each for each in self.clusters if each.bit_count() > 1]
        if len(candidates) == 1:
            return []
        for version, verdict in enumerate(_VERDICTS):
            widths = {each: self.widths(each)[version].value for each in candidates}
            widest = extremes(widths, largest=True)
            if cluster in widest or self._could_seem_level({each: widths[each] for each in (cluster, widest[0])}):
                # Which of two wrong clusters is the wider follows from the wrong split that made them.
                return [judge_choice(blank, choice, FOLLOW_THROUGH if self.has_strayed else verdict)]
        basis = Compared(widths[widest[0]], widths[cluster], is_known=_cells_in(candidates) <= self.start.known)
        mark = judge_choice(blank._replace(expected=(widest[0],), basis=basis), choice, WRONG)
        return [mark._replace(diagnosis="not-widest") if mark.verdict == WRONG else mark]

    def _could_seem_level(self, widths: dict[Cluster, Exact]) -> bool:
        """Whether roundings that the answer does not show could have made two clusters equally wide."""
        is_unseen = not self.start.unseen_roundings.keys().isdisjoint(_cells_in(widths) - self.start.known)
        return is_unseen and self.judge.tolerance.can_look_alike(*widths.values())

    def _outcome(self, number: int, split: AlignedSplit, has_legal_moves: bool) -> tuple[list[Mark], bool]:
        """Any mark for the halves, and whether the true values allow those that later work goes on from."""
        if not split.rounds:
            return [], True

        @cache
        def verdict_on(half: Cluster) -> Verdict:
            follows_moves = half in _halves(split.cluster, split.splinter)
            if follows_moves and has_legal_moves:
                return CORRECT
            for verdict, distances in zip(_VERDICTS, self.distances, strict=True):
                is_tried = distances is not self.distances.true and distances == self.distances.true
                if not is_tried and legal_side(distances, self.judge.rules, split.cluster, half):
                    return verdict
            return FOLLOW_THROUGH if follows_moves else WRONG

        halves = self._halves_mark(number, split, verdict_on(split.written_half) if split.written_half else WRONG)
        return [halves], verdict_on(split.half) == CORRECT

    def _halves_mark(self, number: int, split: AlignedSplit, verdict: Verdict) -> Mark:
        cluster, into = split.cluster, split.written.into
        taken = _halves(cluster, split.written_half) if split.written_half else groups_of(into)
        expected = _halves(cluster, split.splinter if verdict == WRONG else split.written_half)
        mark = judge_choice(Mark("merges", "halves", number, taken, expected), into, verdict)
        if mark.verdict == WRONG and not split.written_half:
            return mark._replace(reason="not-halves")
        paused_at = {union(each.moved) for each in split.rounds if each.choice is None}
        return mark._replace(diagnosis="stopped-early") if mark.verdict == WRONG and paused_at & set(taken) else mark
