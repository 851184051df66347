"""A lab is a folder: `lab.yaml`, `checks.py`, a handout, and whatever else it needs."""

import ast
import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import msgspec

from graders.config.course_file.policy import Policy
from graders.config.course_file.reader import CourseFile
from graders.config.installed_kits import CORE_STAMP, KITS, require_same_core
from graders.config.settings import Changes, CheckSettings, Settings
from graders.errors import UserError, unknown
from graders.sandbox.guest.lab_modules import lab_module

T = TypeVar("T")

PACKAGE = Path(__file__).parents[1]
# A wheel carries reference/, starter/ and examples/ inside the package; a checkout has them beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
BUILT_IN = PACKAGE / "labs"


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
    """A plain value, which goes to the judges with each task."""

    folder: Path
    settings: Settings = field(hash=False)  # lab.yaml, with the changes
    changes: Changes = field(hash=False)  # a course's
    course: CourseFile | None = field(default=None, compare=False, repr=False)

    @classmethod
    def at(cls, folder: Path, changes: Changes | None = None, course: CourseFile | None = None) -> "Lab":
        changes = changes or Changes()
        own_settings = read_yaml(folder / "lab.yaml", Settings)
        return cls(folder, changes.applied_to(own_settings), changes, course)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_built_in(self) -> bool:
        return self.folder.parent == BUILT_IN

    @property
    def address(self) -> str:
        """Its name if it is built in or came with a kit, or else the path of its folder."""
        return self.name if self.folder.parent in (BUILT_IN, KITS) else str(self.folder)

    @property
    def policy(self) -> Policy:
        """The course's rules for the final grade."""
        if self.course is None:
            return Policy()
        return self.course.policy([check.id for check in self.settings.checks])

    def following(self, course: CourseFile) -> "Lab":
        """This lab with a course's changes. Any mistake in the course file is raised here."""
        course.require_lab(self.name)
        own_settings = self.settings if self.changes == Changes() else Lab.at(self.folder).settings
        changes = course.changes(own_settings, lambda check: self.code_of(check).trained_by)
        settings = changes.applied_to(own_settings)
        course.policy([check.id for check in settings.checks])
        return Lab(self.folder, settings, changes, course)

    @property
    def answers(self) -> dict[str, str]:
        """The model answer to each question that has one."""
        file = self.folder / "answers.yaml"
        own = read_yaml(file, dict[str, str]) if file.exists() else {}
        return own | {question.id: question.answer for question in self.settings.questions if question.answer}

    @property
    def mistakes(self) -> dict[str, Mistake]:
        return _mistakes(self.folder)

    @property
    def textbook(self) -> dict[str, str]:
        """The source of each function that can stand in for a student's."""
        return _textbook(self.folder)

    def material(self, kind: str) -> Path:
        """The folder of its "reference", "starter" or "examples"."""
        return COURSE / kind / self.name if self.is_built_in else self.folder / kind

    def check(self, id: str) -> CheckSettings:
        checks = {check.id: check for check in self.settings.listed}
        if id not in checks:
            raise unknown("check", id, (check.id for check in self.settings.checks))
        return checks[id]

    def has_module(self, name: str) -> bool:
        return (self.folder / f"{name}.py").exists()

    def module(self, name: str) -> ModuleType:
        if not self.has_module(name):
            raise UserError(f"The lab {self.name} has no {name}.py.")
        return lab_module(self.folder, name)

    def code_of(self, check: str) -> Any:
        """A check's function, or its Experiment."""
        if self.check(check) not in self.settings.at_hand:
            raise UserError(f"Only the staff can run the check {check}.")
        checks = self.module("checks")
        name = check.replace("-", "_")
        if not hasattr(checks, name):
            raise UserError(f"lab.yaml lists the check {check}, but {self.folder / 'checks.py'} has no {name}.")
        return getattr(checks, name)

    def titles(self) -> dict[str, str]:
        """Of each check, by its id. It raises unless lab.yaml and checks.py have the same checks."""
        listed = {check.id: self.code_of(check.id) for check in self.settings.at_hand}
        for name, code in vars(self.module("checks")).items():
            if getattr(code, "is_check", None) is True and code not in listed.values():
                raise UserError(f"{self.folder / 'checks.py'} has the check {name}, but lab.yaml does not list it.")
        return {id: str(code.__doc__).strip().splitlines()[0] for id, code in listed.items()}


@cache
def _mistakes(folder: Path) -> dict[str, Mistake]:
    mistakes: dict[str, Mistake] = {}
    for file in [*sorted((PACKAGE / "checks").rglob("mistakes.yaml")), *folder.glob("mistakes.yaml")]:
        mistakes |= read_yaml(file, dict[str, Mistake])
    return mistakes


@cache
def _textbook(folder: Path) -> dict[str, str]:
    file = folder / "textbook.py"
    if not file.exists():
        file = PACKAGE / "checks" / "textbook.py"
    tree = ast.parse(file.read_bytes())
    return {node.name: ast.unparse(node) for node in tree.body if isinstance(node, ast.FunctionDef)}


@cache
def built_in_labs() -> list[str]:
    return sorted(file.parent.name for file in BUILT_IN.glob("*/lab.yaml"))


@cache
def _labs_by_name() -> dict[str, Path]:
    """The built-in ones, or in a student's environment those of the installed kits."""
    home = KITS if CORE_STAMP.exists() else BUILT_IN
    return {file.parent.name: file.parent for file in sorted(home.glob("*/lab.yaml"))}


def find_lab(text: str) -> Lab:
    """`text` is what a user typed: a lab's name, or the path of its folder or of a course file."""
    # Unlike Path.is_file, this copes with text that is too long for a file's name.
    if not os.path.isfile(text) or text.lower() in map(str.lower, _labs_by_name()):
        return lab_at(text, Changes())
    course = CourseFile(Path(text))
    if not course.lab:
        raise UserError(f"{text} names no lab. Add a line such as `lab: {next(iter(_labs_by_name()), 'NAME')}`.")
    folder = course.lab.read(lambda name: _folder(name, course.path.parent))
    return Lab.at(folder).following(course)


def lab_at(address: str, changes: Changes) -> Lab:
    """The lab whose `address` and `changes` were stored."""
    return Lab.at(_folder(address, Path()), changes)


def split_old_address(text: str) -> tuple[str, Changes]:
    """Bellmark 0.1.0 stored the changes in the address, in a class and in a student's test_checks.py."""
    address, separator, changes = text.partition(" changed by {")
    if not separator:
        return address, Changes()
    return address, msgspec.json.decode("{" + changes, type=Changes)


def _folder(name_or_path: str, base: Path) -> Path:
    for name, folder in _labs_by_name().items():
        if name.lower() == name_or_path.lower():
            if folder.parent == KITS:
                require_same_core(folder)
            return folder
    if (base / name_or_path / "lab.yaml").is_file():
        return (base / name_or_path).resolve()
    error = unknown("lab, folder with a lab.yaml, or course file called", name_or_path, _labs_by_name())
    if CORE_STAMP.exists():
        raise UserError(
            f"{error}\nThis Python environment has the kit for {' and for '.join(_labs_by_name()) or 'no lab'}. "
            "To add a lab, run `python install.py` in its kit's folder, as the README.txt there says."
        )
    raise error
