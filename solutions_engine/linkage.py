"""Each linkage as one record, and its update as one pure step: the distance from a merged cluster to another."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from solutions_engine.exact import Exact, combination
from solutions_engine.working import Show, as_factor, as_square


class Inputs(NamedTuple):
    """When `left` and `right` merge, what the old matrix says of them and of some other cluster."""

    to_left: Exact
    to_right: Exact
    between: Exact
    left_size: int
    right_size: int
    other_size: int


# Whole multipliers of `to_left`, `to_right` and `between`, then their divisor (Lance and Williams).
Weights = tuple[int, int, int, int]


class Linkage(NamedTuple):
    """It either keeps one of the two old values, or combines the old values by `weights`."""

    name: str
    title: str
    gist: str  # completes "This linkage ..."; {nearer} and {farther} stand for "smaller" or "larger"
    keeps_nearer: bool = False
    weights: Callable[[int, int, int], Weights] | None = None  # from the sizes of left, right and other
    centre_weights: Callable[[int, int], tuple[int, int]] | None = None  # of the two old centres, from their sizes
    centre_factor: Callable[[int, int], Fraction] = lambda a, b: Fraction(1)  # on the squared gap of two centres
    twin: str = ""  # the linkage that gives the same values until unequal clusters merge
    can_invert: bool = False  # a merge may be lower than the one before

    @property
    def has_centres(self) -> bool:
        return self.centre_weights is not None

    def weights_of_centres(self, left_size: int, right_size: int) -> tuple[int, int]:
        if self.centre_weights is None:
            raise ValueError(f"{self.title} has no centres.")
        return self.centre_weights(left_size, right_size)

    def describe(self, similarity: bool) -> str:
        nearer, farther = ("larger", "smaller") if similarity else ("smaller", "larger")
        return self.gist.format(nearer=nearer, farther=farther)


def _centroid_weights(left: int, right: int, other: int) -> Weights:
    both = left + right
    return left * both, right * both, -left * right, both * both


LINKAGES = {
    linkage.name: linkage
    for linkage in (
        Linkage("single", "single linkage", "keeps the {nearer} of the two old values", keeps_nearer=True),
        Linkage("complete", "complete linkage", "keeps the {farther} of the two old values"),
        Linkage(
            "average",
            "average linkage",
            "weights the two old values by the sizes of their clusters",
            weights=lambda left, right, other: (left, right, 0, left + right),
            twin="weighted",
        ),
        Linkage(
            "weighted",
            "weighted linkage",
            "takes the plain mean of the two old values, whatever the cluster sizes",
            weights=lambda left, right, other: (1, 1, 0, 2),
            twin="average",
        ),
        Linkage(
            "centroid",
            "centroid linkage",
            "measures between the centroids of the clusters",
            weights=_centroid_weights,
            centre_weights=lambda left, right: (left, right),
            twin="median",
            can_invert=True,
        ),
        Linkage(
            "median",
            "median linkage",
            "measures from the midpoint of the two old centres",
            weights=lambda left, right, other: (2, 2, -1, 4),
            centre_weights=lambda left, right: (1, 1),
            twin="centroid",
            can_invert=True,
        ),
        Linkage(
            "ward",
            "Ward linkage",
            "measures the increase in the sum of squared errors",
            weights=lambda left, right, other: (left + other, right + other, -other, left + right + other),
            centre_weights=lambda left, right: (left, right),
            centre_factor=lambda a, b: Fraction(2 * a * b, a + b),
        ),
    )
}


class Update(NamedTuple):
    """A linkage, applied to a matrix of a certain kind.

    >>> from solutions_engine.exact import exact
    >>> old = Inputs(exact(4), exact(9), exact(1), left_size=2, right_size=1, other_size=1)
    >>> average = Update(LINKAGES["average"])
    >>> average.working(old, str), str(average(old))
    ('(2×4 + 9)/3', '17/3')
    >>> str(Update(LINKAGES["centroid"])(Inputs(exact(14), exact(10), exact(4), 1, 1, 1)))
    '12'
    """

    linkage: Linkage
    similarity: bool = False
    holds_squares: bool = False  # the matrix holds squared distances, or multiples of them

    @property
    def keeps_smaller(self) -> bool:
        return self.linkage.keeps_nearer != self.similarity

    @property
    def squares_first(self) -> bool:
        """Whether the weights apply to the squares of the old values, and the root is then taken."""
        return self.linkage.has_centres and not self.holds_squares

    def __call__(self, old: Inputs) -> Exact:
        if self.linkage.weights is None:
            return (min if self.keeps_smaller else max)(old.to_left, old.to_right)
        *multipliers, divisor = self.linkage.weights(old.left_size, old.right_size, old.other_size)
        values = old.to_left, old.to_right, old.between
        if self.squares_first:
            return combination(multipliers, [value * value for value in values], divisor).sqrt()
        return combination(multipliers, values, divisor)

    def working(self, old: Inputs, show: Show) -> str:
        """The arithmetic, with no result."""
        if self.linkage.weights is None:
            return f"{'min' if self.keeps_smaller else 'max'}({show(old.to_left)}, {show(old.to_right)})"
        *multipliers, divisor = self.linkage.weights(old.left_size, old.right_size, old.other_size)
        text = ""
        for multiplier, value in zip(multipliers, (old.to_left, old.to_right, old.between), strict=True):
            if multiplier:
                term = as_square(show(value)) if self.squares_first else as_factor(show(value))
                text += " - " if multiplier < 0 else " + " if text else ""
                text += term if abs(multiplier) == 1 else f"{abs(multiplier)}×{term}"
        return f"√(({text})/{divisor})" if self.squares_first else f"({text})/{divisor}"
