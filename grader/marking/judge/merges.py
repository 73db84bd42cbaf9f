"""Judging agglomerative work: each merge, its height, its centre and its new row."""

from collections.abc import Iterator, Sequence
from math import comb

from grader.basis import Compared
from grader.marking.align.merges import AlignedMerge, How
from grader.marking.judge.centres import Centres
from grader.marking.judge.heights import Heights
from grader.marking.judge.matrices import Matrices
from grader.marking.judge.start import JudgedStep, Start
from grader.marking.judge.values import Judge, Target, judge_choice
from grader.marks import CORRECT, FOLLOW_THROUGH, WRONG, Mark, MarkedStep, Verdict
from grader.reading.placing import Placed
from solutions_engine.clusters import Cluster, Pair, in_order, union
from solutions_engine.exact import Exact
from solutions_engine.linkage import Inputs
from solutions_engine.matrix import pair_in
from solutions_engine.methods.merging import legal_merges, options

_FAULTS = {How.IMPOSSIBLE: "impossible", How.LUMPED: "lumped"}


def judge_merges(judge: Judge, start: Start, merges: Sequence[AlignedMerge]) -> Iterator[JudgedStep]:
    work = _Work(judge, start, has_centres=judge.exercise.ask.centres or any(each.written.centre for each in merges))
    number = 1
    for merge in merges:
        if merge.parts:
            yield work.step(number, merge, merge.parts)
            number += 1
        elif number <= judge.exercise.steps_asked or number == judge.exercise.problem.size:
            blank = Mark("merges", "merge", min(number, judge.exercise.steps_asked), (), reason="impossible")
            yield JudgedStep([judge_choice(blank, merge.written.choice, WRONG)])


class _Work:
    """The numbers that the steps so far have left."""

    def __init__(self, judge: Judge, start: Start, has_centres: bool) -> None:
        self.judge, self.exercise, self.steps_asked = judge, judge.exercise, judge.exercise.steps_asked
        self.matrices, self.heights = Matrices(judge, start), Heights(judge)
        self.centres = Centres(judge) if has_centres or self.matrices.between_centres else None

    def step(self, number: int, merge: AlignedMerge, parts: Pair) -> JudgedStep:
        matrices, history = self.matrices, self.matrices.history
        is_forced, is_inner = len(history.clusters) == 2, merge.how is How.TOGETHER
        is_asked = number <= self.steps_asked
        verdict = CORRECT if is_forced else matrices.verdict_on(union(parts))
        marks = [] if is_forced else [self._choice(number, merge, parts, verdict)]
        blank, slack = Mark("merges", "height", number, parts), matrices.slack(*parts)
        height, heights = self.heights.next(blank, merge.written.height, matrices.targets(*parts), slack)
        if not (is_inner and height.verdict == WRONG):  # one height for several is charged once
            marks.append(height)
        merged = history.merge(*parts)
        marks += self._centre(number, merge, parts)
        marks = [self.judge.counted(mark) for mark in marks if is_asked]
        old = Placed({both: copies for both, copies in merge.cells.values.items() if not both & merged})
        if is_asked and self.exercise.ask.updates and not is_inner:
            marks += self._row(number, merge.cells, height.value if height.is_wrong else None)
            marks += self._old_cells(number, old, is_written=bool(merge.cells.values))
        old_cells = {both: copies[0].text for both, copies in old.values.items()}
        is_settled = is_forced or is_inner or merge.how is How.WRITTEN
        is_chosen = is_settled and not is_inner
        step = MarkedStep(in_order(*parts), history.clusters, height.value, is_chosen, is_settled, old_cells)
        return JudgedStep(marks, step, heights, verdict == CORRECT)

    def _choice(self, number: int, merge: AlignedMerge, parts: Pair, verdict: Verdict) -> Mark:
        blank = Mark("merges", "merge", number, parts, parts, reason=_FAULTS.get(merge.how, ""))
        if verdict == WRONG:
            own = self.matrices.own
            values, best = options(own, self.judge.rules), legal_merges(own, self.judge.rules)[0]
            basis = Compared(values[best], own.get(*parts), is_known=values.keys() <= self.matrices.known)
            blank = blank._replace(expected=pair_in(best, own.history.clusters), basis=basis)
        return judge_choice(blank, merge.written.choice, WRONG if merge.how in _FAULTS else verdict)

    def _centre(self, number: int, merge: AlignedMerge, parts: Pair) -> list[Mark]:
        if self.centres is None:
            return []
        is_inner = merge.how is How.TOGETHER
        mark = self.centres.merge(number, parts, None if is_inner else merge.written.centre)
        centres, merged = self.centres, union(parts)
        for other in self._others():
            if self.matrices.between_centres:
                self.matrices.between_centres.cells[merged | other] = centres.distance(centres.true, merged, other)
            if centres.has_slip:  # from now on, their rows follow from their centres
                self.matrices.own.cells[merged | other] = centres.distance(centres.own, merged, other)
        return [mark] if not is_inner and (mark.earns or mark.verdict == WRONG) else []

    def _others(self) -> list[Cluster]:
        history = self.matrices.history
        return [cluster for cluster in history.clusters if cluster != history.latest]

    def _row(self, number: int, cells: Placed, wrong_height: Exact | None) -> Iterator[Mark]:
        matrices, merged = self.matrices, self.matrices.history.latest
        follows_centres = self.centres and self.centres.has_slip
        for other in self._others():
            basis = matrices.basis(merged, other)
            expected = matrices.own.get(merged, other) if follows_centres else basis.update(basis.old)
            blank = Mark("updates", "cell", number, (merged, other), expected, None if follows_centres else basis)
            true, targets = matrices.true.get(merged, other), self._targets(merged, other, basis.old, wrong_height)
            mark = self.judge.cell(blank, cells, merged | other, true, targets, matrices.slack(merged, other))
            matrices.follow(mark)
            yield mark

    def _targets(self, merged: Cluster, other: Cluster, old: Inputs, wrong_height: Exact | None) -> Iterator[Target]:
        yield from self.matrices.targets(merged, other)
        update = self.judge.rules.update
        yield Target(FOLLOW_THROUGH, update(old))  # by the formula, whatever their centre
        if wrong_height is not None:
            yield Target(FOLLOW_THROUGH, update(old._replace(between=wrong_height)))

    def _old_cells(self, number: int, old: Placed, is_written: bool) -> Iterator[Mark]:
        """A recopied cell earns nothing. A miscopied one costs one value, and later work follows from it."""
        matrices = self.matrices
        for both in old.values:
            a, b = pair_in(both, matrices.history.clusters)
            blank = Mark("updates", "copy", number, (a, b), matrices.own.get(a, b), earns=False)
            true, targets = matrices.true.get(a, b), matrices.targets(a, b)
            mark = self.judge.cell(blank, old, both, true, targets, matrices.slack(a, b))
            matrices.follow(mark)
            if mark.is_wrong:
                yield mark._replace(reason="miscopied", diagnosis="miscopied-cell")
        if self.exercise.rubric.whole_matrices and is_written and len(old.values) < comb(len(self._others()), 2):
            yield Mark("updates", "copy", number, (), earns=False, reason="not-whole")
