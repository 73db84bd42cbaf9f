"""What an expected value or choice rests on, so that feedback can show the arithmetic.

`is_known` says that the student wrote, or was given, every number in it. Only then may a hint show it.
"""

from typing import NamedTuple

from solutions_engine.centres import Centre
from solutions_engine.clusters import Cluster
from solutions_engine.divisive import Distances
from solutions_engine.exact import Exact
from solutions_engine.linkage import Inputs, Update
from solutions_engine.metrics.record import Point, Working


class Measured(NamedTuple):
    """A cell of the starting matrix. Its arithmetic shows differences, which nobody was given."""

    working: Working
    first: Point
    second: Point
    is_known: bool = False


class Updated(NamedTuple):
    update: Update
    old: Inputs
    is_known: bool


class Averaged(NamedTuple):
    """A value of a divisive round."""

    distances: Distances
    point: Cluster
    rest: Cluster
    splinter: Cluster
    is_known: bool


class Compared(NamedTuple):
    """A choice: the value of the best option, and of the one that was taken."""

    best: Exact
    taken: Exact | None
    is_known: bool


class Centred(NamedTuple):
    """A centre, from the two old ones and their weights."""

    centres: tuple[Centre, Centre]
    weights: tuple[int, int]
    is_known: bool


class InWords(NamedTuple):
    """What a hint has in place of arithmetic that it may not show."""

    is_known: bool = True


Basis = Measured | Updated | Averaged | Compared | Centred | InWords
