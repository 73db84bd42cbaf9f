"""Brightspace: `13001-80500 - Ada Okafor - Mar 2, 2026 915 AM - answer.yaml`, and the export of its grades."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from exercises.files.csv_tables import Sheet, column_key
from exercises.sets.names import ids_within
from grader.classroom.lms.cells import full_name, ids_in, stated_maximum
from grader.classroom.lms.seam import Column, Delivered, Layout, Lms, Origin, Returned, Row, Sender

_PATH = r"(?P<stem>(?P<key>\d+)-\d+ - (?P<name>[^/]*?) ?- (?P<time>[^/-]*\d{4}[^/-]*?))(?: - |/)(?P<file>.*)"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(
    r"(?P<date>.*) (?P<year>\d{4}),? (?P<hour>\d{1,2})[^\w]?_?(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m\.?)?"
)
_HEADING = re.compile(r"(?P<title>.*) Points Grade(?: <(?P<about>.*)>)?")
_NO_MAXIMUM = "Export it again with Points grade ticked, or end its heading with, say, <Numeric MaxPoints:20>."


def read_path(path: str) -> Origin | None:
    origin = Origin.matching("brightspace", _PATH, path) if " - " in path else None
    return origin and replace(origin, time=sortable(origin.time))


def sortable(time: str) -> str:
    """The time in ISO form, or nothing if its month is not known.

    >>> sortable("Mar 2, 2026 915 AM"), sortable("2 March 2026 6:31 PM"), sortable("2 août 2026 1831")
    ('2026-03-02T09:15:00', '2026-03-02T18:31:00', '')
    """
    match = _TIME.fullmatch(" ".join(time.lower().split()))
    if not match:
        return ""
    days = re.findall(r"\d+", match["date"])
    months = [word[:3] for word in re.findall(r"[^\W\d]+", match["date"]) if word[:3] in _MONTHS]
    if len(days) != 1 or len(months) != 1:
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    return f"{match['year']}-{_MONTHS.index(months[0]) + 1:02}-{int(days[0]):02}T{hour:02}:{match['minute']}:00"


def senders(files: Sequence[Delivered], rows: Mapping[str, Row]) -> list[Sender]:
    """The number in a file's name is in no gradebook or roster."""
    return [Sender(each.origin.name, ids_within(each.origin.name)) for each in files]


def read_gradebook(sheet: Sheet) -> Layout | None:
    header = sheet.headings
    titled = {index: match for index, cell in enumerate(header) if (match := _HEADING.fullmatch(cell))}
    if not titled and not {"orgdefinedid", "endoflineindicator"} & set(map(column_key, header)):
        return None
    rows = [Row(line.index, "", ids_in(line), full_name(line)) for line in sheet.body()]
    columns = [
        Column(index, match["title"], partial(_maximum, match["title"], match["about"] or ""))
        for index, match in titled.items()
    ]
    return Layout(rows, columns)


def _maximum(title: str, about: str) -> float:
    stated = re.search(r"\bMaxPoints: ?([\d.,]*\d)", about)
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
