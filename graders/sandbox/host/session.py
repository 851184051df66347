"""A conversation with one process that holds one submission. Nothing that it sends is trusted."""

import signal
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, Self, TypeVar

import msgspec
import psutil

from graders.errors import MachineError
from graders.sandbox import wire
from graders.sandbox.host import shortages
from graders.sandbox.host.faults import Fault, cause_of_death, dumped_frames, fault
from graders.sandbox.host.launchers import Launcher
from graders.sandbox.host.watchdog import Watch
from graders.text.untrusted import plain

T = TypeVar("T")

_MOST_EVENTS = 40
_LONGEST_PRINTED = 2000
_replies = msgspec.msgpack.Decoder(wire.Reply)


class Session:
    def __init__(self, launcher: Launcher, opening: wire.Open) -> None:
        self.printed = ""  # the start of what the code printed
        self.events: list[tuple[str, str]] = []
        self.statement = ""  # the id of the top-level statement that an import is at
        self._launcher = launcher
        self._opening = opening
        self._child = launcher.acquire()
        try:
            self._watch = Watch(self._child.pid, self._child.scratch, launcher.limits)
        except psutil.NoSuchProcess:
            launcher.release(self._child, reusable=False)
            raise shortages.ended_by_the_system("a sandbox") from None
        self._calls = 0
        self._busy = False  # a call has not been answered yet
        self.is_paused = False  # set by a caller whose probe waits inside the student's code: see guest/pausing.py
        self._closed = False
        self._is_unusable = False  # if so, the process serves no other session
        self._death: Fault | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    @property
    def died(self) -> bool:
        return self._death is not None

    def call(self, probe: wire.Probe, arguments: Sequence[Any], returns: type[T]) -> T:
        """Raises Fault unless the probe returns a value of this type."""
        self._ask(probe, arguments)
        reply = self._next_reply()
        if isinstance(reply, wire.Item):
            self.reject()
        return self._decoded(reply.value, returns)

    def stream(self, probe: wire.Probe, arguments: Sequence[Any], yields: type[T]) -> Iterator[T]:
        self._ask(probe, arguments)
        while isinstance(reply := self._next_reply(), wire.Item):
            yield self._decoded(reply.value, yields)

    def reject(self) -> NoReturn:
        """End the session over an answer that no honest probe could have sent."""
        self._die("channel")

    def _ask(self, probe: wire.Probe, arguments: Sequence[Any]) -> None:
        if self._death:
            raise self._death
        encoded = [msgspec.Raw(msgspec.msgpack.encode(argument)) for argument in arguments]
        self._calls += 1
        self._busy = True
        self._watch.waiting = True
        try:
            if self._calls == 1:
                wire.send(self._write, self._opening)
            wire.send(self._write, wire.Call(self._calls, probe, encoded))
        except OSError:
            self._die(None)

    def _write(self, message: bytes) -> None:
        self._child.requests.write(message)
        self._child.requests.flush()

    def _next_reply(self) -> wire.Item | wire.Done:
        while isinstance(reply := self._next_message(), wire.Progress):
            self.statement = plain(reply.statement, 300)
        return reply

    def _next_message(self) -> wire.Progress | wire.Item | wire.Done:
        watch = self._watch
        watch.waiting = True
        try:
            reply: wire.Reply = _replies.decode(wire.receive(self._child.replies, wire.LARGEST_REPLY))
        except EOFError:
            self._die(None)
        except (ValueError, RecursionError):
            self.reject()
        watch.waiting = False
        watch.messages += 1
        if reply.number != self._calls:
            self.reject()
        if isinstance(reply, wire.Progress | wire.Item):
            return reply
        self._busy = False
        self.printed = (self.printed + plain(reply.remarks.printed, _LONGEST_PRINTED))[:_LONGEST_PRINTED]
        events = [(plain(kind, 40), plain(detail, 200)) for kind, detail in reply.remarks.events[:_MOST_EVENTS]]
        self.events = list(dict.fromkeys(self.events + events))[:_MOST_EVENTS]
        if watch.scratch_is_overfull():  # here too, so that the verdict does not depend on the watchdog's timing
            self._die("disk")
        self._require_no_shortage(reply)
        if isinstance(reply, wire.Raised) and reply.kind == "library":
            raise OSError(
                f"The sandbox's user cannot read the module {plain(reply.text, 80)}. "
                "Install Python and Bellmark where all users can."
            )
        if isinstance(reply, wire.Raised) and reply.kind == "grader":
            raise RuntimeError(f"The grader's own code failed in the sandbox:\n{plain(reply.text, 4000)}")
        if isinstance(reply, wire.Raised) and reply.kind == "stand-in":
            raise RuntimeError(
                f"A stand-in for {' or '.join(self._opening.substitutes)} does not fit the rest of this submission. "
                f"Set this check's points by hand, or mend the lab:\n{plain(reply.text, 4000)}"
            )
        if isinstance(reply, wire.Raised):
            if reply.kind in ("memory", "disk"):
                self._is_unusable = True  # what it used up must not count against the next session
            raised = fault(reply.kind, reply.text, self._own(reply.frames), self._launcher.limits, fatal=False)
            raised.undefined_name = plain(reply.undefined_name, 100)
            raise raised
        return reply

    def _require_no_shortage(self, reply: wire.Done | wire.Raised) -> None:
        scratch = self._child.scratch
        try:
            if isinstance(reply, wire.Raised):
                shortages.require_no_shortage(reply.text, scratch)
                if reply.kind == "memory":
                    shortages.require_memory(self._launcher.limits)
            elif shortages.has_little_room(scratch):  # the code may have caught the error, and gone on without its file
                shortages.require_disk(scratch)
        except MachineError:
            self._is_unusable = True
            raise

    def _decoded(self, value: msgspec.Raw, kind: type[T]) -> T:
        try:
            return msgspec.msgpack.decode(value, type=kind)
        except (ValueError, RecursionError):
            self.reject()

    def _own(self, frames: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
        return [frame for frame in frames if frame[0] in self._opening.sources]

    def _die(self, kind: str | None) -> NoReturn:
        """With no `kind`, the process has hung up, and the cause is still to be found."""
        if self._death is None:
            if kind is None:
                self._watch.wait_for_end()
            log = self._child.log_tail()
            self._busy = True
            kind = kind or self._watch.verdict
            text = ""
            try:
                if not kind:
                    shortages.require_no_shortage(log, self._child.scratch)  # before its files are deleted
            finally:
                status = self._close()
            if not kind:
                if status == shortages.KILLED:
                    raise shortages.ended_by_the_system("the process of a submission")
                if "MemoryError" in log or status == -signal.SIGSEGV:  # C code often crashes when it gets no memory
                    shortages.require_memory(self._launcher.limits)
                # Our own worker leaves a traceback when its pipes are closed or filled with junk.
                kind, text = ("channel", "") if "Traceback (most" in log else cause_of_death(status)
            self._death = fault(kind, text, self._own(dumped_frames(log)), self._launcher.limits, fatal=True)
        raise self._death

    def _close(self) -> int | None:
        if self._closed:
            return None
        self._closed = True
        self._watch.stop()
        is_spent = self._busy or self.is_paused or self._is_unusable or self._watch.verdict
        return self._launcher.release(self._child, reusable=not is_spent)
