"""Blackboard: `Homework 3_aokafor_attempt_2026-03-02-09-15-00_answer.yaml`, and the Grade Center's download."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from exercises.files.csv_tables import Sheet, column_key
from exercises.files.errors import InputError, quoted
from grader.classroom.lms.cells import full_name, ids_in, stated_maximum
from grader.classroom.lms.seam import Column, Delivered, Layout, Lms, Origin, Row, Sender

# "attempt" and "Name" are translated, so the time and the colon are relied on.
_TIME = r"\d{4}(?:-\d\d){5}"
_PATH = rf"[^/_]*_(?P<key>[^/]+?)_[^/_\d]+_(?P<time>{_TIME})(?:_(?P<file>.*)|\.txt)"
_RECEIPT = re.compile(r"[^:：\n]{1,30}[:：] *(?P<name>[^\r\n]{1,200}?)(?: ?\([^()\r\n]*\))? *(?:[\r\n]|$)")
_HEADING = re.compile(r"(?P<title>.*?) ?(?:\[(?P<about>[^\[\]]*)\])? ?\|\d+")
# How the column is displayed, in English and its neighbours.
_NOT_POINTS = re.compile(r"(?i)\b(p\w{1,3}[cz]ent\w*|lett?[er]\w{1,3}|buchstabe|te(xt|kst|st)[eo]?|\w+/\w+)$")
_TOTALS = ("Total", "Weighted Total", "Overall Grade")
_USERNAME = 2  # its column, after the family and given names


def read_path(path: str) -> Origin | None:
    return Origin.matching("blackboard", _PATH, path) if re.search(_TIME, path) else None


def senders(files: Sequence[Delivered], rows: Mapping[str, Row]) -> list[Sender]:
    """Only the receipt beside each attempt gives the sender's name."""
    receipts = {each.origin.key: _RECEIPT.match(each.text) for each in files if not each.origin.file}
    names = {key: receipt["name"] for key, receipt in receipts.items() if receipt}
    return [_sender(each.origin.key, names.get(each.origin.key, ""), rows) for each in files]


def _sender(key: str, name: str, rows: Mapping[str, Row]) -> Sender:
    # Titles and usernames may both hold underscores, so the username is one of the key's tails.
    pieces = key.split("_")
    tails = tuple("_".join(pieces[start:]) for start in range(len(pieces)))
    return Sender(name, tails, next((rows[tail] for tail in tails if tail in rows), None), usernames=tails)


def read_gradebook(sheet: Sheet) -> Layout | None:
    header = sheet.headings
    titled = {index: match for index, cell in enumerate(header) if (match := _HEADING.fullmatch(cell))}
    keys = list(map(column_key, header))
    if not titled or ("username" not in keys and min(titled) <= _USERNAME):
        return None
    rows = []
    for line in sheet.body():
        if "username" in keys:
            rows.append(Row(line.index, line.by_heading["username"], ids_in(line), full_name(line)))
        else:
            family, given, username, *others = line.cells[: min(titled)]
            rows.append(Row(line.index, username, (*others[:1], username), f"{given} {family}"))
    columns = [
        Column(index, match["title"], partial(_maximum, match["title"], match["about"] or ""))
        for index, match in titled.items()
        if match["title"] not in _TOTALS
    ]
    return Layout(rows, columns)


def _maximum(title: str, about: str) -> float:
    """`about` is like `Total Pts: 20 Score`."""
    if shown := _NOT_POINTS.search(about):
        cause = f"{quoted(title)} takes its marks as {shown[0]}, not as points."
        raise InputError(cause, "Set its display to Score, and download it again.")
    number = re.search(r"\d(?:[\d., ]*\d)?", about)
    return stated_maximum(number[0] if number else "", title, "Download it again, and leave its heading as it is.")


BLACKBOARD = Lms(
    name="blackboard",
    title="Blackboard",
    read_path=read_path,
    senders=senders,
    read_gradebook=read_gradebook,
    returned=lambda origin: None,
    gradebook_step="In Blackboard's Grade Center, choose Work Offline, then Upload, and give it {file}.",
)
