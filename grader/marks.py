"""Marks as data. Wording lives in `wording`, and what a student may see in `disclosure`."""

from collections.abc import Sequence
from math import fsum  # plain sums of floats differ between Python versions, and can tip a rounded score
from typing import Literal, NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from grader.reading.written import Drawing
from solutions_engine.clusters import Cluster, Pair
from solutions_engine.exact import Exact
from solutions_engine.tree import Join

MARKING_RULES = 2  # raise it when a score could change: the next run on a results folder then marks everyone again

Verdict = Literal["correct", "follow_through", "wrong", "missing", "unreadable"]
CORRECT: Verdict = "correct"
FOLLOW_THROUGH: Verdict = "follow_through"
WRONG: Verdict = "wrong"
MISSING: Verdict = "missing"
UNREADABLE: Verdict = "unreadable"

CREDITED = (CORRECT, FOLLOW_THROUGH)
UNWRITTEN = (MISSING, UNREADABLE)  # no number or choice could be read
IN_STEPS = ("merges", "updates")  # the parts whose marks belong to a step
CHOICES = ("merge", "split", "move", "halves")  # the kinds of mark that steer the path


class Mark:
    """One value or choice.

    | kind       | part               | about                          | expected          |
    |------------|--------------------|--------------------------------|-------------------|
    | cell       | distances, updates | its two clusters, newer first  | a number          |
    | copy       | updates            | a miscopied old cell, or ()    | a number, or None |
    | merge      | merges             | the two clusters merged        | the closest pair  |
    | height     | merges             | the two clusters merged        | a number          |
    | split      | merges             | the cluster split              | the widest        |
    | diameter   | merges             | the cluster split              | a number          |
    | average    | updates            | the point, in `round`          | a number          |
    | move       | merges             | the point moved, or ()         | the point, or ()  |
    | halves     | merges             | the two halves                 | the two halves    |
    | branch     | dendrogram         | the cluster drawn, or ()       | a cluster, or its height |
    | cut_height, cut_count | cut     | the clusters written           | clusters          |
    | cophenetic | cophenetic         | the two points                 | a number          |

    A `copy` mark earns nothing and costs one value.
    """

    def __init__(
        self,
        part: str,
        kind: str,
        step: int,  # 0 for the starting matrix; dendrogram and question marks have the last step's number
        verdict: Verdict,
        about: tuple[Cluster, ...],
        expected: Exact | tuple[Cluster, ...] | None = None,  # what follows from the student's work; None if withheld
        written: str = "",
        line: int | None = None,
        round: int = 0,
        reason: str = "",
    ) -> None:
        self.part, self.kind, self.step = part, kind, step
        self.verdict, self.about, self.expected = verdict, about, expected
        self.written, self.line, self.round = written, line, round
        self.reason = reason  # a key of `wording.REASONS`, when there is more to say than "wrong"
        self.working = ""  # for a mark that was lost: the rule with the student's numbers, less its result
        self.diagnosis: str | None = None


class Diagnosis(NamedTuple):
    code: str
    part: str
    example: Mark  # the first mark that it explains
    working: str = ""  # the arithmetic that gives what the student wrote there


class Flag(NamedTuple):
    """A reason for an instructor to look before the score counts."""

    code: str  # invented-values, unreadable-parts or untouched
    message: str


class MarkedStep(NamedTuple):
    """A merge or split on the student's path. Steps they left out are filled in by the method."""

    parts: Pair
    after: tuple[Cluster, ...]  # the clusters once it is made
    height: Exact | None  # as written, or else what follows; None if withheld
    written: bool
    old_cells: dict[Cluster, str]  # cells they recopied, as typed, by the union of the two clusters


class ExerciseResult(NamedTuple):
    exercise: Exercise
    marks: list[Mark]
    steps: list[MarkedStep]
    scores: dict[str, tuple[float, float]]  # by part: points earned, points possible
    drawing: Drawing | None  # the student's dendrogram
    legal: Sequence[Join]  # the legal tree nearest to it; empty if it is withheld or not asked for
    diagnoses: list[Diagnosis]
    flags: list[Flag]
    unread: list[InputError]

    @property
    def score(self) -> float:
        return fsum([earned for earned, _ in self.scores.values()])

    @property
    def max_score(self) -> float:
        return fsum([possible for _, possible in self.scores.values()])


class Result(NamedTuple):
    """A marked file. Void exercises are left out."""

    exercises: list[ExerciseResult]
    flags: Sequence[Flag] = ()  # the file's own, then those of every exercise
    unread: Sequence[InputError] = ()  # likewise

    @property
    def score(self) -> float:
        return round(fsum([each.score for each in self.exercises]), 2)

    @property
    def max_score(self) -> float:
        return round(fsum([each.max_score for each in self.exercises]), 2)

    @property
    def status(self) -> str:
        return "needs_review" if self.flags else "graded"
