"""Two ways to get a process for a submission: a confined fork, or a plain process that works anywhere."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal, NoReturn

import msgspec

from graders.errors import MachineError, UserError
from graders.sandbox.guest.libraries import Library
from graders.sandbox.host import shortages
from graders.sandbox.wire import Limits

Method = Literal["landlock", "user", "none"]

_ROOT = str(Path(__file__).parents[3])
_BOOT = "import sys, json; sys.path[:] = json.loads(sys.argv[1]); from {} import main; main(*sys.argv[2:])"
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class LaunchError(UserError):
    """A process could not be started. This is never the submission's fault."""

    def __str__(self) -> str:
        return f"No process could be started for student code:\n{self.args[0]}"


def _fail_to_launch(error_output: str, scratch: Path, limits: Limits) -> NoReturn:
    shortages.require_no_shortage(error_output, scratch)
    if not error_output or "MemoryError" in error_output:  # whatever else stops Python leaves a traceback
        raise shortages.ended_by_the_system("a sandbox")
    shortages.require_memory(limits)
    raise LaunchError(error_output)


@dataclass
class Child:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    log: IO[bytes]  # its standard output and error, where a crash leaves its traceback
    scratch: Path

    def log_tail(self) -> str:
        self.log.seek(max(0, self.log.seek(0, os.SEEK_END) - 20_000))
        return self.log.read().decode(errors="replace")

    def wait_until_ready(self, limits: Limits) -> None:
        if self.replies.read(1) != b"!":
            _fail_to_launch(self.log_tail().strip(), self.scratch, limits)

    def close(self) -> None:
        for stream in (self.requests, self.replies, self.log):
            stream.close()


class Launcher(ABC):
    """Serves one session at a time."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits

    @abstractmethod
    def acquire(self) -> Child: ...

    @abstractmethod
    def release(self, child: Child, *, reusable: bool) -> int | None:
        """A reusable process serves the next session too. Any other is ended, and its exit status returned."""

    def reset(self) -> None:  # noqa: B027
        """Hides earlier sessions from the next one. A launcher without a sandbox does nothing."""

    @abstractmethod
    def close(self) -> None: ...


def launcher(method: Method, lab_folder: Path, limits: Limits, libraries: Sequence[Library] = ()) -> Launcher:
    if method == "none":
        return PlainLauncher(lab_folder, limits, libraries)
    return ForkLauncher(method, lab_folder, limits, libraries)


def _temporary_folder() -> str:
    try:
        return tempfile.gettempdir()
    except FileNotFoundError as error:  # how it reports that it could write in none
        raise MachineError(f"{error.strerror}. Free some space in one, or name another in TMPDIR.") from None


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _start(module: str, arguments: list[str], environment: dict[str, str], **options: Any) -> "subprocess.Popen[bytes]":
    path = [entry for entry in sys.path if entry and Path(entry) != Path.cwd()]
    command = [sys.executable, "-s", "-P", "-c", _BOOT.format(module), json.dumps([_ROOT, *path]), *arguments]
    # A session of its own: Ctrl-C reaches only us, and the child ends when its pipe closes.
    return subprocess.Popen(command, env={**environment, **_ENVIRONMENT}, start_new_session=True, **options)


class ForkLauncher(Launcher):
    def __init__(self, method: Method, lab_folder: Path, limits: Limits, libraries: Sequence[Library] = ()) -> None:
        super().__init__(limits)
        self._scratch = Path(tempfile.mkdtemp(prefix="bellmark-", dir=_temporary_folder())).resolve()
        self._kept: Child | None = None
        self._error_output: str | None = None
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        scratch = str(self._scratch)
        arguments = [str(lab_folder), scratch, method, _as_json(limits), _as_json(libraries)]
        environment = {"PATH": os.defpath, "HOME": scratch, "TMPDIR": scratch}
        environment |= {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        with theirs:
            self._zygote = _start(
                "graders.sandbox.host.zygote",
                arguments,
                environment,
                cwd=scratch,
                stdin=theirs,
                stderr=subprocess.PIPE,
            )

    def acquire(self) -> Child:
        if kept := self._kept:
            self._kept = None
            return kept
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        log = tempfile.TemporaryFile()  # noqa: SIM115
        child = Child(0, os.fdopen(requests, "wb", buffering=0), os.fdopen(replies, "rb"), log, self._scratch)
        try:
            socket.send_fds(self._socket, [b"f"], [their_requests, their_replies, log.fileno()])
            child.pid = int(self._socket.recv(32))
        except (OSError, ValueError):
            child.close()
            self._zygote_is_gone()
        finally:
            os.close(their_requests)
            os.close(their_replies)
        child.wait_until_ready(self.limits)
        return child

    def release(self, child: Child, *, reusable: bool) -> int | None:
        if reusable:
            self._kept = child
            return None
        try:
            self._socket.send(b"e")
            return int(self._socket.recv(32))
        except (OSError, ValueError):
            self._zygote_is_gone()
        finally:
            child.close()

    def reset(self) -> None:
        if self._kept:
            self.release(self.acquire(), reusable=False)

    def close(self) -> None:
        if self._error_output is None:
            # Closing alone tells the zygote nothing while a judge that was forked since has a copy of the socket.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._socket.close()
            self._error_output = self._zygote.communicate()[1].decode(errors="replace").strip()
            shutil.rmtree(self._scratch, ignore_errors=True)  # a zygote that was killed has left it

    def _zygote_is_gone(self) -> NoReturn:
        self.close()
        was_killed = self._zygote.returncode == shortages.KILLED
        _fail_to_launch("" if was_killed else self._error_output or "", self._scratch, self.limits)


class PlainLauncher(Launcher):
    """Keeps its process from one session to the next, since starting one takes a fifth of a second."""

    def __init__(self, lab_folder: Path, limits: Limits, libraries: Sequence[Library] = ()) -> None:
        super().__init__(limits)
        self._arguments = [str(lab_folder), _as_json(libraries)]
        self._scratch = tempfile.TemporaryDirectory(prefix="bellmark-", ignore_cleanup_errors=True)
        self._spawn()

    def _spawn(self) -> None:
        log = tempfile.TemporaryFile()  # noqa: SIM115
        scratch = Path(self._scratch.name)
        self._process = process = _start(
            "graders.sandbox.guest.worker",
            self._arguments,
            dict(os.environ),
            cwd=scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        )
        assert process.stdin and process.stdout
        self._child = Child(process.pid, process.stdin, process.stdout, log, scratch)
        self._ready = False

    def acquire(self) -> Child:
        if self._process.returncode is not None:
            self._spawn()
        if not self._ready:
            self._child.wait_until_ready(self.limits)
            self._ready = True
        return self._child

    def release(self, child: Child, *, reusable: bool) -> int | None:
        if reusable:
            return None
        self._process.kill()
        self._process.communicate()
        child.close()
        self._scratch.cleanup()
        self._scratch = tempfile.TemporaryDirectory(prefix="bellmark-", ignore_cleanup_errors=True)
        return self._process.returncode

    def close(self) -> None:
        if self._process.returncode is None:
            self.release(self._child, reusable=False)
        self._scratch.cleanup()
