"""The feedback page. It shows whatever the result holds, so filter it with `disclose` first."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from exercises.files.errors import InputError
from exercises.pages import statement
from exercises.pages.model import (
    Bars,
    Block,
    Callout,
    Cell,
    Dendrogram,
    Document,
    Grid,
    Heading,
    Legend,
    Listing,
    Paragraph,
    Reader,
    Row,
)
from grader.feedback import wording
from grader.feedback.drawings import drawn_tree, right_tree
from grader.marks import (
    CORRECT,
    CREDITED,
    FOLLOW_THROUGH,
    IN_STEPS,
    MISSING,
    UNREADABLE,
    WRONG,
    ExerciseResult,
    Mark,
    MarkedStep,
    Result,
    Verdict,
)
from solutions_engine.clusters import Cluster, singletons

MOST_LISTED = 60  # lost marks in one step
_LEGEND = {
    CORRECT: "right",
    FOLLOW_THROUGH: "follows from your earlier work",
    WRONG: "wrong",
    MISSING: "blank",
    UNREADABLE: "could not be read",
}


def out_of(score: float, possible: float) -> str:
    return f"{round(score, 2):g} / {round(possible, 2):g}"


def feedback_document(result: Result, title: str, reader: Reader = Reader(), notes: Sequence[Block] = ()) -> Document:  # noqa: B008
    blocks = [*notes, *(Callout("To be reviewed", flag.message, "unreadable") for flag in result.flags)]
    if result.unread:
        blocks += [Heading("What could not be read"), unread_listing(result.unread)]
    for each in result.exercises:
        blocks += _Feedback(each).blocks(len(result.exercises) > 1 or each.exercise.name != "1")
    return Document(title, "Feedback", blocks, reader, out_of(result.score, result.max_score))


def unread_listing(errors: Sequence[InputError]) -> Listing:
    rows = [("unreadable", [f"Line {e.line}" if e.line else "File", e.cause, e.fix]) for e in errors[:MOST_LISTED]]
    return Listing(("Where", "Cause", "Fix"), (0.1, 0.5, 0.4), rows)


def first_fault(result: ExerciseResult) -> Mark | None:
    """The earliest mark lost by what was written, or else the earliest blank."""
    lost = [mark for mark in result.marks if mark.verdict not in CREDITED]
    return next((mark for mark in lost if mark.verdict != MISSING), lost[0] if lost else None)


def located_message(mark: Mark, result: ExerciseResult) -> str:
    line = f", line {mark.line}" if mark.line else ""
    return f"{wording.place(mark, result.exercise.problem)}{line}. {wording.message(mark, result.exercise)}"


def _cell(mark: Mark) -> Cell:
    return _value_cell(mark.written, mark.verdict)


@lru_cache(maxsize=8192)
def _value_cell(written: str, verdict: Verdict | None) -> Cell:
    # Only what follows the last = is the value, and the working would not fit.
    return Cell(wording.shortened(wording.tidied(written.rpartition("=")[2]), 22), verdict or "muted")


class _Feedback:
    def __init__(self, result: ExerciseResult) -> None:
        self.result, self.exercise, self.problem = result, result.exercise, result.exercise.problem

    def name(self, cluster: Cluster) -> str:
        return statement.short_name(self.problem, cluster)

    def blocks(self, numbered: bool) -> Iterator[Block]:
        result = self.result
        title = statement.exercise_title(self.exercise, numbered)
        yield Heading(f"{title} · {out_of(result.score, result.max_score)}" if numbered else title)
        yield Bars(
            [
                (wording.part_title(part, self.problem), a / b, out_of(a, b))
                for part, (a, b) in result.scores.items()
                if b
            ]
        )
        yield from self._advice()
        used = {mark.verdict for mark in result.marks}
        yield Legend([Cell(text, verdict) for verdict, text in _LEGEND.items() if verdict in used])
        for (part, number), group in groupby(
            result.marks, lambda m: ("steps", m.step) if m.part in IN_STEPS else (m.part, 0)
        ):
            marks = list(group)
            yield Heading(f"Step {number}" if number else wording.part_title(part, self.problem), 2)
            yield from self._work(part, number, marks)
            yield from self._lost(marks)

    def _advice(self) -> Iterator[Block]:
        result = self.result
        fault = first_fault(result)
        if fault is None:
            yield Callout("Nothing to fix", "Every value and choice is right.", "correct")
            return
        yield Callout("Fix this first", located_message(fault, result), "wrong" if fault.verdict == WRONG else "note")
        for each in result.diagnoses:
            yield Callout(wording.diagnosis_title(each.code), wording.explanation(each, self.exercise))
        if count := sum(mark.verdict == FOLLOW_THROUGH for mark in result.marks):
            share = self.exercise.rubric.follow_through
            credit = "full credit" if share == 1 else f"{share:.0%} of the credit"
            subject = f"{count} later values and choices follow" if count > 1 else "One later value or choice follows"
            yield Callout(
                "Follow-through", f"{subject} correctly from your own earlier work, for {credit}.", "follow_through"
            )

    def _work(self, part: str, number: int, marks: list[Mark]) -> Iterator[Block]:
        if part == "distances":
            if self.problem.size <= statement.MOST_IN_A_MATRIX:
                cells = {sum(mark.about): _cell(mark) for mark in marks}
                yield statement.triangle(self.problem, singletons(self.problem.everything), lambda a, b: cells[a | b])
        elif part == "dendrogram":
            yield from self._trees(marks)
        elif any(mark.verdict != MISSING for mark in marks):
            choices = [mark for mark in marks if mark.part != "updates" and mark.kind != "move"]
            grids = [
                Grid([mark.kind.replace("_", " by ") for mark in choices], [("", list(map(self._choice, choices)))])
            ]
            values = [mark for mark in marks if mark.about and mark.part == "updates"]
            if values and len(values) <= statement.MOST_IN_A_MATRIX ** (1 + self.problem.divisive):
                step = self.result.steps[number - 1] if number <= len(self.result.steps) else None
                grids.append(self._rounds(marks) if self.problem.divisive else self._update(values, step))
            yield Row([grid for grid in grids if grid.columns])

    def _choice(self, mark: Mark) -> Cell:
        if mark.kind in ("height", "diameter", "cophenetic"):
            return _cell(mark)
        is_named = mark.written and mark.about and not mark.reason and mark.verdict != UNREADABLE
        return Cell(
            wording.shortened(" + ".join(map(self.name, mark.about)) if is_named else mark.written, 44), mark.verdict
        )

    def _update(self, marks: list[Mark], step: MarkedStep | None) -> Grid:
        if step and step.old_cells:
            cells = {sum(mark.about): _cell(mark) for mark in marks}
            old = {both: _value_cell(text, None) for both, text in step.old_cells.items()}
            return statement.triangle(
                self.problem, step.after, lambda a, b: cells.get(a | b) or old.get(a | b, Cell(""))
            )
        row = [mark for mark in marks if mark.kind == "cell"]
        return Grid([self.name(mark.about[1]) for mark in row], [(self.name(marks[0].about[0]), list(map(_cell, row)))])

    def _rounds(self, marks: list[Mark]) -> Grid:
        cells = {(mark.round, mark.about[0]): _cell(mark) for mark in marks if mark.kind == "average" and mark.about}
        moves = {mark.round: self._choice(mark) for mark in marks if mark.kind == "move"}
        points = sorted({point for _, point in cells})
        rounds = sorted({index for index, _ in cells})
        rows = [(f"Round {i}", [*(cells.get((i, point)) for point in points), moves.get(i)]) for i in rounds]
        return Grid([*map(self.name, points), "move"], rows)

    def _trees(self, marks: list[Mark]) -> Iterator[Block]:
        problem, result = self.problem, self.result
        tones = {mark.about[0]: mark.verdict for mark in marks if mark.about}
        width = 240 if problem.size <= 12 else 490
        shown = [(drawn_tree(result), "Yours", tones), (right_tree(result), "A right dendrogram", {})]
        trees = [
            Dendrogram(tree, problem.labels, caption, self.exercise.decimals, problem.similarity, marked, width=width)
            for tree, caption, marked in shown
            if tree
        ]
        credited = sum(mark.verdict in CREDITED for mark in marks)
        yield Row(trees) if trees else Paragraph(f"{credited} of {len(marks)} branches earn their mark.")

    def _lost(self, marks: list[Mark]) -> Iterator[Block]:
        lost = [mark for mark in marks if mark.verdict not in CREDITED]
        if all(mark.verdict == MISSING and mark.expected is None and not mark.working for mark in marks):
            yield Paragraph("Left blank.", "muted")
        elif lost:
            rows = [(mark.verdict, self._row(mark)) for mark in lost[:MOST_LISTED]]
            is_withheld = all(mark.expected is None for mark in lost)
            yield Listing(("What", "You wrote", "Hint" if is_withheld else "Expected"), (0.3, 0.22, 0.48), rows)
            if lost[MOST_LISTED:]:
                yield Paragraph(f"And {len(lost) - MOST_LISTED} more.", "muted")

    def _row(self, mark: Mark) -> list[str]:
        where = [f"round {mark.round}"] * bool(mark.round) + [f"line {mark.line}"] * bool(mark.line)
        what = wording.subject(mark, self.problem).removeprefix("the ") + (f" ({', '.join(where)})" if where else "")
        expected = wording.expectation(mark, self.exercise)
        if reason := wording.REASONS.get(mark.reason):
            expected = f"{expected}. {reason}" if expected else reason
        return [what, wording.shortened(mark.written) or "nothing" * (mark.verdict == MISSING), expected]
