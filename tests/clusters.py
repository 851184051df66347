"""A real Dask scheduler and workers, on loopback."""

import json
import subprocess
import sys

import psutil
from support import eventually

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard"]


class Dask:
    def __init__(self, folder):
        self.folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        eventually(lambda: file.exists() and file.read_text().endswith("}"), "the scheduler")
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, prelude="pass"):
        """`prelude` is Python that the worker runs first."""
        script = self.folder / f"prelude{len(self.workers)}.py"
        script.write_text(prelude)
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder, "--preload", script]
        self.workers.append(self._start("worker", self.address, *options))

    def _start(self, *arguments):
        command = [*DASK, *map(str, arguments), *LOOPBACK, "--dashboard-address", "127.0.0.1:0"]
        return psutil.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)

    def stop(self):
        for process in (*self.workers, self.scheduler):
            if process.poll() is None:
                process.kill()
            process.wait()
