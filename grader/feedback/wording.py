"""The words for marks. A mark whose values are withheld simply has less to say."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.pages.tables import cell_name
from exercises.pages.words import capitalised, part_title
from grader.basis import InWords
from grader.feedback.arithmetic import expectation, rule_in_words, working_of
from grader.feedback.sentences import KINDS_OF_SLIP, REASONS, SLIPS
from grader.marks import (
    CHOICES,
    CREDITED,
    FOLLOW_THROUGH,
    IN_STEPS,
    MISSING,
    UNREADABLE,
    Deduction,
    Diagnosis,
    ExerciseResult,
    Mark,
)
from solutions_engine.problem import Problem
from solutions_engine.rivals import misconception_titles

KIND_OF_SLIP = "kind-of-slip"  # the reason that a hint gives a wrong mark that has no other
_PLAIN_ROOT = re.compile(r"\*?\\?sqrt ?[({](\d+)[)}]")
_UNNAMED = {
    "cell": "a value",
    "average": "a value",
    "copy": "the rest of the matrix",
    "branch": "a branch",
    "length": "a branch length",
    "split": "the cluster to split",
    "halves": "the pair of halves",
}


def section(mark: Mark, exercise: Exercise) -> str:
    """`Step 2` or `Dendrogram`."""
    return f"Step {mark.step}" if mark.part in IN_STEPS else part_title(mark.part, exercise)


def sections(result: ExerciseResult) -> Iterator[tuple[str, list[Mark]]]:
    """Each run of marks that are in one section, under its title."""
    for _, group in groupby(result.marks, lambda mark: mark.step if mark.part in IN_STEPS else mark.part):
        marks = list(group)
        yield section(marks[0], result.exercise), marks


def place(mark: Mark, exercise: Exercise) -> str:
    """The section, with the round if there is one."""
    return section(mark, exercise) + (f", round {mark.round}" if mark.round else "")


def subject(mark: Mark, problem: Problem) -> str:
    """What a mark is about, starting in lower case."""
    if mark.question:
        return mark.question.subject(problem)
    names = list(map(problem.name, mark.clusters))
    match mark.kind if names else "":
        case "cell" | "copy":
            return cell_name(problem, *names)
        case "average":
            return f"the {'average' if mark.round == 1 else 'difference'} for {names[0]}"
        case "centre":
            return f"the centre of {names[0]}"
        case "length":
            return f"the length of the branch above {names[0]}"
        case "branch" if is_drawn_height(mark):
            return f"the height of {names[0]}"
        case "branch":
            return f"the branch {names[0]}"
    return _UNNAMED.get(mark.kind) or f"the {mark.kind}"


def is_drawn_height(mark: Mark) -> bool:
    return mark.value is not None or mark.verdict in (MISSING, UNREADABLE)


def message(mark: Mark, exercise: Exercise, unread: Sequence[InputError] = ()) -> str:
    """All that can be said of one mark. `unread` may hold the reason that it could not be read."""
    about = capitalised(subject(mark, exercise.problem))
    if mark.question and mark.question.answer_type != "number":
        about = f"Your answer for {subject(mark, exercise.problem)}"
    if mark.is_for_a_person:
        return f"{about} is marked by a person."
    if mark.verdict in CREDITED:
        said = f"{about} follows from your earlier work" if mark.verdict == FOLLOW_THROUGH else f"{about} is right"
        return f"{said}, but too much of that is wrong for it to count." if mark.is_unpaid else f"{said}."
    return " ".join(filter(None, (_fault(mark, about), *advice(mark, exercise, unread))))


def _fault(mark: Mark, about: str) -> str:
    if mark.verdict == MISSING:
        return f"{about} is blank."
    if mark.verdict == UNREADABLE:
        return f"{about} could not be read."
    if mark.kind == "branch" and not is_drawn_height(mark):
        return f"{about} does not belong in the tree."
    return f"{about} is wrong: you wrote {shortened(mark.written)}." if mark.written else f"{about} is wrong."


def advice(mark: Mark, exercise: Exercise, unread: Sequence[InputError] = ()) -> list[str]:
    """For a lost mark, the sentences that say why, and what was wanted."""
    sentences = [_why(mark, exercise.problem, unread)]
    if isinstance(mark.basis, InWords):
        sentences.append(rule_in_words(mark, exercise.problem))
    elif wanted := expectation(mark, exercise):
        lead = "Expected" if mark.expected is not None else "Hint:" if mark.kind in CHOICES else "Work out"
        sentences.append(f"{lead} {wanted}.")
    return list(filter(None, sentences))


def _why(mark: Mark, problem: Problem, unread: Sequence[InputError]) -> str:
    if mark.verdict == UNREADABLE:
        on_line = [error for error in unread if error.line == mark.line]
        errors = [error for error in on_line if mark.written and mark.written in error.cause] or on_line
        return f"{errors[0].cause} {errors[0].fix}".strip() if errors else ""
    if mark.question and mark.option is not None and (mark.reason == KIND_OF_SLIP or mark.expected is not None):
        return mark.question.fault_of(problem, mark.option).text
    if mark.reason == KIND_OF_SLIP:
        return mark.question.hint if mark.question else KINDS_OF_SLIP.get((mark.part, mark.kind), "")
    if not mark.reason and mark.diagnosis and mark.expected is None:
        return f"See '{diagnosis_title(mark.diagnosis)}'."
    return REASONS.get(mark.reason, "")


def diagnosis_title(code: str) -> str:
    return SLIPS[code].title if code in SLIPS else misconception_titles()[code]


def explanation(diagnosis: Diagnosis, exercise: Exercise) -> str:
    mark = diagnosis.example
    if mark.question and mark.option is not None:
        return mark.question.fault_of(exercise.problem, mark.option).text
    sentences = [diagnosis.explanation or SLIPS[diagnosis.code].explanation]
    if mark.expected is not None:
        working = "" if mark.kind in CHOICES else working_of(diagnosis.basis, exercise)
        source = f", which is {working}" if working not in ("", working_of(mark.basis, exercise)) else ""
        where = f" at {place(mark, exercise).lower()}" if mark.part in IN_STEPS else ""
        said = f"For {subject(mark, exercise.problem)}{where} you wrote {shortened(mark.written)}{source}"
        sentences.append(f"{said}; it should be {expectation(mark, exercise)}.")
    if diagnosis.is_other_part:
        sentences.append("Another part of this exercise asks for that, so here only what is right earns marks.")
    return " ".join(sentences)


def deduction_title(deduction: Deduction) -> str:
    """The code is withheld from a first hint."""
    return diagnosis_title(deduction.code) if deduction.code else "A mistake in the method"


def deduction_line(deduction: Deduction, result: ExerciseResult) -> str:
    earned = sum(part.earned for part in result.scores.values())
    is_reduced = deduction.points < deduction.share * earned - 0.005
    price = f"{deduction.share * 100:g}% of the {points(earned)} earned"
    reduced = ", less what protects your earlier work" if is_reduced else ""
    return f"{deduction_title(deduction)}: -{points(deduction.points)} ({price}{reduced})."


def why_stopped(result: ExerciseResult) -> str:
    """The reason that work goes to review, with both of its scores."""
    mark = result.stopped_at
    where = f"at {place(mark, result.exercise).lower()}" if mark and mark.step else "in the starting matrix"
    score, higher = points(result.score), points(result.score_if_followed)
    scores = f"It scores {score}" + ("." if higher == score else f", or {higher} if follow-through is granted.")
    return f"Most of the values {where} are wrong or blank, so later work counts only where it is right. {scores}"


def points(amount: float) -> str:
    return f"{round(amount, 2):g}"


def shortened(text: str, most: int = 80) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def tidied(text: str) -> str:
    """A student's number with real root signs."""
    return _PLAIN_ROOT.sub(r"√\1", text).strip()
