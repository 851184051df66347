"""Where tasks run. The rest of grading sees only an Executor."""

import multiprocessing
import multiprocessing.connection
import multiprocessing.util
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from graders.sandbox.launchers import Method
from graders.sandbox.shelf import close_launchers

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def pool(method: Method, jobs: int) -> Iterator[Executor]:
    """Judges in processes of their own for the sandbox; threads without it, so that nothing needs fork."""
    executor: Executor
    if method == "none":
        executor = ThreadPoolExecutor(jobs)
    else:
        executor = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), initializer=_become_judge)
        executor.submit(int).result()  # forks now, before this process has threads
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)
        close_launchers()


def _become_judge() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.util.Finalize(None, close_launchers, exitpriority=0)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    multiprocessing.connection.wait([parent.sentinel])
    os._exit(1)


def in_parallel(coordinate: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Results as they finish. Coordinators mostly wait for their tasks, so there are more of them than cores."""
    coordinators = ThreadPoolExecutor(2 * jobs + 2)
    try:
        yield from (
            future.result() for future in as_completed([coordinators.submit(coordinate, item) for item in items])
        )
    finally:
        coordinators.shutdown(wait=False, cancel_futures=True)  # those under way end with the pool
