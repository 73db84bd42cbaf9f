"""The trees that a dendrogram and the questions are held to: the legal ones, and the student's own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile

from grader.marking.align.hints import drawn_clusters, preferred, wanted_clusters
from grader.marking.judge.start import JudgedStep, Start
from grader.marking.judge.values import Judge, Target
from grader.marking.tolerance import PLAIN, Slack
from grader.marks import CORRECT
from grader.reading.written import Answer
from solutions_engine.clusters import Cluster, union
from solutions_engine.divisive import Distances
from solutions_engine.exact import Exact
from solutions_engine.methods import Hand
from solutions_engine.methods.splitting import legal_side
from solutions_engine.rounding import GEOMETRIC_SLACK
from solutions_engine.solve import BreakingTies, every_solution, work_through
from solutions_engine.tree import Join

TIE_SEARCH = 2400  # points solved, over all the other tie paths tried for a question


class Trees:
    def __init__(self, judge: Judge, answer: Answer, start: Start, judged: Sequence[JudgedStep]) -> None:
        self.judge, self.problem, self.answer, self.start = judge, judge.exercise.problem, answer, start
        self.steps = {union(each.step.parts): each for each in judged if each.step}  # by cluster, in the order worked
        self.drawn = drawn_clusters(answer)
        self.is_path_legal = all(each.is_legal for each in self.steps.values())
        # The clusters that they reached before any choice strayed.
        legal_so_far = [each.step for each in takewhile(lambda each: each.is_legal, judged) if each.step]
        self.reached = {cluster for step in legal_so_far for cluster in (*step.parts, union(step.parts))}

    @property
    def slack(self) -> Slack:
        """For a height read from a tree, whose working may be nowhere in the answer."""
        linkage, ask = self.judge.rules.linkage, self.judge.exercise.ask
        if linkage is None or linkage.weights is None:
            return PLAIN
        unseen = 0 if ask.merges else self.problem.size - 2
        return Slack((GEOMETRIC_SLACK if linkage.has_centres else 1) + unseen, self.judge.rules.scale.holds_squares)

    def heights_of(self, cluster: Cluster) -> tuple[Target, ...]:
        """What the height of a cluster on the student's path may be."""
        return self.steps[cluster].heights if cluster in self.steps else ()

    def _path(self, heights: Mapping[Cluster, Exact]) -> list[Join]:
        worked = [Join(each.step.parts, heights[cluster]) for cluster, each in self.steps.items() if each.step]
        return self.problem.joins_of(worked)

    @cached_property
    def true_path(self) -> list[Join]:
        """The student's merges or splits, at their true heights."""
        return self._path({cluster: each.true_height for cluster, each in self.steps.items()})

    @cached_property
    def own_path(self) -> list[Join]:
        """The same at the heights that they wrote, or that follow from their numbers."""
        return self._path({cluster: each.heights[-1].value for cluster, each in self.steps.items()})

    @cached_property
    def legal(self) -> list[Join]:
        """The legal tree that is nearest to the student's."""
        if self.is_path_legal and all(cluster in self.steps for cluster in self.drawn):
            return self.true_path
        hand = _Towards(self.judge, wanted_clusters(self.answer) or set(self.steps))
        nearest = work_through(self.problem, self.judge.rules, hand).joins
        candidates = [self.true_path, nearest] if self.is_path_legal else [nearest]
        return max(candidates, key=lambda joins: sum(union(join.parts) in self.drawn for join in joins))

    def legal_trees(self) -> Iterator[list[Join]]:
        """Those that an answer may be read from. Other tie paths count only if the work leaves them open."""
        yield self.legal
        if self.is_path_legal:
            yield self.true_path
        if not self.drawn and not all(each.step and each.step.is_settled for each in self.steps.values()):
            paths = islice(every_solution(self.problem), TIE_SEARCH // self.problem.size)
            yield from (solution.joins for solution in paths)

    def rounded_trees(self) -> Iterator[list[Join]]:
        """The student's own tree, if it differs from a legal one only by their rounding."""
        if self.is_path_legal and all(each.heights[-1].verdict == CORRECT for each in self.steps.values()):
            yield self.own_path

    def own_trees(self) -> Iterator[list[Join]]:
        """Those that an answer may follow through from."""
        yield self.own_path
        yield self.true_path
        drawing = self.answer.dendrogram
        if self.answer.start.cells and not self.answer.steps and not drawing:
            yield from self._from_own_start()
        if drawing and drawing.tree and drawing.tree.cluster == self.problem.everything:
            heights = {cluster: value.number.value for cluster, value in drawing.heights.items() if value.number}
            branches = drawing.tree.branches()
            if all(len(each.children) == 2 and each.cluster in heights for each in branches):
                joins = [Join((a.cluster, b.cluster), heights[cluster]) for cluster, (a, b), _ in branches]
                yield sorted(joins, key=lambda join: join.height, reverse=self.problem.similarity)

    def _from_own_start(self) -> Iterator[list[Join]]:
        """What the method makes of the starting matrix that they wrote, with any ties broken either way."""
        rules = self.judge.rules._replace(start=self.start.own)
        return (work_through(self.problem, rules, BreakingTies(tie_break)).joins for tie_break in (min, max))


class _Towards(Hand):
    """Breaks each tie so as to reach the wanted clusters."""

    def __init__(self, judge: Judge, wanted: set[Cluster]) -> None:
        self.rules, self.wanted = judge.rules, wanted
        self.splitting: Cluster = 0

    def choose(self, kind: str, legal: list[Cluster], values: Mapping[Cluster, Exact]) -> Cluster:
        if kind == "move":
            side = self._side() if len(legal) > 1 else 0
            return next((point for point in legal if point & side), legal[0])
        self.splitting = preferred(legal, self.wanted)
        return self.splitting

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self.rules.start)

    def _side(self) -> Cluster:
        cluster = self.splitting
        inside = sorted((each for each in self.wanted if each & cluster == each != cluster), key=int.bit_count)
        sides = (legal_side(self._distances, self.rules, cluster, half) for half in inside[::-1][:2])
        return next(filter(None, sides), 0)
