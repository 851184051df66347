"""The ready-made labs that `bellmark new --template` copies. Each is a plain lab folder in `labs/`."""

import shutil
from pathlib import Path

from graders.config.lab import Lab
from graders.config.libraries import installed
from graders.errors import unknown

TABULAR = "tabular"  # the default, which is written for an environment: see draft.py
_FOLDER = Path(__file__).parent / "labs"


def template_names() -> list[str]:
    return sorted(file.parent.name for file in _FOLDER.glob("*/lab.yaml"))


def template_lab(name: str) -> Lab:
    """The template, as a lab that can be graded where it stands."""
    if name not in template_names():
        raise unknown("template", name, [TABULAR, *template_names()])
    return Lab.at(_FOLDER / name)


def copy_template(template: Lab, folder: Path) -> None:
    """Raises UserError if a library that it needs is missing."""
    installed(template)
    for file in template.folder.rglob("*"):
        path = file.relative_to(template.folder)
        if file.is_file() and not any(part == "__pycache__" or part.startswith(".") for part in path.parts):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / path)  # without its permissions, since an installation may be read-only
