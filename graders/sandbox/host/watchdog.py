"""Ends processes that pass their limits. It goes by CPU time, so a busy machine changes no grade."""

import contextlib
import os
import signal
import threading
import time
from functools import cache
from pathlib import Path

import psutil

from graders.errors import SHORTAGES
from graders.sandbox.wire import Limits

_INTERVAL = 0.1
_POLLS_TO_WRITE_A_TRACEBACK = 10


class Watch:
    """One process under watch. Its session sets `waiting` while a reply is due, and counts `messages`."""

    def __init__(self, pid: int, scratch: Path, limits: Limits) -> None:
        self.waiting = False
        self.messages = 0
        self.verdict = ""  # the kind of fault, once a limit is broken
        self._process = psutil.Process(pid)
        self._scratch = scratch
        self._limits = limits
        self._started = self._progressed = self._last_cpu = self._cpu()
        self._first_memory = self._process.memory_info().rss  # mostly the libraries, which are not the student's
        self._last_messages = 0
        self._idle_polls = 0
        self._polls_since_verdict = 0
        _watches(os.getpid()).add(self)

    def stop(self) -> None:
        _watches(os.getpid()).discard(self)

    def wait_for_end(self) -> None:
        """Waits for a process that has closed its pipes. If it runs on, a limit soon ends it."""
        with contextlib.suppress(psutil.NoSuchProcess):
            while self._process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.002)

    def scratch_is_overfull(self) -> bool:
        size = 0
        entries = 0
        folders = [str(self._scratch)]
        try:
            while folders and entries <= self._limits.scratch_files:
                for entry in os.scandir(folders.pop()):
                    entries = entries + 1
                    size = size + entry.stat().st_size
                    if entry.is_dir():
                        folders.append(entry.path)
        except FileNotFoundError:
            return False
        except OSError as error:
            # Unless the machine is at fault, it is too deep or unreadable, and could hide anything.
            return error.errno not in SHORTAGES
        return entries > self._limits.scratch_files or size > self._limits.scratch_mb * 2**20

    def poll(self) -> None:
        if self.verdict:
            self._polls_since_verdict += 1
            if self._polls_since_verdict > _POLLS_TO_WRITE_A_TRACEBACK:
                self._process.kill()
        elif verdict := self._broken_limit():
            self.verdict = verdict
            # On SIGABRT, faulthandler writes where the code is.
            self._process.send_signal(signal.SIGABRT if psutil.POSIX else signal.SIGTERM)

    def _cpu(self) -> float:
        # On Windows, a virtual environment's python is a launcher for the real one.
        family = [self._process, *(self._process.children() if psutil.WINDOWS else [])]
        return sum(sum(process.cpu_times()[:2]) for process in family)

    def _broken_limit(self) -> str:
        cpu = self._cpu()
        limits = self._limits
        if self.messages != self._last_messages:
            self._progressed = cpu
            self._last_messages = self.messages
        elif self.waiting and cpu == self._last_cpu and self._process.status() in ("sleeping", "stopped"):
            self._idle_polls += 1  # a process that only waits its turn is "running"
        self._last_cpu = cpu
        broken = {
            "hang": cpu - self._progressed > limits.step_cpu_seconds,
            "slow": cpu - self._started > limits.run_cpu_seconds,
            "sleep": self._idle_polls * _INTERVAL > limits.sleep_seconds,
            "memory": self._process.memory_info().rss - self._first_memory > 1.25 * limits.memory_mb * 2**20,
            "disk": self.scratch_is_overfull(),
        }
        return next((kind for kind, is_broken in broken.items() if is_broken), "")


@cache
def _watches(_pid: int) -> set[Watch]:
    """This process's watches. Keyed by process id, because a fork does not inherit the thread."""
    watches: set[Watch] = set()

    def poll_forever() -> None:
        while True:
            time.sleep(_INTERVAL)
            for watch in watches.copy():
                with contextlib.suppress(psutil.Error):
                    watch.poll()

    threading.Thread(target=poll_forever, name="watchdog", daemon=True).start()
    return watches
