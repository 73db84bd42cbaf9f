"""The ways that students will work a variant: by any tie, with rounding, and under each misconception."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from exercises.exercise import MAX_DECIMALS, Exercise
from exercises.files.errors import InputError
from exercises.questions.multiple_choice import MOST_TIE_PATHS
from grader.banks.asked import Number, Reply, Selection
from grader.banks.margins import margin
from solutions_engine.exact import Exact, exact
from solutions_engine.methods import Hand
from solutions_engine.rivals import rivals_of, rules_under
from solutions_engine.solve import Solution, every_solution, work_through
from solutions_engine.working import decimal_form

MOST_DRIFT = 3  # tolerances; if honest rounding could stray further, more decimals are asked for
_TIE_FIX = "Generate it with 'ties: forbid', change its numbers, or have it handed in as a file."

FillIn = Callable[[Solution], Sequence[Reply]]  # what some work puts in each gap


@dataclass(frozen=True)
class Misconceived:
    work: Solution
    explanation: str
    is_accepted: bool  # its price is 0


@dataclass(frozen=True)
class Rounded:
    decimals: int
    replies: Sequence[Reply]


class Rounding(Hand):
    """A student who writes so many decimals, and works on from those."""

    def __init__(self, places: int) -> None:
        self.places = places

    def write(self, kind: str, value: Exact) -> Exact:
        return exact(Fraction(decimal_form(value, self.places)))


def misconceptions(exercise: Exercise) -> list[Misconceived]:
    problem, found = exercise.problem, []
    for rival in rivals_of(problem, exercise.decimals) if exercise.states_method else ():
        rules = rules_under(problem, [rival])
        work = work_through(problem, rules, Rounding(rules.coarse.places) if rules.coarse else Hand())
        found.append(Misconceived(work, rival.explanation, exercise.rubric.penalties.get(rival.code, rival.price) == 0))
    return found


def refuse_ties(exercise: Exercise, fill_in: FillIn) -> None:
    """A tie does no harm if every way of breaking it fills the gaps alike."""
    first, *others = islice(every_solution(exercise.problem), MOST_TIE_PATHS + 1)
    expected = fill_in(first)
    if len(others) == MOST_TIE_PATHS or any(not _are_near(exercise, expected, fill_in(each), 0) for each in others):
        raise InputError("a tie gives it more than one right answer", _TIE_FIX)


def rounded(exercise: Exercise, right: Solution, fill_in: FillIn) -> Rounded:
    """Right work at the fewest decimals, from the exercise's own, at which rounding can change no choice."""
    problem, expected = exercise.problem, fill_in(right)
    for decimals in range(exercise.decimals, MAX_DECIMALS + 1):
        work = work_through(problem, problem.rules, Rounding(decimals))
        replies = fill_in(work)
        if _are_near(exercise, expected, replies, MOST_DRIFT) and (right.has_ties or not work.has_ties):
            return Rounded(decimals, replies)
    raise InputError("rounding gives it more than one right answer", _TIE_FIX)


def _are_near(exercise: Exercise, expected: Sequence[Reply], replies: Sequence[Reply], tolerances: float) -> bool:
    def is_near(one: Reply, other: Reply) -> bool:
        if isinstance(one, Number) and isinstance(other, Number):
            gap = abs(float(one.value) - float(other.value))
            return one.value == other.value or gap < tolerances * margin(exercise, one.value, one.slack)
        return isinstance(one, Selection) and one == other

    return all(map(is_near, expected, replies))
