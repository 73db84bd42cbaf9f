"""Marking agglomerative work: each merge, its height, and the new row."""
# mypy: ignore-errors

from collections.abc import Iterator

from grader.marking.marker import Entry, Marker, is_accepted
from grader.marking.old_linkage import GEOMETRIC, linear, update_working
from grader.marking.old_rivals import Rival
from grader.marking.route import How, Route
from grader.marks import CORRECT, CREDITED, FOLLOW_THROUGH, MISSING, UNWRITTEN, WRONG, Mark, MarkedStep, Verdict
from grader.reading.written import Table, Value, WrittenStep
from solutions_engine.clusters import Cluster, Pair, in_order
from solutions_engine.exact import Exact
from solutions_engine.matrix import History, Matrix, pair_in

Targets = Iterator[tuple[Verdict, Exact]]


class MergeMarker(Marker):
    def run(self) -> None:
        self.mark_start()
        problem = self.problem
        self.history = History(problem.size)
        rule = problem.rules.matrix(History(1), {}).rule
        self.true = Matrix(self.history, rule, problem.start)
        self.rounded = Matrix(self.history, rule, self.rounded_start)
        self.own = Matrix(self.history, rule, self.own_start)
        self.from_start = Matrix(self.history, rule, self.own_start)  # for students who go back to it each time
        self.last_written: dict[Cluster, Exact] = {sum(e.mark.about): e.number.value for e in self.entries}
        self.wrong_heights: dict[Cluster, Exact] = {}
        self.offered: list[tuple[Mark, tuple[Cluster, ...]]] = []  # each written choice, with the clusters before it
        matrices = self.true, self.rounded, self.own
        for how, parts, step in Route(self.answer.steps, matrices, problem.similarity, self.wanted):
            number = len(self.steps) + 1
            if parts is not None:
                self._merge(number, how, parts, step)
            elif step and number <= self.steps_asked + 1:
                mark = Mark("merges", "merge", min(number, problem.size - 1), WRONG, (), reason="impossible")
                self.judge_choice(mark, step.choice, False, False)

    def _merge(self, number: int, how: How, parts: Pair, step: WrittenStep | None) -> None:
        is_asked = number <= self.steps_asked
        before = self.history.clusters
        if len(before) > 2:
            self._choice(number, how, parts, step, is_asked)
        height = self._height(number, how, parts, step.height if step else None) if is_asked else None
        if [mark.verdict for mark in self.marks[-2:] if mark.part == "merges"] == [WRONG] * 2:
            self.has_grace = False  # neither the pair nor the height is in their matrix, so this is no single slip
        merged = self.history.merge(*parts)
        own = self.own.get(*parts) if height is None else height
        marked = self.record(in_order(*parts), self.history.clusters, self.true.get(*parts), own, step is not None)
        if is_asked and how is not How.TOGETHER and len(before) > 2 and (step or self.exercise.ask.updates):
            checkpoint = self.checkpoint()
            self._update(number, merged, step.table if step else Table(), marked)
            if not self.exercise.ask.updates:
                self.discard_since(checkpoint)

    def _choice(self, number: int, how: How, parts: Pair, step: WrittenStep | None, is_asked: bool) -> None:
        before, largest = self.history.clusters, self.problem.similarity
        is_true = parts in self.true.closest(before, largest) or parts in self.rounded.closest(before, largest)
        own = [parts] if is_true else self.own.closest(before, largest)
        is_own = parts in own
        if not is_own and (restarted := parts in self.from_start.closest(before, largest)):
            is_true, is_own = self.start_is_sound, restarted
        self.strayed = self.strayed or not is_true
        mark = Mark("merges", "merge", number, MISSING, parts, parts if is_own else own[0])
        if not is_asked:
            return
        if how in (How.IMPOSSIBLE, How.LUMPED):
            mark.reason = "impossible" if how is How.IMPOSSIBLE else "lumped"
            is_true = is_own = False
        elif not is_own:
            mark.working = f"compare {self.show(self.own.get(*own[0]))} with {self.show(self.own.get(*parts))}"
        self.judge_choice(mark, step.choice if step else None, is_true, is_own)
        if how is How.WRITTEN:
            self.offered.append((mark, before))

    def _height(self, number: int, how: How, parts: Pair, value: Value | None) -> Exact | None:
        """Mark a height, and return it as written."""
        a, b = parts
        mark = Mark("merges", "height", number, MISSING, parts)
        slack = self.tolerance.slack_of(a | b)
        self.judge(mark, [value] if value else None, self.true.get(a, b), self._standing(a, b), slack)
        mark.expected = mark.expected or (self.true if mark.verdict == CORRECT else self.own).get(a, b)
        if mark.verdict in UNWRITTEN:
            return None
        written = self.entries[-1].number.value
        if mark.verdict == WRONG:
            self.wrong_heights[a | b] = written
            if how is How.TOGETHER:  # one height was written for several merges, so it is charged with the last
                del self.marks[-1], self.entries[-1]
        return written

    def _standing(self, a: Cluster, b: Cluster) -> Targets:
        """The other values that an existing cell may have."""
        yield CORRECT, self.rounded.get(a, b)
        if self.start_is_sound:
            yield CORRECT, self.from_start.get(a, b)
        yield FOLLOW_THROUGH, self.own.get(a, b)
        yield FOLLOW_THROUGH, self.from_start.get(a, b)

    def _following(self, merged: Cluster, other: Cluster) -> Targets:
        """The other values that a new cell may have."""
        yield from self._standing(merged, other)
        if merged in self.wrong_heights:
            old = self.own.inputs(merged, other)
            yield FOLLOW_THROUGH, self.own.rule(old._replace(between=self.wrong_heights[merged]))

    def _update(self, number: int, merged: Cluster, table: Table, marked: MarkedStep) -> None:
        clusters = self.history.clusters
        written, lost = self.sort_cells(table, clusters, merged)
        problem, slack, checkpoint = self.problem, self.tolerance.update_slack, self.checkpoint()
        for other in clusters:
            if other != merged:
                true = self.true.get(merged, other)
                mark = Mark("updates", "cell", number, MISSING, (merged, other), true)
                self.judge(mark, written.pop(merged | other, None), true, self._following(merged, other), slack, lost)
                if not is_accepted(mark):
                    mark.expected, old = self.own.get(merged, other), self.own.inputs(merged, other)
                    mark.working = update_working(problem.method, old, self.show, problem.similarity, problem.sse_scale)
        self.carry(checkpoint, self.rounded.cells, self.own.cells)
        _, first_entry, _, _ = checkpoint
        for entry in self.entries[first_entry:]:
            self.last_written[sum(entry.mark.about)] = entry.number.value
        if written:
            self._old_cells(number, written, marked)
        old_count = (len(clusters) - 1) * (len(clusters) - 2) // 2
        if self.exercise.rubric.whole_matrices and table.cells and len(written) < old_count:
            self.marks.append(Mark("updates", "copy", number, MISSING, (), reason="not-whole"))

    def _old_cells(self, number: int, written: dict[Cluster, list[Value]], marked: MarkedStep) -> None:
        """A recopied cell earns nothing. A miscopied one costs one value, and later work follows from it."""
        miscopied: dict[Cluster, Exact] = {}
        for both, values in written.items():
            marked.old_cells[both] = values[0].text
            for value in values:
                if value.number is None or value.number.value is self.last_written.get(both):
                    continue
                a, b = pair_in(both, self.history.clusters)
                earlier = self.last_written.get(both) or self.own.get(a, b)
                sources = [(FOLLOW_THROUGH, earlier), *self._standing(a, b)]
                mark = Mark("updates", "copy", number, WRONG, (a, b), earlier, value.text, value.line)
                slack = self.tolerance.slack_of(both)
                verdict, read, _ = self.verdict(mark, value, self.true.get(a, b), sources, slack)
                if read and verdict not in CREDITED:
                    mark.reason, mark.diagnosis = "miscopied", "miscopied-cell"
                    self.marks.append(mark)
                    miscopied[both] = self.last_written[both] = read.value
                    break
                if read and verdict == CORRECT and not self.tolerance.is_near(earlier, read.value, slack):
                    self.own.cells[both] = read.value  # they have put an earlier slip right
        if len(miscopied) == 1 or 2 * len(miscopied) <= len(written):
            self.own.cells.update(miscopied)
        else:
            self.invented += self.marks[-len(miscopied) :]

    def predicted(self, rival: Rival, entry: Entry) -> list[Exact]:
        mark = entry.mark
        is_update = mark.part == "updates" and mark.kind == "cell"
        if is_update and rival.rule:
            return [rival.rule(self.own.inputs(*mark.about))]
        values = super().predicted(rival, entry)
        if is_update and rival.scale and self.habit and self.problem.method in GEOMETRIC:
            # Their matrix holds squares, so it needs no roots.
            values.append(linear(self.problem.method)(self.own.inputs(*mark.about)))
        return values

    def rival_working(self, rival: Rival, mark: Mark) -> str:
        if not (rival.rule and rival.name and mark.part == "updates"):
            return super().rival_working(rival, mark)
        unsquared = rival.code == "unsquared-update"
        return update_working(rival.name, self.own.inputs(*mark.about), self.show, self.problem.similarity, unsquared)
