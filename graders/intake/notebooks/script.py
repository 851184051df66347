"""A notebook's cells as one Python script, and the files that its %%writefile cells write."""

import ast
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath

from graders.intake.imports import statements
from graders.intake.listing import LARGEST_SOURCE, File, FileInNotebook, Refused
from graders.intake.notebooks.definitions import definitions, work_in
from graders.intake.notebooks.magics import MAYBE_MAGIC, cell_magic, is_python, python_lines
from graders.intake.notebooks.reading import Cell
from reports.cells import cell_heading

_MOST_CELLS = 5000
_MOST_REREAD = 2_000_000  # characters: IPython reads the whole cell again for each magic in it


class Notebook:
    def __init__(self, file: File, cells: list[Cell]) -> None:
        """Raises Refused if it is past a limit."""
        self.other_cells = [cell for cell in cells if cell.type != "code"]
        cells = [cell for cell in cells if cell.type == "code"]
        if len(cells) > _MOST_CELLS or sum(len(cell.text) for cell in cells) > LARGEST_SOURCE:
            raise Refused(f"it has more than {LARGEST_SOURCE >> 20} MB of code, or {_MOST_CELLS:,} cells of it")
        if sum(_reread(cell.text) for cell in cells) > _MOST_REREAD:
            raise Refused("it has too many magics and shell commands in long cells")
        self.file = file
        self.cells = cells
        self.script = script_of(cells)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return statements(self.script)

    def imports(self, file: str) -> bool:
        """Whether it imports this Python file, or runs it with %run."""
        return any(module_of(file) in modules_imported_by(node) for node in self.statements)

    def adds_to(self, file: str, source: str, starter: str) -> bool:
        """Whether it has work that this source of the lab's file lacks."""
        own = {one.name: one.code for one in work_in(self.script, starter)}
        theirs = {one.name: one.code for one in work_in(source, starter)}
        if self.imports(file):  # a report may try out other versions of the solution's functions
            return bool(own.keys() - theirs.keys())
        constants = {one.name: one.code for one in definitions(source) if one.is_constant}
        own_constants = {one.name: one.code for one in definitions(self.script) if one.name in constants}
        return bool(own) and bool(own.items() - theirs.items() or own_constants.items() - constants.items())

    def written_files(self) -> list[File]:
        texts: dict[str, list[Cell]] = {}
        for cell in self.cells:
            lines = cell.text.split("\n")
            magic, arguments, number = cell_magic(lines)
            name = re.sub(r"(?<!\S)(-a|--append)(?!\S)", "", arguments).strip()
            if magic in ("writefile", "file") and name:
                body = Cell(cell.origin._replace(line=cell.origin.line + number), "\n".join(lines[number:]))
                path = _inside(name.strip("'\""))
                is_appended = name != arguments
                texts[path] = [*texts.get(path, []), body] if is_appended else [body]
        files = []
        for path, cells in texts.items():
            source = "".join(f"{cell_heading(cell.origin)}\n{cell.text}\n" for cell in cells)
            files.append(self._file(path, source, "".join(f"{cell.text}\n" for cell in cells)))
        return files

    def as_helper(self) -> File:
        """The module that `%run` in another notebook stands for."""
        return self._file(f"{PurePosixPath(self.file.name).stem}.py", self.script, self.script)

    def _file(self, name: str, source: str, content: str) -> File:
        path = PurePosixPath(self.file.path).parent / name
        return FileInNotebook(path.as_posix(), len(content), content.encode, source, self.file)


def script_of(cells: list[Cell]) -> str:
    return "".join("\n".join([cell_heading(cell.origin), *python_lines(cell.text), ""]) for cell in cells)


def module_of(file: str) -> str:
    return file.removesuffix(".py").replace("/", ".")


def modules_imported_by(statement: ast.stmt) -> set[str]:
    modules = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            modules |= {node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)}
    return modules


def imports_names_from(node: ast.stmt, modules: Iterable[str]) -> bool:
    """Whether it is `from MODULE import a, b` for one of these, with no name changed."""
    if not isinstance(node, ast.ImportFrom):
        return False
    return (node.module or "") in modules and not any(alias.asname for alias in node.names)


def _reread(text: str) -> int:
    magics = len(MAYBE_MAGIC.findall(text))
    return 0 if not magics or is_python(text) else magics * len(text)


def _inside(name: str) -> str:
    """A path such as Colab's /content/agent.py counts as beside the notebook."""
    path = PurePosixPath(name.replace("\\", "/"))
    is_elsewhere = path.is_absolute() or ".." in path.parts or ":" in name or name.startswith("~")
    return path.name if is_elsewhere else path.as_posix()
