"""Simulated students, for the demo and for testing the marker."""
# mypy: ignore-errors

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exercises.exercise import Exercise, Stamp
from exercises.files.answer_file import filled_answer
from grader.marking.old_linkage import linkage_rule
from grader.marking.old_rivals import Rival, start_rivals, update_rivals
from solutions_engine import divisive
from solutions_engine.clusters import Cluster, Pair, first_point, in_order, singletons, union
from solutions_engine.exact import Exact, exact, extremes
from solutions_engine.matrix import History, Matrix
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution, Step

SLIPS = ("start", "update", "height", "choice")


@dataclass(frozen=True)
class Behaviour:
    writing: str = "exact"  # or rounding, or truncating; what is written is what later steps use
    slip: str = ""  # one of SLIPS, made once
    misconception: str = ""  # a diagnosis code, followed throughout
    invents: str = ""  # constant, zero or random: every value, with arbitrary choices


def misconceptions(problem: Problem) -> list[str]:
    """The codes that a student could follow throughout on this problem."""
    codes = [rival.code for rival in [*(start_rivals(problem) if problem.points else ()), *update_rivals(problem)]]
    codes += ["stopped-early", "not-widest"] if problem.divisive else ["grew-one-cluster"]
    return list(dict.fromkeys([*codes, "coarse-rounding", *["similarities-as-distances"] * problem.similarity]))


def simulated_answer(
    exercises: Sequence[Exercise], behaviour: Behaviour, rng: random.Random, stamp: Stamp | None = None
) -> str:
    work = [_Student(exercise, behaviour, rng).work() for exercise in exercises]
    return filled_answer(exercises, work, stamp, _spell)


def _spell(value: Exact) -> str:
    is_decimal = value.is_rational and 10**12 % value.denominator == 0
    return f"{float(value):.12f}".rstrip("0").rstrip(".") if is_decimal else str(value)


