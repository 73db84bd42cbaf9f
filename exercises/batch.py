"""Long jobs: every core, a progress bar, and files that are whole or absent."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_batch(
    work: Callable[[Item], Outcome], items: Sequence[Item], label: str, jobs: int | None = None, per_job: int = 16
) -> Iterator[Outcome]:
    """`work` on each item, in order. A process is started only for each `per_job` items, to pay for itself."""
    jobs = min(jobs or cores(), len(items) // per_job)
    if jobs < 2:
        yield from with_progress(map(work, items), len(items), label)
        return
    from concurrent.futures import ProcessPoolExecutor

    # Workers ignore Ctrl-C, so that each finishes the file it is writing. Windows allows 61 of them.
    pool = ProcessPoolExecutor(min(jobs, 61), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        chunk = max(1, min(32, len(items) // (jobs * 8)))
        yield from with_progress(pool.map(work, items, chunksize=chunk), len(items), label)
    finally:
        pool.shutdown(cancel_futures=True)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, delay=0.5, leave=False, unit="")


@contextmanager
def replacing(path: Path) -> Iterator[str]:
    """A temporary name that takes the file's place once written, so that no run leaves half a file."""
    partial = os.path.join(os.path.dirname(path), f".{os.getpid()}.partial")
    try:
        yield partial
        os.replace(partial, path)
    except BaseException as error:
        Path(partial).unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


def write_whole(path: Path, data: bytes | str) -> None:
    with replacing(path) as partial, open(partial, "wb") as file:
        file.write(data.encode(errors="replace") if isinstance(data, str) else data)
