"""Marking the dendrogram, and the cuts and cophenetic distance that are read from it (rule 4)."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import cast

from exercises.exercise import Ask
from exercises.questions.cophenetic import Cophenetic
from exercises.questions.cut_count import CutCount
from exercises.questions.question import Partition, Question
from grader.marking.marker import Marker
from grader.marking.route import preferred
from grader.marks import CHOICES, CORRECT, CREDITED, FOLLOW_THROUGH, MISSING, UNREADABLE, WRONG, Mark, Verdict
from grader.reading.written import Answer, Drawing, Pick, Value, groups_of
from solutions_engine.clusters import Cluster, crosses, first_point, singletons, union
from solutions_engine.exact import Exact
from solutions_engine.solve import every_solution, solve
from solutions_engine.tree import Join, meeting

TIE_SEARCH = 2400  # points solved, over all the other tie paths tried for a question


class TreeMarker:
    def __init__(self, marker: Marker) -> None:
        self.marker, self.problem, self.answer = marker, marker.problem, marker.answer
        self.step = self.problem.size - 1
        self.slack = marker.tolerance.update_slack
        self.drawn = marker.drawn
        self.true_heights = {sum(join.parts): join.height for join in marker.joins}
        self.own_heights = {sum(step.parts): step.height for step in marker.steps if step.height is not None}
        choices = [m for m in marker.marks if m.kind in CHOICES and m.verdict != MISSING]
        wrong = sum(mark.verdict == WRONG for mark in choices)
        reversed_order = marker.habit is not None and marker.habit.part == "merges"
        self.follows = reversed_order or wrong < 2 or 2 * wrong < len(choices)

    def run(self) -> None:
        ask = self.marker.exercise.ask
        if ask.dendrogram:
            self._dendrogram()
        for question in ask.questions:
            markers = {"partition": self._cut, "number": self._number, "choice": self._pick, "text": self._prose}
            markers[question.answer_type](question)

    def _pick(self, question: Question) -> None:
        mark = Mark(question.part.name, question.kind, self.step, MISSING, ())
        if isinstance(pick := self.answer.replies.get(question.key), Pick):
            is_right = pick.option == question.answer(self.problem, self.legal)
            mark.verdict = UNREADABLE if pick.option is None else CORRECT if is_right else WRONG
            mark.written, mark.line = pick.text, pick.line
        self.marker.marks.append(mark)

    def _prose(self, question: Question) -> None:
        self.marker.marks.append(Mark(question.part.name, question.kind, self.step, MISSING, ()))

    @cached_property
    def legal(self) -> list[Join]:
        """The legal tree that is nearest to the student's."""
        marker = self.marker
        if not marker.strayed and all(cluster in self.true_heights for cluster in self.drawn):
            return marker.joins
        wanted = marker.wanted or set(self.true_heights)
        if self.problem.divisive:  # ties within a split are between points, so the marker must steer them
            alone = type(marker)(marker.exercise._replace(ask=Ask(False, False, False)), Answer())
            alone.wanted = wanted
            alone.run()
            nearest = alone.joins
        else:
            nearest = solve(self.problem, lambda tied: preferred(tied, wanted)).joins
        return max([*[marker.joins] * (not marker.strayed), nearest], key=self._agreement)

    def _agreement(self, joins: list[Join]) -> int:
        return sum(sum(join.parts) in self.drawn for join in joins)

    @cached_property
    def _own_joins(self) -> list[Join]:
        return [Join(parts, self.own_heights[sum(parts)]) for parts, _ in self.marker.joins]

    def _dendrogram(self) -> None:
        drawing, everything = self.answer.dendrogram, self.problem.everything
        legal = {sum(join.parts): join.height for join in self.legal}
        marks = self.marker.marks
        first = len(marks)
        for cluster in self.drawn:
            if drawing and cluster != everything:
                self._branch(drawing, cluster, legal)
        reference = self.true_heights if self.follows and self.marker.answer.steps else legal
        absent = [cluster for cluster in reference if cluster not in self.drawn and cluster != everything]
        for mark in marks[first:]:
            if mark.verdict == WRONG and mark.expected is None and absent:
                mark.expected = (max(absent, key=lambda c: (c & mark.about[0]).bit_count() - c.bit_count() / 2),)
                absent.remove(mark.expected[0])
        absent.sort(key=lambda cluster: not self._is_implied(cluster, reference))
        for cluster in absent[: self.problem.size - 2 - (len(marks) - first)]:
            mark = Mark("dendrogram", "branch", self.step, MISSING, (), (cluster,))
            if drawing:
                mark.line = drawing.line
                if drawing.tree is None:
                    mark.verdict = UNREADABLE
                elif self._is_implied(cluster, reference):
                    mark.about = (cluster,)
                    mark.verdict = CORRECT if cluster in legal else FOLLOW_THROUGH
            marks.append(mark)

    def _is_implied(self, cluster: Cluster, heights: dict[Cluster, Exact]) -> bool:
        """Whether a wide node stands for this cluster too, because it forms at the same height."""
        above = [other for other in self.drawn if other & cluster == cluster]
        if not above or any(crosses(cluster, other) for other in self.drawn):
            return False
        parent = min(above, key=int.bit_count)
        between = [
            height for other, height in heights.items() if other & cluster == cluster and other & parent == other
        ]
        return parent in heights and all(height == heights[parent] for height in between)

    def _branch(self, drawing: Drawing, cluster: Cluster, legal: dict[Cluster, Exact]) -> None:
        marker = self.marker
        is_true = cluster in legal or cluster in marker.sound
        is_own = self.follows and cluster in self.true_heights
        verdict = CORRECT if is_true else FOLLOW_THROUGH if is_own else WRONG
        mark = Mark(
            "dendrogram", "branch", self.step, verdict, (cluster,), None, self.problem.name(cluster), drawing.line
        )
        value = drawing.heights.get(cluster)
        if verdict == WRONG or value is None:
            mark.reason = "arbitrary" if verdict == WRONG and cluster in self.true_heights else ""
            marker.marks.append(mark)
            return
        true = legal.get(cluster) or self.true_heights[cluster]
        targets = [(CORRECT, self.true_heights.get(cluster, true)), *self._own_height(cluster)]
        mark.expected = self.own_heights.get(cluster, true)
        marker.judge(mark, [value], true, targets, self.slack)
        if mark.verdict in CREDITED and not is_true:
            mark.verdict = FOLLOW_THROUGH

    def _own_height(self, cluster: Cluster) -> Iterator[tuple[Verdict, Exact]]:
        """The student's height for a cluster: as written in its step, or as it follows from their matrix."""
        if cluster in self.own_heights:
            marks = [m for m in self.marker.marks if m.kind in ("height", "diameter") and sum(m.about) == cluster]
            accepted = bool(marks) and marks[0].verdict == CORRECT
            yield CORRECT if accepted else FOLLOW_THROUGH, self.own_heights[cluster]
            yield from ((FOLLOW_THROUGH, m.expected) for m in marks if isinstance(m.expected, Exact))

    def _legal_paths(self) -> Iterator[list[Join]]:
        """The legal trees that an answer may be read from: other tie paths count only if the steps leave them open."""
        yield self.legal
        if not self.marker.strayed:
            yield self.marker.joins
        if not self.drawn and not all(step.written for step in self.marker.steps):
            paths = islice(every_solution(self.problem), TIE_SEARCH // self.problem.size)
            yield from (solution.joins for solution in paths)

    def _cut(self, question: Question) -> None:
        def cut(joins: list[Join]) -> list[Cluster]:
            return list(cast(Partition, question.answer(self.problem, joins)))

        choice = self.answer.partitions.get(question.key)
        groups = groups_of(choice)
        left_out = singletons(self.problem.everything & ~union(groups))  # these stand alone
        clusters = sorted((*groups, *left_out), key=first_point)
        is_true = bool(groups) and any(cut(joins) == clusters for joins in self._legal_paths())
        is_own = self.follows and clusters in (cut(self._own_joins), cut(self.marker.joins))
        is_own = is_own or (bool(self.drawn) and self._cuts_drawing(question, clusters))
        expected = clusters if is_true else cut(self._own_joins if self.follows else self.legal)
        mark = Mark(
            question.part.name, question.kind, self.step, MISSING, tuple(clusters) if groups else (), tuple(expected)
        )
        self.marker.judge_choice(mark, choice, is_true, is_own)

    def _cuts_drawing(self, question: Question, clusters: list[Cluster]) -> bool:
        """Whether these clusters are a cut of the student's own dendrogram, when that is all the work they show."""
        if self.answer.steps or not isinstance(question, CutCount) or len(clusters) != question.count:
            return False
        branches = [mark for mark in self.marker.marks if mark.kind == "branch"]
        mostly_right = 2 * sum(mark.verdict in CREDITED for mark in branches) > len(branches)
        return mostly_right and all(cluster in self.drawn or cluster.bit_count() == 1 for cluster in clusters)

    def _number(self, question: Question) -> None:
        pair = cast(Cophenetic, question).pair
        own = meeting(self._own_joins, pair)

        def targets() -> Iterator[tuple[Verdict, Exact]]:
            yield from ((CORRECT, meeting(joins, pair).height) for joins in self._legal_paths())
            if self.follows:
                for verdict, height in self._own_height(sum(own.parts)):
                    yield verdict if sum(own.parts) in self.marker.sound else FOLLOW_THROUGH, height
                yield FOLLOW_THROUGH, self.true_heights[sum(own.parts)]

        true = meeting(self.legal, pair).height
        expected = own.height if self.follows and not self.marker.tolerance.is_near(own.height, true) else true
        mark = Mark("cophenetic", "cophenetic", self.step, MISSING, singletons(pair), expected)
        value = cast(Value | None, self.answer.replies.get(question.key))
        self.marker.judge(mark, [value] if value else None, true, targets(), self.slack)
