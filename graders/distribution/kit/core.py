"""The students' Bellmark, the same in every lab's kit. It starts from nothing, so a new staff file stays out."""

import ast
from collections.abc import Iterator

from graders.config.lab import PACKAGE
from graders.config.lab_files import files_of
from graders.sandbox.guest.python_version import RECORD, describe_this_python

Files = dict[str, bytes]  # by their path

_ROOT = PACKAGE.parent
# What these import comes along.
_WHOLE_FOLDERS = ("environments", "reports", "graders/author", "graders/checks", "graders/sandbox/guest")
_COMMANDS = ("cli/app", "cli/start", "cli/check", "cli/train", "cli/play", "cli/pack")
_MODULES = (*_COMMANDS, "student_tests", "notebook", "interactive/kernel_check")
_ONLY_FOR_THE_SANDBOX = "graders/sandbox/host/users.py"  # it needs Unix, and no student's command gets to it


def core_files() -> Files:
    files = {
        f"{folder}/{name}": content for folder in _WHOLE_FOLDERS for name, content in files_of(_ROOT / folder).items()
    }
    for name in _MODULES:
        files[f"graders/{name}.py"] = (PACKAGE / f"{name}.py").read_bytes()
    files[f"graders/sandbox/guest/{RECORD.name}"] = describe_this_python()
    return _with_imports(files)


def _with_imports(files: Files) -> Files:
    """These files, and every module of `graders` that they import, directly or not."""
    files = dict(files)
    waiting = [name for name in files if name.endswith(".py")]
    while waiting:
        name = waiting.pop()
        for module in _imported(files[name], name):
            for needed in (f"{module}.py", f"{module}/__init__.py"):
                is_ours = needed.startswith("graders/") and (_ROOT / needed).is_file()
                if is_ours and needed not in files and needed != _ONLY_FOR_THE_SANDBOX:
                    files[needed] = (_ROOT / needed).read_bytes()
                    waiting.append(needed)
    return files


def imported_modules(source: bytes) -> set[str]:
    """The top-level names of what this code imports."""
    return {path for path in _imported(source, "") if "/" not in path}


def _imported(source: bytes, name: str) -> Iterator[str]:
    """As paths, each with the packages above it."""
    for node in ast.walk(ast.parse(source, name)):
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                parts = f"{prefix}{alias.name}".split(".")
                yield from ("/".join(parts[:length]) for length in range(1, len(parts) + 1))
