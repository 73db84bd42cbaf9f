"""Every file that a student has sent. None is dropped, and an older one never displaces a later one."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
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
        return [each.sent for each in self.files if each.is_latest]

    def with_arrivals(self, arrivals: Sequence[Sent]) -> "History":
        delivery = digest_of(*(each.content for each in arrivals))
        arrived = {each.digest: each for each in sorted(arrivals, key=lambda each: each.upload.origin.time)}
        files = {each.sent.digest: each for each in self.files}
        was_replaced = delivery in self.deliveries[:-1]  # the first release kept only this trace of replaced files
        news = {key for key, sent in arrived.items() if self._is_later(sent, files.get(key))}
        news = news & files.keys() if was_replaced else news
        for key, sent in arrived.items():
            if key in files:
                files[key] = replace(files[key], sent=_better_described(files[key].sent, sent))
            else:
                files[key] = KeptFile(free_name(sent.upload.path, [each.name for each in files.values()]), sent, False)
        if not news:
            return replace(self, files=tuple(files.values()))
        latest = news | {key for key in arrived if files[key].is_latest}
        kept = tuple(replace(each, is_latest=key in latest) for key, each in files.items())
        was_latest = {each.digest for each in self.latest}
        if latest == was_latest or self.deliveries[-1:] == (delivery,):
            return replace(self, files=kept)
        return History(kept, digest_of(sorted(latest)), (*self.deliveries, delivery))

    def _is_later(self, sent: Sent, seen: KeptFile | None) -> bool:
        """The LMS decides, where it can. Otherwise a file is later if it has not been seen."""
        origin = sent.upload.origin
        if any(origin.is_before(each.sent.upload.origin) for each in self.files):
            return False
        return seen is None or seen.sent.upload.origin.is_before(origin)


def _better_described(kept: Sent, again: Sent) -> Sent:
    """A file that comes again keeps what an LMS said of it, which is needed to send its feedback back."""
    known, told = kept.upload.origin, again.upload.origin
    is_poorer = (known.lms and not told.lms) or told.is_before(known)
    return again._replace(upload=kept.upload) if is_poorer else again


def kept_upload(path: str, lms: Mapping[str, str]) -> Upload:
    """Where it lay means nothing once the download is gone."""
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
    sent = kept.sent
    data = {"name": kept.name, "is_latest": kept.is_latest, "doubts": sent.flags}
    data |= {"path": sent.upload.path, "lms": sent.upload.origin.stored()}
    try:
        return data | {"submission": sent.text()}
    except InputError as error:
        return data | {"submission": "", "error": error_data(error)}


def stored_file(data: dict[str, Any]) -> KeptFile:
    has_text = data["submission"] or "error" not in data
    content = data["submission"].encode() if has_text else InputError(**data["error"])
    sent = Sent(kept_upload(data["path"], data["lms"]), content, tuple(Flag(*doubt) for doubt in data["doubts"]))
    return KeptFile(data["name"], sent, data["is_latest"])
