"""Each linkage as one pure step: the distance from a merged cluster to another cluster."""

from collections.abc import Callable
from typing import NamedTuple

from solutions_engine.exact import Exact, combination


class Inputs(NamedTuple):
    """What the old matrix says about `left` and `right`, which merge, and some `other` cluster."""

    to_left: Exact
    to_right: Exact
    between: Exact
    left_size: int
    right_size: int
    other_size: int


Rule = Callable[[Inputs], Exact]
# Whole multipliers of to_left, to_right and between, then their divisor (Lance and Williams).
Weights = tuple[int, int, int, int]

LINKAGES = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
GEOMETRIC = ("centroid", "median", "ward")


def smaller(old: Inputs) -> Exact:
    return old.to_left if old.to_left.compare(old.to_right) <= 0 else old.to_right


def larger(old: Inputs) -> Exact:
    return old.to_left if old.to_left.compare(old.to_right) >= 0 else old.to_right


def weights(method: str, left: int, right: int, other: int) -> Weights:
    """The formula of an averaging or geometric linkage, for clusters of these sizes.

    >>> weights("ward", 2, 1, 1)
    (3, 2, -1, 4)
    """
    both = left + right
    if method == "average":
        return left, right, 0, both
    if method == "weighted":
        return 1, 1, 0, 2
    if method == "centroid":
        return left * both, right * both, -left * right, both * both
    if method == "median":
        return 2, 2, -1, 4
    return left + other, right + other, -other, both + other


def linear(method: str) -> Rule:
    """The method's formula on the values as they stand.

    >>> from solutions_engine.exact import exact
    >>> str(linear("average")(Inputs(exact(4), exact(9), exact(1), 2, 1, 1)))
    '17/3'
    """

    def rule(old: Inputs) -> Exact:
        left, right, between, divisor = weights(method, old.left_size, old.right_size, old.other_size)
        if between:
            return combination((left, right, between), old[:3], divisor)
        return combination((left, right), old[:2], divisor)

    return rule


def on_squares(method: str) -> Rule:
    """The method's formula on the squares of the values, then the root.

    >>> from solutions_engine.exact import exact
    >>> str(on_squares("centroid")(Inputs(exact(14), exact(10), exact(4), 1, 1, 1)))
    '12'
    """
    formula = linear(method)

    def rule(old: Inputs) -> Exact:
        left, right, between, *sizes = old
        return formula(Inputs(left * left, right * right, between * between, *sizes)).sqrt()

    return rule


def sse_increase(height: Exact) -> Exact:
    """Ward's other scale: a height is sqrt(2 x the increase in SSE)."""
    return height * height / 2


def linkage_rule(method: str, similarity: bool = False, squared_scale: bool = False) -> Rule:
    """The update rule. `squared_scale` says that the matrix already holds squares, or multiples of them."""
    if method in ("single", "complete"):
        return smaller if (method == "single") != similarity else larger
    return on_squares(method) if method in GEOMETRIC and not squared_scale else linear(method)
