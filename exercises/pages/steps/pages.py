"""What each kind of step must supply to the worksheet, the solution and the marking key."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from exercises.exercise import Exercise
from exercises.pages import tables
from exercises.pages.model import Block, Cell, Grid, Legend, Paragraph
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.problem import are_letters
from solutions_engine.solve import Solution, Step
from solutions_engine.working import decimal_form, equation, exact_form, show, show_both

MOST_TIES_NAMED = 12
MOST_TERMS = 40  # in an exact height that is written out
MOST_WITH_BOTH_FORMS = 8  # points; a larger matrix has no room for a root beside its decimal


def gap(letters: int = 8) -> str:
    """A line to write on."""
    return "_" * letters


class WorkedValue(NamedTuple):
    name: str  # as in a sentence: d(AB, C)
    value: Exact


class StepPages(ABC):
    key_columns: ClassVar[tuple[str, str, str]]  # the headings over a step's clusters, height and values

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.problem = exercise, exercise.problem
        self._cell_texts: dict[Cluster, str] = {}  # of one solution, whose cells are carried through many matrices

    @abstractmethod
    def rule(self) -> str:
        """The method in a few sentences."""

    @abstractmethod
    def wanted(self) -> list[str]:
        """What a student gives for each step."""

    @abstractmethod
    def blank(self, number: int) -> Block:
        """Room for one step. Its shape depends only on the number of points, so it gives nothing away."""

    @abstractmethod
    def start(self, solution: Solution, caption: str = "") -> Grid:
        """The starting matrix, with the value that decides the first step picked out."""

    @abstractmethod
    def legend(self) -> Legend: ...

    @abstractmethod
    def worked(self, solution: Solution, number: int) -> list[Block]:
        """One step with its arithmetic, under a heading."""

    @abstractmethod
    def tie_name(self, step: Step, cluster: Cluster) -> str: ...

    @abstractmethod
    def key_values(self, solution: Solution, step: Step) -> str:
        """A step's values with no arithmetic."""

    @abstractmethod
    def values(self, solution: Solution, step: Step) -> Iterator[WorkedValue]:
        """What a step asks for under `updates`."""

    @abstractmethod
    def choices(self, step: Step) -> int:
        """How many choices and heights a step asks for under `merges`."""

    def cluster_gap(self) -> str:
        """A line long enough for a cluster's name."""
        return gap(10 if are_letters(self.problem.labels) else 24)

    def short(self, cluster: Cluster) -> str:
        return tables.short_name(self.problem, cluster)

    def pair(self, a: Cluster, b: Cluster) -> str:
        return tables.cell_name(self.problem, self.short(a), self.short(b))

    def show(self, value: Exact) -> str:
        """A value inside a sum. Nobody can weigh a sum of roots by eye, so that is a decimal."""
        decimals = self.exercise.decimals
        return decimal_form(value, decimals) if len(value.terms) > 1 else show(value, decimals)

    def decimal(self, value: Exact) -> str:
        """A value as it stands on a script."""
        return decimal_form(value, self.exercise.decimals) if "≈" in self.show_both(value) else exact_form(value)

    def show_both(self, value: Exact) -> str:
        return show_both(value, self.exercise.decimals)

    def cell_text(self, value: Exact) -> str:
        """A value among others, so that the smallest can be seen."""
        both = self.show_both(value)
        if "≈" in both and (len(value.terms) > 1 or self.problem.size > MOST_WITH_BOTH_FORMS or both[0] == "≈"):
            return decimal_form(value, self.exercise.decimals)
        return both

    def equation(self, name: str, working: str, value: Exact) -> Paragraph:
        return Paragraph(f"{name} = {equation(working, value, self.exercise.decimals)}")

    def matrix(
        self, solution: Solution, clusters: Sequence[Cluster], best: Collection[Cluster], new: Cluster, caption: str
    ) -> Grid:
        def cell(a: Cluster, b: Cluster) -> Cell:
            if a | b not in self._cell_texts:
                self._cell_texts[a | b] = self.cell_text(solution.matrix.get(a, b))
            return Cell(self._cell_texts[a | b], "best" if a | b in best else "new" if new in (a, b) else "")

        return tables.triangle(self.problem, clusters, cell, caption)

    def ties(self, step: Step) -> str:
        names = [self.tie_name(step, cluster) for cluster in step.ties[:MOST_TIES_NAMED]]
        if len(step.ties) > MOST_TIES_NAMED:
            names.append(f"and {len(step.ties) - MOST_TIES_NAMED} more")
        return "; ".join(names)

    def notes(self, step: Step) -> Iterator[Paragraph]:
        """On ties, and on a height that its heading can only give roughly."""
        if step.ties:
            yield Paragraph(f"Tied with {self.ties(step)}: any of these is right.", "muted")
        is_of_use = self.exercise.rubric.exact or not step.height.is_rational
        if is_of_use and self.show_both(step.height).startswith("≈") and len(step.height.terms) <= MOST_TERMS:
            yield Paragraph(f"Exactly, the height is {exact_form(step.height)}.", "muted")

    def listed(self, values: Mapping[Cluster, Exact]) -> str:
        """`C: 5;  D: √8 ≈ 2.83`, which may break only between values."""
        shown = (f"{self.short(cluster)}: {self.cell_text(value)}" for cluster, value in values.items())
        return ";  ".join(text.replace(" ", "\u00a0") for text in shown)
