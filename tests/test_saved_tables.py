"""A table gives the same cells however a spreadsheet saved it."""

import csv
import io

import openpyxl
import pytest

from exercises.files.csv_tables import csv_text, read_sheet, saved_text
from exercises.files.errors import InputError

WESTERN = ["Zoë Müller", "José García", "Seán O’Brien"]


def table(names):
    return [["id", "name"], *([f"s{number}", name] for number, name in enumerate(names))]


def saved(rows, encoding, separator=","):
    return "".join(separator.join(row) + "\r\n" for row in rows).encode(encoding)


def cells(data, encoding=None):
    return read_sheet(saved_text(data, encoding).text).rows


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((encoding, WESTERN) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(("cp1252", [name]) for name in WESTERN),
        ("cp1250", ["Łukasz Wójcik", "Małgorzata Szczęsna", "Paweł Zieliński"]),
        ("cp1251", ["Иван Петров", "Анна Смирнова"]),
        ("cp932", ["山田 太郎", "佐藤 花子", "鈴木 一郎"]),
    ],
)
def test_names_survive_the_encodings_that_excel_saves(encoding, names, separator):
    assert cells(saved(table(names), encoding, separator)) == table(names)


def test_only_a_guessed_encoding_is_mentioned():
    assert "Windows-1252" in saved_text(saved(table(WESTERN), "cp1252")).note
    assert not saved_text(saved(table(WESTERN), "cp1252"), "windows-1252").note
    assert not saved_text(saved(table(WESTERN), "utf-8")).note
    assert not saved_text(saved(table(["Ann"]), "ascii")).note


def test_a_named_encoding_is_obeyed():
    assert cells(saved(table(["王伟"]), "gbk"), "gbk") == table(["王伟"])


def test_a_workbook_gives_its_cells_as_excel_shows_them():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.create_sheet()  # after an empty one
    for row in (["id", "name", "x"], [7, "Müller, Zoë", 0.1 + 0.2], [20261234567, None, 2.0]):
        sheet.append(row)
    sheet["A2"].number_format = "000"
    workbook.save(file)

    assert cells(file.getvalue()) == [["id", "name", "x"], ["007", "Müller, Zoë", "0.3"], ["20261234567", "", "2"]]


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"%PDF-1.4\n", None, "not a table"),
        (b"\xd0\xcf\x11\xe0" + bytes(40), None, "old format"),
        (b"PK\x03\x04 cut short", None, "not a workbook"),
        (b"id\n1\n", "klingon", "no encoding 'klingon'"),
        (b"id\nZo\xeb\n", "utf-8", "not in utf-8"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        saved_text(data, encoding)


def test_our_csv_opens_in_excel_with_its_names_whole_and_no_formula():
    data = csv_text(["name", "score"], [["Zoë", 17.5], ["=1+1", None]]).encode()

    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(data.decode("utf-8-sig").splitlines())) == [
        ["name", "score"],
        ["Zoë", "17.5"],
        ["'=1+1", ""],
    ]
