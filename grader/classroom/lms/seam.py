"""What an LMS's file must provide, and the records that it speaks in."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from exercises.files.csv_tables import Sheet

ANY_FOLDERS = "(?:[^/]*/)*?"  # a download may have been unpacked into a folder


@dataclass(frozen=True)
class Origin:
    """What a download says about one file. For a file from no LMS, that is only its name."""

    lms: str = ""
    key: str = ""  # the LMS's id for the sender
    name: str = ""  # the sender's
    time: str = ""  # sorts by time, and tells attempts apart; empty if the download does not say
    stem: str = ""  # what the name of a returned file must start with
    file: str = ""  # the name that the student gave it; empty for a receipt that the LMS wrote
    is_late: bool = False
    serial: int = 0  # where there is no time: a number that the LMS makes larger for each later upload

    @classmethod
    def matching(cls, lms: str, pattern: str, path: str) -> "Origin | None":
        """The origin whose fields are the pattern's named groups. A group `late` says that it is late."""
        match = re.fullmatch(ANY_FOLDERS + pattern, path)
        return cls.restored({"lms": lms, "file": ""} | match.groupdict("")) if match else None

    @property
    def account(self) -> str:
        """The same for all the files of one sender, even an anonymous one."""
        return f"{self.lms} {self.key or self.stem.rpartition('_')[0]}".strip()

    def is_before(self, other: "Origin") -> bool:
        """Whether the LMS shows that this file was sent earlier than the other."""
        return self.lms == other.lms and ("" < self.time < other.time or 0 < self.serial < other.serial)

    def stored(self) -> dict[str, str]:
        if not self.lms:
            return {}
        fields = {"lms": self.lms, "key": self.key, "stem": self.stem, "time": self.time, "file": self.file}
        if self.is_late:
            fields["late"] = "yes"
        if self.serial:
            fields["serial"] = str(self.serial)
        return fields

    @classmethod
    def restored(cls, stored: Mapping[str, str]) -> "Origin":
        texts = {field: stored.get(field, "") for field in ("lms", "key", "name", "time", "stem")}
        file, serial = stored.get("file", "answer.yaml"), int(stored.get("serial") or 0)
        return cls(**texts, file=file, is_late=bool(stored.get("late")), serial=serial)


@dataclass(frozen=True)
class Row:
    """One student's row of a gradebook."""

    index: int  # among the sheet's rows
    key: str  # the id that the LMS puts in the names of downloaded files
    ids: tuple[str, ...] = ()  # those that a roster may have, best first
    name: str = ""
    groups: tuple[str, ...] = ()  # the cells that may name their group
    is_late: bool = False


@dataclass(frozen=True)
class Column:
    """A column of a gradebook that takes marks."""

    index: int
    title: str
    # Called only for the chosen column. It raises InputError where the file does not say.
    maximum: Callable[[], float]


@dataclass(frozen=True)
class Layout:
    """An LMS's reading of a gradebook."""

    rows: Sequence[Row]
    columns: Sequence[Column]
    is_for_one_assignment: bool = False
    # If given, the upload holds nothing but the new marks, each beside so many first cells of its row.
    identity_columns: int | None = None


@dataclass(frozen=True)
class Delivered:
    origin: Origin
    text: str  # empty if the file is not text


@dataclass(frozen=True)
class Sender:
    """Who the LMS says sent a file."""

    name: str = ""  # empty if they are anonymous
    ids: tuple[str, ...] = ()  # that a roster may have
    row: Row | None = None
    usernames: tuple[str, ...] = ()  # if any are given, one is the sender's
    is_group: bool = False
    members: tuple[Row, ...] = ()  # as many of the group as are known


@dataclass(frozen=True)
class Returned:
    """A feedback file as the LMS takes it back."""

    path: str  # in the zip
    kind: str = "pdf"  # or yaml, for the student's own file with comments


@dataclass(frozen=True)
class Lms:
    name: str  # as results store it
    title: str
    read_path: Callable[[str], Origin | None]  # None if the path is not from this LMS's download
    # One for each file of the download. The rows are the gradebook's, by key, if there is one.
    senders: Callable[[Sequence[Delivered], Mapping[str, Row]], list[Sender]]
    read_gradebook: Callable[[Sheet], Layout | None]  # None if the sheet is not this LMS's
    # For a student who sent nothing, the origin has only the key and name of their row.
    returned: Callable[[Origin], Returned | None]
    gradebook_step: str  # how to upload {file}
    feedback_step: str = ""  # likewise; empty if it takes no feedback in bulk
