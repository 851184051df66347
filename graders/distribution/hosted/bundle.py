"""The zip that Gradescope takes as an autograder."""

import shlex
import sys
import zipfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import msgspec

from graders.config.lab import PACKAGE, Lab
from graders.config.lab_files import files_of
from graders.config.libraries import requirements_of
from graders.engine import seeds
from graders.errors import UserError
from graders.sandbox.guest.libraries import LIBRARIES
from graders.storage import zipped

# What grading imports, beside the libraries that submissions may. Windows and spreadsheets are not needed there.
_OWN_LIBRARIES = "chardet filelock hypothesis jinja2 msgspec numba packaging psutil pyyaml rich typer"
_SANDBOX_LIBRARIES = ("landlock>=1.0.0.dev5", "pyseccomp>=0.1.2")
_SCRIPTS = ("setup.sh", "run_autograder")


def bundle(lab: Lab, out: Path, deadline: int, seed_from: Path | None) -> bytes:
    files = dict(_code(lab))
    folder = f"graders/labs/{lab.name}" if lab.is_built_in else f"lab/{lab.name}"
    files[f"{folder}/lab.yaml"] = msgspec.yaml.encode(lab.settings)  # with the course's changes
    files[seeds.FILE] = seeds.kept_secret(seed_from).encode() if seed_from else _earlier_seed(out)
    files["requirements.txt"] = "".join(f"{line}\n" for line in _requirements(lab)).encode()
    address = shlex.quote(lab.name if lab.is_built_in else folder)
    for name in _SCRIPTS:
        script = (PACKAGE / "distribution/hosted" / name).read_text(encoding="utf-8")
        files[name] = script.replace("@DEADLINE@", str(deadline)).replace("@LAB@", address).encode()
    return zipped(files, executable=_SCRIPTS)


def _code(lab: Lab) -> Iterator[tuple[str, bytes]]:
    folders = {name: PACKAGE.parent / name for name in ("environments", "graders", "reports")}
    if lab.is_built_in:
        folders |= {f"graders/course/{kind}/{lab.name}": lab.material(kind) for kind in ("starter", "reference")}
    else:
        folders[f"lab/{lab.name}"] = lab.folder
    for prefix, folder in folders.items():
        for name, content in files_of(folder).items():
            yield f"{prefix}/{name}", content


def _earlier_seed(bundle: Path) -> bytes:
    """Building a bundle again keeps its seed, so that no score moves."""
    if not bundle.exists() or not bundle.stat().st_size:
        return seeds.new_secret().encode()
    try:
        with zipfile.ZipFile(bundle) as archive:
            return archive.read(seeds.FILE)
    except zipfile.BadZipFile:
        raise UserError(f"{bundle} is damaged. Restore it, or delete it to draw a new seed.") from None


def _requirements(lab: Lab) -> list[str]:
    """This machine's versions, so that both grade alike. Under another Python, they may not exist for the bundle's."""
    is_same_python = sys.version_info[:2] == (3, 11)
    names = [*_OWN_LIBRARIES.split(), *(library.name for library in LIBRARIES)]
    lines = [f"{name}=={version(name)}" if is_same_python or name == "hypothesis" else name for name in names]
    return [*lines, *requirements_of(lab, pinned=is_same_python), *_SANDBOX_LIBRARIES]
