"""What the rest of the program may know about a method."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from solutions_engine.clusters import Cluster, Pair
from solutions_engine.divisive import Round
from solutions_engine.exact import Exact, extremes
from solutions_engine.linkage import Linkage
from solutions_engine.matrix import Cells, Matrix
from solutions_engine.rules import Rules

StepKind = Literal["merge", "split"]
Contest = tuple[Exact, Exact]  # a decision's winning value, and the nearest value that does not tie with it


class Step(NamedTuple):
    """One merge or split. `ties` are the other clusters that could have been formed, or split."""

    parts: Pair
    height: Exact  # in the problem's convention
    value: Exact  # the matrix's value for the pair, or the diameter
    before: tuple[Cluster, ...]
    after: tuple[Cluster, ...]
    ties: tuple[Cluster, ...]
    rounds: tuple[Round, ...] = ()

    @property
    def cluster(self) -> Cluster:
        return self.parts[0] | self.parts[1]


class Hand:
    """Who does the work. This one is flawless; a simulated student's rounds and slips."""

    def write(self, kind: str, value: Exact) -> Exact:
        """What gets written for a `start`, `update` or `height` value, and used from then on."""
        return value

    def choose(self, kind: str, legal: list[Cluster], values: Mapping[Cluster, Exact]) -> Cluster:
        """Which `merge`, `split` or `move` is made, of the options that have these values."""
        return legal[0]


class Procedure(NamedTuple):
    """What all the methods that merge share, or all that split."""

    step_kind: StepKind
    work: Callable[[Matrix, Rules, Hand], Iterator[Step]]
    contests: Callable[[Sequence[Step], Matrix, Rules], Iterator[Contest]]
    starts_at_root: bool


class Method(NamedTuple):
    name: str  # as users type it
    title: str
    procedure: Procedure
    linkage: Linkage | None = None
    takes_similarities: bool = True

    @property
    def has_centres(self) -> bool:
        return self.linkage is not None and self.linkage.has_centres

    @property
    def can_invert(self) -> bool:
        return self.linkage is not None and self.linkage.can_invert


def contest(values: Cells, largest: bool) -> Iterator[Contest]:
    winners = extremes(values, largest)
    losers = dict(values)
    for winner in winners:
        del losers[winner]
    if losers:
        yield values[winners[0]], losers[extremes(losers, largest)[0]]
