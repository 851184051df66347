"""The ways a submission's code can fail to give an answer, in words for its author."""

import re
import signal
from dataclasses import dataclass, field

from graders.sandbox.wire import Limits
from graders.text.untrusted import plain

Frame = tuple[str, int, str]  # file, line, function

_WORDING = {
    "exception": "Your code raised {text}",
    "syntax": "Python cannot read this code. {text}",
    "import": "{text}",
    "answer": "{text}",
    "missing": "{text} is not defined.",
    "unwritten": "Your code raised NotImplementedError.",
    "recursion": "Your code raised RecursionError: a function calls itself without end.",
    "exit": "Your code called {text}, which exits the program before it has answered.",
    "input": "Your code waits for input(), but nobody is typing while it is graded.",
    "output": "Your code printed too much: the output limit is {limits.printed_characters:,} characters at a stretch.",
    "memory": "Your code ran out of memory: the limit is {limits.memory_mb} MB.",
    "disk": "Your code wrote too much to disk: the limits are {limits.file_mb} MB a file, "
    "and {limits.scratch_mb} MB and {limits.scratch_files} files in all.",
    "denied": "Your code tried something that the sandbox does not allow. {text}",
    "hang": "Your code did not finish within the limit of {limits.step_cpu_seconds:g} seconds of CPU time. "
    "It seems to be in an endless loop.",
    "slow": "Your code is too slow: one run passed the limit of {limits.run_cpu_seconds:g} seconds of CPU time.",
    "sleep": "Your code sleeps or waits for more than {limits.sleep_seconds:g} seconds.",
    "crash": "Your code crashed Python: {text}.",
    "channel": "Your code interfered with the grader's message channel, so its answers cannot be used.",
}
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d{1,9}) in (.*)$', re.MULTILINE)


@dataclass
class Fault(Exception):
    kind: str
    message: str
    frames: list[Frame] = field(default_factory=list)
    fatal: bool = False  # the process is gone
    context: str = ""  # the input that caused it, where a check knows
    undefined_name: str = ""  # of a NameError


def fault(kind: str, text: str, frames: list[Frame], limits: Limits, *, fatal: bool) -> Fault:
    kind = kind if kind in _WORDING else "channel"
    message = _WORDING[kind].format(text=plain(text, 1000), limits=limits)
    return Fault(kind, message, [(file, line, plain(name, 100)) for file, line, name in frames[-20:]], fatal)


def dumped_frames(log: str) -> list[Frame]:
    """The frames of faulthandler's last dump, outermost first."""
    dump = log.rpartition("(most recent call first):")[2]
    return [(file, int(line), name) for file, line, name in dict.fromkeys(reversed(_DUMPED_FRAME.findall(dump)))]


def cause_of_death(status: int | None) -> tuple[str, str]:
    """The kind of fault, and its text, for a process that ended by itself."""
    if status is None or status >= 0:
        return "exit", f"exit (status {status})"
    if status == -signal.SIGSEGV:
        return "crash", "segmentation fault (SIGSEGV)"
    return "crash", f"it ended with signal {-status} ({signal.strsignal(-status)})"
