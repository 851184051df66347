"""Says what kind of fault an exception is, and whether it is the submission's or the grader's."""

import os
import re
import traceback
from collections.abc import Mapping

import numpy

import environments
from environments.episodes import BadAnswer
from graders.sandbox.guest.console import Stopped
from graders.sandbox.guest.libraries import importable
from graders.sandbox.guest.stand_ins import arose_in_a_stand_in

_LONGEST_TEXT = 1000
_LONGEST_TRACEBACK = 4000
_WRONG_SIGNATURE = re.compile(r"TypeError: (?:\S+\.)?(\w+|<lambda>)\(\) (takes|missing|got) ")
_LACKS_A_METHOD = re.compile(r"__init__\(\) should return None|'(\w+)' (?:has no len|object is not)")
_WRONG_KEY = re.compile("indices must be|not subscriptable|unhashable|item assignment")
_IN_BRIEF = {
    "hang": "it did not finish within the limits",
    "input": "it waits for input",
    "exit": "it exits",
    "output": "it prints too much",
}
_TABLE_CODE = ("<textbook>", os.path.join(os.path.dirname(__file__), "tabular", "tables.py"))


def own_frames(error: BaseException, files: frozenset[str]) -> list[tuple[str, int, str]]:
    """The part of a traceback that lies in the submission's files."""
    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]
    if isinstance(error, SyntaxError) and error.filename in files:
        frames.append((error.filename, error.lineno or 1, "<module>"))
    return list(dict.fromkeys(frames))[-20:]


def described(error: BaseException, sources: Mapping[str, str]) -> tuple[str, str]:
    """The kind of fault, and its text. The kinds "grader" and "stand-in" are never held against the student."""
    kind, text = _kind(error)
    if kind == "exception" and arose_in_a_stand_in(error, sources):
        return "stand-in", "".join(traceback.format_exception(error))[-_LONGEST_TRACEBACK:]
    is_unexplained = kind in ("exception", "import", "syntax", "unwritten", "recursion", "denied", "exit")
    is_ours = not isinstance(error, Stopped) and not own_frames(error, frozenset(sources))
    if is_unexplained and is_ours and not _comes_of_a_bad_answer(error, text, sources):
        return "grader", "".join(traceback.format_exception(error))[-_LONGEST_TRACEBACK:]
    return kind, text[:_LONGEST_TEXT]


def in_brief(error: BaseException) -> str:
    """What went wrong with a top-level statement, as a clause."""
    kind, text = _kind(error)
    return _IN_BRIEF.get(kind, text.partition(" Submissions can")[0].rstrip("."))[:120]


def _kind(error: BaseException) -> tuple[str, str]:
    text = traceback.format_exception_only(error)[-1].strip()
    match error:
        case Stopped():
            return error.kind, str(error)
        case BadAnswer():
            return "answer", str(error)
        case SystemExit():
            return "exit", "sys.exit"
        case MemoryError():
            return "memory", text
        case RuntimeError() if "DefaultCPUAllocator" in str(error):  # PyTorch's MemoryError
            return "memory", text
        case OSError(errno=27):  # EFBIG
            return "disk", text
        case PermissionError():
            return "denied", text
        case RuntimeError() if "start new thread" in text:
            return "denied", text
        case RecursionError():
            return "recursion", text
        case SyntaxError():
            return "syntax", text
        case NotImplementedError():
            return "unwritten", text
        case ModuleNotFoundError(name=str(name)) if _is_out_of_reach(name):
            return "library", name
        case ModuleNotFoundError():
            return "import", str(error)
    return "exception", text


def _comes_of_a_bad_answer(error: BaseException, text: str, sources: Mapping[str, str]) -> bool:
    """Python raises these in the caller's frame, which is ours, although the fault is in what was called or read."""
    if signature := _WRONG_SIGNATURE.match(text):
        start = "lambda" if signature[1] == "<lambda>" else rf"(def|class)\s+{signature[1]}"
        return any(re.search(rf"\b{start}\b", source) for source in sources.values())
    if isinstance(error, TypeError) and (lacking := _LACKS_A_METHOD.search(text)):
        start = "def __init__" if lacking[1] is None else rf"class\s+{lacking[1]}"
        return any(re.search(rf"\b{start}\b", source) for source in sources.values())
    if isinstance(error, AttributeError):
        return _is_the_students(error.obj)
    return _is_a_missing_entry(error) or _is_a_missing_entry(error.__context__)


def _is_a_missing_entry(error: BaseException | None) -> bool:
    """Whether the student's own table has no place for one of the student's own states."""
    is_wrong_key = isinstance(error, TypeError) and _WRONG_KEY.search(str(error))
    if error is None or not (isinstance(error, LookupError) or is_wrong_key):
        return False
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    return bool(files) and files[-1] in _TABLE_CODE


def _is_the_students(value: object) -> bool:
    """Whether it is one of the submission's modules or classes, or an instance of such a class."""
    homes = (getattr(value, "__name__", ""), getattr(value, "__module__", ""))
    return any(str(home).startswith("submission.") for home in homes)


def _is_out_of_reach(module: str) -> bool:
    """Whether the sandbox's user, and not the student, is why this module cannot be imported."""
    files = (os.__file__, environments.__file__, numpy.__file__)
    return module.partition(".")[0] in importable() and not all(os.access(file, os.R_OK) for file in files)
