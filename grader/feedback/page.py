"""The feedback page. It shows whatever the result holds, so filter it with `disclose` first."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from exercises.files.errors import InputError
from exercises.pages.model import Bars, Block, Callout, Cell, Document, Heading, Legend, Listing, Paragraph, Reader
from exercises.pages.words import exercise_title, part_title
from grader.feedback import wording
from grader.feedback.work import MarkedWork
from grader.marks import CORRECT, FOLLOW_THROUGH, MISSING, UNREADABLE, WRONG, ExerciseResult, Mark, Result

MOST_LISTED = 60  # things that could not be read
_LEGEND = {
    CORRECT: "right",
    FOLLOW_THROUGH: "follows from your earlier work",
    WRONG: "wrong",
    MISSING: "blank",
    UNREADABLE: "could not be read",
}
_NOBODY = Reader()


def out_of(score: float, possible: float) -> str:
    return f"{wording.points(score)} / {wording.points(possible)}"


def feedback_document(
    result: Result,
    title: str,
    reader: Reader = _NOBODY,
    notes: Sequence[Block] = (),
    withheld_until: datetime | None = None,
    set_by_hand: bool = False,
) -> Document:
    """`withheld_until` is `datetime.max` if no date is known. A score `set_by_hand` is not broken down."""
    blocks = [*notes, *(Callout("To be reviewed", flag.message, "unreadable") for flag in result.flags)]
    if withheld_until:
        blocks.append(_withholding(withheld_until))
    if result.unread and not set_by_hand:
        blocks += [Heading("What could not be read"), unread_listing(result.unread, result.has_lines)]
    is_numbered = len(result.exercises) > 1 or any(each.exercise.name != "1" for each in result.exercises)
    if len(result.exercises) > 1 and not set_by_hand:
        blocks.append(Bars([_bar(f"Exercise {e.exercise.name}", e.score, e.max_score) for e in result.exercises]))
    blocks += [Paragraph(f"Exercise {name} was withdrawn, and is not marked.", "muted") for name in result.withdrawn]
    for each in result.exercises:
        # Blank work with a score set by hand was marked elsewhere, as on paper.
        shows_work = not (set_by_hand or each.is_set_by_hand) or any(mark.verdict != MISSING for mark in each.marks)
        if not set_by_hand:
            blocks += _summary(each, is_numbered, result.has_lines)
        elif shows_work:
            blocks += [Heading(exercise_title(each.exercise, is_numbered)), *_misconceptions(each)]
        if shows_work:
            blocks += MarkedWork(each, result.has_lines, is_withheld=not each.legal).blocks()
    explained = [each for each in result.exercises if not (set_by_hand or each.is_set_by_hand)]
    used = {mark.verdict for each in explained for mark in each.marks if not mark.is_for_a_person}
    if used - {CORRECT}:
        blocks.append(Legend([Cell(text, verdict) for verdict, text in _LEGEND.items() if verdict in used]))
    return Document(title, "Feedback", blocks, reader, out_of(result.score, result.max_score))


def _withholding(until: datetime) -> Callout:
    when = "your instructor releases them"
    if until != datetime.max:
        when = f"{until.day} {until:%B %Y}" + (f", {until:%H:%M}" if until.hour or until.minute else "")
    return Callout("Values withheld", f"This says what is wrong, and why. The right values are held back until {when}.")


def unread_listing(errors: Sequence[InputError], has_lines: bool = True) -> Listing:
    shown = errors[:MOST_LISTED]
    if not has_lines:
        return Listing(("Cause", "Fix"), (0.55, 0.45), [("unreadable", [e.cause, e.fix]) for e in shown])
    rows = [("unreadable", [f"Line {e.line}" if e.line else "File", e.cause, e.fix]) for e in shown]
    return Listing(("Where", "Cause", "Fix"), (0.1, 0.5, 0.4), rows)


def first_fault(result: ExerciseResult) -> Mark | None:
    """The earliest mark lost by something written that can be pointed to, or else the earliest blank."""
    lost = [mark for mark in result.marks if mark.is_lost]
    return min(lost, key=lambda mark: (mark.is_unpaid, not (mark.written or mark.line)), default=None)


def located_message(mark: Mark, result: ExerciseResult, has_lines: bool = True) -> str:
    line = f", line {mark.line}" if mark.line and has_lines else ""
    message = wording.message(mark, result.exercise, result.unread)
    return f"{wording.place(mark, result.exercise)}{line}. {message}"


def _bar(label: str, earned: float, possible: float) -> tuple[str, float, str]:
    return label, earned / possible if possible else 0.0, out_of(earned, possible)


def _summary(result: ExerciseResult, is_numbered: bool, has_lines: bool) -> Iterator[Block]:
    exercise = result.exercise
    title = exercise_title(exercise, is_numbered)
    yield Heading(f"{title} · {out_of(result.score, result.max_score)}" if is_numbered else title)
    yield Bars([_bar(part_title(part, exercise), *each) for part, each in result.scores.items() if each.possible])
    if result.deductions:
        yield Listing((), (1,), [(WRONG, [wording.deduction_line(each, result)]) for each in result.deductions])
    if result.is_set_by_hand:
        yield from _misconceptions(result)
        return
    fault = first_fault(result)
    if fault is None and not result.deductions:
        yield Callout("Nothing to fix", _all_right(result), "correct")
    elif fault and not _is_told_as_misconception(fault, result):
        tone = "wrong" if fault.verdict == WRONG else "note"
        yield Callout("Fix this first", located_message(fault, result, has_lines), tone)
    yield from _misconceptions(result)
    yield from _follow_through(result)


def _is_told_as_misconception(fault: Mark, result: ExerciseResult) -> bool:
    is_option = fault.option is not None
    return any((each.explanation or is_option) and each.code == fault.diagnosis for each in result.diagnoses)


def _all_right(result: ExerciseResult) -> str:
    if any(mark.is_for_a_person for mark in result.marks):
        return "Every value and choice is right. What you wrote in words is marked by a person."
    if any(mark.verdict == FOLLOW_THROUGH for mark in result.marks):
        return "Every value and choice is right, or follows from your starting matrix."
    return "Every value and choice is right."


def _misconceptions(result: ExerciseResult) -> Iterator[Block]:
    for each in result.diagnoses:
        text = wording.explanation(each, result.exercise)
        if any(deduction.code == each.code for deduction in result.deductions):
            text += " It is charged once: the values that it explains keep their marks."
        yield Callout(wording.diagnosis_title(each.code), text, "wrong" if each.explanation else "note")


def _follow_through(result: ExerciseResult) -> Iterator[Block]:
    if count := sum(mark.verdict == FOLLOW_THROUGH and not mark.is_unpaid for mark in result.marks):
        share = result.exercise.rubric.follow_through
        credit = "full credit" if share == 1 else f"{share:.0%} of the credit"
        subject = f"{count} later values and choices follow" if count > 1 else "One later value or choice follows"
        yield Paragraph(f"{subject} correctly from your own earlier work, for {credit}.", "muted")
