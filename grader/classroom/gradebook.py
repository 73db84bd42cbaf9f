"""Filling in a gradebook downloaded from Canvas, Moodle, Blackboard or Brightspace, and changing nothing else."""

import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import webencodings

from exercises.files.csv_tables import column_key, read_sheet
from exercises.files.errors import InputError, in_file, quoted
from exercises.sets.roster import ID_COLUMNS, clean_id

MAX_BYTES = 100_000_000
# Moodle's worksheet is in the instructor's language.
_MOODLE_IDS = ("identifier", "id", "kennung", "identifiant", "identificador", "identificativo", "identificatie")
_MOODLE_GRADES = ("grade", "bewertung", "note", "calificación", "nota", "valutazione", "cijfer")
_GRADE_COLUMNS = {
    "canvas": re.compile(r"(.*) \(\d+\)"),
    "blackboard": re.compile(r"(.*?) ?(?:\[.*\])? ?\|\d+"),
    "brightspace": re.compile(r"(.*) Points Grade(?: <.*>)?"),
}
_STATED_MAXIMUM = re.compile(r"(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]*\d)")


class Entry(NamedTuple):
    """One student's row."""

    row: int
    key: str  # the id that the LMS puts in the names of downloaded files
    ids: tuple[str, ...]
    name: str


def _lms_of(header: list[str]) -> str:
    keys = list(map(column_key, header))
    if keys[:2] == ["student", "id"] or keys[:3] == ["lastname", "firstname", "id"]:
        return "canvas"
    if "orgdefinedid" in keys or "endoflineindicator" in keys or any("Points Grade" in cell for cell in header):
        return "brightspace"
    if "username" in keys or any(re.search(r"\|\d+$", cell) for cell in header):
        return "blackboard"
    return "moodle" if len(keys) > 2 and keys[0] in _MOODLE_IDS else ""


class Gradebook:
    def __init__(self, path: Path, title: str, column: str | None = None) -> None:
        self.path = path
        with in_file(path), path.open("rb") as file:
            data = file.read(MAX_BYTES)
            try:  # stray bytes pass through untouched, so a file in any one-byte encoding goes back as it came
                self.text, encoding = webencodings.decode(data, "utf-8", "surrogateescape")
            except UnicodeError:
                self.text = "\0"
            sheet = (
                None
                if "\0" in self.text or len(data) == MAX_BYTES
                else read_sheet(self.text, lambda row: bool(_lms_of(row)))
            )
            if sheet is None:
                fix = "Download it again as CSV (from Moodle, the assignment's grading worksheet)."
                raise InputError("This is not a gradebook from Canvas, Moodle, Blackboard or Brightspace.", fix)
            self.sheet, self.header = sheet, [cell.strip() for cell in sheet.rows[sheet.header]]
            self.codec = encoding.codec_info.name
            self.mark = data[: len(data) - len(self.text.encode(self.codec, "surrogateescape"))]
            self.lms = _lms_of(self.header)
            self.column = self._find_column(title, column)
            self.entries = list(self._entries())

    def _find_column(self, title: str, wanted: str | None) -> int:
        if self.lms == "moodle":
            titles = {i: cell for i, cell in enumerate(self.header) if column_key(cell) in _MOODLE_GRADES}
        else:
            titles = {i: m[1] for i, cell in enumerate(self.header) if (m := _GRADE_COLUMNS[self.lms].fullmatch(cell))}
            titles = {i: name for i, name in titles.items() if name not in ("Total", "Weighted Total", "Overall Grade")}
        exact = [i for i, name in titles.items() if column_key(name) == column_key(wanted or title)]
        if wanted:
            whole = [i for i, cell in enumerate(self.header) if column_key(cell) == column_key(wanted)]
            exact = whole or exact or [i for i in titles if wanted.casefold() in self.header[i].casefold()]
        # A lone column under another title may be another assignment's, so it is used only while it is empty.
        lone = [i for i in titles if len(titles) == 1 and not wanted and (self.lms == "moodle" or self._is_empty(i))]
        if len(found := exact or lone) != 1:
            listed = "; ".join(self.header[i] for i in list(titles)[:20]) or "none"
            cause = f"{'Several columns match' if found else 'No column matches'} {quoted(wanted or title)}."
            raise InputError(cause, f"Name one with --column. The grade columns are: {listed}.")
        return found[0]

    def _is_empty(self, column: int) -> bool:
        return not any(re.match(r"\d", self._cell(entry.row, column)) for entry in self._entries())

    def _cell(self, index: int, column: int) -> str:
        row = self.sheet.rows[index]
        return row[column].strip() if column < len(row) else ""

    def _entries(self) -> Iterator[Entry]:
        keys = list(map(column_key, self.header))
        for index in range(self.sheet.header + 1, len(self.sheet.rows)):
            cells = {key: self._cell(index, column) for column, key in enumerate(keys)}
            # Canvas's own number comes last, as it could equal some other student's number.
            ids = [clean_id(cells[key]) for key in (*ID_COLUMNS[1:], "id") if cells.get(key)]
            name = (
                cells.get("student")
                or cells.get("fullname")
                or f"{cells.get('firstname', '')} {cells.get('lastname', '')}"
            )
            key = cells.get("id" if self.lms == "canvas" else "username", "")
            if self.lms == "moodle":
                key, name = re.sub(r"\D", "", self._cell(index, 0)), cells.get("fullname") or self._cell(index, 1)
                ids += [cell for cell in cells.values() if "@" in cell and " " not in cell]
            if key or ids:
                yield Entry(index, clean_id(key), tuple(ids), name.strip())

    def _maximum(self, index: int) -> float | None:
        if self.lms == "moodle":  # the maximum follows the grade, or its scale
            keys = list(map(column_key, self.header))
            text = self._cell(index, keys.index("maximumgrade") if "maximumgrade" in keys else self.column + 1)
        elif self.lms == "canvas":
            rows = [i for i in range(min(8, len(self.sheet.rows))) if self._cell(i, 0).lower() == "points possible"]
            text = self._cell(rows[0], self.column) if rows else ""
        else:
            text = match[1] if (match := _STATED_MAXIMUM.search(self.header[self.column])) else ""
        number = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d{1,2}|\d{4,}))?", text)
        return float(f"{re.sub('[.,]', '', number[1])}.{number[2] or 0}") if number else None

    def is_excused(self, entry: Entry) -> bool:
        return self._cell(entry.row, self.column).lower() in ("ex", "exempt", "excused")

    def filled(self, scores: Mapping[int, float], max_score: float) -> bytes:
        """The file with these rows' scores written in, scaled to the column's maximum if it states one."""
        separator = self.sheet.separator
        uses_commas = separator != "," and any(
            re.fullmatch(r"\d+,\d\d?", cell) for row in self.sheet.rows for cell in row
        )
        lines = list(io.StringIO(self.text, newline=""))
        ends = self.sheet.lines
        records = ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        field = re.compile(rf'(?:"(?:[^"]|"")*")?[^{separator}\r\n]*')
        for index, score in scores.items():
            text = f"{score * (self._maximum(index) or max_score) / max_score:.2f}".replace(".", ".,"[uses_commas])
            record, start = records[index], 0
            for _ in range(self.column):
                start = field.match(record, start).end()  # type: ignore[union-attr]
                record = record if record.startswith(separator, start) else record[:start] + separator + record[start:]
                start += 1
            quote = '"' * record.startswith('"', start)
            records[index] = f"{record[:start]}{quote}{text}{quote}{record[field.match(record, start).end() :]}"  # type: ignore[union-attr]
        return self.mark + "".join(records).encode(self.codec, "surrogateescape")
