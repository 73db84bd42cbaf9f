"""The Question seam: all that the rest of the code may know about a question on a tree."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from exercises.files.yaml_nodes import Node
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.problem import MAX_POINTS, Problem
from solutions_engine.tree import Join, Tree

if TYPE_CHECKING:
    from exercises.questions.choosing import Occasion

AnswerType = Literal["number", "partition", "tree", "choice", "text"]
Partition = tuple[Cluster, ...]  # in the order of their first points
# By answer type: a number, a partition, a tree, the index of an option, and None for text that a person marks.
RightAnswer = Exact | Partition | Tree | int | None


class Part(NamedTuple):
    """A part of the score. Questions that share one share its weight."""

    name: str  # as in `rubric.weights`
    title: str
    weight: float = 10.0


class Option(NamedTuple):
    """One option of a multiple choice: words, or a tree to draw."""

    text: str = ""
    tree: Tree | None = None
    names: tuple[str, ...] = ()  # what a student may write for it, besides its number or its text


class Fault(NamedTuple):
    """Why an option is wrong."""

    text: str
    code: str  # of the misconception


class Question(ABC):
    """A kind of question is a subclass. One that is asked is an instance, which holds its height or pair."""

    kind: ClassVar[str]  # its name under `ask`
    part: ClassVar[Part]
    answer_type: ClassVar[AnswerType]
    hint: ClassVar[str]  # how to go about it, with nothing of the answer
    is_asked_once: ClassVar[bool] = False  # in a `compare` group, only after the last method
    sizes: ClassVar[range] = range(3, MAX_POINTS + 1)  # the numbers of points for which one can be chosen
    needs_data: ClassVar[bool] = False  # it cannot be asked of a given tree
    needs_method: ClassVar[bool] = True  # the student must be told the exercise's method
    shows_distances: ClassVar[bool] = False  # it would give away values of a starting matrix that is asked for

    letter = ""  # given as `ask` is read, to tell several of one kind apart

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.kind, *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    @property
    def key(self) -> str:
        """Where its answer goes in an answer file: `cut_count`, or `cut_count_a` and `cut_count_b`."""
        return f"{self.kind}_{self.letter}" if self.letter else self.kind

    @classmethod
    def listed_in(cls, node: Node) -> list[Node]:
        """The value of each question of this kind, where `ask` may hold one or a list."""
        return node.items or [node]

    @classmethod
    @abstractmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> "Question":
        """The question that this value under `ask` states."""

    @abstractmethod
    def stated(self, labels: tuple[str, ...]) -> object:
        """Plain data that `read` reads back. Students see it, so it must not hold the answer."""

    @classmethod
    @abstractmethod
    def choose(cls, occasion: "Occasion") -> "Question":
        """One that is worth asking, when `ask` names the kind alone. If there is none, an InputError says why."""

    @abstractmethod
    def subject(self, problem: Problem) -> str:
        """What is asked for, in lower case: `the 3 clusters`."""

    def prompt(self, problem: Problem) -> str:
        return f"Give {self.subject(problem)}."

    @abstractmethod
    def answer(self, problem: Problem, joins: Sequence[Join]) -> RightAnswer:
        """The right answer on this tree: a legal one, or the student's own."""

    def convention(self, problem: Problem) -> str:
        """A sentence that the answer depends on, for the worksheet."""
        return ""

    def most_clusters(self, problem: Problem) -> int:
        """How many clusters a partition can have, as far as the prompt tells."""
        return problem.size

    @property
    def cut_line(self) -> Exact | None:
        """A height to rule across the dendrogram of a solution."""
        return None

    def exhibit(self) -> Tree | None:
        """A tree to draw above the options of a multiple choice."""
        return None

    def options(self, problem: Problem) -> Sequence[Option]:
        """What a multiple choice offers, in the order shown. Students name one by its number, from 1."""
        return ()

    def worked_problem(self, problem: Problem) -> Problem:
        """The problem whose working shows why the answer is right."""
        return problem

    def fault_of(self, problem: Problem, option: int) -> Fault:
        """The misconception that leads to a wrong option, for whoever chose it. It holds nothing of the answer."""
        raise NotImplementedError(f"'{self.kind}' has no options")
