"""Where tasks run. The rest of grading sees only an Executor."""

import multiprocessing
import multiprocessing.connection
import multiprocessing.util
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    as_completed,
)
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from graders.engine.retries import Retrying
from graders.errors import MachineError, shortages_named
from graders.sandbox.host.launcher_pool import close_launchers
from graders.sandbox.host.launchers import Method

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def pool(method: Method, jobs: int) -> Iterator[Executor]:
    """Judges in processes of their own for the sandbox; threads without it, so that nothing needs fork."""
    first: Executor
    spare: Executor
    if method == "none":
        first = ThreadPoolExecutor(jobs)
        spare = first
    else:
        first = _Processes(jobs)
        first.fork_now()
        spare = _Processes(1)
    executor = Retrying(first, spare)
    try:
        yield executor
    finally:
        for one in (executor, first, spare):
            one.shutdown(cancel_futures=True)
        close_launchers()


class _Processes(Executor):
    """A pool of judges that starts new ones when one has died, as when the system ran out of memory."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: ProcessPoolExecutor | None = None
        self._is_shut_down = False
        self._lock = threading.Lock()

    def fork_now(self) -> None:
        """Forking is quick, but safe only before this process has threads. If it fails, `submit` tries again."""
        close_launchers()  # each judge would inherit the idle ones, and take them for its own
        earlier = set(multiprocessing.active_children())
        try:
            with shortages_named():
                forked = self._new_pool("fork")
                forked.submit(int).result()
            self._pool = forked
        except (MachineError, BrokenExecutor):
            for judge in set(multiprocessing.active_children()) - earlier:
                judge.kill()  # it would wait for tasks for ever

    def submit(self, task: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        with self._lock:
            if self._is_shut_down:
                raise CancelledError
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(task, *arguments, **options)
            self._pool = self._new_pool("spawn")
            return self._pool.submit(task, *arguments, **options)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._is_shut_down = True
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def _new_pool(self, start_method: str) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, multiprocessing.get_context(start_method), initializer=_become_judge)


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
        futures = [coordinators.submit(coordinate, item) for item in items]
        for future in as_completed(futures):
            yield future.result()
    finally:
        coordinators.shutdown(wait=False, cancel_futures=True)  # those under way end with the pool
