"""Judges on a Dask cluster. They get the same tasks as local ones, and need no file of this machine."""

import dataclasses
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from distributed import Client, KilledWorker, get_worker
from distributed.client import ClosedClientError
from msgspec.structs import replace

from graders.config.lab import BUILT_IN, Lab
from graders.engine.fingerprints import grader_fingerprint
from graders.engine.retries import Retrying
from graders.engine.student import Job
from graders.errors import UserError
from graders.sandbox.host import isolation
from graders.sandbox.host.launcher_pool import close_launchers
from graders.sandbox.host.launchers import Method

_SECONDS_TO_CONNECT = 10
_LEAST_CORES = 16  # tasks are kept ready for workers that join later


class _Parcel(NamedTuple):
    lab: Lab
    files: tuple[tuple[str, bytes], ...]  # none for a built-in lab
    fingerprint: str


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise UserError(f"No Dask scheduler answers at {address}: {error}") from None

    def close(self) -> None:
        self._client.close()

    @property
    def threads(self) -> int:
        return sum(self._client.nthreads().values())

    @property
    def cores(self) -> int:
        return max(self.threads, _LEAST_CORES)

    def strongest(self) -> Method:
        """The isolation that the workers have. It waits for the first of them."""
        with _failures_explained():
            return self._client.submit(isolation.strongest, pure=False).result()  # type: ignore[no-any-return]

    @contextmanager
    def pool(self, lab: Lab, files: list[tuple[str, bytes]], fingerprint: str) -> Iterator[Executor]:
        """`files` are those of a lab that is not built in, and `fingerprint` is what workers must arrive at too."""
        parcel = _Parcel(lab, tuple(files), fingerprint)
        # As a task's result, it is sent once, and the scheduler can make it again when a worker is lost.
        judges = _Judges(self._client.get_executor(pure=False), self._client.submit(lambda: parcel, pure=False))
        retrying = Retrying(judges, judges)
        try:
            with _failures_explained():
                yield retrying
        finally:
            retrying.shutdown(wait=False, cancel_futures=True)
        with suppress(OSError):
            self._client.run(close_launchers, on_error="ignore")


class _Judges(Executor):
    def __init__(self, executor: Executor, parcel: Any) -> None:
        self._executor = executor
        self._parcel = parcel

    def submit(self, task: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        return self._executor.submit(_on_a_worker, self._parcel, task, *arguments, **options)


@contextmanager
def _failures_explained() -> Iterator[None]:
    carry_on = "What was graded is kept, and the same command carries on from there."
    try:
        yield
    except KilledWorker:
        raise UserError(f"Several workers died in turn on one task: see their logs. {carry_on}") from None
    except (CancelledError, ClosedClientError):
        raise UserError(f"The connection to the scheduler was lost. {carry_on}") from None
    except ModuleNotFoundError as error:
        raise UserError(f"The scheduler and every worker need Bellmark and its libraries: {error}") from None


def _on_a_worker(parcel: _Parcel, task: Callable[..., Any], job: Job, *arguments: Any) -> Any:
    lab = _unpacked(parcel)
    protected = [*job.protected, *isolation.protected_paths(lab)]
    return task(replace(job, lab=lab, protected=protected), *arguments)


@cache
def _unpacked(parcel: _Parcel) -> Lab:
    lab = parcel.lab
    worker = get_worker()
    if parcel.files:
        # Private to the worker's user. Dask removes its directory with the worker.
        lab = dataclasses.replace(lab, folder=Path(tempfile.mkdtemp(dir=worker.local_directory), lab.name))
        for name, content in parcel.files:
            (lab.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (lab.folder / name).write_bytes(content)
    else:
        lab = dataclasses.replace(lab, folder=BUILT_IN / lab.name)
    try:
        fingerprint = grader_fingerprint(lab, "", "", [])
    except UserError as error:
        raise UserError(f"On the worker at {worker.address}: {error}") from None
    if fingerprint != parcel.fingerprint:
        raise UserError(
            f"The worker at {worker.address} has another version of Bellmark, Python, NumPy, Gymnasium, Hypothesis "
            "or one of the lab's libraries, so its scores could differ. Install the same ones everywhere."
        )
    return lab
