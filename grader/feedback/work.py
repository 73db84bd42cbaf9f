"""A student's work, section by section. Right work takes a line, so that a slip is what one sees."""

from collections.abc import Iterator, Sequence

from exercises.pages.model import Block, Cell, Dendrogram, Grid, Heading, Listing, Paragraph, Row
from exercises.pages.tables import MOST_IN_A_MATRIX, short_name, triangle
from exercises.pages.words import capitalised
from grader.feedback import wording
from grader.feedback.arithmetic import clusters_text
from grader.feedback.briefly import expected_values, in_brief, names_of
from grader.feedback.drawings import drawn_tree, right_tree
from grader.marks import CHOICES, CORRECT, FOLLOW_THROUGH, IN_STEPS, MISSING, WRONG, ExerciseResult, Mark
from solutions_engine.clusters import Cluster, singletons, union

MOST_SPELLED_OUT = 5  # slips in one section that get a line each; any more share one
Line = tuple[str, Sequence[str]]  # a tone, then the section and what is said of it


class MarkedWork:
    def __init__(self, result: ExerciseResult, has_lines: bool, is_withheld: bool) -> None:
        self.result, self.exercise, self.problem = result, result.exercise, result.exercise.problem
        self.has_lines, self.is_withheld = has_lines, is_withheld
        self.priced = {deduction.code for deduction in result.deductions}

    def blocks(self) -> Iterator[Block]:
        lines: list[Line] = []
        for title, marks in wording.sections(self.result):
            if self._fits_a_line(marks):
                lines.append(self._line(title, marks))
                continue
            yield from _listed(lines)
            lines = []
            yield Heading(title, 2)
            yield from self._shown(marks)
            yield from self._lost([mark for mark in marks if mark.is_lost])
        yield from _listed(lines)

    def _fits_a_line(self, marks: list[Mark]) -> bool:
        """Whether it is right, blank, spoilt only by a named misconception, or after work that must be redone."""
        if marks[0].part == "dendrogram":
            is_drawn = drawn_tree(self.result) is not None
            return not is_drawn if self.is_withheld else all(mark.verdict == CORRECT for mark in marks)
        stop = self.result.stopped_at
        if stop and marks[0].part in IN_STEPS and marks[0].step > stop.step and not self.result.unread:
            return True
        is_blank = all(mark.verdict == MISSING for mark in marks)
        return is_blank or not any(mark.is_lost and not self._is_priced(mark) for mark in marks)

    def _is_priced(self, mark: Mark) -> bool:
        return mark.diagnosis in self.priced and not mark.is_unpaid

    def _line(self, title: str, marks: list[Mark]) -> Line:
        lost = [mark for mark in marks if mark.is_lost]
        if not lost and any(mark.is_for_a_person for mark in marks):
            return "note", [title, "Marked by a person."]
        if len(lost) == len(marks) and all(mark.verdict == MISSING for mark in marks):
            return MISSING, [title, f"Left blank. {expected_values(marks, self.exercise)}".strip()]
        if lost:
            slips = [mark for mark in lost if not mark.is_unpaid and not self._is_priced(mark)]
            # Many values that follow from work that must be redone would help nobody.
            details = (
                ""
                if len(slips) > MOST_SPELLED_OUT
                else expected_values(lost, self.exercise) or names_of(slips, self.problem)
            )
            return _tone(lost), [title, self._gist(marks) + in_brief(lost, self.priced, details)]
        if any(mark.verdict == FOLLOW_THROUGH for mark in marks):
            return FOLLOW_THROUGH, [title, f"{self._gist(marks)}Follows from your earlier work."]
        return CORRECT, [title, f"{self._gist(marks)}All right."]

    def _gist(self, marks: list[Mark]) -> str:
        """What the student did at a step, such as `A + B at 1.41. `."""
        height = next((mark for mark in marks if mark.kind in ("height", "diameter")), None)
        halves = next((mark for mark in marks if mark.kind == "halves"), None)
        if height is None or not height.clusters or not height.written:
            return ""
        parts = (halves or height).clusters
        clusters = " + ".join(map(self._name, singletons(parts[0]) if _is_split_pair(height) else parts))
        return f"{clusters} at {_value_text(height.written)}. "

    def _name(self, cluster: Cluster) -> str:
        return short_name(self.problem, cluster)

    def _shown(self, marks: list[Mark]) -> Iterator[Block]:
        part = marks[0].part
        if part == "dendrogram":
            yield from self._trees(marks)
        elif part == "distances" and self.problem.size <= MOST_IN_A_MATRIX:
            cells = {union(mark.clusters): _cell(mark) for mark in marks}
            yield triangle(self.problem, singletons(self.problem.everything), lambda a, b: cells[a | b])
        elif part in IN_STEPS:
            grids = self._headline(marks), self._new_row(marks), self._rounds(marks)
            yield Row([grid for grid in grids if 0 < len(grid.columns) <= MOST_IN_A_MATRIX + 1])

    def _headline(self, marks: list[Mark]) -> Grid:
        shown = [mark for mark in marks if mark.kind not in ("cell", "copy") and not mark.round]
        return Grid([mark.kind for mark in shown], [("", [self._choice_or_value(mark) for mark in shown])])

    def _choice_or_value(self, mark: Mark) -> Cell:
        if mark.kind not in CHOICES:
            return _cell(mark)
        is_named = mark.written and mark.clusters and mark.verdict in (CORRECT, FOLLOW_THROUGH)
        text = clusters_text(mark.clusters, self.problem) if is_named else mark.written
        return Cell(wording.shortened(text, 44), mark.verdict)

    def _new_row(self, marks: list[Mark]) -> Grid:
        row = [mark for mark in marks if mark.kind == "cell" and mark.clusters]
        if not row:
            return Grid([], [])
        step = self.result.steps[row[0].step - 1]
        if not step.old_cells:
            cells = [_cell(mark) for mark in row]
            return Grid([self._name(mark.clusters[1]) for mark in row], [(self._name(row[0].clusters[0]), cells)])
        whole = {both: Cell(_value_text(text), "muted") for both, text in step.old_cells.items()}
        whole |= {union(mark.clusters): _cell(mark) for mark in marks if mark.kind in ("cell", "copy")}
        return triangle(self.problem, step.after, lambda a, b: whole.get(a | b, Cell("")))

    def _rounds(self, marks: list[Mark]) -> Grid:
        cells = {(mark.round, mark.clusters[0]): _cell(mark) for mark in marks if mark.kind == "average"}
        moves = {mark.round: self._choice_or_value(mark) for mark in marks if mark.kind == "move"}
        points = sorted({point for _, point in cells})
        rows = [(f"Round {index}", [*(cells.get((index, point)) for point in points), moves[index]]) for index in moves]
        return Grid([*map(self._name, points), "move"] if rows else [], rows)

    def _trees(self, marks: list[Mark]) -> Iterator[Block]:
        problem, decimals = self.problem, self.exercise.decimals
        tones = {mark.clusters[-1]: mark.verdict for mark in marks if mark.clusters}
        width = 240 if problem.size <= 12 else 490
        shown = [(drawn_tree(self.result), "Yours", tones), (right_tree(self.result), "A right dendrogram", {})]
        yield Row(
            [
                Dendrogram(tree, problem.labels, caption, decimals, problem.similarity, marked, width=width)
                for tree, caption, marked in shown
                if tree
            ]
        )

    def _lost(self, marks: list[Mark]) -> Iterator[Block]:
        if not marks:
            return
        if all(mark.part == "dendrogram" and not mark.line for mark in marks):
            yield Paragraph("Left blank.", "muted")
            return
        spelled_out: dict[str, Mark] = {}  # withheld marks can read alike, and are then said once
        rest = []
        for mark in marks:
            is_brief = mark.is_unpaid or self._is_priced(mark) or len(spelled_out) == MOST_SPELLED_OUT
            if is_brief or spelled_out.setdefault(self._said(mark), mark) is not mark:
                rest.append(mark)
        rows: list[Line] = [(mark.verdict, [said]) for said, mark in spelled_out.items()]
        if rest:
            rows.append((_tone(rest), [in_brief(rest, self.priced, expected_values(rest, self.exercise), bool(rows))]))
        yield Listing((), (1,), rows)

    def _said(self, mark: Mark) -> str:
        where = [f"Round {mark.round}"] if mark.round else []
        where += [f"line {mark.line}"] if mark.line and self.has_lines else []
        message = wording.message(mark, self.exercise, self.result.unread)
        return f"{capitalised(', '.join(where))}. {message}" if where else message


def _tone(lost: list[Mark]) -> str:
    return WRONG if any(mark.verdict == WRONG or mark.is_unpaid for mark in lost) else lost[0].verdict


def _is_split_pair(height: Mark) -> bool:
    return height.kind == "diameter" and height.clusters[0].bit_count() == 2


def _listed(lines: list[Line]) -> Iterator[Block]:
    if lines:
        yield Listing((), (0.2, 0.8), lines)


def _value_text(written: str) -> str:
    """Only what follows the last = is the value, and the working would not fit."""
    return wording.shortened(wording.tidied(written.rpartition("=")[2]), 22)


def _cell(mark: Mark) -> Cell:
    return Cell(_value_text(mark.written), mark.verdict)
