"""Brightspace: `13001-80500 - Ada Okafor - Mar 2, 2026 915 AM - answer.yaml`, and the export of its grades."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from exercises.files.csv_tables import Line, Sheet, column_key
from exercises.sets.names import ids_within
from grader.classroom.lms.cells import full_name, ids_in, stated_maximum
from grader.classroom.lms.dates import sortable
from grader.classroom.lms.seam import Column, Delivered, Layout, Lms, Origin, Returned, Row, Sender

_IN_TIME = r"(?:[^/-]|(?<=\w)-(?=\w))"
_PATH = (
    rf"(?P<stem>(?P<key>\d+)-\d+ - (?P<name>[^/]*?) ?- (?P<time>{_IN_TIME}*\d{{4}}{_IN_TIME}*?))(?: - |/)(?P<file>.*)"
)
_HEADING = re.compile(r"(?P<title>.*) Points Grade(?: <(?P<about>.*)>)?")
# In another language it still ends with a word for points, and maybe one more, before the brackets.
_TRANSLATED = re.compile(r"(?i)(?P<title>.* \w*(?:p(?:oi|u|o)nk?t|poäng)\w*(?: \w+)?) <(?P<about>.*)>")
_NO_MAXIMUM = "Export it again with Points grade ticked, or end its heading with, say, <Numeric MaxPoints:20>."


def read_path(path: str) -> Origin | None:
    origin = Origin.matching("brightspace", _PATH, path) if " - " in path else None
    return origin and replace(origin, time=sortable(origin.time))


def senders(files: Sequence[Delivered], rows: Mapping[str, Row]) -> list[Sender]:
    """The number in a file's name is in no gradebook or roster."""
    return [Sender(each.origin.name, ids_within(each.origin.name)) for each in files]


def read_gradebook(sheet: Sheet) -> Layout | None:
    header = sheet.headings
    matches = [_HEADING.fullmatch(cell) or _TRANSLATED.fullmatch(cell) for cell in header]
    titled = {index: match for index, match in enumerate(matches) if match}
    if not titled and not {"orgdefinedid", "endoflineindicator"} & set(map(column_key, header)):
        return None
    rows = [Row(line.index, "", _ids(line), full_name(line)) for line in sheet.body()]
    columns = [
        Column(index, match["title"], partial(_maximum, match["title"], match["about"] or ""))
        for index, match in titled.items()
    ]
    return Layout(rows, columns)


def _ids(line: Line) -> tuple[str, ...]:
    """Whatever their headings, they start with `#`."""
    return (*ids_in(line), *(cell[1:] for cell in line.cells[:2] if re.match("#.", cell)))


def _maximum(title: str, about: str) -> float:
    stated = re.search(r"(?i)m[aá](?:x|ks)[^:\d]*: ?([\d.,]*\d)", about)
    return stated_maximum(stated[1] if stated else "", title, _NO_MAXIMUM)


def returned(origin: Origin) -> Returned | None:
    return Returned(f"{origin.stem}/feedback.pdf") if origin.stem else None


BRIGHTSPACE = Lms(
    name="brightspace",
    title="Brightspace",
    read_path=read_path,
    senders=senders,
    read_gradebook=read_gradebook,
    returned=returned,
    gradebook_step="In Brightspace, open Grades, choose Import, and give it {file}. Students see the marks at once.",
    feedback_step="In the Brightspace assignment's submissions, choose Add Feedback Files, and give it {file}.",
)
