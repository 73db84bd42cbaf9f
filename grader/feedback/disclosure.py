"""What a student may see. Results are filtered here, before any renderer.

Until the values are shown, every number and cluster that is left is one that the student wrote or was given.
"""

from datetime import datetime
from enum import IntEnum

from grader.basis import InWords
from grader.feedback.wording import KIND_OF_SLIP
from grader.marks import CHOICES, CREDITED, IN_STEPS, UNWRITTEN, WRONG, Diagnosis, ExerciseResult, Mark, Result
from solutions_engine.clusters import Cluster, singletons, union

_IN_TABLES = ("cell", "copy", "average")
_MARKER_CHOSE = ("impossible", "lumped", "not-a-cluster", "not-a-move")  # reasons for which it chose for the student


class Reveal(IntEnum):
    """The stages of a hint. Each shows all that the one before it does."""

    WHERE = 1  # which values and choices are wrong
    KIND = 2  # and what kind of mistake each is
    RULE = 3  # and the rule, with the student's own numbers
    VALUE = 4  # and the right values: full feedback


def disclose(result: Result, reveal: Reveal) -> Result:
    if reveal is Reveal.VALUE:
        return result
    return result._replace(exercises=[_Filter(each, reveal).result() for each in result.exercises])


def reveal_until(deadline: datetime | None) -> Reveal:
    """Before a late deadline, feedback says what is wrong and why, but gives no true value."""
    return Reveal.KIND if deadline and datetime.now(deadline.tzinfo) < deadline else Reveal.VALUE


class _Filter:
    """The marker fills in unwritten choices by the method, so past the first of those, names give the answer away."""

    def __init__(self, full: ExerciseResult, reveal: Reveal) -> None:
        self.full, self.reveal = full, reveal
        self.settled = next((count for count, step in enumerate(full.steps) if not step.is_settled), len(full.steps))
        self.last_own_round: dict[int, int] = {}  # by step, the first whose move is not theirs
        for mark in full.marks:
            if mark.kind == "move" and _is_filled_in(mark):
                self.last_own_round.setdefault(mark.step, mark.round)
        self.own_clusters = self._own_clusters()

    def _own_clusters(self) -> set[Cluster]:
        everything, drawing = self.full.exercise.problem.everything, self.full.drawing
        own = {everything, *singletons(everything)}
        own |= {branch.cluster for branch in drawing.tree.branches()} if drawing and drawing.tree else set()
        for step in self.full.steps[: self.settled + 1]:
            if step.is_chosen:
                own |= {union(step.parts), *(step.after if step.is_settled else ())}
        return own

    def result(self) -> ExerciseResult:
        full, names_kind = self.full, self.reveal >= Reveal.KIND
        return full._replace(
            marks=[self._mark(mark) for mark in full.marks if not self._tells_by_existing(mark)],
            steps=full.steps[: self.settled],
            legal=(),
            diagnoses=[self._diagnosis(each) for each in full.diagnoses if names_kind],
            deductions=[each if names_kind else each._replace(code="") for each in full.deductions],
            stopped_at=full.stopped_at and self._mark(full.stopped_at),
            if_followed=full.if_followed and _Filter(full.if_followed, self.reveal).result(),
        )

    def _is_hidden(self, mark: Mark) -> bool:
        """Whether the marker chose the clusters that this mark is about."""
        if mark.part not in IN_STEPS:
            return False
        if mark.step > self.settled + 1 or not self.full.steps[mark.step - 1].is_chosen:
            return True
        return mark.round > self.last_own_round.get(mark.step, mark.round)

    def _tells_by_existing(self, mark: Mark) -> bool:
        """How many rounds a split has, or whether it has any, would tell how it goes."""
        is_later_choice = mark.kind == "halves" or (mark.kind == "split" and mark.step > self.settled + 1)
        return self._is_hidden(mark) and (mark.round > 0 or (is_later_choice and not mark.written))

    def _mark(self, mark: Mark) -> Mark:
        is_hidden = self._is_hidden(mark)
        is_theirs = mark.question is not None or self.own_clusters.issuperset(mark.clusters)
        is_named = is_theirs and not is_hidden and not (mark.kind in CHOICES and _is_filled_in(mark))
        shown = mark._replace(clusters=mark.clusters if is_named else (), expected=None, basis=None)
        if is_hidden and mark.kind in _IN_TABLES:  # which of their lines were used would tell the clusters
            shown = shown._replace(written="", line=None, value=None)
        if mark.is_for_a_person:
            return shown
        if self.reveal < Reveal.KIND:
            return shown._replace(reason="", diagnosis=None)
        if mark.verdict == WRONG and not mark.diagnosis and not mark.reason:
            shown = shown._replace(reason=KIND_OF_SLIP)
        if self.reveal < Reveal.RULE or mark.verdict in CREDITED:
            return shown
        may_show = mark.basis is not None and mark.basis.is_known and not is_hidden and not _is_blank_choice(mark)
        return shown._replace(basis=mark.basis if may_show else InWords())

    def _diagnosis(self, diagnosis: Diagnosis) -> Diagnosis:
        return diagnosis._replace(example=self._mark(diagnosis.example), basis=None)


def _is_blank_choice(mark: Mark) -> bool:
    return mark.kind in CHOICES and mark.verdict in UNWRITTEN


def _is_filled_in(mark: Mark) -> bool:
    return mark.verdict in UNWRITTEN or mark.reason in _MARKER_CHOSE
