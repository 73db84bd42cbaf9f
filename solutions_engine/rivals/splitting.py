"""Ways to misread DIANA's difference: the average to the rest, minus the average to the splinter group."""

from collections.abc import Callable, Iterator

from solutions_engine.divisive import RoundRule
from solutions_engine.problem import Problem
from solutions_engine.rivals.record import Rival, Stage, changing
from solutions_engine.rivals.rounds import Number, RoundFormula, RoundInputs

MISREAD_DIFFERENCE = 0.15
TITLES = {
    "wrong-divisor": "Divided by the wrong count",
    "wrong-subtrahend": "Subtracted the wrong value",
    "reversed-difference": "Subtracted the wrong way round",
}
# Counting the point itself in one divisor or both, and not dividing at all.
_WRONG_DIVISORS = (
    RoundFormula(average=lambda d: d.rest_total / (d.rest_count + 1)),
    RoundFormula(lambda d: d.rest_total / (d.rest_count + 1), lambda d: d.splinter_total / (d.splinter_count + 1)),
    RoundFormula(subtrahend=lambda d: d.splinter_total / (d.splinter_count + 1)),
    RoundFormula(lambda d: d.rest_total, lambda d: d.splinter_total),
)
# What gets subtracted in place of the average distance to the splinter group.
_WRONG_SUBTRAHENDS: tuple[Callable[[RoundInputs], Number], ...] = (
    lambda d: d.to_first,
    lambda d: d.to_last,
    lambda d: d.to_nearest,
    lambda d: d.to_farthest,
    lambda d: d.splinter_total,
    lambda d: (d.rest_total + d.splinter_total) / (d.rest_count + d.splinter_count),
    lambda d: d.average_of_first,
    lambda d: 0,
)


def splitting_rivals(problem: Problem) -> Iterator[Rival]:
    explanation = f"Divide each sum by the number of distances in it, leaving out the {problem.noun.one} itself."
    for formula in _WRONG_DIVISORS:
        yield _rival("wrong-divisor", explanation, formula)
    explanation = f"Subtract the {problem.noun.one}'s average distance to the whole splinter group."
    for subtrahend in _WRONG_SUBTRAHENDS:
        yield _rival("wrong-subtrahend", explanation, RoundFormula(subtrahend=subtrahend))
    explanation = "Take the average to the rest, minus the average to the splinter group."
    yield _rival("reversed-difference", explanation, RoundFormula(is_reversed=True))


def _rival(code: str, explanation: str, formula: RoundFormula) -> Rival:
    bend = changing(round_rule=RoundRule(formula.exactly))
    return Rival(code, explanation, MISREAD_DIFFERENCE, Stage.UPDATE, bend, formula=formula)
