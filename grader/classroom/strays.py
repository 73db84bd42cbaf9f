"""Files that belong to nobody in the set. They are kept, so that an override can give one to its student."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from exercises.files.errors import InputError
from grader.classroom.attempts import Sent
from grader.classroom.history import KeptFile, file_data, free_name, kept_upload, stored_file
from grader.classroom.layout import STRAYS


@dataclass(frozen=True)
class Stray:
    file: KeptFile
    why: str
    source: str = ""  # the folder or zip that it came in, if that is known

    @property
    def name(self) -> str:
        return self.file.name


@dataclass(frozen=True)
class Arrivals:
    """What one folder, zip or file holds."""

    source: str
    by_student: Mapping[str, Sequence[Sent]]
    strays: Sequence[Stray]


def load_strays(out: Path, listed: Mapping[str, str]) -> list[Stray]:
    """`listed` are those that results.json names, which is all that the first release kept of them."""
    try:
        stored = json.loads((out / STRAYS).read_bytes())
        return [Stray(stored_file(each), each["why"], each["source"]) for each in stored]
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        lost = InputError("No copy of this file was kept.", "Grade its download again.")
        return [Stray(KeptFile(path, Sent(kept_upload(path, {}), lost)), why) for path, why in listed.items()]


def strays_text(strays: Sequence[Stray]) -> str:
    return json.dumps([file_data(each.file) | {"why": each.why, "source": each.source} for each in strays])


def strays_after(earlier: Sequence[Stray], arrivals: Arrivals, given_away: Collection[str]) -> list[Stray]:
    """One stays until it turns up as a student's, or its own folder or zip comes again without it."""
    owned = {sent.digest for files in arrivals.by_student.values() for sent in files} if earlier else set()
    again = {_identity(each) for each in arrivals.strays}
    strays = {
        _identity(each): each
        for each in earlier
        if each.name in given_away
        or _identity(each) in again
        or (each.source not in ("", arrivals.source) and each.file.sent.digest not in owned)
    }
    names = {each.name for each in strays.values()}
    for each in arrivals.strays:
        known = strays.get(_identity(each))
        name = known.name if known else free_name(each.name, names)
        names.add(name)
        strays[_identity(each)] = Stray(KeptFile(name, each.file.sent), each.why, arrivals.source)
    return list(strays.values())


def _identity(stray: Stray) -> str:
    return f"{stray.file.sent.digest} {stray.file.sent.upload.path}"
