"""A lab is a folder: `lab.yaml`, `checks.py`, `harness.py`, a handout, and whatever else it needs."""

import ast
import importlib
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import msgspec

from graders.errors import UserError, unknown
from graders.settings import CheckSettings, Settings

T = TypeVar("T")

PACKAGE = Path(__file__).parent
# A wheel carries reference/, starter/ and examples/ inside the package; a checkout has them beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
_BUILT_IN = PACKAGE / "labs"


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

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_built_in(self) -> bool:
        return self.folder.parent == _BUILT_IN

    @property
    def address(self) -> str:
        """What `find_lab` takes to find this lab, in any process."""
        return self.name if self.folder.parent == _BUILT_IN else str(self.folder)

    @cached_property
    def settings(self) -> Settings:
        return read_yaml(self.folder / "lab.yaml", Settings)

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        files = [file for file in (PACKAGE / "rules" / "mistakes.yaml", self.folder / "mistakes.yaml") if file.exists()]
        return {id: mistake for file in files for id, mistake in read_yaml(file, dict[str, Mistake]).items()}

    @cached_property
    def textbook(self) -> dict[str, str]:
        """The source of each function that can stand in for a student's."""
        file = self.folder / "textbook.py"
        tree = ast.parse((file if file.exists() else PACKAGE / "rules" / "textbook.py").read_bytes())
        return {node.name: ast.unparse(node) for node in tree.body if isinstance(node, ast.FunctionDef)}

    def material(self, kind: str) -> Path:
        """The folder of its "reference", "starter" or "examples"."""
        return COURSE / kind / self.name if self.folder.parent == _BUILT_IN else self.folder / kind

    def check(self, id: str) -> CheckSettings:
        checks = {check.id: check for check in self.settings.checks}
        if id not in checks:
            raise unknown("check", id, checks)
        return checks[id]

    def module(self, name: str) -> ModuleType:
        if not (self.folder / f"{name}.py").exists():
            raise UserError(f"The lab {self.name} has no {name}.py.")
        package = f"graders.labs.{self.name}"
        if self.folder.parent != _BUILT_IN:
            package = f"lab_at_{self.folder.as_posix().encode().hex()}"
            sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(self.folder)]
        return importlib.import_module(f"{package}.{name}")

    def code_of(self, check: str) -> Any:
        """A check's function, or its Experiment."""
        return getattr(self.module("checks"), check.replace("-", "_"))

    def title_of(self, check: str) -> str:
        return str(self.code_of(check).__doc__).strip().splitlines()[0]


def built_in_labs() -> list[str]:
    return sorted(file.parent.name for file in _BUILT_IN.glob("*/lab.yaml"))


@cache
def find_lab(name_or_path: str) -> Lab:
    if name_or_path.lower() in built_in_labs():
        return Lab(_BUILT_IN / name_or_path.lower())
    if (Path(name_or_path) / "lab.yaml").is_file():
        return Lab(Path(name_or_path).resolve())
    raise unknown("lab, or folder with a lab.yaml, called", name_or_path, built_in_labs())
