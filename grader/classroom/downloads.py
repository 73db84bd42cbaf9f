"""The files of a folder, a zip or an LMS download, with whatever their names say about who sent them."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import MAX_BYTES, read_bytes
from exercises.sets.problem_set import key_path
from grader.classroom.lms import Origin, origin_of

MAX_ENTRIES = 100_000
MAX_UNPACKED = 4_000_000_000
MAX_INNER_ENTRIES = 1000  # in a zip that one student sent
SAME_SITTING = 300  # seconds: files saved closer together than this may have been saved in any order
ANSWER_SUFFIXES = (".yaml", ".yml", ".txt", ".json")
_UNDATED_YEAR = 1980  # of a zip's entry that was given no time
_LITTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.(?![./])|~\$|thumbs\.db$|desktop\.ini$)|^index\.html$|~$")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError, OSError)


@dataclass(frozen=True)
class Upload:
    container: Path  # the file itself, or the zip that holds it
    entry: int | None  # its position in the zip
    path: str  # as the instructor sees it
    origin: Origin
    dated: int = 0  # when it was sent or last saved, in seconds since 1970; 0 if that is not known

    @property
    def may_be_answer(self) -> bool:
        return self.origin.file.lower().endswith((*ANSWER_SUFFIXES, ".zip"))

    def is_dated_before(self, other: "Upload") -> bool:
        return 0 < self.dated < other.dated - SAME_SITTING


def list_uploads(source: Path, ignoring: Path | None = None) -> list[Upload]:
    if source.is_dir():
        found = [_loose_file(path, name) for path, name in _walk(source, ignoring)]
    elif source.suffix.lower() == ".zip" and not origin_of(source.name).lms:
        found = _entries(source)
    else:
        # The folder around a lone file may be all that says whose it is.
        whole = _loose_file(source, f"{source.resolve().parent.name}/{source.name}")
        return [whole if whole.origin.lms else _loose_file(source, source.name)]
    uploads = sorted((each for each in found if not _LITTER.search(each.path)), key=lambda each: each.path)
    if not uploads:
        raise InputError("There are no submissions here.", "Give a folder, a zip or one answer file.", file=str(source))
    return uploads


def _entries(source: Path) -> list[Upload]:
    with _zip(source) as archive:
        entries = archive.infolist()
    if len(entries) > MAX_ENTRIES or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        cause = f"The zip is past the limit of {MAX_ENTRIES:,} files or {MAX_UNPACKED // 10**9} GB unpacked."
        raise InputError(cause, "Unpack the answer files, and grade that folder.", file=str(source))
    zipped = source.stat().st_mtime
    return [
        _described(source, index, _entry_name(entry), _entry_time(entry, zipped))
        for index, entry in enumerate(entries)
        if not entry.is_dir()
    ]


def _refuse_folder(error: OSError) -> None:
    """Passing over it would report its students as missing."""
    cause = f"This folder cannot be read ({error.strerror})."
    raise InputError(cause, "Mend its permissions, or move it away.", file=str(error.filename))


def _walk(folder: Path, ignoring: Path | None) -> Iterator[tuple[Path, str]]:
    """Each file, with its path inside the folder."""
    count, skipped = 0, ignoring and ignoring.resolve()
    for parent, folders, files in os.walk(folder, onerror=_refuse_folder):
        folders[:] = [name for name in folders if not _is_passed_over(Path(parent, name), skipped)]
        if (count := count + len(files)) > MAX_ENTRIES:
            raise InputError(f"The folder is past the limit of {MAX_ENTRIES:,} files.", file=str(folder))
        here = Path(parent)
        inside = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        yield from ((path, inside + name) for name in files if (path := here / name).is_file())


def _is_passed_over(folder: Path, skipped: Path | None) -> bool:
    """A set holds the solutions, and a results folder holds commented answers. Neither was handed in."""
    is_set = os.path.isfile(key_path(folder))
    is_results = os.path.isfile(folder / "results.json") and os.path.isdir(folder / "marks")
    return is_set or is_results or folder.name.startswith(".") or folder.resolve() == skipped


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # many zip tools write UTF-8 names without saying so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _entry_time(entry: zipfile.ZipInfo, zipped: float) -> float:
    """It is on the server's clock, which may be hours ahead, but it cannot be later than its zip."""
    stated = _seconds(entry.date_time) if entry.date_time[0] > _UNDATED_YEAR else 0
    return min(stated or zipped, zipped)


def _seconds(year_to_second: Sequence[int]) -> float:
    try:
        year, month, day, hour, minute, second = year_to_second
        return datetime(year, month, day, hour, minute, second).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0


def _loose_file(file: Path, path: str) -> Upload:
    return _described(file, None, path, file.stat().st_mtime)


def _described(container: Path, entry: int | None, path: str, saved: float) -> Upload:
    path = path.encode(errors="replace").decode()
    origin = origin_of(path)
    sent = _seconds([int(number) for number in re.findall(r"\d+", origin.time)])
    return Upload(container, entry, path, origin, int(sent or saved))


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
                yield _unwrapped(data) if upload.origin.file.lower().endswith(".zip") else data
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
