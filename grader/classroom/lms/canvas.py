"""Canvas: `okaforada_LATE_4021_880123_answer.yaml`, and the gradebook's export."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from exercises.files.csv_tables import Sheet, column_key
from exercises.sets.names import could_be
from grader.classroom.lms.cells import full_name, ids_in, stated_maximum
from grader.classroom.lms.seam import Column, Delivered, Layout, Lms, Origin, Returned, Row, Sender

_ANONYMOUS = r"(?P<stem>(?P<late>LATE_)?anon_[^_/]+_(?P<serial>\d+))_(?P<file>[^/]+)"
# A text entry or a link has no attachment's number.
_NAMED = (
    r"(?P<stem>(?P<name>[^/]+?)(?P<late>_(?i:late))?_(?P<key>\d+)_(?:(?P<serial>\d+)(?=_)|(?=(?:text|link)\.html)))"
    r"_?(?P<file>[^/]+)"
)
_IDENTITY = ("student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid", "rootaccount")
_NO_MAXIMUM = "Export it again, and keep its Points Possible row."
_KIND_BY_SUFFIX = {"yaml": "yaml", "yml": "yaml", "txt": "yaml", "json": "yaml", "zip": "yaml", "pdf": "pdf"}


def read_path(path: str) -> Origin | None:
    return Origin.matching("canvas", _ANONYMOUS, path) or Origin.matching("canvas", _NAMED, path)


def senders(files: Sequence[Delivered], rows: Mapping[str, Row]) -> list[Sender]:
    return [_sender(each.origin, rows.get(each.origin.key)) for each in files]


def _sender(origin: Origin, row: Row | None) -> Sender:
    # A group's file has the group's name, and the id of one member.
    if row and not could_be(origin.name, row.name):
        return Sender(origin.name, is_group=True, members=(row,))
    return Sender(origin.name, (origin.key, origin.name), row)


def read_gradebook(sheet: Sheet) -> Layout | None:
    header = sheet.headings
    keys = list(map(column_key, header))
    if keys[:2] != ["student", "id"] and keys[:3] != ["lastname", "firstname", "id"]:
        return None
    rows, points = [], [""] * len(header)
    for line in sheet.body():
        if key := line.by_heading["id"]:
            rows.append(Row(line.index, key, (*ids_in(line), key), line.by_heading.get("student") or full_name(line)))
        elif line.cells[0] and not rows:  # Points Possible is the one labelled row above the students
            points = line.cells
    columns = [
        Column(index, titled[1], partial(stated_maximum, points[index], heading, _NO_MAXIMUM))
        for index, heading in enumerate(header)
        if (titled := re.fullmatch(r"(.*) \(\d+\)", heading))
    ]
    # Canvas would offer to put any other mark back as it was at the export, so those are left out.
    identity = max(index for index, key in enumerate(keys) if key in (*_IDENTITY, "section")) + 1
    return Layout(rows, columns, identity_columns=identity)


def returned(origin: Origin) -> Returned | None:
    """Canvas gives a returned file the name of the submitted one, so only a file of the same type will open."""
    kind = _KIND_BY_SUFFIX.get(origin.file.rpartition(".")[2].lower())
    if not origin.stem or kind is None:
        return None
    start, _, last = f"{origin.stem}_{origin.file}".rpartition("_")
    if last.startswith("link"):  # Canvas takes such a file for a submitted link, and drops it
        last = f"feedback-{last}"
    return Returned(f"{start}_{last}", kind)


CANVAS = Lms(
    name="canvas",
    title="Canvas",
    read_path=read_path,
    senders=senders,
    read_gradebook=read_gradebook,
    returned=returned,
    gradebook_step="In Canvas, open Grades, choose Import, and give it {file}. Check the changes that it lists.",
    feedback_step="On the assignment's page in Canvas, choose Re-Upload Submissions, and give it {file}.",
)
