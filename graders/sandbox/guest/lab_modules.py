"""Imports a lab's own files. The judge and the sandbox give them the same names, so a call can name a probe."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

OUTSIDE = "lab_at_"  # starts the name of the package of a lab that is not built in
_BUILT_IN = Path(__file__).parents[2] / "labs"


def lab_module(folder: Path, name: str) -> ModuleType:
    if folder.parent == _BUILT_IN and folder.name.isidentifier():
        return importlib.import_module(f"graders.labs.{folder.name}.{name}")
    package = OUTSIDE + folder.as_posix().encode().hex()
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(folder)]
    return importlib.import_module(f"{package}.{name}")


def load_probes(folder: Path) -> None:
    """Import the lab's side of the sandbox now, since a confined process cannot read the folder."""
    importlib.import_module("graders.twin.guest.task_probes")  # a lab that is made of a Task needs no file for it
    importlib.import_module("graders.sandbox.guest.learners.trainee")  # nor does a `learning_check`
    importlib.import_module("graders.sandbox.guest.agent_probes")  # nor do the checks of agents
    if not (folder / "probes.py").exists():
        return
    package = lab_module(folder, "probes").__package__
    for file in sorted([*folder.glob("*_probes.py"), *folder.glob("learner.py")]):
        lab_module(folder, file.stem)
    if f"{package}.checks" in sys.modules:
        sys.exit(f"In {folder}, probes.py or learner.py imports checks.py. Student code could then read the answers.")
