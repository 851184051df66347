"""Makes every usual source of randomness repeat, including generators that are created without a seed."""

import datetime
import os
import random
import threading
import time
import uuid
from collections.abc import Callable
from typing import Any

import numpy as np

from graders.sandbox.guest import pytorch

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
_FIRST_SPARE_PID = 2**30  # no real process has such an id
_MOST_NUMBERED_OBJECTS = 10_000

_entropy = random.Random()
_seed_generator = random.Random.seed
_seed_numpy = np.random.seed
_real_datetime = datetime.datetime


class _Run:
    """What would differ from one process to the next. Here it follows from the seed."""

    nanoseconds = 0
    pid = _FIRST_SPARE_PID

    def begin(self, seed: int) -> None:
        self.nanoseconds = (1_700_000_000 + seed % 10**8) * 10**9 + seed % 999_983 * 1000
        self.pid = _FIRST_SPARE_PID + seed % 10**9


_run = _Run()
_numbered: dict[int, tuple[int, object]] = {}  # by address. Holding an object keeps its address from being used again.


def seed_everything(seed: int) -> None:
    _seed_generator(_entropy, seed)
    _seed_generator(random._inst, _entropy.getrandbits(128))
    _seed_numpy(_entropy.getrandbits(32))
    pytorch.seed(seed)
    _run.begin(seed)


def forget_objects() -> None:
    _numbered.clear()


def let_time_pass(seconds: float) -> None:
    _run.nanoseconds += int(seconds * 1e9)


def take_over_entropy() -> None:
    """From now on, the system's randomness draws from the seed. So do the clocks and the process id, popular seeds."""
    os.urandom = random._urandom = _entropy.randbytes  # type: ignore[attr-defined]
    random.Random.seed = _seed  # type: ignore[method-assign]
    random.seed = random._inst.seed
    uuid.uuid1 = lambda *_, **__: uuid.UUID(int=_entropy.getrandbits(128), version=1)
    _take_over_clocks()
    _take_over_process_id()


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_generator(self, _entropy.getrandbits(128) if a is None else a, version)


def _nanoseconds(*_: object) -> int:
    _run.nanoseconds += 1000
    return _run.nanoseconds


def _seconds(*_: object) -> float:
    return _nanoseconds() / 1e9


def _take_over_clocks() -> None:
    for name in _CLOCKS:
        vars(time).update({name: _seconds, f"{name}_ns": _nanoseconds})
    for name in ("localtime", "gmtime", "ctime"):
        vars(time)[name] = _now_by_default(getattr(time, name))
    strftime = time.strftime
    vars(time)["strftime"] = lambda format, moment=None: strftime(format, moment or time.localtime())
    vars(time)["asctime"] = lambda moment=None: time.ctime(moment and time.mktime(moment))
    vars(os)["times"] = lambda: os.times_result([_seconds()] * 5)
    vars(datetime)["datetime"] = _DateTime


def _now_by_default(convert: Callable[[float], Any]) -> Callable[..., Any]:
    return lambda seconds=None: convert(_seconds() if seconds is None else seconds)


class _LikeDateTime(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, _real_datetime)


class _DateTime(datetime.datetime, metaclass=_LikeDateTime):
    """The built-in class reads the system's clock itself, and cannot be patched."""

    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(_seconds(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now(datetime.UTC).replace(tzinfo=None)


def _take_over_process_id() -> None:
    real_pid, kill = os.getpid, os.kill
    os.getpid = os.getppid = threading.get_native_id = lambda: _run.pid
    vars(os)["kill"] = lambda pid, signal: kill(real_pid() if pid >= _FIRST_SPARE_PID else pid, signal)


def _id(value: object) -> int:
    address = id(value)
    if address not in _numbered and len(_numbered) < _MOST_NUMBERED_OBJECTS:
        _numbered[address] = (_run.pid * 2**18 + 16 * len(_numbered), value)
    return _numbered[address][0] if address in _numbered else address


def _hash(value: object) -> int:
    return _id(value) if type(value).__hash__ is object.__hash__ else hash(value)


# An address differs between processes, so the submission's `id` and `hash` number objects as they meet them.
REPEATABLE_BUILTINS = {"id": _id, "hash": _hash}
