"""The messages between the judge and a worker: MessagePack, each preceded by its length."""

from collections.abc import Callable
from typing import IO, Literal

import msgspec
from msgspec import Raw, Struct

LARGEST_REPLY = 8 * 2**20
STAND_IN_USED = "stand-in-used"  # the kind of event whose detail is the name of a substitute

# For a top-level statement: stop it if it runs long, count it as failed without running it, or just leave it out.
Restraint = Literal["shorten", "abandon", "skip"]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """What one process of a submission may use. All are far above honest use."""

    step_cpu_seconds: float = 3.0  # between two messages
    run_cpu_seconds: float = 60.0
    sleep_seconds: float = 3.0
    memory_mb: int = 1024
    file_mb: int = 16
    scratch_mb: int = 64
    scratch_files: int = 1000
    printed_characters: int = 32_000_000  # between two messages


class StandIn(Struct):
    """What replaces a student's function, class or method. config/stand_ins.py says more."""

    source: str
    attributes: list[str] = []  # of a method's object, which no other method of the reference uses
    constructors: list[str] = []  # the source of each `__init__` that sets those, from the class to its bases


class Open(Struct, tag=True):
    """Take this submission. The first call imports it."""

    sources: dict[str, str]
    data: dict[str, bytes]
    seed: int
    limits: Limits
    substitutes: list[str] = []  # functions that the textbook's replace
    textbook: dict[str, str] = {}  # their source
    stand_ins: dict[str, StandIn] = {}  # for each substitute, with all that it needs
    homes: dict[str, str] = {}  # the starter's file for each of its top-level names
    avoid: list[str] = []  # checks whose functions hang or crash
    graded: list[str] = []  # the names that the starter defines
    restraints: dict[str, Restraint] = {}  # by the id of a top-level statement


class Probe(Struct, frozen=True):
    """A function, a class, or a method of an object that an earlier call made."""

    module: str
    name: str
    owner: int | None = None  # the number of that object
    is_shared: bool = False  # for a class: its one object is wanted, not a new one


class Call(Struct, tag=True):
    number: int
    probe: Probe
    arguments: list[Raw]  # the probe's annotations say how to decode them


class Item(Struct, tag=True):
    """One of the values that a generator yields."""

    number: int
    value: Raw


class Progress(Struct, tag=True):
    """The import has come to this top-level statement, or with an empty id has left it."""

    number: int
    statement: str


class Remarks(Struct):
    """What else happened during a call."""

    printed: str
    events: list[tuple[str, str]]


class Done(Struct, tag=True):
    number: int
    value: Raw
    remarks: Remarks


class Raised(Struct, tag=True):
    number: int
    kind: str
    text: str
    frames: list[tuple[str, int, str]]  # file, line and function, outermost first
    remarks: Remarks
    undefined_name: str = ""  # of a NameError


Request = Open | Call
Reply = Progress | Item | Done | Raised


class Oversized(ValueError):
    """A message is longer than its reader allows."""


def send(write: Callable[[bytes], object], message: Request | Reply) -> None:
    body = msgspec.msgpack.encode(message)
    write(len(body).to_bytes(4, "big") + body)


def receive(stream: IO[bytes], largest: int = 2**32) -> bytes:
    """The body of the next message. Raises EOFError if the other side is gone."""
    header = stream.read(4)
    size = int.from_bytes(header, "big")
    if len(header) == 4 and size > largest:
        raise Oversized(f"a message of {size} bytes")
    body = stream.read(size)
    if len(header) < 4 or len(body) < size:
        raise EOFError
    return body
