"""Marks as data. Their wording, and what a student may see of them, are in `feedback`."""

from collections.abc import Mapping, Sequence
from math import fsum  # plain sums of floats differ between Python versions, and can tip a rounded score
from typing import Literal, NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.questions.question import Question
from grader.basis import Basis
from grader.reading.written import Drawing, Value
from solutions_engine.centres import Centre
from solutions_engine.clusters import Cluster, Pair
from solutions_engine.exact import Exact
from solutions_engine.tree import Join

MARKING_RULES = 4  # raise it when a score could change: the next run on a results folder then marks everyone again

Verdict = Literal["correct", "follow_through", "wrong", "missing", "unreadable"]
CORRECT: Verdict = "correct"
FOLLOW_THROUGH: Verdict = "follow_through"
WRONG: Verdict = "wrong"
MISSING: Verdict = "missing"
UNREADABLE: Verdict = "unreadable"

CREDITED = (CORRECT, FOLLOW_THROUGH)
UNWRITTEN = (MISSING, UNREADABLE)  # no number or choice could be read
IN_STEPS = ("merges", "updates", "centres")  # the parts whose marks belong to a step
CHOICES = ("merge", "split", "move", "halves")  # the kinds of mark that steer the path


class Place(NamedTuple):
    """The coordinates that a centre should have."""

    coordinates: Centre


Expected = Exact | tuple[Cluster, ...] | Place | int  # a number, clusters, a centre, or the index of an option


class Mark(NamedTuple):
    """One value or choice.

    | kind     | part               | clusters                        | expected                 |
    |----------|--------------------|---------------------------------|--------------------------|
    | cell     | distances, updates | its two clusters, newer first   | a number                 |
    | copy     | updates            | a miscopied old cell, or none   | a number, or None        |
    | merge    | merges             | the two clusters merged         | the closest pair         |
    | height   | merges             | the two clusters merged         | a number                 |
    | centre   | centres, updates   | the new cluster                 | a place                  |
    | split    | merges             | the cluster split               | the widest               |
    | diameter | merges             | the cluster split               | a number                 |
    | average  | updates            | the point, in `round`           | a number                 |
    | move     | merges             | the point moved, or none        | the point, or none       |
    | halves   | merges             | the two halves                  | the two halves           |
    | branch   | dendrogram         | the cluster drawn, or none      | a cluster, or its height |
    | length   | dendrogram         | a child, then the cluster drawn | a number                 |

    A question's mark has the question's own kind and part.
    """

    part: str
    kind: str
    step: int  # 0 for the starting matrix; dendrogram and question marks have the last step's number
    clusters: tuple[Cluster, ...]
    expected: Expected | None = None  # what follows from the student's work; None if withheld
    basis: Basis | None = None  # how it follows
    round: int = 0
    question: Question | None = None
    earns: bool = True  # False for a recopied cell and the like, which earns nothing and costs a value if wrong
    verdict: Verdict = MISSING
    written: str = ""
    line: int | None = None
    value: Exact | None = None  # the written number, as it was read
    reason: str = ""  # a key of `wording.REASONS`, when there is more to say than "wrong"
    option: int | None = None  # the option that was picked, from 0
    diagnosis: str | None = None  # the code of the misconception or plain slip that it shows
    points: float = 0.0  # earned; these last three are filled in by `scored`
    worth: float = 0.0
    is_unpaid: bool = False  # it follows through, but from work that is mostly wrong

    def filled(self, verdict: Verdict, written: Value, value: Exact | None, reason: str = "") -> "Mark":
        """This blank, with the verdict on the number that is written for it."""
        asked = self.part, self.kind, self.step, self.clusters, self.expected, self.basis, self.round, self.question
        return Mark(*asked, self.earns, verdict, written.text, written.line, value, reason)

    def scored(self, points: float, worth: float = 0.0, is_unpaid: bool = False) -> "Mark":
        """As `_replace` would give it, in a quarter of the time."""
        *judged, _, _, _ = self
        return Mark._make([*judged, points, worth, is_unpaid])

    @property
    def is_accepted(self) -> bool:
        """Whether it is right in substance, even if the rubric charges for its form."""
        return self.verdict in CREDITED or self.diagnosis == "not-exact"

    @property
    def is_wrong(self) -> bool:
        return self.verdict == WRONG and not self.is_accepted

    @property
    def is_lost(self) -> bool:
        return self.is_unpaid or not (self.verdict in CREDITED or self.is_for_a_person)

    @property
    def is_for_a_person(self) -> bool:
        """Whether it is text, which only a person can mark."""
        return self.reason == "unmarked"

    @property
    def subject(self) -> tuple[object, ...]:
        """What it is a mark for: the same whichever rules the answer is judged by."""
        return self.part, self.step, self.round, self.kind, self.clusters, self.question and self.question.key


