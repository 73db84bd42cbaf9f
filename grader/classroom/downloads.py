"""The files of a folder, a zip or an LMS download, with whatever their names say about who sent them."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import MAX_BYTES, read_bytes

MAX_ENTRIES = 100_000
MAX_UNPACKED = 4_000_000_000
MAX_INNER_ENTRIES = 1000  # in a zip that one student sent
ANSWER_SUFFIXES = (".yaml", ".yml", ".txt", ".json")
_LITTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.(?![./])|~\$|thumbs\.db$|desktop\.ini$)|^index\.html$|~$")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError, OSError)

# In each, `stem` is what a returned file's name must start with.
_LAYOUTS = {
    "moodle": r"(?P<stem>(?P<name>[^/]*?)_(?P<key>\d+)_assignsubmission_)[a-z]+(?:_?/|_)(?P<file>.*)",
    "blackboard": r"[^/]*?_(?P<key>[^/]+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.*)|\.txt)",
    "brightspace": r"(?P<stem>(?P<key>\d+)-\d+ - (?P<name>[^/]*?) ?- (?P<time>[^/-]*\d{4}[^/-]*?))"
    r"(?: - |/)(?P<file>.*)",
    "canvas": r"(?P<stem>(?:(?:LATE_)?anon_[^_/]+_\d+"
    r"|(?P<name>[^/]+?)(?:_(?i:late))?_(?P<key>\d+)_(?:\d+(?=_)|(?=(?:text|link)\.html))))_?(?P<file>[^/]+)",
}
_BRIGHTSPACE_TIMES = ("%b %d, %Y %I%M %p", "%B %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %b %Y %I%M %p", "%d %B %Y %H%M")


class Upload(NamedTuple):
    container: Path  # the file itself, or the zip that holds it
    entry: int | None  # its position in the zip
    path: str  # as the instructor sees it
    lms: str = ""
    key: str = ""  # the LMS's id for the sender
    name: str = ""
    time: str = ""  # sorts by time; empty if the download does not say
    stem: str = ""
    file: str = ""  # the name that the student gave it; empty for a Blackboard receipt

    @property
    def sender(self) -> str:
        """The same for all the files of one LMS account, even an anonymous one."""
        return f"{self.lms} {self.key or self.stem.rpartition('_')[0]}".strip()

    @property
    def may_be_answer(self) -> bool:
        return self.file.lower().endswith((*ANSWER_SUFFIXES, ".zip"))


def list_uploads(source: Path, ignoring: Path | None = None) -> list[Upload]:
    if source.is_dir():
        found = [(path, None, name) for path, name in _walk(source, ignoring)]
    elif source.suffix.lower() == ".zip" and not _described(source, None, source.name).lms:
        with _zip(source) as archive:
            entries = archive.infolist()
        if len(entries) > MAX_ENTRIES or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
            cause = f"The zip is past the limit of {MAX_ENTRIES:,} files or {MAX_UNPACKED // 10**9} GB unpacked."
            raise InputError(cause, "Unpack the answer files, and grade that folder.", file=str(source))
        found = [(source, i, _entry_name(entry)) for i, entry in enumerate(entries) if not entry.is_dir()]  # type: ignore[misc]
    else:
        source.stat()
        # The folder around a lone file may be all that says whose it is.
        whole = _described(source, None, f"{source.resolve().parent.name}/{source.name}")
        return [whole if whole.lms else _described(source, None, source.name)]
    uploads = [_described(*each) for each in sorted(found, key=lambda each: each[2]) if not _LITTER.search(each[2])]
    if not uploads:
        raise InputError("There are no submissions here.", "Give a folder, a zip or one answer file.", file=str(source))
    return uploads


def name_on_receipt(text: str) -> str:
    named = re.match(r"Name: (.{1,200}) \(", text)
    return named[1] if named else ""


def _walk(folder: Path, ignoring: Path | None) -> Iterator[tuple[Path, str]]:
    """Each file, with its path inside the folder."""
    count, skipped = 0, ignoring and ignoring.resolve()
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and Path(parent, name).resolve() != skipped]
        if (count := count + len(files)) > MAX_ENTRIES:
            raise InputError(f"The folder is past the limit of {MAX_ENTRIES:,} files.", file=str(folder))
        here = Path(parent)
        inside = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        yield from ((path, inside + name) for name in files if (path := here / name).is_file())


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # many zip tools write UTF-8 names without saying so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _described(container: Path, entry: int | None, path: str) -> Upload:
    path = path.encode(errors="replace").decode()
    may_be_from_lms = len(path) < 1000 and ("_" in path or " - " in path)
    for lms, pattern in _LAYOUTS.items() if may_be_from_lms else ():
        if match := re.fullmatch(f"(?:.*?/)??{pattern}", path):
            parts = {key: value or "" for key, value in match.groupdict().items()}
            if lms == "brightspace":
                parts["time"] = _sortable(parts["time"])
            return Upload(container, entry, path, lms, **parts)
    return Upload(container, entry, path, file=path.rpartition("/")[2])


def _sortable(time: str) -> str:
    # 915 is a quarter past nine, so the hour is padded before it is read.
    time = re.sub(
        r"\b(\d{1,2})[_.]?(\d\d)(?= [AP]M$|$)", lambda clock: clock[1].zfill(2) + clock[2], " ".join(time.split())
    )
    for form in _BRIGHTSPACE_TIMES:
        with suppress(ValueError):
            return datetime.strptime(time, form).isoformat()
    return ""


@contextmanager
def _zip(source: Path | io.BytesIO) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(source) as archive:
            yield archive
    except FileNotFoundError:
        raise
    except _ZIP_ERRORS as error:
        name = str(source) if isinstance(source, Path) else None
        raise InputError(f"The zip cannot be opened ({error}).", "Download or make it again.", file=name) from None


def read_uploads(uploads: list[Upload]) -> Iterator[bytes | InputError]:
    """The contents of each in turn, or why they cannot be had. Nothing is unpacked to disk."""
    in_zip = next((upload.container for upload in uploads if upload.entry is not None), None)
    with _zip(in_zip) if in_zip else nullcontext() as archive:
        for upload in uploads:
            try:
                if archive and upload.entry is not None:
                    data = _read_entry(archive, archive.infolist()[upload.entry])
                else:
                    data = read_bytes(upload.container)
                yield _unwrapped(data) if upload.file.lower().endswith(".zip") else data
            except InputError as error:
                yield error
            except _ZIP_ERRORS as error:
                yield InputError(f"The file cannot be opened ({error}).", "Download it again.")


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Only these two methods unpack in bounded steps.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The file is packed by an unusual method.", "Zip it again, or unpack it first.")
    with archive.open(entry) as file:
        return file.read(MAX_BYTES + 1)


def _unwrapped(data: bytes) -> bytes:
    """The one answer file in a zip that a student sent."""
    with _zip(io.BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist()[:MAX_INNER_ENTRIES] if not _LITTER.search(entry.filename)]
        answers = [entry for entry in entries if entry.filename.lower().endswith(ANSWER_SUFFIXES)]
        if len(answers) != 1:
            raise InputError(f"This zip holds {len(answers)} answer files.", "Send answer.yaml by itself.")
        return _read_entry(archive, answers[0])
