"""A lab is a folder: `lab.yaml`, `checks.py`, `harness.py`, a handout, and whatever else it needs."""

import ast
import importlib
import os
import sys
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from graders.config.settings import Changes, CheckSettings, Settings
from graders.errors import UserError, unknown

if TYPE_CHECKING:
    from graders.config.course_file.policy import Policy
    from graders.config.course_file.reader import CourseFile

T = TypeVar("T")

PACKAGE = Path(__file__).parents[1]
# A wheel carries reference/, starter/ and examples/ inside the package; a checkout has them beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
_BUILT_IN = PACKAGE / "labs"
_CHANGED = " changed by "  # in an address, between the lab and the changes


class Mistake(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    why: str


def read_yaml(file: Path, kind: type[T]) -> T:
    try:
        return msgspec.yaml.decode(file.read_bytes(), type=kind)
    except (msgspec.DecodeError, OSError) as error:
        raise UserError(f"{file}: {error}") from None


@dataclass(frozen=True)
class Lab:
    folder: Path
    changes: str = ""  # a course's Changes, as JSON
    course: "CourseFile | None" = field(default=None, compare=False)  # only in the process that read it

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_built_in(self) -> bool:
        return self.folder.parent == _BUILT_IN

    @property
    def address(self) -> str:
        """What `find_lab` takes to find this lab in any process, without the course file."""
        place = self.name if self.is_built_in else str(self.folder)
        return f"{place}{_CHANGED}{self.changes}" if self.changes else place

    @cached_property
    def settings(self) -> Settings:
        own = read_yaml(self.folder / "lab.yaml", Settings)
        return msgspec.json.decode(self.changes, type=Changes).applied_to(own) if self.changes else own

    @property
    def policy(self) -> "Policy":
        """The course's rules for the final grade."""
        from graders.config.course_file.policy import Policy

        return self.course.policy([check.id for check in self.settings.checks]) if self.course else Policy()

    def following(self, course: "CourseFile") -> "Lab":
        """This lab with a course's changes. Any mistake in the file shows now."""
        course.require_lab(self.name)
        own = Lab(self.folder).settings
        course.policy([check.id for check in own.checks])
        changes = course.changes(own, lambda check: self.code_of(check).trained_by)
        text = msgspec.json.encode(changes, order="deterministic").decode()
        return Lab(self.folder, "" if changes == Changes() else text, course)

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        files = [
            file for file in (PACKAGE / "checks" / "mistakes.yaml", self.folder / "mistakes.yaml") if file.exists()
        ]
        return {id: mistake for file in files for id, mistake in read_yaml(file, dict[str, Mistake]).items()}

    @cached_property
    def textbook(self) -> dict[str, str]:
        """The source of each function that can stand in for a student's."""
        file = self.folder / "textbook.py"
        tree = ast.parse((file if file.exists() else PACKAGE / "checks" / "textbook.py").read_bytes())
        return {node.name: ast.unparse(node) for node in tree.body if isinstance(node, ast.FunctionDef)}

    def material(self, kind: str) -> Path:
        """The folder of its "reference", "starter" or "examples"."""
        return COURSE / kind / self.name if self.is_built_in else self.folder / kind

    def check(self, id: str) -> CheckSettings:
        checks = {check.id: check for check in self.settings.checks}
        if id not in checks:
            raise unknown("check", id, checks)
        return checks[id]

    def has_module(self, name: str) -> bool:
        return (self.folder / f"{name}.py").exists()

    def module(self, name: str) -> ModuleType:
        if not self.has_module(name):
            raise UserError(f"The lab {self.name} has no {name}.py.")
        package = f"graders.labs.{self.name}"
        if not (self.is_built_in and self.name.isidentifier()):
            package = f"lab_at_{self.folder.as_posix().encode().hex()}"
            sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(self.folder)]
        return importlib.import_module(f"{package}.{name}")

    def code_of(self, check: str) -> Any:
        """A check's function, or its Experiment."""
        checks, name = self.module("checks"), check.replace("-", "_")
        if not hasattr(checks, name):
            raise UserError(f"lab.yaml lists the check {check}, but {self.folder / 'checks.py'} has no {name}.")
        return getattr(checks, name)

    def titles(self) -> dict[str, str]:
        """Of each check, by its id. It raises unless lab.yaml and checks.py have the same checks."""
        listed = {check.id: self.code_of(check.id) for check in self.settings.checks}
        for name, code in vars(self.module("checks")).items():
            if getattr(code, "is_check", None) is True and code not in listed.values():
                raise UserError(f"{self.folder / 'checks.py'} has the check {name}, but lab.yaml does not list it.")
        return {id: str(code.__doc__).strip().splitlines()[0] for id, code in listed.items()}


@cache
def built_in_labs() -> list[str]:
    return sorted(file.parent.name for file in _BUILT_IN.glob("*/lab.yaml"))


def find_lab(text: str) -> Lab:
    """`text` is a lab's name, the path of its folder or of a course file, or a lab's address."""
    # Unlike Path.is_file, this copes with an address that is too long for a file's name.
    if not os.path.isfile(text) or text.lower() in map(str.lower, built_in_labs()):
        return _lab_at(text)
    from graders.config.course_file.reader import CourseFile

    course = CourseFile(Path(text))
    if not course.lab:
        raise UserError(f"{text} names no lab. Add a line such as `lab: {built_in_labs()[0]}`.")
    return course.lab.read(lambda name: Lab(_folder(name, course.path.parent))).following(course)


@cache
def _lab_at(address: str) -> Lab:
    place, found, changes = address.partition(_CHANGED + "{")
    return Lab(_folder(place, Path()), "{" + changes if found else "")


def _folder(name_or_path: str, base: Path) -> Path:
    if name := next((name for name in built_in_labs() if name.lower() == name_or_path.lower()), None):
        return _BUILT_IN / name
    if (base / name_or_path / "lab.yaml").is_file():
        return (base / name_or_path).resolve()
    error = unknown("lab, folder with a lab.yaml, or course file called", name_or_path, built_in_labs())
    if len(built_in_labs()) == 1:
        raise UserError(
            f"{error}\nThis Python environment has the kit for {built_in_labs()[0]}, and holds one kit at a time. "
            "For another lab, install that lab's kit, as its README.txt says."
        )
    raise error
