"""The kinds of table that distances are measured from. Each has a row of numbers for every item."""

from collections.abc import Callable
from typing import NamedTuple

from solutions_engine.exact import Rational
from solutions_engine.working import exact_form


class Noun(NamedTuple):
    """What the things being clustered are called."""

    one: str
    many: str


class DataKind(NamedTuple):
    name: str  # the key of a problem, and the value of `given`
    metric: str  # the usual one
    noun: Noun
    values: str  # what a row is made of
    note: str = ""  # how to read the table
    is_plotted: bool = False
    spell: Callable[[Rational], str] = exact_form
    column_prefix: str = "x"  # of the columns' numbers, when they have no names


POINTS = DataKind("points", "euclidean", Noun("point", "points"), "coordinates", is_plotted=True)
# A sequence is held as the code points of its letters.
SEQUENCES = DataKind(
    "sequences",
    "hamming",
    Noun("sequence", "sequences"),
    "letters",
    spell=lambda code: chr(int(code)),
    column_prefix="",
)
BINARY = DataKind("binary", "jaccard", Noun("item", "items"), "values", note="1 is present, 0 is absent")
COUNTS = DataKind("counts", "braycurtis", Noun("sample", "samples"), "counts", note="Counts")

DATA_KINDS = {kind.name: kind for kind in (POINTS, SEQUENCES, BINARY, COUNTS)}
