"""Answers the judge's calls by running probes on a submission."""

import faulthandler
import gc
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Generator
from pathlib import Path
from typing import IO, Any

import msgspec

from graders.sandbox import wire
from graders.sandbox.guest import by_name, exposure, libraries, pytorch  # noqa: F401  (probes that every lab has)
from graders.sandbox.guest.blame import described, own_frames
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.console import Console
from graders.sandbox.guest.deep import loops  # noqa: F401  (with the other probes of deep labs)
from graders.sandbox.guest.fixed_seeds import honour_fixed_seeds
from graders.sandbox.guest.lab_modules import load_probes
from graders.sandbox.guest.paths import HandedIn
from graders.sandbox.guest.pausing import RESUME, serve_pauses_with
from graders.sandbox.guest.remote import Probes
from graders.sandbox.guest.seeding import forget_objects, take_over_entropy
from graders.sandbox.guest.tabular import gymnasium_learner  # noqa: F401  (with the other tabular probes)
from graders.sandbox.guest.tripwires import OurNames, watch_system_calls

_requests = msgspec.msgpack.Decoder(wire.Request)
_exit = os._exit  # the console replaces it


class Worker:
    def __init__(self, lab_folder: str, libraries_json: str = "[]") -> None:
        self.libraries = libraries.load(msgspec.json.decode(libraries_json, type=list[libraries.Library]))
        load_probes(Path(lab_folder))
        self._ours = OurNames()
        self._code: Code
        self._probes: Probes
        self._console: Console
        self._files: HandedIn
        self._search_path: list[str]
        self._write: Callable[[bytes], None]
        self._incoming: IO[bytes]
        self._call_number = 0
        self._is_paused = False

    def serve(self, incoming: IO[bytes], outgoing: IO[bytes], permitted: tuple[str, ...] = ()) -> None:
        """Serve until the judge hangs up. Reaching outside the `permitted` folders, if given, is reported."""

        def write(message: bytes) -> None:
            outgoing.write(message)
            outgoing.flush()

        faulthandler.enable(2)
        warnings.simplefilter("ignore")
        sys.modules["pygame"] = None  # type: ignore[assignment]  # no window opens, with or without a sandbox
        take_over_entropy()
        self._write = write
        self._incoming = incoming
        serve_pauses_with(self._pause)
        self._search_path = list(sys.path)
        self._files = HandedIn(None if permitted else lambda path: self._code.report("outside-file", path))
        self._files.install()
        if permitted:
            watch_system_calls(lambda kind, detail: self._code.report(kind, detail), permitted)
        self._serve_requests()

    def _serve_requests(self) -> None:
        """Until the judge hangs up, or ends a pause."""
        while True:
            try:
                request = _requests.decode(wire.receive(self._incoming))
            except EOFError:
                if self._is_paused:
                    _exit(0)  # the student's code must not go on
                return
            if isinstance(request, wire.Open):
                self._open(request)
            elif reply := self._answer(request, self._write):
                wire.send(self._write, reply)
            else:
                return

    def _pause(self, answer: Any) -> None:
        self._is_paused = True
        wire.send(self._write, wire.Done(self._call_number, _packed(answer), self._remarks()))
        self._serve_requests()
        self._is_paused = False

    def _open(self, request: wire.Open) -> None:
        self._console = Console(request.limits, on_prompt=lambda: self._code.report("prompt", "input()"))
        self._console.install()
        self._files.lay_out(request.sources, request.data)
        sys.path[:] = self._search_path
        importable = libraries.importable(self.libraries)
        self._code = Code(request, self._ours, importable=importable, announce=self._announce)
        self._probes = Probes(self._code)
        forget_objects()
        honour_fixed_seeds()
        pytorch.restore_defaults()
        gc.collect()  # an earlier session's tables must not count against this one's memory
        sys.argv[:] = ["submission"]

    def _announce(self, statement: str) -> None:
        """Each top-level statement has the limits to itself, and the judge knows which one broke them."""
        self._console.forgive()
        self._console.is_importing = bool(statement)
        wire.send(self._write, wire.Progress(self._call_number, _encodable(statement)))

    def _answer(self, call: wire.Call, write: Callable[[bytes], None]) -> wire.Reply | None:
        """None if the call ends a pause. A call that was paused answers under the number of the latest."""
        self._console.forgive()
        self._call_number = call.number
        try:
            result = self._probes.run(call.probe, call.arguments)
            if result is RESUME:
                return None
            if isinstance(result, Generator):
                for item in result:
                    wire.send(write, wire.Item(call.number, _packed(item)))
                    self._console.forgive()
                result = None
            return wire.Done(self._call_number, _packed(result), self._remarks())
        except BaseException as error:
            cause = self._code.top_level.cause_of(error)
            frames = own_frames(cause, self._code.files)
            kind, text = described(cause, self._code.sources)
            traceback.clear_frames(error.__traceback__)  # frees the memory that a MemoryError's frames hold
            undefined = str(cause.name or "") if type(cause) is NameError else ""
            remarks = self._remarks()
            return wire.Raised(self._call_number, kind, _encodable(text), frames, remarks, _encodable(undefined))

    def _remarks(self) -> wire.Remarks:
        events = [(kind, _encodable(detail)) for kind, detail in self._code.events]
        self._code.events.clear()
        return wire.Remarks(_encodable(self._console.take()), events)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _packed(value: Any) -> msgspec.Raw:
    return msgspec.Raw(msgspec.msgpack.encode(value))


def main(lab_folder: str, libraries_json: str) -> None:
    """Serve over standard input and output, unconfined: for code that its runner trusts."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    worker = Worker(lab_folder, libraries_json)
    gc.freeze()
    outgoing.write(b"!")  # the judge's limits count from here
    outgoing.flush()
    worker.serve(incoming, outgoing)
