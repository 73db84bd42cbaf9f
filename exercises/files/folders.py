"""Changing a set or a results folder: one run at a time, and all of its files or none.

A run writes its files into a hidden folder, and then moves them into place. The first move decides. Before it, the
next run throws the hidden folder away; after it, the next run finishes the moves.
"""

import errno
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from exercises.files.errors import InputError
from exercises.files.writing import write_whole

LONGEST_WAIT = 120  # seconds, for another run to finish
_LOCK, _PENDING = ".dendrograde-lock", ".dendrograde-pending"
_CLOSE_IT = "If it is open in another program, close it. Then run again."


@dataclass(frozen=True)
class Changes:
    """A held folder's new files, named by their paths inside it. Nothing shows until `commit`."""

    folder: Path

    @cached_property
    def _files(self) -> Path:
        return self.folder / _PENDING / "files"

    @property
    def _plan(self) -> Path:
        return self.folder / _PENDING / "plan.json"

    def write(self, name: str, content: bytes | str) -> None:
        path = self._files / name
        try:
            if not (parent := path.parent).is_dir():
                parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        except OSError as error:
            raise self._refusal(self.folder / name, error) from None

    def staged(self, name: str) -> Path:
        """Where the file waits, if this run has written it."""
        return self._files / name

    def newest(self, name: str) -> Path:
        """Where the file is now: waiting to be moved, or already in the folder."""
        return self.staged(name) if self.staged(name).exists() else self.folder / name

    def commit(self, first: str, removing: Iterable[str] = ()) -> None:
        """`first` is the new file whose move decides. A name that was also written is not removed."""
        removed = sorted(name for name in removing if not (self._files / name).exists())
        targets = [target for _, target in _moves(self._files, self.folder)]
        for target in (*targets, *(self.folder / name for name in removed)):
            try:
                _check_writable(target)
            except OSError as error:
                raise self._refusal(target, error) from None
        write_whole(self._plan, json.dumps({"first": first, "removed": removed}))
        try:
            (self.folder / first).parent.mkdir(exist_ok=True)
            os.replace(self._files / first, self.folder / first)
        except OSError as error:
            raise self._refusal(self.folder / first, error) from None
        self.settle()

    def settle(self) -> None:
        """Finish the changes if they were decided, and otherwise drop them."""
        if self.is_decided():
            try:
                for source, target in list(_moves(self._files, self.folder)):
                    os.replace(source, target)
                for name in json.loads(self._plan.read_bytes())["removed"]:
                    (self.folder / name).unlink(missing_ok=True)
            except OSError as error:
                cause = f"It cannot be written ({error.strerror}), so this folder is only partly up to date."
                raise InputError(cause, _CLOSE_IT, file=str(error.filename2 or error.filename or self.folder)) from None
        self._drop()

    def abandon(self) -> None:
        if not self.is_decided():
            self._drop()

    def is_decided(self) -> bool:
        return self._plan.exists() and not (self._files / json.loads(self._plan.read_bytes())["first"]).exists()

    def _drop(self) -> None:
        self._plan.unlink(missing_ok=True)  # first, or a half-deleted folder would look decided
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder / _PENDING)

    @staticmethod
    def _refusal(path: Path, error: OSError) -> InputError:
        return InputError(
            f"It cannot be written ({error.strerror}), so nothing was changed.", _CLOSE_IT, file=str(path)
        )


@contextmanager
def holding(folder: Path) -> Iterator[Changes]:
    """Wait for the folder, and finish whatever a stopped run left in it. It is made if need be."""
    from filelock import FileLock, Timeout  # slow to import

    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(LONGEST_WAIT)
    except Timeout:
        raise InputError("Another run is using this folder.", "Try again when it ends.", file=str(folder)) from None
    changes = Changes(folder)
    with lock:
        try:
            changes.settle()
            yield changes
        finally:
            with suppress(OSError):  # what cannot be tidied away now does no harm to the next run
                changes.abandon()
                (folder / _LOCK).unlink()
                if is_new:
                    folder.rmdir()  # only if it is still empty


def finish_stopped_run(folder: Path) -> None:
    """For a run that only reads the folder."""
    if Changes(folder).is_decided():
        with holding(folder):
            pass


def refuse_to_take_over(folder: Path, names: Iterable[str], kind: str) -> None:
    """For a folder that is not ours yet: these files and folders will be, so they must hold nothing now."""
    for name in names:
        path = folder / name
        if path.is_file() or (path.is_dir() and any(path.iterdir())):
            cause = f"This folder does not hold {kind}, but it has its own '{name}', which would be overwritten."
            raise InputError(cause, "Use a new --out folder.", file=str(folder))


def _moves(staged: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """A folder that is new moves whole."""
    for source in sorted(staged.iterdir()):
        target = folder / source.name
        if source.is_dir() and target.is_dir():
            yield from _moves(source, target)
        else:
            yield source, target


def _check_writable(path: Path) -> None:
    """Windows cannot replace a file that Excel or a PDF reader has open, and will not open it for writing either."""
    if path.exists():
        path.open("r+b").close()
    if not os.access(path.parent, os.W_OK) and path.parent.exists():
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
