"""The answer to one exercise, from the keys beside its `problem`."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from exercises.exercise import Exercise
from exercises.files.errors import InputError, nearest, quoted
from exercises.files.yaml_nodes import Node
from exercises.questions import QUESTIONS
from exercises.questions.question import AnswerType, Question
from grader.reading.centres import read_centre
from grader.reading.flow_syntax import Entries, as_text, entries, items
from grader.reading.names import Names
from grader.reading.orders import Orders
from grader.reading.outline import ANSWER_KEYS, CENTRE_KEYS, ROUND_KEYS, SETTINGS, STAMP_KEYS, STEP_KEYS, WORK_KEYS
from grader.reading.placing import misplaced
from grader.reading.replies import as_partition, read_pick, read_prose
from grader.reading.submission import setting_of
from grader.reading.table_layout import EMPTY
from grader.reading.tables import TableReader, read_value
from grader.reading.written import (
    Answer,
    Choice,
    Drawing,
    Reply,
    Table,
    Value,
    WrittenRound,
    WrittenStep,
    groups_of,
    points_of,
)
from solutions_engine.clusters import Cluster, singletons, union
from solutions_engine.problem import Problem

Read = TypeVar("Read")

# Keys that hold no work. Any other unknown key is reported, in case it does.
_ASIDES = {
    *STAMP_KEYS,
    *SETTINGS,
    "exercise",
    "shares_start",
    "out_of",
    "title",
    "source",
    "name",
    "id",
    "date",
    "step",
    "round",
}
_ASIDES |= {"note", "notes", "comment", "comments", "working", "reason", "author", "email", "course"}
_SYNONYMS = {"matrix": "distances", "similarities": "distances", "tree": "dendrogram", "merges": "steps"}
_SYNONYMS |= {"join": "merge", "splits": "steps", "averages": "values", "differences": "values"}
_SYNONYMS |= {"clusters": "labels", "order": "labels", "center": "centre", "centroid": "centre"}
_NO_MOVE = {"none", "no", "nothing", "nobody", "no one", "no move", "stop", "done", "false", "n/a", "-", "–", "—"}


def read_answer(node: Node, exercise: Exercise) -> Answer:
    answer = _Reader(exercise.problem).read(node, exercise.ask.questions)
    unread = [*answer.unread, *misplaced(answer, exercise.problem)]
    return answer._replace(unread=sorted(unread, key=lambda error: error.line or 0))


class _Reader:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.names = Names(problem)
        self.unread: list[InputError] = []
        self.tables = TableReader(self.names, self.unread)
        self.orders = Orders(self.names)

    def read(self, node: Node, questions: Sequence[Question]) -> Answer:
        # A question that was not asked is ignored. But `cut_count` is no answer to `cut_count_a` and `cut_count_b`.
        unasked = QUESTIONS.keys() - {question.kind for question in questions}
        fields = self._fields(node, (*WORK_KEYS, *(each.key for each in questions), "labels"), ignored=unasked)
        stated = setting_of(node, "problem") if self.problem.points and "distances" not in fields else None
        if stated and (indented := dict(entries(stated) or ()).get("distances")):
            fields["distances"] = indented  # a starting matrix that slid into the problem is still theirs
        start = Table()
        if "distances" in fields:
            start = self.tables.read(fields["distances"], self._order(fields) or self.orders.in_place)
            self.orders.tables.append((start, 0))
        read_step = self._split if self.problem.divisive else self._merge
        steps = [read_step(each) for each in self._listed(fields.get("steps"), "steps")]
        steps = [s for s in steps if s.choice or s.height or s.into or s.centre or s.rounds or not s.table.is_blank]
        start, steps = _with_matrices_in_place(start, steps)
        drawing = self._drawing(fields["dendrogram"]) if "dendrogram" in fields else None
        replies = {each.key: reply for each in questions if (reply := self._reply(each, fields.get(each.key)))}
        return Answer(start, steps, drawing, replies, self.unread)

    def _reply(self, question: Question, node: Node | None) -> Reply | None:
        readers: dict[AnswerType, Callable[[Node], Reply | None]] = {
            "number": self._value,
            "partition": lambda node: as_partition(self._choice(node)),
            "tree": self._drawing,
            "choice": lambda node: read_pick(node, question.options(self.problem), self.unread),
            "text": read_prose,
        }
        return readers[question.answer_type](node) if node else None

    def _fields(
        self, node: Node, known: Collection[str], strays: Entries | None = None, ignored: Collection[str] = ()
    ) -> dict[str, Node]:
        """The filled values by key. Keys that name clusters go to `strays`, if the caller has a use for them."""
        found: dict[str, Node] = {}
        pairs = entries(node, keywords=True)
        if pairs is None and not node.is_blank:
            fix = f"Write lines such as '{next(iter(known))}: ...'."
            self.unread.append(node.error(f"{quoted(as_text(node))} has no key.", fix))
        for typed, value in pairs or ():
            key = typed.lower()
            if key not in known:
                key = key.replace(" ", "_").replace("-", "_")
                if key in _ASIDES or key in ignored or value.is_blank:
                    if key == "name" and strays is not None and self.names.is_fresh(value.text):
                        found[key] = value
                    continue
                cluster = self._attempt(self.names.points, typed, None)
                if strays is not None and cluster:
                    strays.append((typed, value))
                    continue
                if key == "distance" and "height" in known and value.text[:1].isdigit() and "," not in value.text:
                    key = "height"
                if key not in ANSWER_KEYS:  # one of ours is no misspelling of another
                    key = _SYNONYMS.get(key) or nearest(key, known, 0.8) or key
            if key not in known:
                self.unread.append(value.error(f"The key {quoted(typed)} is unknown here.", f"Use {', '.join(known)}."))
            elif key in found and not value.is_blank and as_text(found[key]) != as_text(value):
                fix = "Only the first was read. Keep one, or start a new step with a dash."
                self.unread.append(value.error(f"The key '{key}' is given twice.", fix))
            elif not value.is_blank:
                found[key] = value
        return found

    def _listed(self, node: Node | None, key: str) -> list[Node]:
        listed = (items(node) if node else []) or ([node] if node and node.text.strip() != "[]" else [])
        most = 2 * self.problem.size + 10
        if node and len(listed) > most:
            self.unread.append(listed[most].error(f"Only the first {most} {key} were read.", "Remove the rest."))
        return listed[:most]

    def _attempt(self, read: Callable[[str], Read], text: str, line: int | None) -> Read | None:
        """What `read` makes of the text, or None. The fault is reported if there is a line to report."""
        try:
            return read(text)
        except InputError as error:
            if line:
                self.unread.append(InputError(error.cause, error.fix, line))
            return None

    def _value(self, node: Node | None) -> Value | None:
        return read_value(as_text(node), node.line, self.unread) if node else None

    def _choice(self, node: Node | None) -> Choice | None:
        if node is None or (text := as_text(node)) in EMPTY and text not in self.names.known or text in ("[]", "{}"):
            return None
        read = self._attempt(self.names.groups, text, node.line)
        return Choice(text, node.line, read[0] if read else None)

    def _order(self, fields: dict[str, Node]) -> tuple[Cluster, ...] | None:
        choice = self._choice(fields.get("labels"))
        return choice.groups if choice else None

    def _merge(self, node: Node) -> WrittenStep:
        strays: Entries = []
        fields = self._fields(node, ("merge", "height", "distances", "centre", "labels"), strays)
        choice, height, merged = None, self._value(fields.get("height")), 0
        if (typed := fields.get("merge")) and (text := as_text(typed)) not in EMPTY:
            groups, typed_height = self._attempt(self.names.merge, text, typed.line) or (None, None)
            choice = Choice(text, typed.line, groups)
            height = height or read_value(typed_height or "", typed.line, self.unread)
            merged = self.orders.merge(points_of(choice))
            if "name" in fields and merged:
                self.names.give_name(fields["name"].text, merged)
        table = fields.get("distances")
        if strays:  # a row that was not indented under its key
            rows = [*((entries(table) or ()) if table else ()), *strays]
            table = Node(strays[0][1].line, pairs=[(Node(value.line, key), value) for key, value in rows])
        update = self._update(table, merged, self._order(fields)) if table else Table()
        self.orders.tables.append((update, merged))
        centre = read_centre(fields["centre"], self.problem, self.unread) if "centre" in fields else None
        return WrittenStep(node.line, choice, height, update, centre=centre)

    def _update(self, node: Node, merged: Cluster, order: Sequence[Cluster] | None) -> Table:
        reported = len(self.unread)
        order = order or (self.orders.in_place if len(self.orders.in_place) == 2 else None)
        table = self.tables.read(node, order, self.orders.of_row(merged))
        if table.lost_line and not (table.cells or order) and (order := self.orders.of_matrix(node)):
            del self.unread[reported:]
            return self.tables.read(node, order)
        if len(self.orders.in_place) == 1 and not table.cells:  # after the last merge, "none" or a lone 0 will do
            del self.unread[reported:]
        return table

    def _split(self, node: Node) -> WrittenStep:
        fields = self._fields(node, [key for key in STEP_KEYS if key not in ("merge", "distances", *CENTRE_KEYS)])
        choice, into = self._choice(fields.get("split")), self._choice(fields.get("into"))
        height = self._value(fields.get("diameter") or fields.get("height"))
        rest, rounds = points_of(choice), []
        for each in self._listed(fields.get("rounds"), "rounds"):
            given = self._fields(each, ROUND_KEYS)
            values = self.tables.read(given["values"], row=singletons(rest)) if "values" in given else Table()
            move = self._move(given.get("move"))
            rest &= ~points_of(move) if move else 0
            if move or not values.is_blank:
                rounds.append(WrittenRound(values, move))
        return WrittenStep(node.line, choice, height, Table(), rounds, into)

    def _move(self, node: Node | None) -> Choice | None:
        if node and (text := as_text(node)) not in self.names.known and text.lower().rstrip(".") in _NO_MOVE:
            return Choice(text, node.line, ())
        return self._choice(node)

    def _drawing(self, node: Node) -> Drawing | None:
        if (text := as_text(node)) in EMPTY or text == "[]":
            return None
        parsed = self._attempt(self.names.tree, text, node.line)
        if parsed is None:
            return Drawing(text, node.line, None, {}, {})
        heights, lengths = self._values(parsed.heights, node.line), self._values(parsed.lengths, node.line)
        return Drawing(text, node.line, parsed.tree, heights, lengths)

    def _values(self, typed: dict[Cluster, str], line: int) -> dict[Cluster, Value]:
        return {cluster: value for cluster, text in typed.items() if (value := read_value(text, line, self.unread))}


def _with_matrices_in_place(start: Table, steps: list[WrittenStep]) -> tuple[Table, list[WrittenStep]]:
    """Some students show, in each step, the matrix that they chose from. It belongs to the step before."""
    early = [index for index, step in enumerate(steps) if _shows_its_choice(step)]
    if not early:
        return start, steps
    tables = [start, *(step.table for step in steps)]
    for index in early:
        earlier, own = tables[index : index + 2]
        tables[index : index + 2] = earlier._replace(cells=earlier.cells or own.cells), own._replace(cells=())
    return tables[0], [step._replace(table=table) for step, table in zip(steps, tables[1:], strict=True)]


def _shows_its_choice(step: WrittenStep) -> bool:
    """Whether a step's table has the cell of the pair that it merges, and no row for the result."""
    groups, places = groups_of(step.choice), step.table.places
    has_pair = groups in places or groups[::-1] in places
    return has_pair and not any(union(groups) in place for place in places)
