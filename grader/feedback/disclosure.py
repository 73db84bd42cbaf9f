"""What a student may see. Results are filtered here, before any renderer."""

from copy import copy
from datetime import datetime
from enum import IntEnum

from grader.marks import CHOICES, CREDITED, IN_STEPS, UNWRITTEN, WRONG, ExerciseResult, Mark, Result

_NOT_A_CHOICE = ("impossible", "not-halves", "lumped")  # reasons for which the marker chose instead


class Reveal(IntEnum):
    """The stages of a hint. Each shows all that the one before it does."""

    WHERE = 1  # which values and choices are wrong
    KIND = 2  # and what kind of mistake each is
    RULE = 3  # and the rule, with the student's own numbers
    VALUE = 4  # and the right values: full feedback


def disclose(result: Result, reveal: Reveal) -> Result:
    if reveal is Reveal.VALUE:
        return result
    return result._replace(exercises=[_exercise(each, reveal) for each in result.exercises])


def _exercise(result: ExerciseResult, reveal: Reveal) -> ExerciseResult:
    # The marker fills in unwritten merges by the method, so from the first of those, names give the answer away.
    given = {m.step for m in result.marks if m.kind in ("merge", "split", "halves") and _is_filled_in(m)}
    given |= {number for number, step in enumerate(result.steps, 1) if not step.written}
    hidden_from = min(given, default=len(result.steps) + 1)
    hidden_rounds = {m.step: m.round for m in reversed(result.marks) if m.kind == "move" and _is_filled_in(m)}
    marks = {}
    for mark in result.marks:
        in_steps = mark.part in IN_STEPS
        is_later = mark.step >= hidden_from or mark.round > hidden_rounds.get(mark.step, mark.round)
        own_round = mark.step == hidden_from and result.steps[mark.step - 1].written and mark.round == 1
        guessed = mark.step in given and not result.exercise.problem.divisive
        unnamed = in_steps and (guessed or (is_later and not own_round and not mark.written))
        if not (unnamed and mark.round):  # even the number of rounds would tell how a split goes
            marks[id(mark)] = _mark(mark, reveal, unnamed or (mark.kind in CHOICES and _is_filled_in(mark)))
    diagnoses = [
        each._replace(example=marks[id(each.example)], working=each.working if reveal >= Reveal.RULE else "")
        for each in result.diagnoses
        if reveal >= Reveal.KIND
    ]
    steps = [step._replace(height=None) for step in result.steps[: hidden_from - 1]]
    return result._replace(marks=list(marks.values()), steps=steps, diagnoses=diagnoses, drawing=None, legal=())


def _is_filled_in(mark: Mark) -> bool:
    return mark.verdict in UNWRITTEN or mark.reason in _NOT_A_CHOICE


def _mark(mark: Mark, reveal: Reveal, unnamed: bool) -> Mark:
    shows_rule = reveal >= Reveal.RULE and not unnamed and mark.verdict not in CREDITED
    general = f"{mark.part} {mark.kind}" if mark.verdict == WRONG and not mark.diagnosis else ""
    shown = copy(mark)
    shown.about, shown.expected = () if unnamed else mark.about, None
    shown.working = mark.working if shows_rule else ""
    shown.reason, shown.diagnosis = (mark.reason or general, mark.diagnosis) if reveal >= Reveal.KIND else ("", None)
    return shown


def reveal_until(deadline: datetime | None) -> Reveal:
    """Before a late deadline, feedback says what is wrong and why, but gives no true value."""
    return Reveal.KIND if deadline and datetime.now(deadline.tzinfo) < deadline else Reveal.VALUE
