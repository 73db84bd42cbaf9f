"""The page model. A tone is a verdict, or `best`, `new`, `note` or `muted`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact, Rational
from solutions_engine.tree import Tree


class Heading(NamedTuple):
    text: str
    level: int = 1


class Paragraph(NamedTuple):
    text: str
    tone: str = ""


class Callout(NamedTuple):
    title: str
    text: str
    tone: str = "note"


class Cell(NamedTuple):
    text: str
    tone: str = ""


class Grid(NamedTuple):
    """A matrix. Rows may be short, but none is shorter than the one before. None is a cell left out."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell | None]]]
    caption: str = ""
    to_fill_in: bool = False


class Listing(NamedTuple):
    """A table of sentences. Each row has a tone, shown by a symbol before it."""

    columns: Sequence[str]  # empty for no headings
    shares: Sequence[float]  # of the width
    rows: Sequence[tuple[str, Sequence[str]]]


class Bars(NamedTuple):
    rows: Sequence[tuple[str, float, str]]  # label, length from 0 to 1, value


class Legend(NamedTuple):
    entries: Sequence[Cell]


class Plot(NamedTuple):
    labels: Sequence[str]
    points: Sequence[Sequence[Rational]]  # one or two coordinates
    axes: Sequence[str] = ("x", "y")  # their names
    size: float = 220
    outlines: Sequence[Cluster] = ()  # clusters to draw round; any two are nested or apart
    caption: str = ""


class Dendrogram(NamedTuple):
    tree: Tree | None  # None for empty axes to draw on
    labels: Sequence[str]
    caption: str = ""
    decimals: int = 2
    similarity: bool = False
    tones: Mapping[Cluster, str] = {}
    cuts: Sequence[Exact] = ()
    width: float = 330


class Stack(NamedTuple):
    """Blocks that stay together, one above another."""

    blocks: Sequence["Block"]


class Row(NamedTuple):
    """Blocks side by side, as far as they fit."""

    blocks: Sequence["Block"]


Block = Heading | Paragraph | Callout | Grid | Listing | Bars | Legend | Plot | Dendrogram | Stack | Row


class Reader(NamedTuple):
    """Whom a page is for."""

    id: str = ""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


class Document(NamedTuple):
    title: str
    kind: str  # Worksheet, Feedback...
    blocks: Sequence[Block]
    reader: Reader = Reader()
    badge: str = ""  # a score or a version, shown large
    footer: str = ""
    one_page: bool = False

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.kind, str(self.reader))))
