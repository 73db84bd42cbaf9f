"""Long jobs: every core, and a progress bar."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Run = Callable[[Iterable[Callable[[], Any]]], Iterator[Any]]  # the outcome of each task, in order
MOST_JOBS = 61  # Windows allows no more
LARGEST_GROUP = 32  # items sent to a worker at once; an interrupted run waits for the groups that have begun

_work: Callable[[Any], Any]  # in a worker, what it does with each item


def jobs_for(items: int, per_job: int, most: int | None) -> int:
    """How many processes to use: each needs `per_job` items to pay for its start."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(most or cores, items // per_job, MOST_JOBS))


def jobs_for_class(students: int, pdf: bool, most: int | None) -> int:
    return jobs_for(students, 16 if pdf else 100, most)


def for_each(work: Callable[[Item], Outcome], items: Sequence[Item], label: str, jobs: int) -> list[Outcome]:
    return list(outcomes_of(work, items, label, jobs))


def outcomes_of(
    work: Callable[[Item], Outcome], items: Sequence[Item], label: str, jobs: int
) -> Generator[Outcome, None, None]:
    """The outcome for each item, in order. `work` is sent to each process once, so it may carry a whole set."""
    if jobs == 1:
        yield from with_progress(map(work, items), len(items), label)
        return
    with _pool(jobs, work) as pool:
        yield from with_progress(pool.map(_do_work, items, chunksize=_group_size(len(items), jobs)), len(items), label)


def in_groups(items: Sequence[Item], jobs: int) -> list[Sequence[Item]]:
    size = _group_size(len(items), jobs)
    return [items[start : start + size] for start in range(0, len(items), size)]


def _group_size(items: int, jobs: int) -> int:
    """Each process gets several groups, so that they finish together."""
    return max(1, min(LARGEST_GROUP, items // (4 * jobs)))


@contextmanager
def workers(jobs: int, ahead: int) -> Iterator[Run]:
    """A way to run tasks on so many processes. They keep `ahead` of the outcomes taken, so tasks may be endless."""
    if jobs == 1:
        yield partial(map, _call)
        return
    with _pool(jobs, _call) as pool:
        yield partial(_run_ahead, pool, ahead)


def _run_ahead(pool: "Executor", ahead: int, tasks: Iterable[Callable[[], Outcome]]) -> Iterator[Outcome]:
    futures = map(pool.submit, tasks)
    started = deque(islice(futures, ahead))
    while started:
        yield started.popleft().result()
        started.extend(islice(futures, 1))


@contextmanager
def _pool(jobs: int, work: Callable[[Any], Any]) -> Iterator["Executor"]:
    from concurrent.futures import ProcessPoolExecutor  # slow to import, and a browser has no processes

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # after Ctrl-C, it finishes the files that it is writing
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """A killed run cannot stop its workers, which would go on writing into the folder and then wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do_work(item: object) -> Any:
    return _work(item)


def _call(task: Callable[[], Outcome]) -> Outcome:
    return task()


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, delay=0.5, leave=False, bar_format="{l_bar}{bar}| {remaining} left")
