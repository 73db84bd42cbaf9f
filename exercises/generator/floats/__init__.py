"""The methods, run on many matrices at once in floats. They only sift: what is issued is solved exactly."""

from collections.abc import Callable
from typing import NamedTuple

from exercises.generator.arrays import Array
from exercises.generator.floats import merging, splitting
from exercises.generator.floats.trees import Trees, Way
from solutions_engine.methods import Method, StepKind


class FloatMethod(NamedTuple):
    cluster: Callable[[Way, float | None], Trees]  # given a margin, it also counts the ties and close calls
    follow: Callable[[Way, Trees], Trees]  # another's choices, with the values of this way of working
    # Each of another's values, worked from their own earlier ones. None if all are worked from the starting matrix.
    follow_through: Callable[[Way, Trees], Array] | None = None


_BY_STEP_KIND: dict[StepKind, FloatMethod] = {
    "merge": FloatMethod(merging.cluster, merging.follow, merging.follow_through),
    "split": FloatMethod(splitting.cluster, splitting.follow),
}


def in_floats(method: Method) -> FloatMethod:
    return _BY_STEP_KIND[method.procedure.step_kind]


def plain_trees(method: Method, distances: Array, margin: float | None = None) -> Trees:
    """The right trees, with distances for heights."""
    return in_floats(method).cluster(Way.plain(method, distances), margin)
