"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
import zipfile
from typing import NamedTuple

import openpyxl

from exercises.files.errors import InputError

MAX_UNPACKED = 100_000_000
MAX_CELLS = 2_000_000
_TOO_LARGE = "The workbook is too large."


class Worksheet(NamedTuple):
    rows: list[list[str]]
    title: str = ""  # if the workbook has others


def first_sheet(data: bytes, with_percents: bool) -> Worksheet:
    """The first visible sheet that holds anything. A formula gives its saved value."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise InputError(_TOO_LARGE, "Save the table by itself, as CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and drawings, which are not used
            return _first_rows(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True), with_percents)
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError("This is not a workbook that can be read.", "Save it again as CSV or .xlsx.") from None


def _first_rows(workbook: openpyxl.Workbook, with_percents: bool) -> Worksheet:
    cells = 0
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        sheet.reset_dimensions()  # some programs state the sheet's size wrongly
        rows = []
        for row in sheet.iter_rows():
            cells += len(row) + 1
            if cells > MAX_CELLS:
                raise InputError(_TOO_LARGE, "Save the table by itself, as CSV.")
            rows.append([_text(cell.value, cell.number_format or "", with_percents) for cell in row])
        if any(map(any, rows)):
            width = max(map(len, rows))
            return Worksheet([row + [""] * (width - len(row)) for row in rows], sheet.title if visible[1:] else "")
    return Worksheet([])


def _text(value: object, number_format: str, with_percents: bool = False) -> str:
    """Excel shows 15 digits, and an id of 7 as 007 if its format is 000.

    >>> _text(0.1 + 0.2, "General"), _text(7, "000"), _text(None, ""), _text(0.85, "0%", with_percents=True)
    ('0.3', '007', '', '85%')
    """
    if with_percents and isinstance(value, int | float) and number_format.endswith("%"):
        return f"{100 * value:.12g}%"
    if isinstance(value, int) and re.fullmatch("0+", number_format):
        return str(value).zfill(len(number_format))
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)
