"""Files that are whole or absent, whenever a run stops."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[str]:
    """A temporary name that takes the file's place once written, so that no run leaves half a file."""
    temporary = os.path.join(os.path.dirname(path), f".{os.getpid()}.partial")
    try:
        yield temporary
        os.replace(temporary, path)
    except BaseException as error:
        Path(temporary).unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


def write_whole(path: Path, data: bytes | str) -> None:
    with replacing(path) as temporary, open(temporary, "wb") as file:
        file.write(data.encode(errors="replace") if isinstance(data, str) else data)
