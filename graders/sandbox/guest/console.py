"""Stand-ins for the terminal and the clock. They give good messages; the sandbox does the enforcing."""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from graders.sandbox.guest.seeding import let_time_pass
from graders.sandbox.wire import Limits

_KEPT_CHARACTERS = 2000
_MOST_PROMPTS = 20
_COST_OF_A_WRITE = 32  # so that a flood of tiny prints meets the limit before the CPU limit


class Stopped(BaseException):
    """Ends a call on the grader's behalf. It is no Exception, so a student's `except` rarely hides it."""

    def __init__(self, kind: str, text: str = "") -> None:
        super().__init__(text)
        self.kind = kind


class _NoNumberTyped(Stopped, ValueError):
    """The student's own `except ValueError` may supply a default. Otherwise the cause is reported as `input`."""


class _Enter(str):
    """What a prompt gets while the file is imported: an empty line."""

    def __int__(self) -> NoReturn:
        raise _NoNumberTyped("input")

    __float__ = __int__


class Console(io.TextIOBase):
    """Keeps the start of what is printed, and stops a flood."""

    encoding = "utf-8"

    def __init__(self, limits: Limits, on_prompt: Callable[[], None]) -> None:
        self._limits = limits
        self._kept = ""
        self._printed = 0
        self._slept = 0.0
        self._on_prompt = on_prompt
        self._prompts = 0
        self.is_importing = False

    def install(self) -> None:
        sys.stdout = sys.stderr = self
        sys.stdin = self
        builtins.input = self._input
        sys.breakpointhook = self._no_input
        time.sleep = self._sleep  # type: ignore[assignment]
        os._exit = self._exit

    def write(self, text: str) -> int:
        size = len(text)
        if len(self._kept) < _KEPT_CHARACTERS:
            self._kept += text[: _KEPT_CHARACTERS - len(self._kept)]
        self._printed += size if size > _COST_OF_A_WRITE else _COST_OF_A_WRITE
        if self._printed > self._limits.printed_characters:
            raise Stopped("output")
        return size

    def forgive(self) -> None:
        """Progress was made, so what was printed up to here was no flood."""
        self._printed = 0

    def take(self) -> str:
        kept, self._kept = self._kept, ""
        return kept

    def reconfigure(self, **_: Any) -> None:
        """Windows users call this to print Greek letters."""

    def close(self) -> None:
        """Stays open: a student who closes it must not silence later calls."""

    def _input(self, *_: Any) -> str:
        """Pressing Enter lets a prompt with a default go on. One that asks again and again is stopped."""
        self._prompts += 1
        if not self.is_importing or self._prompts > _MOST_PROMPTS:
            raise Stopped("input")
        self._on_prompt()
        return _Enter()

    def _no_input(self, *_: Any, **__: Any) -> NoReturn:
        raise Stopped("input")

    read = readline = _no_input

    def _sleep(self, seconds: float) -> None:
        let_time_pass(seconds)
        if self.is_importing:
            return
        self._slept += seconds
        if self._slept > self._limits.sleep_seconds:
            raise Stopped("sleep")

    def _exit(self, status: int) -> NoReturn:
        raise Stopped("exit", f"os._exit({status})")
