"""Parallel maps: threads for functions that wait for other processes, and forks for CPU-bound Python."""

import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from autograder.utils.linux import set_parent_death_signal

T = TypeVar("T")
R = TypeVar("R")
_CHUNK_SIZE = 16
_worker_state: dict[str, Any] = {}


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_threads(
    function: Callable[[T], R], items: Iterable[T], thread_count: int | None = None
) -> Iterator[tuple[T, R]]:
    """Yield (item, result) in order of completion, with at most twice `thread_count` items in memory.

    The default is one thread more than the cores, so that no core is idle while a result is scored and stored.
    """
    thread_count = thread_count or count_cores() + 1
    executor, remaining_items, pending = ThreadPoolExecutor(thread_count), iter(items), dict[Future[R], T]()
    try:
        while True:
            next_items = itertools.islice(remaining_items, 2 * thread_count - len(pending))
            pending |= {executor.submit(function, item): item for item in next_items}
            if not pending:
                return
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def map_in_forks(function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Yield the results in order. Workers inherit `function` and `items`, so only the results are pickled."""
    worker_count = min(count_cores(), len(items) // (2 * _CHUNK_SIZE))
    # Forking is safe only on Linux, and only in a single-threaded process.
    if worker_count < 2 or sys.platform != "linux" or threading.active_count() > 1:
        yield from map(function, items)
        return
    context = multiprocessing.get_context("fork")
    executor = ProcessPoolExecutor(worker_count, context, _initialize_worker, (function, items))
    try:
        yield from executor.map(_process_item, range(len(items)), chunksize=_CHUNK_SIZE)
    finally:
        executor.shutdown(cancel_futures=True)


def _initialize_worker(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    set_parent_death_signal()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker_state.update(function=function, items=items)


def _process_item(index: int) -> Any:
    return _worker_state["function"](_worker_state["items"][index])
