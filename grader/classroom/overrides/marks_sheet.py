"""Marks given on paper, from a spreadsheet with a row for each student."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exercises.exercise import Exercise
from exercises.files.csv_tables import column_key, read_sheet, saved_text
from exercises.files.errors import InputError, in_file, nearest, quoted
from exercises.half_marks import in_half_marks
from exercises.pages.scheme import scheme_of
from exercises.sets.problem_set import ProblemSet, Student
from exercises.sets.roster import ID_COLUMNS
from exercises.sets.roster_changes import described
from grader.classroom.identity import Directory
from grader.classroom.overrides.override import Override, part_name
from grader.classroom.overrides.points import Parts, covers, read_points
from grader.classroom.overrides.reading import read_version, sentence
from solutions_engine.solve import solve

MOST_NAMED = 10  # bad rows in one message
ROUNDING = 0.05  # by which parts may miss their total
WITHDRAWN = "-"
_TOTAL, _VERSION, _COMMENT, _NAME = "total", "version", "comment", "name"
_ID_HEADINGS = (*ID_COLUMNS, "student")
_HEADINGS = {
    **dict.fromkeys(("total", "score", "mark", "marks", "points", "grade"), _TOTAL),
    **dict.fromkeys(("comment", "comments", "reason", "feedback"), _COMMENT),
    "version": _VERSION,
    "name": _NAME,
}
_WITH_MAXIMUM = re.compile(
    r"(?i)(.*?)[\s(\[]*(?:out of|max\.?:?|/|\()\s*(\d+(?:[.,]\d+)?)\s*(?:points|pts|marks)?[)\]]?"
)
Entered = Mapping[str, Override | None]  # by student, what sheets have given


@dataclass(frozen=True)
class MarksSheet:
    marks: dict[str, Override | None]  # by student; None takes back what an earlier sheet gave
    notes: list[str]


@dataclass(frozen=True)
class _Column:
    index: int
    heading: str
    out_of: str  # if the heading says


def load_marks(
    path: Path, problem_set: ProblemSet, directory: Directory, earlier: Entered, encoding: str | None
) -> MarksSheet:
    """A blank changes nothing, so several people can each bring some of the students, or some of the exercises."""
    with in_file(path):
        saved = saved_text(path.read_bytes(), encoding, with_percents=True)
        sheet = read_sheet(saved.text, lambda row: any(column_key(cell) in _ID_HEADINGS for cell in row))
        if sheet is None:
            raise InputError("The marks have no column of students.", "Head their ids 'student'.")
        reader = _RowReader(sheet.rows[sheet.header], problem_set, directory, earlier)
        faults = []
        for number, row in enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 2):
            try:
                reader.read(row, number)
            except InputError as error:
                faults.append(f"Row {number}: {error}")
        if faults:
            more = f" And {len(faults) - MOST_NAMED} more rows." if len(faults) > MOST_NAMED else ""
            raise InputError(" ".join(faults[:MOST_NAMED]) + more, "No marks were taken.")
    notes = [f"Took marks for {len(reader.marks)} of {len(problem_set.students)} students from {path.name}."]
    if reader.unused:
        notes.append(f"Its other columns were not used: {', '.join(reader.unused)}.")
    return MarksSheet(reader.marks, [" ".join([*notes, saved.note]).strip()])


def _on_paper(exercises: Sequence[Exercise]) -> dict[str, set[float]]:
    """What a marking key may give each exercise and part: it rounds to half marks, so not quite its worth."""
    marks, worths = defaultdict(set), [0 if each.void else each.points for each in exercises]
    for exercise, rounded in zip(exercises, in_half_marks(round(sum(worths), 2), worths), strict=True):
        solution = solve(exercise.problem)
        for share in {rounded, round(exercise.points, 2)}:  # an exam may be stored in thirds, but printed in halves
            marks[exercise.name].add(share)
            for line in scheme_of(exercise, solution, share):
                marks[part_name(exercise.name, line.part)].add(round(line.marks, 2))
    return marks


class _RowReader:
    def __init__(self, header: list[str], problem_set: ProblemSet, directory: Directory, earlier: Entered) -> None:
        self.problem_set, self.directory, self.earlier = problem_set, directory, earlier
        self.parts, self.max_score = Parts(problem_set), problem_set.max_score
        self.on_paper = _on_paper(self.parts.exercises)
        self.marks: dict[str, Override | None] = {}
        self.rows: dict[str, int] = {}
        self.unused: list[str] = []
        keys = list(map(column_key, header))
        self.id_index = keys.index(next(key for key in _ID_HEADINGS if key in keys))
        self.columns: dict[str, _Column] = {}
        for name, column in self._columns(header):
            if first := self.columns.get(name):
                cause = f"The columns {quoted(first.heading)} and {quoted(column.heading)} mean the same."
                raise InputError(cause, "Keep one of them.")
            self.columns[name] = column
        if not self.columns.keys() & {_TOTAL, *self.parts.worth}:
            raise InputError("No column holds marks.", f"Head one 'total', or use: {', '.join(self.parts.worth)}.")

    def _columns(self, header: list[str]) -> Iterator[tuple[str, _Column]]:
        for index, heading in enumerate(map(str.strip, header)):
            stated = _WITH_MAXIMUM.fullmatch(unicodedata.normalize("NFKC", heading[:200]))
            title, out_of = stated.groups() if stated else (heading, "")
            if name := _HEADINGS.get(column_key(title)) or self.parts.find(title):
                yield name, _Column(index, heading, out_of)
            elif meant := nearest(title, (_TOTAL, _VERSION, *self.parts.worth), 0.75):
                raise InputError(f"There is no part {quoted(heading)}.", f"Did you mean '{meant}'?")
            elif heading and index != self.id_index:
                self.unused.append(heading)

    def read(self, row: list[str], number: int) -> None:
        cells = {name: row[each.index].strip() for name, each in self.columns.items() if each.index < len(row)}
        marks = {name: text for name, text in cells.items() if text and name not in (_VERSION, _COMMENT, _NAME)}
        if not marks:
            return
        student = self._student(row[self.id_index].strip() if self.id_index < len(row) else "", cells.get(_NAME, ""))
        if self.rows.setdefault(student.id, number) != number:
            raise InputError(f"{student.id} is also in row {self.rows[student.id]}.")
        earlier = self.earlier.get(student.id) or Override()
        given = {name: self._points(name, text) for name, text in marks.items() if text != WITHDRAWN}
        total = given.pop(_TOTAL, None)
        self.parts.refuse_overlap(given)
        kept = {name: each for name, each in earlier.parts.items() if not self._is_replaced(name, marks)}
        entered = Override(
            sentence(cells.get(_COMMENT, "")) or earlier.reason,
            version=read_version(cells[_VERSION], self.problem_set) if cells.get(_VERSION) else earlier.version,
        )
        has_marks = total is not None or given or kept
        self.marks[student.id] = self._with_points(entered, kept | given, total) if has_marks else None

    def _is_replaced(self, name: str, marks: Mapping[str, str]) -> bool:
        """Whether a row speaks of this exercise or part: itself, as a whole, or in parts."""
        exercise_of = self.parts.exercise_of
        return any(each in (_TOTAL, name, exercise_of.get(name)) or exercise_of.get(each) == name for each in marks)

    def _student(self, who: str, name: str) -> Student:
        student = self.directory.by_id_or_name(who) or self.directory.by_id_in_cell(who)
        if student is None:
            raise InputError(f"The set has no student {quoted(who)}." if who else "It has marks, but no student.")
        if name and (named := self.directory.by_name(name)) and student not in named:  # one column was sorted alone
            raise InputError(f"It has the id of {described(student)}, but the name {quoted(name)}.")
        return student

    def _with_points(self, entered: Override, parts: dict[str, float], total: float | None) -> Override:
        is_whole, added, most = covers(parts, self.parts.results), round(sum(parts.values()), 2), self.max_score
        if added > most + ROUNDING:
            raise InputError(f"The parts come to {added:g}, which is above the maximum.")
        if total is not None and (added > total + ROUNDING or (is_whole and added < total - ROUNDING)):
            raise InputError(f"The parts come to {added:g}, but the total is {total:g}.")
        if total is None and is_whole and added >= most - ROUNDING:  # three times 33.33 is full marks
            total = most
        has_parts = total is None or (is_whole and total == added)
        return replace(entered, parts=parts) if has_parts else replace(entered, total=total)

    def _points(self, name: str, text: str) -> float:
        out_of, worth = self.columns[name].out_of, self.parts.worth.get(name, self.max_score)
        maxima = {round(worth, 2), *self.on_paper.get(name, ())}
        try:
            if re.search("[/%]|of", text):
                return read_points(text, worth)
            if out_of and float(out_of.replace(",", ".")) not in maxima:
                return read_points(f"{text} out of {out_of}", worth)
            return read_points(text, max(maxima))
        except InputError as error:
            raise InputError(f"Under {quoted(self.columns[name].heading)}, {error.cause}") from None