def count_wrong(marks: Sequence[Mark]) -> int:
    return len([mark for mark in marks if mark.is_wrong])


class Diagnosis(NamedTuple):
    """A misconception, or a slip that is plain from one instance."""

    code: str
    example: Mark  # the first mark that it explains
    explanation: str = ""  # a rival's own; a plain slip's is in `wording`
    basis: Basis | None = None  # the arithmetic that gives what the student wrote in the example
    is_other_part: bool = False  # it is the right method for another part of the same exercise


class Deduction(NamedTuple):
    """The price of a misconception. `points` falls short of its share where earlier work is protected."""

    code: str
    share: float
    points: float


class Flag(NamedTuple):
    """A reason for an instructor to look before the score counts."""

    code: str
    message: str


class MarkedStep(NamedTuple):
    """A merge or split on the student's path. Steps that they left out are filled in by the method."""

    parts: Pair
    after: tuple[Cluster, ...]  # the clusters once it is made
    height: Exact | None  # as they wrote it
    is_chosen: bool  # whether the student said which clusters it is about, or the marker had to
    is_settled: bool  # likewise for the clusters that it leaves
    old_cells: Mapping[Cluster, str] = {}  # cells that they recopied, as typed, by the union of the two clusters


class PartScore(NamedTuple):
    earned: float
    possible: float


class ExerciseResult(NamedTuple):
    exercise: Exercise
    marks: list[Mark]
    steps: list[MarkedStep]
    scores: dict[str, PartScore]  # by part, before deductions
    drawing: Drawing | None  # the student's dendrogram
    legal: Sequence[Join]  # the legal tree nearest to it; empty if it is withheld or not asked for
    diagnoses: list[Diagnosis]
    deductions: Sequence[Deduction] = ()
    stopped_at: Mark | None = None  # the first mark of the matrix at which follow-through stops
    if_followed: "ExerciseResult | None" = None  # the result with that follow-through paid
    flags: Sequence[Flag] = ()
    unread: Sequence[InputError] = ()
    is_set_by_hand: bool = False  # a person gave some of its points, so the marks no longer explain the score

    @property
    def score(self) -> float:
        earned = fsum(part.earned for part in self.scores.values())
        return max(0.0, earned - fsum(deduction.points for deduction in self.deductions))

    @property
    def max_score(self) -> float:
        return fsum(part.possible for part in self.scores.values())

    @property
    def score_if_followed(self) -> float:
        return (self.if_followed or self).score

    def with_scores(self, given: Mapping[str, float]) -> "ExerciseResult":
        """These parts have the points that a person gave them, so deductions fall only on the others."""
        earned = fsum(part.earned for part in self.scores.values())
        kept = fsum(part.earned for name, part in self.scores.items() if name not in given)
        return self._replace(
            scores={name: part._replace(earned=given.get(name, part.earned)) for name, part in self.scores.items()},
            deductions=[each._replace(points=each.points * kept / earned) for each in self.deductions if kept],
        )

    def with_follow_through(self) -> "ExerciseResult":
        if self.if_followed is None:
            return self
        return self.if_followed._replace(flags=_without_stop(self.flags), unread=self.unread)


class Result(NamedTuple):
    """A marked file."""

    exercises: list[ExerciseResult]
    flags: Sequence[Flag] = ()  # the file's own, then those of every exercise
    unread: Sequence[InputError] = ()  # likewise
    withdrawn: Sequence[str] = ()  # the names of void exercises, which have no result
    has_lines: bool = True  # False if the student used the page, and so never saw the file's lines

    @property
    def score(self) -> float:
        return round(fsum(each.score for each in self.exercises), 2)

    @property
    def max_score(self) -> float:
        return round(fsum(each.max_score for each in self.exercises), 2)

    @property
    def score_if_followed(self) -> float:
        """The higher score of work whose follow-through was stopped. For other work it is the score."""
        return round(fsum(each.score_if_followed for each in self.exercises), 2)

    @property
    def status(self) -> str:
        return "needs_review" if self.flags else "graded"

    def with_follow_through(self) -> "Result":
        exercises = [each.with_follow_through() for each in self.exercises]
        return self._replace(exercises=exercises, flags=_without_stop(self.flags))


def _without_stop(flags: Sequence[Flag]) -> list[Flag]:
    return [flag for flag in flags if flag.code != "invented-values"]
