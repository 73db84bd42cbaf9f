"""What marking merges and marking splits share: values, the starting matrix, and the guard on follow-through."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.files.numbers import Number
from grader.marking.old_linkage import GEOMETRIC
from grader.marking.old_rivals import Rival, height_rivals, start_rivals, update_rivals
from grader.marking.tolerance import GEOMETRIC_SLACK, Tolerance, rounds_to
from grader.marks import CORRECT, CREDITED, FOLLOW_THROUGH, MISSING, UNREADABLE, WRONG, Mark, MarkedStep, Verdict
from grader.reading.written import Answer, Choice, Table, Value, groups_of
from solutions_engine.clusters import Cluster, Pair, members, singletons
from solutions_engine.exact import Exact
from solutions_engine.matrix import Cells
from solutions_engine.metrics import Point
from solutions_engine.tree import Join
from solutions_engine.working import show

EQUAL_WRONG_VALUES = 4
COARSE = Rival("coarse-rounding")
_RIVALS = {"distances": start_rivals, "updates": update_rivals}


class Habit(NamedTuple):
    """A misconception that runs through the whole answer. It is charged in one part and followed in the others."""

    rival: Rival
    part: str
    places: int = 0  # for coarse rounding


class Entry:
    """A marked number, with what is needed to test rival rules against it later."""

    __slots__ = ("mark", "number", "slack", "true")

    def __init__(self, mark: Mark, number: Number, true: Exact, slack: float) -> None:
        self.mark, self.number = mark, number
        self.true, self.slack = true, slack


Checkpoint = tuple[int, int, int, int]  # how many marks, entries, invented values and unread parts a marker had


class Marker:
    """Follows one answer. It keeps three versions of every value.

    `true` is the method on the true start; `rounded` follows the student's accepted decimals, and what
    agrees with either is correct. `own` also follows their carried mistakes, and earns follow-through.
    """

    def __init__(self, exercise: Exercise, answer: Answer, habit: Habit | None = None) -> None:
        self.exercise, self.problem, self.answer, self.habit = exercise, exercise.problem, answer, habit
        self.tolerance, self.steps_asked = Tolerance(exercise), exercise.steps_asked
        self.marks: list[Mark] = []
        self.entries: list[Entry] = []
        self.steps: list[MarkedStep] = []
        self.unread: list[InputError] = []
        self.joins: list[Join] = []  # the student's path with its true heights, in the order worked
        self.sound: set[Cluster] = set()  # the clusters reached before any choice strayed
        self.strayed = False
        self.invented: list[Mark] = []  # wrong values that did not carry
        self.banned: list[Exact] = []
        self.has_grace = True  # one spoilt update may carry, as from one wrong centre
        self.rounded_start: Cells = dict(self.problem.start)
        self.own_start: Cells = dict(self.problem.start)
        self.start_is_sound = True
        tree = answer.dendrogram.tree if answer.dendrogram else None
        self.drawn = {branch.cluster: None for branch in (tree.branches() if tree else ())}  # an ordered set
        # These settle ties wherever the steps do not.
        self.wanted = {*self.drawn, *(group for cut in answer.partitions.values() for group in groups_of(cut))}

    def run(self) -> None:
        raise NotImplementedError

    def predicted(self, rival: Rival, entry: Entry) -> list[Exact]:
        """What a student with this misconception might have written here."""
        if rival.scale:
            return [rival.scale(entry.true)]
        return [rival.metric(*self._places(entry.mark))] if rival.metric and entry.mark.part == "distances" else []

    def rival_working(self, rival: Rival, mark: Mark) -> str:
        return rival.working(*self._places(mark)) if rival.working else ""

    def _places(self, mark: Mark) -> list[Point]:
        return [(self.problem.points or ())[i] for i in members(sum(mark.about))]

    def show(self, value: Exact) -> str:
        return show(value, self.exercise.decimals)

    def checkpoint(self) -> Checkpoint:
        return len(self.marks), len(self.entries), len(self.invented), len(self.unread)

    def discard_since(self, checkpoint: Checkpoint) -> None:
        """Work that was not asked for is followed like the rest, and then its marks are dropped."""
        marks, entries, invented, unread = checkpoint
        del self.marks[marks:], self.entries[entries:], self.invented[invented:], self.unread[unread:]

    def mark_start(self) -> None:
        """Mark the starting matrix. One that is not asked for is still followed, if it is written."""
        points = singletons(self.problem.everything)
        if self.problem.points is None or not (self.exercise.asks_start or self.answer.start.cells):
            return
        checkpoint = self.checkpoint()
        written, lost = self.sort_cells(self.answer.start, points, 0)
        for pair, (both, true) in zip(combinations(points, 2), self.problem.start.items(), strict=True):
            mark = Mark("distances", "cell", 0, MISSING, pair, true)
            self.judge(mark, written.get(both), true, (), 1.0, lost)
            if mark.verdict not in CREDITED and not self.problem.sse_scale:
                mark.working = self.problem.measure.working(*self._places(mark))
        self.start_is_sound = self.carry(checkpoint, self.rounded_start, self.own_start)
        if not self.exercise.asks_start:
            self.discard_since(checkpoint)

    def sort_cells(
        self, table: Table, clusters: tuple[Cluster, ...], new: Cluster
    ) -> tuple[dict[Cluster, list[Value]], int | None]:
        """A table's values by the pair of current clusters that each names, and the line of any that are lost."""
        current = set(clusters)
        found: dict[Cluster, list[Value]] = {}
        by_member: dict[Cluster, list[Value]] = {}  # these give way, as they may be old rows left beside the new one
        lost = table.lost_line
        for row, column, value in table.cells:
            if row in current and (other := column or new) in current and row != other:
                found.setdefault(row | other, []).append(value)
                continue
            touched = [cluster for cluster in clusters if cluster & (row | column)]
            if len(touched) == 1 and not column and new:
                touched = list(clusters if len(clusters) == 2 else {*touched, new})
            if len(touched) == 2:
                by_member.setdefault(sum(touched), []).append(value)
            elif len(touched) > 2 or (not column and value.number and value.number.value.terms):
                names = " to ".join(self.problem.name(cluster) for cluster in (row, column) if cluster)
                fix = "Name each cluster by its points, as your merges have left them."
                self.unread.append(InputError(f"'{names}' is not a pair of clusters at this step.", fix, value.line))
                lost = lost or value.line
        return by_member | found, lost

    def judge(
        self,
        mark: Mark,
        values: list[Value] | None,
        true: Exact,
        others: Iterable[tuple[Verdict, Exact]] = (),
        slack: float = 1.0,
        lost_line: int | None = None,
    ) -> None:
        """Give a mark its verdict and keep it. `others` are the targets after `true`, best verdict first."""
        self.marks.append(mark)
        if not values:
            if lost_line:
                mark.verdict, mark.line = UNREADABLE, lost_line
            return
        value = values[0]
        if len(values) > 1:  # both halves of a full matrix: the worse copy is the one marked
            others = list(others)
            verdicts = [self.verdict(mark, each, true, others, slack)[0] for each in values]
            worst = next((v for v in (WRONG, FOLLOW_THROUGH, CORRECT) if v in verdicts), None)
            value = values[verdicts.index(worst)] if worst else value
            if worst == WRONG and any(verdict in CREDITED for verdict in verdicts):
                mark.reason, mark.diagnosis = "asymmetric", "miscopied-cell"
        mark.written, mark.line = value.text, value.line
        mark.verdict, number, target = self.verdict(mark, value, true, others, slack)
        if number is None:
            return
        if self.exercise.rubric.exact and mark.verdict in CREDITED:
            target = true if mark.verdict == CORRECT else target
            if target not in (number.value, number.unrounded):
                mark.verdict, mark.diagnosis, mark.expected = WRONG, "not-exact", target
            elif number.unrounded:
                number = Number(target, None)
        self.entries.append(Entry(mark, number, true, slack))

    def verdict(
        self, mark: Mark, value: Value, true: Exact, others: Iterable[tuple[Verdict, Exact]], slack: float
    ) -> tuple[Verdict, Number | None, Exact]:
        number = value.number
        if number is None:
            return UNREADABLE, None, true
        if number.thousands and abs(number.thousands.estimate - true.estimate) < abs(
            number.value.estimate - true.estimate
        ):
            number = Number(number.thousands, 0)
        if number.value is true or self.tolerance.fits(number, true, slack):
            return CORRECT, number, true
        own = true
        for verdict, target in others:
            if self.tolerance.fits(number, target, slack):
                return verdict, number, target
            own = target if own is true and target != true and verdict == FOLLOW_THROUGH else own
        # A habit is charged only on the new values of one part.
        if self.habit and (mark.part != self.habit.part or mark.kind == "copy"):
            entry = Entry(mark, number, true, slack)
            if self.habit.rival is COARSE:
                follows = any(rounds_to(number, target, self.habit.places) for target in (true, own))
            else:
                follows = self.explains(self.habit.rival, entry)
            if follows:
                return FOLLOW_THROUGH, number, number.value
        return WRONG, number, true

    def judge_choice(self, mark: Mark, choice: Choice | None, is_true: bool, is_own: bool) -> None:
        self.marks.append(mark)
        if choice is not None:
            mark.written, mark.line = choice.text, choice.line
            if choice.groups is None:
                mark.verdict = UNREADABLE
            else:
                mark.verdict = CORRECT if is_true else FOLLOW_THROUGH if is_own else WRONG

    def record(self, parts: Pair, after: tuple[Cluster, ...], true: Exact, own: Exact, written: bool) -> MarkedStep:
        self.joins.append(Join(parts, true))
        if not self.strayed:
            self.sound.update((*parts, sum(parts)))
        self.steps.append(MarkedStep(parts, after, own, written, {}))
        return self.steps[-1]

    def carry(self, since: Checkpoint, rounded: Cells, own: Cells) -> bool:
        """Put the values of the matrix just marked where later work follows from them. Are those all right?"""
        is_sound = True
        marks, entries, _, _ = since
        for entry in self._carried(self.marks[marks:], self.entries[entries:]):
            own[both := sum(entry.mark.about)] = value = entry.number.value
            if is_accepted(entry.mark):
                rounded[both] = value
            else:
                is_sound = False
        return is_sound

    def _carried(self, matrix: list[Mark], entries: list[Entry]) -> list[Entry]:
        """The written values that later work may follow from (rule 3)."""
        wrong = [e for e in entries if e.mark.verdict == WRONG and not is_accepted(e.mark)]
        if not wrong:
            return entries
        count = len(entries)
        is_full = count == len(matrix)
        values = [entry.number.value for entry in wrong]
        estimates = sorted(value.estimate for value in values)
        repeated = {a for a, b in zip(estimates, estimates[EQUAL_WRONG_VALUES - 1 :], strict=False) if a == b}
        plausible = 2 * (count - len(wrong)) >= len(matrix) or (len(wrong) == 1 and is_full)
        if (repeated or not plausible) and any(self.fitting_rivals(wrong, entries)):
            return entries
        if not plausible and is_full and matrix[0].part == "updates" and self.has_grace and not self.invented:
            plausible, self.has_grace = True, False
        self.banned += {value.estimate: value for value in values if value.estimate in repeated}.values()
        refused = [entry.mark for entry in wrong if not plausible or entry.number.value in self.banned]
        self.invented += refused
        dropped = set(map(id, refused))
        return [entry for entry in entries if id(entry.mark) not in dropped]

    def fitting_rivals(self, entries: list[Entry], among: list[Entry]) -> Iterator[Rival]:
        """The misconceptions that give each of `entries`, which are values of one kind out of `among`."""
        part = entries[0].mark.part
        is_explained = False
        for rival in _RIVALS.get(part, height_rivals)(self.problem):
            if all(self.explains(rival, entry) for entry in entries):
                is_explained = True
                yield rival
        places = places_used(among)
        if (
            not is_explained
            and places < self.exercise.decimals
            and all(self._is_coarse(entry, places) for entry in entries)
        ):
            yield COARSE

    def explains(self, rival: Rival, entry: Entry) -> bool:
        # A student on another linkage may work from the points, and so round differently from their own matrix.
        slack = max(entry.slack, GEOMETRIC_SLACK if rival.name in GEOMETRIC else 2) if rival.rule else entry.slack
        return any(self.tolerance.fits(entry.number, value, slack) for value in self.predicted(rival, entry))

    @staticmethod
    def _is_coarse(entry: Entry, places: int) -> bool:
        if entry.mark.verdict in CREDITED:
            return True
        targets = [target for target in (entry.true, entry.mark.expected) if isinstance(target, Exact)]
        return entry.number.places is not None and any(rounds_to(entry.number, each, places) for each in targets)


def is_accepted(mark: Mark) -> bool:
    """Whether a value is right, even if the rubric charges for its form."""
    return mark.verdict == CORRECT or mark.diagnosis == "not-exact"


def places_used(entries: list[Entry]) -> int:
    return max(entry.number.places or 0 for entry in entries)
