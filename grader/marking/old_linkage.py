# ruff: noqa
# mypy: ignore-errors
from solutions_engine.working import Show, as_factor, as_square

"""Each linkage as one pure step: the distance from a merged cluster to another cluster."""

from collections.abc import Callable

from solutions_engine.exact import Exact, combination

# When `left` and `right` merge, what the old matrix says of them and some `other` cluster:
# other to left, other to right, and left to right; then the sizes of left, right and other.
from solutions_engine.linkage import Inputs

Rule = Callable[[Inputs], Exact]
# Whole multipliers of the three old values, then their divisor (Lance and Williams).
Weights = tuple[int, int, int, int]

LINKAGES = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
GEOMETRIC = ("centroid", "median", "ward")


def smaller(old: Inputs) -> Exact:
    to_left, to_right = old[:2]
    return to_left if to_left.compare(to_right) <= 0 else to_right


def larger(old: Inputs) -> Exact:
    to_left, to_right = old[:2]
    return to_left if to_left.compare(to_right) >= 0 else to_right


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
    >>> str(linear("average")((exact(4), exact(9), exact(1), 2, 1, 1)))
    '17/3'
    """

    def rule(old: Inputs) -> Exact:
        left, right, between, divisor = weights(method, *old[3:])
        if between:
            return combination((left, right, between), old[:3], divisor)
        return combination((left, right), old[:2], divisor)

    return rule


def on_squares(method: str) -> Rule:
    """The method's formula on the squares of the values, then the root.

    >>> from solutions_engine.exact import exact
    >>> str(on_squares("centroid")((exact(14), exact(10), exact(4), 1, 1, 1)))
    '12'
    """
    formula = linear(method)

    def rule(old: Inputs) -> Exact:
        left, right, between = old[:3]
        return formula((left * left, right * right, between * between, *old[3:])).sqrt()

    return rule


def sse_increase(height: Exact) -> Exact:
    """Ward's other scale: a height is sqrt(2 x the increase in SSE)."""
    return height * height / 2


def linkage_rule(method: str, similarity: bool = False, squared_scale: bool = False) -> Rule:
    """The update rule. `squared_scale` says that the matrix already holds squares, or multiples of them."""
    if method in ("single", "complete"):
        return smaller if (method == "single") != similarity else larger
    return on_squares(method) if method in GEOMETRIC and not squared_scale else linear(method)


def update_working(method: str, old: Inputs, show: Show, similarity: bool = False, squared_scale: bool = False) -> str:
    """The arithmetic of `linkage_rule` with the same arguments."""
    left, right = show(old[0]), show(old[1])
    if method in ("single", "complete"):
        return f"{'min' if (method == 'single') != similarity else 'max'}({left}, {right})"
    squared = method in GEOMETRIC and not squared_scale
    *multipliers, divisor = weights(method, *old[3:])
    text = ""
    for multiplier, value in zip(multipliers, (left, right, show(old[2])), strict=True):
        if multiplier:
            term = as_square(value) if squared else as_factor(value)
            text += " - " if multiplier < 0 else " + " if text else ""
            text += term if abs(multiplier) == 1 else f"{abs(multiplier)}×{term}"
    return f"√(({text})/{divisor})" if squared else f"({text})/{divisor}"
