"""Marking divisive work: each split, its diameter, its rounds and its halves (rule 7)."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from exercises.files.errors import InputError
from grader.marking.marker import Entry, Marker
from grader.marking.old_divisive import (
    Distances,
    diameter,
    distances_to,
    legal_moves,
    round_value,
    round_values,
    rounds,
)
from grader.marking.old_rivals import Rival
from grader.marking.tolerance import DIFFERENCE_SLACK
from grader.marks import CORRECT, FOLLOW_THROUGH, MISSING, UNWRITTEN, WRONG, Mark, Verdict
from grader.reading.written import Choice, Table, Value, WrittenRound, WrittenStep, groups_of, points_of
from solutions_engine.clusters import Cluster, first_point, in_order, singletons, union
from solutions_engine.exact import Exact, extremes
from solutions_engine.working import round_working


def _worked_on(step: WrittenStep) -> Cluster:
    return (step.rounds[0].values.rows if step.rounds else 0) | points_of(step.into)


def _subject(step: WrittenStep) -> Cluster:
    """The points that a step is about, from whichever of its lines name them."""
    named = points_of(step.choice)
    return named if named.bit_count() > 1 else named | _worked_on(step)


def _splinter(distances: Distances, cluster: Cluster, side: Cluster) -> Cluster:
    """The group that leaves when every tie goes to `side`."""
    steps = rounds(distances, cluster, lambda tied: next((point for point in tied if point & side), tied[0]))
    return union(each.move for each in steps)


def _legal_side(distances: Distances, cluster: Cluster, half: Cluster) -> Cluster:
    """Which of two halves can be the splinter group, or 0 if the method never gives them."""
    return next((side for side in (half, cluster ^ half) if _splinter(distances, cluster, side) == side), 0)


class SplitMarker(Marker):
    def run(self) -> None:
        self.mark_start()
        self.views = self.problem.start, self.rounded_start, self.own_start
        self.clusters: tuple[Cluster, ...] = (self.problem.everything,)
        self.widths: tuple[dict[Cluster, Exact], ...] = {}, {}, {}
        self.round_states: dict[tuple[int, int], tuple[Cluster, tuple[Cluster, ...]]] = {}
        subjects = [_subject(step) for step in self.answer.steps]
        for index, step in enumerate(self.answer.steps):
            self._follow(step, subjects[index], subjects[index:])
        while self._open():
            self._split(self._widest(2)[0], None)
        self.joins.reverse()

    def _open(self) -> list[Cluster]:
        return [cluster for cluster in self.clusters if cluster.bit_count() > 1]

    def _width(self, view: int, cluster: Cluster) -> Exact:
        if cluster not in self.widths[view]:
            self.widths[view][cluster] = diameter(self.views[view], cluster)
        return self.widths[view][cluster]

    def _widest(self, view: int) -> list[Cluster]:
        return extremes({cluster: self._width(view, cluster) for cluster in self._open()}, largest=True)

    def _follow(self, step: WrittenStep, subject: Cluster, remaining: list[Cluster]) -> None:
        """Make any splits that were skipped on the way to this step, then the step itself."""
        if sum(bool(cluster & subject) for cluster in self.clusters) > 1 and _worked_on(step) in self._open():
            self._split(_worked_on(step), step, set(remaining))  # only its first line is mistyped
            return
        while self._open():
            touched = [c for c in self.clusters if c & subject] if subject else self._widest(2)[:1]
            if len(touched) != 1 or touched[0].bit_count() == 1:
                break
            cluster, widest = touched[0], self._widest(2)
            inside = subject | points_of(step.into)
            is_part = points_of(step.choice).bit_count() > 1 and inside & cluster != cluster and not inside & ~cluster
            never_split = [
                c for c in widest if not any(c & each and (c == each or each.bit_count() == 1) for each in remaining)
            ]
            if cluster not in widest and never_split and not self.exercise.ask.steps:
                self._split(never_split[0], None, set(remaining))
            elif is_part:
                self._split(cluster, None, set(remaining), keeping=subject)
            else:
                self._split(cluster, step, set(remaining[1:]))
                return
        if step.choice and len(self.steps) <= self.steps_asked:
            number = min(len(self.steps) + 1, self.problem.size - 1)
            mark = Mark("merges", "split", number, WRONG, (), reason="not-a-cluster")
            self.judge_choice(mark, step.choice, False, False)

    def _split(
        self, cluster: Cluster, step: WrittenStep | None, named: set[Cluster] | None = None, keeping: Cluster = 0
    ) -> None:
        number = len(self.steps) + 1
        checkpoint = self.checkpoint()
        if len(self._open()) > 1 or (step and points_of(step.choice) & ~cluster):
            self._choice(number, cluster, step)
        true, own = self._width(0, cluster), self._width(2, cluster)
        mark = Mark("merges", "diameter", number, MISSING, (cluster,), own)
        targets = (CORRECT, self._width(1, cluster)), (FOLLOW_THROUGH, own)
        self.judge(mark, [step.height] if step and step.height else None, true, targets)
        if mark.verdict not in UNWRITTEN:
            own = self.entries[-1].number.value
        half = first_point(cluster)
        if cluster.bit_count() > 2:
            half = self._halve(number, cluster, step or WrittenStep(0), named or set())
            if keeping and keeping & half not in (0, keeping):  # the skipped split must have left this whole
                half, self.strayed = keeping, True
        if number > self.steps_asked:
            self.discard_since(checkpoint)
        parts = in_order(half, cluster ^ half)
        self.clusters = tuple(sorted({*self.clusters, *parts} - {cluster}, key=first_point))
        self.record(parts, self.clusters, true, own, step is not None)

    def _choice(self, number: int, cluster: Cluster, step: WrittenStep | None) -> None:
        widest = self._widest(2)
        is_true = cluster in self._widest(0) or cluster in self._widest(1)
        is_own = cluster in widest
        mark = Mark("merges", "split", number, MISSING, (cluster,), (cluster if is_true or is_own else widest[0],))
        is_named = not (step and points_of(step.choice) & ~cluster)
        self.judge_choice(mark, step.choice if step else None, is_true and is_named, is_own and is_named)
        if not is_named:
            mark.reason = "not-a-cluster"
        elif mark.verdict == WRONG:
            mark.diagnosis = "not-widest"
            mark.working = f"compare {self.show(self._width(2, widest[0]))} with {self.show(self._width(2, cluster))}"

    def _halve(self, number: int, cluster: Cluster, step: WrittenStep, named: set[Cluster]) -> Cluster:
        """Mark the rounds and halves of a split, and return one half: the student's, if they give any."""
        groups = groups_of(step.into)
        given = groups[0] if len(groups) == 2 and groups[0] ^ groups[1] == cluster == union(groups) else 0
        if union(groups) & ~cluster == 0 and 0 < union(groups) < cluster and step.into and "+" not in step.into.text:
            given = union(groups)  # only the group that leaves
        side = cache(lambda: self._side(cluster, given, named))
        checkpoint = self.checkpoint()
        splinter, is_sound, pauses = self._rounds(number, cluster, step.rounds, side)
        if not self.exercise.ask.updates:
            self.discard_since(checkpoint)
        half = given or splinter
        follows = half in (splinter, cluster ^ splinter)
        is_true = (follows and is_sound) or any(_legal_side(view, cluster, half) for view in self.views[:2])
        drawn, right = (in_order(each, cluster ^ each) for each in (half, half if is_true else splinter))
        mark = Mark("merges", "halves", number, MISSING, drawn, right)
        self.judge_choice(mark, step.into, is_true and bool(given), follows and bool(given) and not self.invented)
        if mark.verdict == WRONG and not given:
            mark.reason = "not-halves"
        elif mark.verdict == WRONG and {half, cluster ^ half} & pauses:
            mark.diagnosis = "stopped-early"
        # If later steps split the halves that the moves give, the written halves were only mistyped.
        if not follows and {splinter, cluster ^ splinter} & named and not {half, cluster ^ half} & named:
            half, is_true = splinter, is_sound
        self.strayed = self.strayed or not is_true
        return half

    def _side(self, cluster: Cluster, given: Cluster, named: set[Cluster]) -> Cluster:
        """The points that unwritten ties should favour, so as to reach the halves that the student has."""
        inside = [c for c in named | self.wanted if c & cluster == c != cluster]
        for half in [given] if given else sorted(inside, key=int.bit_count, reverse=True)[:2]:
            for view in self.views:
                if side := _legal_side(view, cluster, half):
                    return side
        return given

    def _rounds(
        self, number: int, cluster: Cluster, written: Sequence[WrittenRound], side: Callable[[], Cluster]
    ) -> tuple[Cluster, bool, set[Cluster]]:
        """The splinter group; whether every move was right; and the groups at which unwritten rounds began."""
        waiting = list(reversed(written))
        moved: list[Cluster] = []
        is_sound, pauses = True, set()
        while (rest := cluster ^ union(moved)).bit_count() > 1:
            splinter = cluster ^ rest
            true = round_values(self.views[0], rest, splinter)
            given = waiting.pop() if waiting and not self._is_later(waiting[-1], true, splinter) else None
            index = sum(step == number for step, _ in self.round_states) + 1
            self.round_states[number, index] = rest, tuple(moved)
            rounded, own = self._values(number, index, true, splinter, given.values if given else Table())
            choice, views = given.move if given else None, (true, rounded, own)
            legal = [legal_moves(values, not splinter) for values in views]
            # A point that the next round leaves out has moved. Failing that, a tie goes the way of their halves.
            hint = rest & ~waiting[-1].values.rows if waiting else 0
            if hint.bit_count() != 1:
                is_open = len({*legal[0], *legal[2]}) > 1 and (choice is None or choice.groups is None)
                hint = side() if is_open else 0
            move, is_true = self._move(number, index, choice, legal, own, splinter, hint)
            is_sound = is_sound and is_true
            if not choice:
                pauses.add(splinter)
            if not move:
                break
            moved += singletons(move)
        return union(moved), is_sound, pauses

    def _is_later(self, given: WrittenRound, true: dict[Cluster, Exact], splinter: Cluster) -> bool:
        """Whether these values are for the next round, this one having been skipped."""
        rest = union(true)
        absent = rest & ~given.values.rows
        if absent not in true or rest.bit_count() < 3 or absent not in legal_moves(true, not splinter):
            return False
        point, _, value = given.values.cells[0]
        if point not in true or value.number is None or self.tolerance.fits(value.number, true[point]):
            return False
        later = round_value(self.own_start, point, rest ^ absent, splinter | absent)
        return self.tolerance.fits(value.number, later, DIFFERENCE_SLACK)

    def _values(
        self, number: int, index: int, true: dict[Cluster, Exact], splinter: Cluster, table: Table
    ) -> tuple[dict[Cluster, Exact], dict[Cluster, Exact]]:
        """Mark a round's values, and return them as the student's accepted and carried values have them."""
        rest = union(true)
        written: dict[Cluster, list[Value]] = {}
        for point, column, typed in table.cells:
            if point in true and not column:
                written.setdefault(point, []).append(typed)
            elif column or point & ~splinter:
                cause = f"'{self.problem.name(point | column)}' is not one of the points in this round."
                self.unread.append(InputError(cause, "Give one value for each point that has not moved.", typed.line))
        checkpoint = self.checkpoint()
        for point, value in true.items():
            mark = Mark("updates", "average", number, MISSING, (point,), value, round=index)
            slack = DIFFERENCE_SLACK if splinter else 1.0
            self.judge(mark, written.get(point), value, self._targets(point, rest, splinter), slack, table.lost_line)
            if mark.verdict != CORRECT:
                source = self.views[0] if self.start_is_sound else self.own_start
                mark.expected = value if self.start_is_sound else round_value(source, point, rest, splinter)
                near, far = distances_to(source, point, rest), distances_to(source, point, splinter)
                mark.working = round_working(near, far, self.show)
        rounded: dict[Cluster, Exact] = {}
        own: dict[Cluster, Exact] = {}
        self.carry(checkpoint, rounded, own)
        for view, values in ((self.rounded_start, rounded), (self.own_start, own)):
            for point in true.keys() - values.keys():
                values[point] = round_value(view, point, rest, splinter) if self.answer.start.cells else true[point]
        return rounded, own

    def _targets(self, point: Cluster, rest: Cluster, splinter: Cluster) -> Iterator[tuple[Verdict, Exact]]:
        yield CORRECT, round_value(self.rounded_start, point, rest, splinter)
        yield FOLLOW_THROUGH, round_value(self.own_start, point, rest, splinter)

    def _move(
        self,
        number: int,
        index: int,
        choice: Choice | None,
        legal: list[list[Cluster]],
        values: dict[Cluster, Exact],
        splinter: Cluster,
        hint: Cluster,
    ) -> tuple[Cluster, bool]:
        """Mark a move. Return the points that leave, and whether the true values allow that."""
        (true, rounded, own), rest = legal, union(values)
        likely = next((point for point in (*own, *true) if point & hint), min(own))
        is_read = choice is not None and choice.groups is not None
        move = points_of(choice) & ~splinter if is_read else likely
        is_possible = not move & ~rest and move != rest and bool(move or (splinter and not points_of(choice)))
        is_true = is_possible and (move in true or move in rounded)
        expected = move if is_true or (is_possible and move in own) else likely
        about = (move,) if move else ()
        mark = Mark("merges", "move", number, MISSING, about, (expected,) if expected else (), round=index)
        self.judge_choice(mark, choice, is_true, is_possible and move in own)
        if mark.verdict == WRONG:
            mark.working = f"the largest value is {self.show(max(values.values()))}"
            mark.diagnosis = "stopped-early" if not points_of(choice) else None
        return (move, is_true) if is_possible else (likely, likely in true)

    def predicted(self, rival: Rival, entry: Entry) -> list[Exact]:
        mark = entry.mark
        if rival.round_rule and mark.kind == "average":
            return [rival.round_rule(self.own_start, mark.about[0], *self.round_states[mark.step, mark.round])]
        return super().predicted(rival, entry)
