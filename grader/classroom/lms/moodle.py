"""Moodle: `Ada Okafor_7311_assignsubmission_file/answer.yaml`, and the assignment's grading worksheet.

Headings and names are in the instructor's language, so everything is recognised by its shape.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import digits

from exercises.files.csv_tables import Line, Sheet
from exercises.files.errors import InputError
from exercises.sets.names import could_be, ids_within, squashed
from grader.classroom.lms.cells import ids_in
from grader.classroom.lms.seam import Column, Delivered, Layout, Lms, Origin, Returned, Row, Sender

# Those who are in no group share a folder that has no number.
_PATH = r"(?P<stem>(?P<name>[^/]*?)(?:_(?P<key>\d+))?_assignsubmission_)[a-z]+(?:_?/|_)(?P<file>.*)"
_PARTICIPANT = re.compile(r"[^\W\d_]\D+[1-9]\d*")  # a word, then their number
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")  # Moodle never marks thousands
# In a status, only lateness is a length of time: "Submitted - 2 days 3 hours late". An extension has a year.
_LATE = re.compile(r"\D+? ?- (?![^-]*\d{4})[^\d-]*\d{1,3} [^\W\d]")


def read_path(path: str) -> Origin | None:
    return Origin.matching("moodle", _PATH, path) if "_assignsubmission_" in path else None


def senders(files: Sequence[Delivered], rows: Mapping[str, Row]) -> list[Sender]:
    """The number in a file's name is a participant's or a group's, so it is believed only if the name agrees."""
    keys_by_name, members = defaultdict(set), defaultdict(list)
    for each in files:
        keys_by_name[each.origin.name].add(each.origin.key)
    for row in rows.values():
        for group in row.groups:
            members[squashed(group)].append(row)
    people = {squashed(row.name) for row in rows.values()}

    def sender(origin: Origin) -> Sender:
        name, row = squashed(origin.name), rows.get(origin.key)
        # Anonymous marking gives everyone one name: Participant, in the site's language.
        is_everyones = len(keys_by_name) == 1 and len(keys_by_name[origin.name]) > 1
        if is_everyones or name == "participant" or (row and not row.name):
            return Sender(row=row)
        is_theirs = row is not None and could_be(origin.name, row.name)
        if name not in people and (not origin.key or name in members or (row and not is_theirs)):
            return Sender(origin.name, is_group=True, members=tuple(members.get(name, ())))
        return Sender(origin.name, ids_within(origin.name), row if is_theirs else None)

    return [sender(each.origin) for each in files]


def read_gradebook(sheet: Sheet) -> Layout | None:
    everything = list(sheet.body())
    body = [line for line in everything if _PARTICIPANT.fullmatch(line.cells[0])]
    # Someone may have added a row of totals or notes.
    if 2 * len(body) <= len(everything) or len({line.cells[0].rstrip(digits) for line in body}) != 1:
        return None
    columns = [list(cells) for cells in zip(*(line.cells for line in body), strict=True)]
    grade = _grade_column(columns)
    maximum = float(columns[grade + 1][0].replace(",", "."))
    rows = [_row(line, grade) for line in body]
    return Layout(rows, [Column(grade, sheet.headings[grade], lambda: maximum)], is_for_one_assignment=True)


def _grade_column(columns: Sequence[Sequence[str]]) -> int:
    """It follows the identifier and status, and is followed by the same maximum, or scale, in every row."""
    for index in reversed(range(2, len(columns) - 1)):
        grades, beside = set(columns[index]) - {""}, set(columns[index + 1])
        if len(beside) > 1:
            continue
        [limit] = beside
        if _NUMBER.fullmatch(limit) and all(map(_NUMBER.fullmatch, grades)):
            return index
        if "\n" in limit and index + 2 < len(columns) and grades <= set(map(str.strip, limit.splitlines())):
            break
    cause = "This Moodle worksheet has no maximum beside its grades: it uses a scale, has no grade, or was edited."
    raise InputError(cause, "See that the assignment's grade type is Point, and download the worksheet again.")


def _row(line: Line, grade: int) -> Row:
    """Between the identifier and the grade come the name and ids (unless anonymous), status, group and marker."""
    about = line.cells[1:grade]
    row = Row(line.index, re.sub(r"\D", "", line.cells[0]))
    if len(about) > 1:
        ids = [cell for cell in about[1:-1] if len(cell) > 2 and " " not in cell]
        row = replace(row, name=about[0], ids=(*ids_in(line), *ids), groups=tuple(filter(None, about[1:])))
    phrases = [cell for cell in about[1:] or about if " " in cell]  # a late status has several words
    status = line.by_heading.get("status") or next(iter(phrases), "")
    return replace(row, is_late=bool(_LATE.match(status)))


def returned(origin: Origin) -> Returned | None:
    """This form suits every version, provided that the name has no underscore."""
    name = origin.stem.removesuffix(f"_{origin.key}_assignsubmission_") or origin.name or "Participant"
    folder = f"{re.sub('[_/]', ' ', name)}_{origin.key}_assignsubmission_file_"
    return Returned(f"{folder}/feedback.pdf") if origin.key else None


MOODLE = Lms(
    name="moodle",
    title="Moodle",
    read_path=read_path,
    senders=senders,
    read_gradebook=read_gradebook,
    returned=returned,
    gradebook_step=(
        "In the Moodle assignment's submissions, choose Upload grading worksheet, and give it {file}. If you have "
        'uploaded marks or feedback before, tick "Allow updating records that have been modified more recently".'
    ),
    feedback_step=(
        "In Moodle, choose Upload multiple feedback files in a zip, and give it {file}. Do this after the worksheet, "
        "or Moodle will skip its rows."
    ),
)
