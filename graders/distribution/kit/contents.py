"""Chooses what goes into the students' Bellmark. It starts from nothing, so a new staff file stays out by itself."""

import ast
from collections.abc import Iterator
from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from graders.config.handout import handout
from graders.config.lab import PACKAGE, Lab
from graders.config.lab_files import DATA, files_of
from graders.config.settings import Question
from graders.config.starters import starter
from graders.errors import UserError
from graders.sandbox.guest.python_version import RECORD, describe_this_python

Files = dict[str, bytes]  # by their path in the wheel

_ROOT = PACKAGE.parent
_WHOLE_FOLDERS = ("environments", "reports", "graders/sandbox/guest", "graders/checks")
# What these import comes along.
_MODULES = ("labs/__init__", "student_tests", "cli/app", "cli/start", "cli/check", "cli/train", "cli/play", "cli/pack")
_ONLY_FOR_THE_SANDBOX = "graders/sandbox/host/users.py"  # it needs Unix, and no student's command gets to it
_SOLUTION_MARK = b"# BEGIN SOLUTION"


def package_files(lab: Lab) -> Files:
    """The lab becomes a built-in one, with the course's settings as its own."""
    blank = {name: text.encode() for name, text in starter(lab).items()}
    own = {f"graders/labs/{lab.name}/{name}": content for name, content in _lab_files(lab).items()}
    own |= {f"graders/course/starter/{lab.name}/{name}": content for name, content in blank.items()}
    _require_no_solution(lab, own)
    files = {
        f"{folder}/{name}": content for folder in _WHOLE_FOLDERS for name, content in files_of(_ROOT / folder).items()
    }
    for name in _MODULES:
        files[f"graders/{name}.py"] = (PACKAGE / f"{name}.py").read_bytes()
    files[f"graders/sandbox/guest/{RECORD.name}"] = describe_this_python()
    return _with_imports(files | own)


def _require_no_solution(lab: Lab, files: Files) -> None:
    reference = files_of(lab.material("reference"))
    solutions = {tuple(reference[name].split()) for name in lab.settings.files if name in reference}
    for name, content in files.items():
        if _SOLUTION_MARK in content or tuple(content.split()) in solutions:
            raise UserError(
                f"{PurePosixPath(name).name} of the lab {lab.name} has the solution in it, and students would get it. "
                "Keep solutions in the reference folder, between `# BEGIN SOLUTION` and `# END SOLUTION`."
            )


def _lab_files(lab: Lab) -> Files:
    settings = lab.settings
    files = {name: content for name, content in files_of(lab.folder).items() if _is_for_students(name)}
    files = {name: content for name, content in files.items() if name not in (*settings.files, "tournament.py")}
    public = {name: source for name, source in lab.textbook.items() if name not in settings.staff_only}
    checks = [
        replace(check, textbook=[name for name in check.textbook if name not in settings.staff_only])
        for check in settings.listed
    ]
    questions = [] if lab.policy.written_share == 0 else settings.questions  # `pack` then asks for no report
    questions = [Question(one.id, one.points, one.text) for one in questions]
    return files | {
        "lab.yaml": msgspec.yaml.encode(replace(settings, listed=checks, questions=questions, staff_only=[])),
        "textbook.py": "\n\n\n".join(public.values()).encode(),
        # Filled in now: the course file, with its late policy, does not travel.
        "handout.md": f"{{% raw %}}{handout(lab)}{{% endraw %}}".encode(),
    }


def _is_for_students(name: str) -> bool:
    is_module = name.endswith(".py") and "/" not in name
    return is_module or name == "mistakes.yaml" or name.startswith(f"{DATA}/")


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


def _imported(source: bytes, name: str) -> Iterator[str]:
    """As paths, each with the packages above it."""
    for node in ast.walk(ast.parse(source, name)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                parts = f"{prefix}{alias.name}".split(".")
                yield from ("/".join(parts[:length]) for length in range(1, len(parts) + 1))
