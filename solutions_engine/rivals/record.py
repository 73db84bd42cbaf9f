"""A misconception as a rival to the right rules."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from solutions_engine.metrics import MetricRival
from solutions_engine.rivals.rounds import TRUE_FORMULA, RoundFormula
from solutions_engine.rules import Rules


class Stage(IntEnum):
    """What a misconception bends. A student can hold one of each stage, and they apply in this order."""

    START = 1  # the starting matrix
    SCALE = 2  # what is done to it before it is worked on
    CHOICE = 3  # which pair merges
    UPDATE = 4  # a new row, or the values of a round
    HEIGHT = 5
    ROUNDING = 6


class Rival(NamedTuple):
    """Several rivals may share a code, as forms of one misconception."""

    code: str
    explanation: str  # whole sentences, said to the student, with no number from their problem
    price: float | None  # the share of the score that it costs; None if it costs only the marks that it spoils
    stage: Stage
    bend: Callable[[Rules], Rules]
    metric: MetricRival | None = None  # how it measures between points, if that is what it gets wrong
    formula: RoundFormula = TRUE_FORMULA  # how it works out a round


def changing(**fields: Any) -> Callable[[Rules], Rules]:
    """The bend that sets these fields of the rules."""
    return lambda rules: rules._replace(**fields)
