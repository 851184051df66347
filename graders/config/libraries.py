"""Finds the `libraries:` of a lab.yaml among the installed packages, and reads from their metadata what each needs."""

import csv
import inspect
import sys
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from graders.config.lab import PACKAGE, Lab
from graders.errors import UserError
from graders.sandbox.guest.libraries import Library

_OWN_PACKAGES = ("graders", "reports")
_PIP_NAMES = {"pytorch": "torch", "sklearn": "scikit-learn"}  # what people call them, and pip does not


class Installed(NamedTuple):
    library: Library
    requirement: str  # what pip installs it by
    pinned: str  # the same, at the installed version
    versions: tuple[str, ...]  # its own, and those of all that it needs
    local_code: tuple[str, ...]  # paths of packages that came from no index, whose code can change under one version


def installed(lab: Lab) -> list[Installed]:
    """Raises UserError for a library that is missing, or that would let student code read the answers."""
    found = [_find(text) for text in lab.settings.libraries]
    for one in found:
        _require_no_secrets(one.library, lab)
    return found


def libraries_of(lab: Lab) -> tuple[Library, ...]:
    return tuple(one.library for one in installed(lab))


def requirements_of(lab: Lab, *, pinned: bool = False) -> list[str]:
    """Lines for pip, to install the lab's libraries on another machine."""
    lines = []
    for one in installed(lab):
        name = one.library.title
        if _came_from_no_index(metadata.distribution(name)) and not Requirement(one.requirement).url:
            raise UserError(
                f"{name} was not installed from a package index, so elsewhere pip would miss it or take another "
                f"package of that name. Under `libraries:` in lab.yaml, write `{name} @ URL`, with its address."
            )
        lines.append(one.pinned if pinned else one.requirement)
    return lines


@cache
def _find(text: str) -> Installed:
    requirement = _requirement(text)
    family = _with_all_it_needs(requirement)
    main = family[0]
    modules = {member: _modules(member) for member in family}
    if not modules[main]:
        raise UserError(f"The lab's library {main.name} is installed, but has no module to import. Install it again.")
    # Of several, such as torch, functorch and torchgen, the one that has the library's name.
    wanted = {canonicalize_name(main.name), canonicalize_name(Requirement(text).name)}
    name = next((module for module in modules[main] if canonicalize_name(module) in wanted), modules[main][0])
    paths = {member: _paths(member, modules[member]) for member in family}
    library = Library(
        name,
        main.name,
        needs=tuple(sorted({module for names in modules.values() for module in names} - {name})),
        paths=tuple(sorted({path for some in paths.values() for path in some})),
    )
    pinned = Requirement(str(requirement))
    if not pinned.url:
        # An index has no 2.13.0+cpu, but it has 2.13.0.
        pinned.specifier = Requirement(f"{main.name}=={Version(main.version).public}").specifier
    return Installed(
        library,
        requirement=str(requirement),
        pinned=str(pinned),
        versions=tuple(sorted(f"{canonicalize_name(member.name)} {member.version}" for member in family)),
        local_code=tuple(path for member in family if _came_from_no_index(member) for path in paths[member]),
    )


def _requirement(text: str) -> Requirement:
    """Under the name that pip knows, although `text` may have the name that is imported."""
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise UserError(
            f"lab.yaml has '{text}' under `libraries:`, which is no name of a package. "
            "List them one by one, as in `libraries: [torch, scikit-learn>=1.5]`."
        ) from None
    if requirement.name in sys.stdlib_module_names:
        raise UserError(f"lab.yaml has {text} under `libraries:`, but that comes with Python. Take it out.")
    name = _PIP_NAMES.get(requirement.name.lower(), requirement.name)
    if not any(metadata.distributions(name=name)):
        name = metadata.packages_distributions().get(name, [name])[0]
    if canonicalize_name(name) == "bellmark" or name in _OWN_PACKAGES:
        raise UserError(f"lab.yaml has {text} under `libraries:`, but Bellmark itself holds the answers. Take it out.")
    requirement.name = name
    return requirement


def _with_all_it_needs(first: Requirement) -> list[metadata.Distribution]:
    """The library's own distribution comes first. Bellmark is left out, if one of them depends on it."""
    found: dict[str, metadata.Distribution] = {}
    seen = set()
    waiting = [first]
    for requirement in waiting:  # which grows on the way
        name = canonicalize_name(requirement.name)
        if name == "bellmark" or (name, *sorted(requirement.extras)) in seen:
            continue
        seen.add((name, *sorted(requirement.extras)))
        try:
            distribution = found.setdefault(name, metadata.distribution(name))
        except metadata.PackageNotFoundError:
            raise _missing(first, f"{requirement.name} is not installed") from None
        if requirement is first and not first.specifier.contains(distribution.version, prereleases=True):
            raise _missing(first, f"version {distribution.version} is installed")
        for needed in map(Requirement, distribution.requires or []):
            extras = ["", *requirement.extras]
            if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in extras):
                waiting.append(needed)
    return list(found.values())


def _missing(requirement: Requirement, instead: str) -> UserError:
    return UserError(
        f"This lab needs the library {requirement}, but {instead} here. "
        f'Install it in the environment that has Bellmark: python -m pip install "{requirement}"'
    )


def _top_entries(distribution: metadata.Distribution) -> set[str]:
    """The files and folders that it put directly into site-packages."""
    rows = csv.reader((distribution.read_text("RECORD") or "").splitlines())
    return {row[0].partition("/")[0] for row in rows if row} - {"", ".", "..", "__pycache__", *_OWN_PACKAGES}


def _modules(distribution: metadata.Distribution) -> list[str]:
    """Its top-level modules, the public ones first. An editable install lists none, so its name is tried too."""
    names = {inspect.getmodulename(entry) or entry for entry in _top_entries(distribution)}
    names |= {*(distribution.read_text("top_level.txt") or "").split()}
    names.add(canonicalize_name(distribution.name).replace("-", "_"))
    usable = [name for name in names - {*_OWN_PACKAGES} if name.isidentifier() and find_spec(name)]
    return sorted(usable, key=lambda name: (name.startswith("_"), name in ("tests", "docs", "examples"), name))


def _paths(distribution: metadata.Distribution, modules: list[str]) -> list[str]:
    """Its modules, and what lies beside them, such as the shared libraries in scikit_learn.libs."""
    paths = [str(distribution.locate_file(entry)) for entry in _top_entries(distribution)]
    for spec in filter(None, map(find_spec, modules)):
        paths += spec.submodule_search_locations or [str(spec.origin)]
    return sorted(set(paths))


def _came_from_no_index(distribution: metadata.Distribution) -> bool:
    # Conda's packages name the folder in which they were built.
    is_from_conda = (distribution.read_text("INSTALLER") or "").strip() == "conda"
    return distribution.read_text("direct_url.json") is not None and not is_from_conda


def _require_no_secrets(library: Library, lab: Lab) -> None:
    secrets = [PACKAGE, *map(lab.material, ("reference", "examples")), lab.folder / "variants"]
    secrets += [*lab.folder.glob("*.py"), *lab.folder.glob("*.yaml")]
    for secret in (path.resolve() for path in secrets):
        for path in (Path(path).resolve() for path in library.paths):
            if path.is_relative_to(secret) or secret.is_relative_to(path):
                raise UserError(
                    f"Student code may read the library {library.title}, at {path}, and so could read {secret}. "
                    "Keep the library and the lab in separate folders."
                )
