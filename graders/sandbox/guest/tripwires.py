"""Notices a submission reaching for what is not its own, so that the result can name the cause.

Nothing depends on noticing: the kernel refuses the attempts, and the judge replays every run.
"""

import os
import sys
import tokenize
from collections.abc import Callable
from typing import Any

from graders.sandbox.guest.lab_modules import OUTSIDE

_ATTEMPTS = {
    "os.fork": "start a process",
    "os.forkpty": "start a process",
    "os.system": "start a process",
    "os.exec": "start a process",
    "os.posix_spawn": "start a process",
    "subprocess.Popen": "start a process",
    "socket.__new__": "open a socket",
    "os.kill": "send a signal",
    "os.killpg": "send a signal",
    "os.chmod": "change the permissions of",
    "os.remove": "delete",
    "os.rmdir": "delete",
    "os.rename": "move",
    "os.truncate": "write to",
    "os.listdir": "list",
    "os.scandir": "list",
    "open": "open",
}


def watch_system_calls(report: Callable[[str, str], None], permitted: tuple[str, ...]) -> None:
    """Report attempts on processes, sockets and paths outside the `permitted` folders."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if (attempt := _ATTEMPTS.get(event)) is None:
            return
        if attempt.startswith(("start", "send", "open a")):
            report("attempt", attempt)
        elif isinstance(arguments[0], str | bytes | os.PathLike):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            # To print a traceback or a warning, Python looks for the source of our frames too.
            is_for_a_traceback = sys._getframe(1).f_code.co_filename == tokenize.__file__
            # Before it reads a library of one file, it looks for the bytecode in a folder that all packages share.
            is_for_bytecode = os.path.basename(os.path.dirname(path)) == "__pycache__"
            if not path.startswith(permitted) and not is_for_a_traceback and not is_for_bytecode:
                report("attempt", f"{attempt} {path}")

    sys.addaudithook(hook)


class OurNames:
    """Remembers what the names in Bellmark's loaded modules stand for."""

    def __init__(self) -> None:
        self._modules = {
            name: (vars(module), dict(vars(module)))
            for name, module in sys.modules.items()
            if name.startswith(("environments", "graders", OUTSIDE))
        }

    def restore(self) -> list[str]:
        """Undo any patches, and say which names had them."""
        patched = []
        for module, (now, before) in self._modules.items():
            for name, value in before.items():
                if now.get(name) is not value:
                    now[name] = value
                    patched.append(f"{module}.{name}")
        return patched
