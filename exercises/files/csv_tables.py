"""Tables saved by a spreadsheet or an LMS: CSV with any usual separator and encoding, or .xlsx."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from exercises.files.errors import InputError, quoted

MAX_TABLE_BYTES = 50_000_000
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20
_ZIP_START, _OLD_EXCEL_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it from your spreadsheet as CSV or .xlsx."
_EXCEL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman", "cp850", "iso8859-9"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
# A few accented names fit several encodings about equally well. Excel's usual one then wins.
_HEAD_START = {"cp1252": 1.35}


@dataclass(frozen=True)
class SavedText:
    """What a file holds. A workbook's first sheet is given as tab-separated text."""

    text: str
    encoding: str  # Python's name for it; empty for a workbook
    is_guessed: bool = False
    sheet: str = ""  # the title of the one that was read, if the workbook has others

    @property
    def note(self) -> str:
        """What to tell the user, if the encoding could have been another."""
        if not self.is_guessed:
            return ""
        name = re.sub(r"^cp(?=125\d)", "Windows-", self.encoding)
        return f"It was read as {name}. If names look wrong, give another with --encoding, or save it as CSV UTF-8."

    def note_on(self, file_name: str) -> str:
        return f"{file_name}: {self.note}" if self.note else ""


@dataclass(frozen=True)
class Line:
    """A row under the header, with a cell for each heading."""

    index: int  # among the sheet's rows
    cells: list[str]
    by_heading: Mapping[str, str]  # by `column_key`; the first, if a heading is repeated


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]  # every row of the file
    lines: list[int]  # the line on which each ends
    header: int  # the index of the header among them
    separator: str

    @property
    def headings(self) -> list[str]:
        return [cell.strip() for cell in self.rows[self.header]]

    def body(self) -> Iterator[Line]:
        """The rows under the header that hold anything, but for the header again."""
        headings = self.headings
        keys = list(map(column_key, headings))
        for index in range(self.header + 1, len(self.rows)):
            cells = [cell.strip() for cell in self.rows[index][: len(keys)]]
            cells += [""] * (len(keys) - len(cells))
            if any(cells) and cells != headings:
                yield Line(index, cells, dict(zip(reversed(keys), reversed(cells), strict=True)))


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP_START)


def saved_text(data: bytes, encoding: str | None = None, with_percents: bool = False) -> SavedText:
    """The text of a saved table, exactly as it is in the file. `encoding` is the user's own choice.

    A workbook holds 85% as 0.85, and gives it so unless `with_percents`.
    """
    if len(data) > MAX_TABLE_BYTES:
        raise InputError(f"The file is past the limit of {MAX_TABLE_BYTES // 10**6} MB.", "Is it the right file?")
    if data.startswith(_OLD_EXCEL_START):
        raise InputError("This workbook is in Excel's old format, or has a password.", _SAVE_AGAIN)
    if is_workbook(data):
        from exercises.files.workbooks import first_sheet  # openpyxl is slow to import

        rows, title = first_sheet(data, with_percents)
        return SavedText(_as_text(rows, "\t"), "", sheet=title)
    name = encoding or _likeliest_encoding(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise InputError(f"There is no encoding {quoted(name)}.", "Use a name such as utf-8 or windows-1252.") from None
    except UnicodeError:
        raise InputError(f"The file is not in {name}.", "Name its encoding with --encoding.") from None
    if "\0" in text:
        raise InputError("This is not a table.", _SAVE_AGAIN)
    name = codecs.lookup(name).name
    return SavedText(text, name, is_guessed=not (encoding or name.startswith(("utf", "ascii"))))


def _likeliest_encoding(data: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, compat_names=False, include_encodings=_EXCEL_ENCODINGS
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _HEAD_START.get(guess["encoding"] or "", 1))
    if best["encoding"] is None:
        raise InputError("This is not a table.", _SAVE_AGAIN)
    fits_the_usual = not data.isascii() and data.decode("cp1252", "replace") == data.decode(best["encoding"], "replace")
    return "cp1252" if fits_the_usual else best["encoding"]


def read_sheet(text: str, is_header: Callable[[list[str]], bool] = any) -> Sheet | None:
    """The reading whose header has the most columns, or None if no row near the top is a header."""
    text = unicodedata.normalize("NFC", text).removeprefix("\ufeff").replace("\u00a0", " ")
    sheets = []
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        try:
            numbered = [(row, reader.line_num) for row in reader]
        except csv.Error as error:
            raise InputError(f"This is not a readable table ({error}).", _SAVE_AGAIN, reader.line_num) from None
        rows, lines = [row for row, _ in numbered], [line for _, line in numbered]
        sheets += [Sheet(rows, lines, i, separator) for i, row in enumerate(rows[:_TITLE_ROWS]) if is_header(row)]
    return max(sheets, key=lambda sheet: sum(map(bool, sheet.rows[sheet.header])), default=None)


def column_key(heading: str) -> str:
    """`Student ID`, `student_id` and `STUDENT-ID` are one column."""
    return re.sub(r"[\W_]", "", heading.casefold())


def as_cell(text: str) -> str:
    """Text that a spreadsheet will show, and never run as a formula."""
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") or text[:1] in ("\t", "\r") else text


def csv_text(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    """A CSV file for people to open. Without the byte-order mark, Excel garbles names."""
    return "\ufeff" + _as_text([[_shown(value) for value in row] for row in (header, *rows)], ",")


def _shown(value: str | float | None) -> str:
    if value is None:
        return ""
    return as_cell(value) if isinstance(value, str) else f"{value:.2f}".rstrip("0").rstrip(".")


def _as_text(rows: Iterable[Sequence[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()
