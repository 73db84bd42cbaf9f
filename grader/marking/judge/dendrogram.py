"""Judging the dendrogram. Rule E: the heights and branch lengths written on it are part of their branch."""

from collections.abc import Iterator

from grader.marking.judge.trees import Trees
from grader.marking.judge.values import Target
from grader.marking.tolerance import Slack
from grader.marks import CORRECT, FOLLOW_THROUGH, MISSING, UNREADABLE, WRONG, Mark, Verdict, count_wrong
from grader.reading.written import Drawing
from solutions_engine.clusters import Cluster, crosses, union
from solutions_engine.exact import Exact, exact
from solutions_engine.rules import Convert, halved, unchanged
from solutions_engine.tree import Tree

_WORST_FIRST = (WRONG, UNREADABLE, FOLLOW_THROUGH, CORRECT)


def judge_dendrogram(trees: Trees) -> list[Mark]:
    """Branch lengths may add up to a join's height, or to half of it so that the path between two leaves does."""
    drawing, problem = trees.answer.dendrogram, trees.problem
    may_halve = drawing and drawing.lengths and problem.heights == "whole" and not problem.similarity
    marks = _Dendrogram(trees, unchanged).marks()
    return min(marks, _Dendrogram(trees, halved).marks(), key=count_wrong) if may_halve else marks


class _Dendrogram:
    def __init__(self, trees: Trees, length_of: Convert) -> None:
        self.length_of = length_of
        self.trees, self.judge, self.problem = trees, trees.judge, trees.problem
        self.drawing = trees.answer.dendrogram
        self.legal = {union(join.parts): join.height for join in trees.legal}
        own = {union(join.parts): join.height for join in trees.true_path}
        self.reference = own if trees.answer.steps else self.legal  # what they should have drawn
        self.root = self.problem.everything
        self.needs_heights = self.judge.exercise.ask.tree_heights

    def marks(self) -> list[Mark]:
        drawing = self.drawing
        branches = drawing.tree.branches() if drawing and drawing.tree else []
        absent = [cluster for cluster in self.reference if cluster not in self.trees.drawn and cluster != self.root]
        marks = []
        for branch in branches:
            if drawing and branch.cluster != self.root:
                marks.append(self._branch(drawing, branch, absent))
                absent = [cluster for cluster in absent if (cluster,) != marks[-1].expected]
        absent.sort(key=lambda cluster: not self._is_implied(cluster))
        marks += [self._undrawn(cluster) for cluster in absent[: self.problem.size - 2 - len(marks)]]
        return marks + self._root(branches)

    def _mark(self, clusters: tuple[Cluster, ...], verdict: Verdict, written: str = "") -> Mark:
        step, line = self.problem.size - 1, self.drawing and self.drawing.line
        return Mark("dendrogram", "branch", step, clusters, verdict=verdict, written=written, line=line)

    def _branch(self, drawing: Drawing, branch: Tree, absent: list[Cluster]) -> Mark:
        cluster = branch.cluster
        mark = self._mark((cluster,), CORRECT, self.problem.name(cluster))
        is_true = cluster in self.legal or cluster in self.trees.reached
        if not is_true and cluster not in self.trees.steps:
            nearest = max(absent, key=lambda c: (c & cluster).bit_count() - c.bit_count() / 2, default=None)
            return mark._replace(verdict=WRONG, expected=None if nearest is None else (nearest,))
        mark = self._with_numbers(mark, drawing, branch)
        return mark._replace(verdict=FOLLOW_THROUGH) if mark.verdict == CORRECT and not is_true else mark

    def _root(self, branches: list[Tree]) -> list[Mark]:
        """The root is forced, so it has a mark only for its height: if that is asked for, or is wrong."""
        if self.drawing and branches and branches[-1].cluster == self.root:
            mark = self._with_numbers(self._mark((self.root,), CORRECT), self.drawing, branches[-1])
            if not self.needs_heights:
                return [mark._replace(earns=False)] if mark.is_wrong else []
            return [mark]
        return [self._undrawn(self.root)] if self.needs_heights else []

    def _undrawn(self, cluster: Cluster) -> Mark:
        mark = self._mark((), MISSING)._replace(expected=(cluster,))
        if self.drawing and self.drawing.tree is None:
            return mark._replace(verdict=UNREADABLE)
        if self._is_implied(cluster):
            return mark._replace(clusters=(cluster,), verdict=CORRECT if cluster in self.legal else FOLLOW_THROUGH)
        return mark

    def _is_implied(self, cluster: Cluster) -> bool:
        """Whether a wide node stands for this cluster too, because it forms at the same height."""
        drawn, heights = self.trees.drawn, self.reference
        above = [other for other in drawn if other & cluster == cluster]
        if not above or any(crosses(cluster, other) for other in drawn):
            return False
        parent = min(above, key=int.bit_count)
        between = [heights[other] for other in heights if other & cluster == cluster and other & parent == other]
        return parent in heights and all(height == heights[parent] for height in between)

    def _with_numbers(self, mark: Mark, drawing: Drawing, branch: Tree) -> Mark:
        """A branch is as good as the worst of its height and the lengths down to its children."""
        numbers = list(self._numbers(mark, drawing, branch))
        if numbers:
            return min(numbers, key=lambda each: _WORST_FIRST.index(each.verdict))
        if self.needs_heights:
            return mark._replace(verdict=MISSING, written="", expected=self._heights(branch.cluster)[-1].value)
        return mark

    def _numbers(self, mark: Mark, drawing: Drawing, branch: Tree) -> Iterator[Mark]:
        if not (drawing.heights or drawing.lengths):
            return
        heights, slack = self._heights(branch.cluster), self.trees.slack
        if written := drawing.heights.get(branch.cluster):
            blank = mark._replace(expected=heights[-1].value)
            yield self.judge.value(blank, written, heights[0].value, heights, slack)
        for child in branch.children:
            written, below = drawing.lengths.get(child.cluster), self._heights(child.cluster)
            if written and below:
                expected = self._length(heights[-1].value, below[-1].value)
                blank = mark._replace(kind="length", clusters=(child.cluster, branch.cluster), expected=expected)
                doubled = Slack(2 * slack.units, slack.is_squared) if child.children else slack
                true = self._length(heights[0].value, below[0].value)
                yield self.judge.value(blank, written, true, self._lengths(heights, below), doubled)

    def _heights(self, cluster: Cluster) -> list[Target]:
        """What a node's height may be: the true one first, and the student's own last."""
        if cluster.bit_count() == 1:
            return [Target(CORRECT, exact(1 if self.judge.rules.similarity else 0))]
        legal = [Target(CORRECT, self.legal[cluster])] if cluster in self.legal else []
        on_path = self.trees.heights_of(cluster)
        return [Target(each.verdict, self.judge.rules.drawn_height(each.value)) for each in (*legal, *on_path)]

    def _length(self, above: Exact, below: Exact) -> Exact:
        return self.length_of(below - above if self.judge.rules.similarity else above - below)

    def _lengths(self, above: list[Target], below: list[Target]) -> Iterator[Target]:
        for wanted in (CORRECT, FOLLOW_THROUGH):
            for top in dict.fromkeys(above):
                for bottom in dict.fromkeys(below):
                    is_true = top.verdict == bottom.verdict == CORRECT
                    if is_true == (wanted == CORRECT):
                        yield Target(wanted, self._length(top.value, bottom.value))
