"""A gradebook downloaded from an LMS: finding this assignment's column, and writing scores into a copy."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from exercises.files.csv_tables import MAX_TABLE_BYTES, SavedText, Sheet, column_key, read_sheet, saved_text
from exercises.files.errors import InputError, in_file, quoted
from grader.classroom.lms import LMSS
from grader.classroom.lms.seam import Column, Layout, Lms, Row

# A mark or a maximum, in a cell of its own or after a colon in a heading.
_DECIMAL_COMMA = re.compile(r"^\d+,(\d\d?|0+)$|: ?\d+,\d\d?\b.*[\]>]")


@dataclass(frozen=True)
class Gradebook:
    path: Path
    saved: SavedText
    sheet: Sheet
    lms: Lms
    layout: Layout
    column: int
    maximum: float

    @property
    def note(self) -> str:
        """What to tell the user about how it was read, if anything."""
        return self.saved.note_on(self.path.name)

    @property
    def upload_name(self) -> str:
        return self.path.name if self.saved.encoding else f"{self.path.stem}.csv"

    def mark_of(self, row: Row) -> str:
        return _cell(self.sheet, row.index, self.column)

    def filled(self, scores: Mapping[Row, float], max_score: float) -> bytes:
        """The file to upload, with these scores scaled to the column's maximum."""
        has_commas = any(_DECIMAL_COMMA.search(cell) for row in self.sheet.rows for cell in row)
        marks = {
            row.index: f"{score * self.maximum / max_score:.2f}".replace(".", "," if has_commas else ".")
            for row, score in scores.items()
        }
        is_copied = self.layout.identity_columns is None and self.saved.encoding
        return self._copied(marks) if is_copied else self._rewritten(marks)

    def _copied(self, marks: Mapping[int, str]) -> bytes:
        """The file as it came, but for the marks."""
        lines, ends = list(io.StringIO(self.saved.text, newline="")), self.sheet.lines
        records = ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        for index, mark in marks.items():
            records[index] = _with_cell(records[index], self.column, mark, self.sheet.separator)
        return "".join(records[self.sheet.header :]).encode(self.saved.encoding)

    def _rewritten(self, marks: Mapping[int, str]) -> bytes:
        """A new CSV in UTF-8. It has no byte-order mark, which an importer may take for part of a heading."""
        identity = self.layout.identity_columns
        kept = range(len(self.sheet.headings)) if identity is None else [*range(identity), self.column]
        left_out = set() if identity is None else {row.index for row in self.layout.rows} - marks.keys()
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";" if self.sheet.separator == ";" else ",")
        for index in range(self.sheet.header, len(self.sheet.rows)):
            cells = dict(enumerate(self.sheet.rows[index]))
            if index in marks:
                cells[self.column] = marks[index]
            if any(cells.values()) and index not in left_out:
                writer.writerow(cells.get(column, "") for column in kept)
        return text.getvalue().encode()


def read_gradebook(path: Path, title: str, column: str | None = None, encoding: str | None = None) -> Gradebook:
    """`title` is the set's. `column` names the gradebook's column, if that is called something else."""
    with in_file(path), path.open("rb") as file:
        saved = saved_text(file.read(MAX_TABLE_BYTES + 1), encoding)
        sheet = read_sheet(saved.text)
        for lms in reversed(LMSS.values()):
            if sheet and (layout := lms.read_gradebook(sheet)):
                chosen = _choose_column(sheet, layout, title, column)
                return Gradebook(path, saved, sheet, lms, layout, chosen.index, _maximum(chosen))
        known = ", ".join(sorted(lms.title for lms in LMSS.values()))
        fix = "Download it again as CSV: the course's grades, or the assignment's grading worksheet if it has one."
        raise InputError(f"This is not a gradebook of a kind that is known ({known}).", fix)


def _choose_column(sheet: Sheet, layout: Layout, title: str, wanted: str | None) -> Column:
    header, columns = sheet.headings, layout.columns
    found = [each for each in columns if column_key(each.title) == column_key(wanted or title)]
    if wanted:
        whole = [each for each in columns if column_key(header[each.index]) == column_key(wanted)]
        part = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\d)", re.IGNORECASE)  # "HW 1" is no part of "HW 10"
        found = whole or found or [each for each in columns if part.search(header[each.index])]
    elif len(columns) == 1:
        # A lone column under another title may be another assignment's, so it is used only while it is empty.
        has_marks = any(re.match(r"\d", _cell(sheet, row.index, columns[0].index)) for row in layout.rows)
        if layout.is_for_one_assignment or not has_marks:
            return columns[0]
    if len(found) != 1:
        listed = "; ".join(header[each.index] for each in columns[:20]) or "none"
        cause = f"{'Several columns match' if found else 'No column matches'} {quoted(wanted or title)}."
        raise InputError(cause, f"Name one with --column. The grade columns are: {listed}.")
    return found[0]


def _maximum(column: Column) -> float:
    if maximum := column.maximum():
        return maximum
    cause = f"{quoted(column.title)} is worth 0 points, so scores cannot be scaled to it."
    raise InputError(cause, "Give the assignment its points, and download the gradebook again.")


def _cell(sheet: Sheet, index: int, column: int) -> str:
    row = sheet.rows[index]
    return row[column].strip() if column < len(row) else ""


def _with_cell(record: str, column: int, text: str, separator: str) -> str:
    """A CSV record with one cell replaced, and every other character kept.

    >>> _with_cell('"a,b",,c', 1, "1,5", ","), _with_cell('a;""', 1, "2", ";"), _with_cell("a", 2, "2", ";")
    ('"a,b","1,5",c', 'a;"2"', 'a;;2')
    """
    body, mark = record.rstrip("\r\n"), re.escape(separator)
    cells = re.findall(rf'((?:"(?:[^"]|"")*")?[^{mark}]*){mark}', body + separator)
    cells += [""] * (column + 1 - len(cells))
    cells[column] = f'"{text}"' if separator in text or cells[column].startswith('"') else text
    return separator.join(cells) + record[len(body) :]
