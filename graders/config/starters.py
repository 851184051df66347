"""Generates starters from the reference. `python -m graders.config.starters` rewrites those in `starter/`.

Lines from `# BEGIN SOLUTION` to `# END SOLUTION` are left out, except what follows `# STARTER: ` among them.
"""

import ast
import re
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from graders.config.definitions import Definition, defined_by, find, statements
from graders.config.lab import Lab, built_in_labs, find_lab
from graders.errors import UserError
from graders.sandbox.guest.names import Name

_SOLUTION = re.compile(r"^ *# BEGIN SOLUTION *\n(.*?)^ *# END SOLUTION *$\n?", re.MULTILINE | re.DOTALL)
IMPORT = re.compile(r"^[ \t]*(?:from +[\w.]+ +)?import +(?:\([^)]{0,2000}|[^#\n]*)", re.MULTILINE)
_PLACEHOLDER = re.compile(r"^( *)# STARTER: (.*\n)", re.MULTILINE)


def without_solutions(source: str) -> str:
    starter = _SOLUTION.sub(_placeholders, source)
    if re.search(r"# (BEGIN SOLUTION|END SOLUTION|STARTER)", starter):
        raise ValueError("a solution marker has no partner")
    return starter


def _placeholders(solution: re.Match[str]) -> str:
    return "".join(indent + line for indent, line in _PLACEHOLDER.findall(solution[1]))


def reference(lab: Lab) -> dict[str, str]:
    """The text of each file of the reference."""
    return _texts(lab, lab.material("reference"))


def generated(lab: Lab) -> dict[str, str]:
    texts = {}
    for name, text in reference(lab).items():
        try:
            texts[name] = without_solutions(text)
        except ValueError as error:
            raise UserError(f"No starter can be made of {lab.material('reference') / name}: {error}.") from None
    return texts


def starter(lab: Lab) -> dict[str, str]:
    """The text of each file that a student receives."""
    folder = lab.material("starter")
    return _texts(lab, folder) if folder.is_dir() else generated(lab)


def _texts(lab: Lab, folder: Path) -> dict[str, str]:
    """Of the folder itself, and of the sub-folders that lead to one of the lab's files or that the starter imports."""
    texts: dict[str, str] = {}
    waiting = sorted({parent for file in lab.settings.files for parent in PurePosixPath(file).parents})
    read: set[PurePosixPath] = set()
    while waiting:
        for parent in waiting:
            texts |= _texts_in(folder, parent)
        read.update(waiting)
        imported = {name for file, text in texts.items() if file.endswith(".py") for name in _imported_by(text)}
        inner = {parent / name for parent in read for name in imported}
        waiting = sorted(parent for parent in inner - read if (folder / parent).is_dir())
    return texts


def _texts_in(folder: Path, parent: PurePosixPath) -> dict[str, str]:
    texts = {}
    for file in sorted((folder / parent).glob("[!.]*")):  # an editor's hidden files may hold the solution
        try:
            if file.is_file():
                texts[str(parent / file.name)] = file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            if file.suffix == ".py":  # any other is data, such as the reference's trained weights
                raise UserError(f"No starter can be made of {file}: save it as UTF-8.") from None
    return texts


def _imported_by(source: str) -> set[str]:
    """Each name in its import statements, outside the solutions."""
    return set(re.findall(r"\w+", " ".join(IMPORT.findall(_SOLUTION.sub(_placeholders, source)))))


@cache
def starter_code(lab: Lab) -> dict[str, str]:
    """The starter's text of each file that is graded. The last of lab.yaml comes first."""
    texts = starter(lab)
    code = {file: texts[file] for file in reversed(lab.settings.files) if file in texts}
    for file, text in code.items():
        try:
            ast.parse(text)
        except SyntaxError as error:
            raise UserError(
                f"Python cannot read line {error.lineno} of the starter's {file}: {error.msg}. "
                "Where a solution is all of a block, give it a line such as `# STARTER: pass`."
            ) from None
    return code


@lru_cache(1024)
def in_starter(lab: Lab, name: str) -> Definition | None:
    code = starter_code(lab)
    parts = Name.of(name)
    if parts.file and not find({parts.file: code.get(parts.file, "")}, parts.top):
        return None
    return find(code, name)


@cache
def graded_names(lab: Lab) -> dict[str, str]:
    """The file of each function, class and constant of the starter. Checks reach a submission through no other name."""
    files = reversed(starter_code(lab).items())
    names = ((name, file) for file, text in files for node in statements(text) for name in defined_by(node))
    return {name: file for name, file in names if name.isidentifier()}


if __name__ == "__main__":
    for built_in in map(find_lab, built_in_labs()):
        built_in.material("starter").mkdir(exist_ok=True)
        for name, text in generated(built_in).items():
            (built_in.material("starter") / name).write_text(text, encoding="utf-8")
