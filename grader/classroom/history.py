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
    may_be_latest: bool = False  # it gave way to a file that is later only by its date, which copying renews


@dataclass(frozen=True)
class History:
    files: tuple[KeptFile, ...] = ()
    digest: str = ""  # of the latest files
    deliveries: tuple[str, ...] = ()  # for each time that the latest changed, a digest of all that came, byte for byte

    @property
    def latest(self) -> list[Sent]:
        displaced = tuple(each.sent._replace(kept_as=each.name) for each in self.files if each.may_be_latest)
        return [each.sent._replace(kept_as=each.name, displaced=displaced) for each in self.files if each.is_latest]

    def with_arrivals(self, arrivals: Sequence[Sent]) -> "History":
        delivery = digest_of(*(each.content for each in arrivals))
        arrived = {each.digest: each for each in sorted(arrivals, key=lambda each: each.upload.origin.time)}
        seen = {each.sent.digest: each for each in self.files}
        ages = {key: self._age(sent.upload, seen.get(key)) for key, sent in arrived.items()}
        news = {key for key, age in ages.items() if age is not _Age.OLDER}
        if delivery in self.deliveries[:-1]:  # the first release kept only this trace of replaced files
            news &= seen.keys()
        files = _together(seen, arrived)
        if not news:
            return replace(self, files=tuple(files.values()))
        was_latest = {key for key, each in seen.items() if each.is_latest}
        # Where it is unclear both count, which sends the student to review.
        latest = news | (was_latest if _Age.UNCLEAR in ages.values() else was_latest & arrived.keys())
        displaced = {
            key
            for key, each in seen.items()
            if (each.is_latest or each.may_be_latest)
            and not any(_surely_follows(arrived[new].upload, each.sent.upload) for new in news)
        } - latest
        kept = tuple(
            replace(each, is_latest=key in latest, may_be_latest=key in displaced) for key, each in files.items()
        )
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
        return _Age.OLDER if all(_are_from_one_lms(upload, each) for each in dated_later) else _Age.UNCLEAR


def _are_from_one_lms(one: Upload, other: Upload) -> bool:
    return bool(one.origin.lms) and one.origin.lms == other.origin.lms


def _surely_follows(upload: Upload, earlier: Upload) -> bool:
    """Whether more than its date says so: an LMS's time, a later zip from the same LMS, or taking the other's place."""
    is_next_download = _are_from_one_lms(upload, earlier) and upload.entry is not None
    is_timed = bool(upload.origin.time) or earlier.origin.is_before(upload.origin)
    return is_timed or is_next_download or upload.place == earlier.place


def _together(seen: Mapping[str, KeptFile], arrived: Mapping[str, Sent]) -> dict[str, KeptFile]:
    """All the files, by digest. A new one does not count yet."""
    files = dict(seen)
    for key, sent in arrived.items():
        if key in files:
            files[key] = replace(files[key], sent=_better_described(files[key].sent, sent))
        else:
            files[key] = KeptFile(free_name(sent.upload.path, [each.name for each in files.values()]), sent, False)
    return files


def _better_described(kept: Sent, again: Sent) -> Sent:
    """A file that comes again keeps what an LMS said of it, which is needed to send its feedback back."""
    known, told = kept.upload.origin, again.upload.origin
    is_poorer = (known.lms and not told.lms) or told.is_before(known)
    first_dated = min(filter(None, (kept.upload.dated, again.upload.dated)), default=0)
    dated = again.upload.dated if known.is_before(told) else first_dated
    return again._replace(upload=replace(kept.upload if is_poorer else again.upload, dated=dated))


def kept_upload(path: str, lms: Mapping[str, str]) -> Upload:
    """One that cannot be read again, since its download may be gone."""
    return Upload(Path(), None, path, Origin.restored(lms) if lms else Origin(file=path.rpartition("/")[2]))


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
    sent, upload = kept.sent, kept.sent.upload
    data = {"name": kept.name, "is_latest": kept.is_latest, "may_be_latest": kept.may_be_latest, "doubts": sent.flags}
    data |= {"path": upload.path, "lms": upload.origin.stored(), "dated": upload.dated, "place": upload.place}
    try:
        return data | {"submission": sent.text()}
    except InputError as error:
        return data | {"submission": "", "error": error_data(error)}


def stored_file(data: dict[str, Any]) -> KeptFile:
    has_text = data["submission"] or "error" not in data
    content = data["submission"].encode() if has_text else InputError(**data["error"])
    upload = replace(kept_upload(data["path"], data["lms"]), dated=data.get("dated", 0), place=data.get("place", ""))
    sent = Sent(upload, content, tuple(Flag(*doubt) for doubt in data["doubts"]))
    return KeptFile(data["name"], sent, data["is_latest"], data.get("may_be_latest", False))
