"""The warm, clean parent of sandboxed processes. It never sees a submission, a seed or the reference.

It has one child at a time. The judge asks for a fork, passing the child's pipes, and later for its end.
"""

import contextlib
import gc
import importlib
import os
import signal
import socket
import subprocess
import sys
import traceback
from pathlib import Path
from typing import NoReturn

import msgspec

from graders.sandbox.guest.worker import Worker
from graders.sandbox.host.confine import Confinement, readable_paths
from graders.sandbox.host.search_path import hide_other_packages
from graders.sandbox.wire import Limits

# Common imports, paid for once; then those whose shared libraries a confined child could not open.
_PRELOADED = """bisect collections copy dataclasses enum functools itertools json math numpy.linalg numpy.random
    numpy.typing operator statistics typing typing_extensions cloudpickle
    _bz2 _decimal _hashlib _lzma _sqlite3 _ssl _uuid pyexpat zlib"""
_exit = os._exit


def main(lab_folder: str, scratch_folder: str, method: str, limits_json: str, libraries_json: str) -> None:
    # A batch system sends this to every process of a job. A child that died of it would be blamed for a crash.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    judge = socket.socket(fileno=os.dup(0))
    scratch = Path(scratch_folder)
    try:
        for name in _PRELOADED.split():
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        worker = Worker(lab_folder, libraries_json)
        limits = msgspec.json.decode(limits_json, type=Limits)
        confinement = Confinement(scratch, worker.libraries, landlock=method == "landlock")
        if confinement.user is not None:
            _hand_over(scratch, confinement.user)
        permitted = (*map(str, readable_paths(worker.libraries)), scratch_folder)
        hide_other_packages(worker.libraries)
        gc.freeze()
        while descriptors := socket.recv_fds(judge, 1, 3)[1]:
            if (child := os.fork()) == 0:
                judge.close()
                _run_child(worker, confinement, limits, permitted, *descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            try:
                judge.send(b"%d" % child)
                judge.recv(1)
            finally:
                os.kill(child, signal.SIGKILL)
                status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
                _empty(scratch)
            judge.send(b"%d" % status)
    except ConnectionError:
        pass  # the judge is gone
    finally:
        with contextlib.suppress(OSError):  # it would hide what went wrong
            scratch.rmdir()
    _exit(0)


def _hand_over(scratch: Path, user: int) -> None:
    try:
        os.chown(scratch, user, user)
    except OSError as error:
        sys.exit(
            f"There is no Landlock here, and root may not give {scratch} to user {user} ({error.strerror}). "
            "A container needs the capabilities CHOWN, SETUID, SETGID and KILL, or a kernel with Landlock."
        )


def _run_child(
    worker: Worker,
    confinement: Confinement,
    limits: Limits,
    permitted: tuple[str, ...],
    requests: int,
    replies: int,
    log: int,
) -> NoReturn:
    try:
        nothing = os.open(os.devnull, os.O_RDONLY)
        for source, target in ((nothing, 0), (log, 1), (log, 2)):
            os.dup2(source, target)
        os.close(nothing)
        os.close(log)
        confinement.apply(limits)
        os.write(replies, b"!")
        worker.serve(os.fdopen(requests, "rb"), os.fdopen(replies, "wb"), permitted)
    except BaseException:
        os.write(2, traceback.format_exc().encode(errors="replace"))
    finally:
        _exit(1)


def _empty(folder: Path) -> None:
    # shutil.rmtree gives up on folders that are unreadable or nested a thousand deep.
    if any(folder.iterdir()):
        subprocess.run(["chmod", "-R", "u+rwx", folder], check=True)
        subprocess.run(["find", folder, "-mindepth", "1", "-delete"], check=True)
