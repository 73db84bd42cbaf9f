"""Long jobs: every core, a progress bar, and files that are whole or absent."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Run = Callable[[Iterable[Callable[[], Any]]], Iterator[Any]]  # the outcome of each task, in order
LARGEST_GROUP = 128


def jobs_for(items: int, per_job: int, most: int | None) -> int:
    """How many processes to use: each needs `per_job` items to pay for its start. Windows allows 61."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(most or cores, items // per_job, 61))


def jobs_for_class(students: int, pdf: bool, most: int | None) -> int:
    return jobs_for(students, 16 if pdf else 100, most)


def in_groups(items: Sequence[Item], jobs: int) -> list[Sequence[Item]]:
    """Taking a group through each stage together is about a fifth faster than taking each item through them all."""
    groups, start = [], 0
    while start < len(items):
        # Groups shrink towards the end, so that the processes finish together.
        size = LARGEST_GROUP if jobs == 1 else min(LARGEST_GROUP, 2 + (len(items) - start) // (3 * jobs))
        groups.append(items[start : start + size])
        start += size
    return groups


def run_batch(tasks: list[Callable[[], Outcome]], label: str, jobs: int) -> Generator[Outcome, None, None]:
    """The outcome of each task, in order. The list is emptied, so that what a finished task held is freed."""
    count = len(tasks)
    waiting = (tasks.pop(0) for _ in range(count))
    with workers(jobs, count) as run:
        yield from with_progress(run(waiting), count, label)


@contextmanager
def workers(jobs: int, ahead: int) -> Iterator[Run]:
    """A way to run tasks on so many processes. They keep `ahead` of the outcomes taken, so tasks may be endless."""
    if jobs == 1:
        yield partial(map, _call)
        return
    from concurrent.futures import ProcessPoolExecutor

    def run(tasks: Iterable[Callable[[], Outcome]]) -> Iterator[Outcome]:
        futures = map(pool.submit, tasks)
        started = deque(islice(futures, ahead))
        while started:
            yield started.popleft().result()
            started.extend(islice(futures, 1))

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield run
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # after Ctrl-C, it finishes the files that it is writing
    gc.freeze()  # collecting among what it shares with its parent would copy all of that memory


def _call(task: Callable[[], Outcome]) -> Outcome:
    return task()


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, delay=0.5, leave=False, bar_format="{l_bar}{bar}| {remaining} left")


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
