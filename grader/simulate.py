"""Simulated students, for the demo and for testing the marker. They work through the solver's own steps."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from exercises.exercise import Exercise, Stamp
from exercises.files.answer_file import filled_answer
from solutions_engine.clusters import Cluster
from solutions_engine.exact import ZERO, Exact, exact, extremes
from solutions_engine.methods import Hand
from solutions_engine.problem import Problem
from solutions_engine.rivals import Rival, rivals_of, rules_under
from solutions_engine.solve import Solution, work_through

SLIPS = ("start", "update", "height", "choice")
_HABITS = {"merge": (), "split": ("stopped-early", "not-widest")}  # plain slips that a student may keep making


@dataclass(frozen=True)
class Behaviour:
    writing: str = "exact"  # or rounding, or truncating; what is written is what later steps use
    slip: str = ""  # one of SLIPS, made once; or several, with spaces between
    misconception: str = ""  # a diagnosis code, followed throughout; or several, with spaces between
    invents: str = ""  # constant, zero or random: every value, with arbitrary choices


def misconceptions(problem: Problem) -> list[str]:
    """The codes that a student could follow throughout on this problem."""
    return list(dict.fromkeys([*(rival.code for rival in rivals_of(problem)), *_HABITS[problem.step_kind]]))


def simulated_answer(
    exercises: Sequence[Exercise], behaviour: Behaviour, rng: random.Random, stamp: Stamp | None = None
) -> str:
    work = [simulated_work(exercise, behaviour, rng) for exercise in exercises]
    return filled_answer(exercises, work, stamp, _spell)


def simulated_work(exercise: Exercise, behaviour: Behaviour, rng: random.Random) -> Solution:
    problem = exercise.problem
    rules = rules_under(problem, _held(exercise, behaviour.misconception.split()))
    student = _Student(exercise, behaviour, rng, rules.coarse.places if rules.coarse else exercise.decimals)
    return work_through(problem, rules, student)


def _held(exercise: Exercise, codes: list[str]) -> list[Rival]:
    """For each code, the form of it that starts earliest in the work."""
    rivals = sorted(rivals_of(exercise.problem, exercise.decimals), key=lambda rival: rival.stage)
    earliest = {rival.code: rival for rival in reversed(rivals)}
    return [earliest[code] for code in codes if code in earliest]


def _spell(value: Exact) -> str:
    is_decimal = value.is_rational and 10**12 % value.denominator == 0
    return f"{Decimal(value.as_fraction().numerator) / value.denominator:f}" if is_decimal else str(value)


class _Student(Hand):
    def __init__(self, exercise: Exercise, behaviour: Behaviour, rng: random.Random, places: int) -> None:
        self.behaviour, self.rng, self.places = behaviour, rng, places
        self.keeps_exact = behaviour.writing == "exact" and places == exercise.decimals
        self.habits = behaviour.misconception.split()
        self.has_just_moved = False
        self.largest = max(exercise.problem.start.values()).estimate
        size = exercise.problem.size
        # Each kind has at least so many values or choices, whatever the method.
        chances = {"start": math.comb(size, 2), "update": size - 1, "height": size - 1, "choice": size - 2}
        if exercise.problem.step_kind == "merge":
            chances["update"] = math.comb(size - 1, 2)
        kinds = ["update" if kind == "start" and not exercise.asks_start else kind for kind in behaviour.slip.split()]
        self.countdowns = {
            kind: rng.sample(range(chances[kind]), min(kinds.count(kind), chances[kind])) for kind in kinds
        }

    def _slips_now(self, kind: str) -> bool:
        countdowns = self.countdowns.get(kind, [])
        self.countdowns[kind] = [count - 1 for count in countdowns if count]
        return 0 in countdowns

    def write(self, kind: str, value: Exact) -> Exact:
        if self.behaviour.invents:
            made_up = {"zero": 0, "constant": 7}.get(self.behaviour.invents, self.rng.uniform(0.1, 1) * self.largest)
            return exact(Fraction(round(made_up * 100), 100))
        if self._slips_now(kind):
            error = max(self.largest, value.estimate) * self.rng.uniform(0.06, 0.2)
            value = exact(Fraction(round((value.estimate + error) * 1000), 1000))
        if self.keeps_exact:
            return value
        shorten = math.trunc if self.behaviour.writing == "truncating" else round
        return exact(Fraction(shorten(value.as_fraction() * 10**self.places), 10**self.places))

    def choose(self, kind: str, legal: list[Cluster], values: Mapping[Cluster, Exact]) -> Cluster:
        follows_a_move, self.has_just_moved = self.has_just_moved, kind == "move"
        if self.behaviour.invents:
            return self.rng.choice([*values, *legal])
        if kind == "split" and "not-widest" in self.habits:
            return extremes(dict(values))[0]
        if kind == "move" and follows_a_move and "stopped-early" in self.habits:
            return 0
        best = values.get(legal[0], ZERO).estimate
        worse = [option for option, value in values.items() if abs(value.estimate - best) > self.largest / 50]
        return self.rng.choice(worse if worse and self._slips_now("choice") else legal)