class _Student:
    def __init__(self, exercise: Exercise, behaviour: Behaviour, rng: random.Random) -> None:
        self.problem, self.behaviour, self.rng = exercise.problem, behaviour, rng
        self.code = behaviour.misconception
        self.places = exercise.decimals - (self.code == "coarse-rounding")
        in_start = [rival for rival in start_rivals(self.problem) if rival.code == self.code and exercise.asks_start]
        rivals = in_start or [rival for rival in update_rivals(self.problem) if rival.code == self.code]
        self.rival = rng.choice(rivals) if rivals else Rival("")
        self.scales_start = bool(in_start and self.rival.scale)
        self.slip_step = rng.randrange(max(1, self.problem.size - 2))
        self.slip = behaviour.slip if exercise.asks_start or behaviour.slip != "start" else "update"
        self.top = max(self.problem.start.values()).estimate

    def write(self, value: Exact) -> Exact:
        if self.behaviour.invents:
            made_up = {"zero": 0, "constant": 7}.get(self.behaviour.invents, self.rng.uniform(0.1, 1) * self.top)
            return exact(Fraction(round(made_up * 100), 100))
        if self.behaviour.writing == "exact" and self.code != "coarse-rounding":
            return value
        shifted = value.as_fraction() * 10**self.places
        return exact(
            Fraction(math.trunc(shifted) if self.behaviour.writing == "truncating" else round(shifted), 10**self.places)
        )

    def slips(self, kind: str, step: int) -> bool:
        if self.slip != kind or step < self.slip_step:
            return False
        self.slip = ""
        return True

    def slipped(self, value: Exact) -> Exact:
        return self.write(
            exact(Fraction(round((value.estimate + self.top * self.rng.uniform(0.06, 0.2)) * 1000), 1000))
        )

    def work(self) -> Solution:
        problem, rival = self.problem, self.rival
        start = problem.measured_by(rival.metric) if rival.metric else problem.start
        if problem.points is not None:
            start = {
                both: self.write(rival.scale(d) if rival.scale and self.scales_start else d)
                for both, d in start.items()
            }
            if self.slips("start", problem.size):
                both = self.rng.choice(list(start))
                start[both] = self.slipped(start[both])
        reads_backwards = self.code == "similarities-as-distances"
        rule = rival.rule or (
            linkage_rule(problem.method) if reads_backwards else problem.rules.matrix(History(1), {}).rule
        )
        matrix = Matrix(History(problem.size), rule, start)
        steps = self._splits(start) if problem.divisive else self._merges(matrix, problem.similarity != reads_backwards)
        return Solution(problem, tuple(steps), matrix, start)

    def _merges(self, matrix: Matrix, largest: bool) -> list[Step]:
        history, scale = matrix.history, self.rival.scale
        true = Matrix(history, self.problem.rules.matrix(History(1), {}).rule, self.problem.start)
        # A student on another scale still compares like with like, so they choose as the true values do.
        basis, shown = (true, scale) if scale else (matrix, lambda value: value)
        steps: list[Step] = []
        while len(before := history.clusters) > 1:
            parts = self._pair(basis, largest, steps)
            height = self.write(shown(basis.get(*parts)))
            merged = history.merge(*parts)
            others = [other for other in history.clusters if other != merged]
            for other in others:
                matrix.cells[merged | other] = self.write(shown(basis.get(merged, other)))
            if others and self.slips("update", len(steps)):
                both = merged | self.rng.choice(others)
                matrix.cells[both] = self.slipped(matrix.cells[both])
            steps.append(
                Step(
                    parts,
                    self.slipped(height) if self.slips("height", len(steps)) else height,
                    height,
                    before,
                    history.clusters,
                    (),
                )
            )
        return steps

    def _pair(self, matrix: Matrix, largest: bool, steps: list[Step]) -> Pair:
        clusters = matrix.history.clusters
        best = matrix.closest(clusters, largest)
        if self.code == "grew-one-cluster" and steps:
            grown = steps[-1].cluster
            return in_order(grown, extremes({c: matrix.get(grown, c) for c in clusters if c != grown}, largest)[0])
        if self.behaviour.invents:
            return in_order(*self.rng.sample(clusters, 2))
        gap = Fraction(1, 10)
        worse = [
            (a, b)
            for a in clusters
            for b in clusters
            if self.slip == "choice"
            and first_point(a) < first_point(b)
            and abs(matrix.get(a, b) - matrix.get(*best[0])) > gap
        ]
        return self.rng.choice(worse if worse and self.slips("choice", len(steps)) else best)

    def _splits(self, start: divisive.Distances) -> list[Step]:
        clusters: tuple[Cluster, ...] = (self.problem.everything,)
        steps: list[Step] = []
        while widths := {c: divisive.diameter(start, c) for c in clusters if c.bit_count() > 1}:
            cluster = self.rng.choice(
                list(widths) if self.behaviour.invents else extremes(widths, self.code != "not-widest")
            )
            rounds = self._rounds(start, cluster) if cluster.bit_count() > 2 else []
            half = union(each.move for each in rounds) or first_point(cluster)
            height = self.write(widths[cluster])
            after = tuple(sorted({*clusters, half, cluster ^ half} - {cluster}))
            height = self.slipped(height) if self.slips("height", len(steps)) else height
            steps.append(Step(in_order(half, cluster ^ half), height, height, clusters, after, (), tuple(rounds)))
            clusters = after
        return steps

    def _rounds(self, start: divisive.Distances, cluster: Cluster) -> list[divisive.Round]:
        rounds: list[divisive.Round] = []
        moved: list[Cluster] = []
        rule = self.rival.round_rule or (
            lambda d, point, rest, moved: divisive.round_value(d, point, rest, union(moved))
        )
        while (rest := cluster ^ union(moved)).bit_count() > 1:
            values = {point: self.write(rule(start, point, rest, moved)) for point in singletons(rest)}
            if self.slips("update", self.problem.size):
                point = self.rng.choice(list(values))
                values[point] = self.slipped(values[point])
            moves = divisive.legal_moves(values, not moved)
            worse = (
                [p for p in values if max(values.values()) - values[p] > Fraction(1, 10)]
                if self.slip == "choice"
                else []
            )
            if self.behaviour.invents:
                moves = [*values, *[0] * (len(values) * bool(moved))]
            elif worse and self.slips("choice", self.problem.size):
                moves = worse
            move = 0 if moved and self.code == "stopped-early" else self.rng.choice(moves)
            rounds.append(divisive.Round(rest, cluster ^ rest, values, move, ()))
            if not move:
                break
            moved.append(move)
        return rounds
