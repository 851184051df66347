"""Where `grade` has its work done: on this machine's cores, or on a cluster's."""

import atexit
from collections.abc import Collection
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path

from graders.config.lab import Lab
from graders.engine.fingerprints import grader_fingerprint, grading_files
from graders.errors import UserError
from graders.interactive.terminal import console
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Method


class Judges:
    def __init__(self, scheduler: str | None, jobs: int | None, *, trusted: bool) -> None:
        self._jobs = jobs
        self._cluster = None
        if scheduler is not None:
            if not find_spec("distributed"):
                raise UserError("--scheduler needs Dask: install Bellmark with its extra, as bellmark[cluster].")
            from graders.engine.cluster import Cluster

            self._cluster = Cluster(scheduler)
            atexit.register(self._cluster.close)
            if not self._cluster.threads:
                console.print(f"Waiting for a worker to join {scheduler}.", soft_wrap=True)
        strongest = self._cluster.strongest if self._cluster else isolation.strongest
        self.method: Method = "none" if trusted else strongest()

    @property
    def cores(self) -> int:
        from graders.engine.pools import cores

        return self._jobs or (self._cluster.cores if self._cluster else cores())

    def pool(self, lab: Lab, skip: Collection[Path]) -> AbstractContextManager[Executor]:
        """`skip` has the submissions, the output and the course file, in case they are kept in the lab's folder."""
        from graders.engine import pipeline, pools  # noqa: F401

        lab.module("checks")  # imported before the judges fork, so that it is paid for once
        if not self._cluster:
            return pools.pool(self.method, self.cores)
        skip = {*skip} - {lab.material("reference"), lab.material("starter")}  # these can be graded too
        files = [] if lab.is_built_in else grading_files(lab, skip)
        return self._cluster.pool(lab, files, grader_fingerprint(lab, "", "", skip))
