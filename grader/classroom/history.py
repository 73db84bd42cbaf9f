"""Every file that a student has sent. None is dropped, and an older one never displaces a later one."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import count
from pathlib import Path
from typing import Any

from exercises.files.errors import InputError
from exercises.sets.problem_set import Student
from grader.classroom.attempts import Sent
from grader.classroom.digests import digest_of
from grader.classroom.downloads import Upload
from grader.classroom.layout import marks_name
from grader.classroom.lms import Origin
from grader.classroom.records import Record
from grader.feedback.result_json import error_data
from grader.marks import Flag


class _Age(Enum):
    """Of a file that arrives, beside those that count so far."""

    OLDER = "older"
    UNCLEAR = "unclear"
    LATER = "later"


@dataclass(frozen=True)
class KeptFile:
    name: str  # what an override calls it: its path in the download, numbered if another has that path
    sent: Sent
    is_latest: bool = True  # one of the files that count, unless an override picks another


@dataclass(frozen=True)
class History:
    files: tuple[KeptFile, ...] = ()
    digest: str = ""  # of the latest files
    deliveries: tuple[str, ...] = ()  # for each time that the latest changed, a digest of all that came, byte for byte

    @property
    def latest(self) -> list[Sent]:
        return [each.sent._replace(kept_as=each.name) for each in self.files if each.is_latest]

    def with_arrivals(self, arrivals: Sequence[Sent]) -> "History":
        delivery = digest_of(*(each.content for each in arrivals))
        arrived = {each.digest: each for each in sorted(arrivals, key=lambda each: each.upload.origin.time)}
        files = {each.sent.digest: each for each in self.files}
        ages = {key: self._age(sent.upload, files.get(key)) for key, sent in arrived.items()}
        news = {key for key, age in ages.items() if age is not _Age.OLDER}
        if delivery in self.deliveries[:-1]:  # the first release kept only this trace of replaced files
            news &= files.keys()
        for key, sent in arrived.items():
            if key in files:
                files[key] = replace(files[key], sent=_better_described(files[key].sent, sent))
            else:
                files[key] = KeptFile(free_name(sent.upload.path, [each.name for each in files.values()]), sent, False)
        if not news:
            return replace(self, files=tuple(files.values()))
        is_unclear = _Age.UNCLEAR in ages.values()  # then both count, which sends the student to review
        latest = news | {key for key, each in files.items() if each.is_latest and (is_unclear or key in arrived)}
        kept = tuple(replace(each, is_latest=key in latest) for key, each in files.items())
        was_latest = {each.digest for each in self.latest}
        if latest == was_latest or self.deliveries[-1:] == (delivery,):
            return replace(self, files=kept)
        return History(kept, digest_of(sorted(latest)), (*self.deliveries, delivery))

    def _age(self, upload: Upload, seen: KeptFile | None) -> _Age:
        """The LMS decides, where it can. Otherwise a file that has not been seen is later, unless its date objects."""
        origin = upload.origin
        if any(origin.is_before(each.sent.upload.origin) for each in self.files):
            return _Age.OLDER
        if seen:
            return _Age.LATER if seen.sent.upload.origin.is_before(origin) else _Age.OLDER
        rivals = [each.upload for each in self.latest if not each.upload.origin.is_before(origin)]
        dated_later = [each for each in rivals if upload.is_dated_before(each)]
        if not dated_later:
            return _Age.LATER
        # Copying a file can change its date, so only two downloads from one LMS are sure to be comparable.
        return _Age.OLDER if origin.lms and all(each.origin.lms == origin.lms for each in dated_later) else _Age.UNCLEAR


def _better_described(kept: Sent, again: Sent) -> Sent:
    """A file that comes again keeps what an LMS said of it, which is needed to send its feedback back."""
    known, told = kept.upload.origin, again.upload.origin
    is_poorer = (known.lms and not told.lms) or told.is_before(known)
    first_dated = min(filter(None, (kept.upload.dated, again.upload.dated)), default=0)
    dated = again.upload.dated if known.is_before(told) else first_dated
    return again._replace(upload=replace(kept.upload if is_poorer else again.upload, dated=dated))


def kept_upload(path: str, lms: Mapping[str, str], dated: int = 0) -> Upload:
    """Where it lay means nothing once the download is gone."""
    return Upload(Path(), None, path, Origin.restored(lms) if lms else Origin(file=path.rpartition("/")[2]), dated)


def free_name(path: str, taken: Collection[str]) -> str:
    numbered = (f"{path} #{number}" if number > 1 else path for number in count(1))
    return next(name for name in numbered if name not in taken)


def load_history(out: Path, student: Student, record: Record) -> History:
    if not (record.file or record.digest):
        return History()
    name = marks_name(student)
    try:
        data = json.loads((out / name).read_bytes())
        # The first release kept one file, and described it in results.json.
        only_file = data | {"name": record.file, "path": record.file, "lms": record.origin.stored(), "is_latest": True}
        files = tuple(map(stored_file, data.get("files", [only_file])))
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        lost = InputError(f"The stored copy in {name} is lost.", "Grade their file again.")
        files = (KeptFile(record.file, Sent(kept_upload(record.file, {}), lost)),)
    return History(files, record.digest, record.deliveries)


def file_data(kept: KeptFile) -> dict[str, Any]:
    sent = kept.sent
    data = {"name": kept.name, "is_latest": kept.is_latest, "doubts": sent.flags}
    data |= {"path": sent.upload.path, "lms": sent.upload.origin.stored(), "dated": sent.upload.dated}
    try:
        return data | {"submission": sent.text()}
    except InputError as error:
        return data | {"submission": "", "error": error_data(error)}


def stored_file(data: dict[str, Any]) -> KeptFile:
    has_text = data["submission"] or "error" not in data
    content = data["submission"].encode() if has_text else InputError(**data["error"])
    upload = kept_upload(data["path"], data["lms"], data.get("dated", 0))
    sent = Sent(upload, content, tuple(Flag(*doubt) for doubt in data["doubts"]))
    return KeptFile(data["name"], sent, data["is_latest"])
