"""Makes the lab's files of a notebook.

Each gets the definitions that its starter has, and the last also gets all else. A line has the same number in every
part, and the sandbox runs the parts together, in that order, as the notebook would.
"""

import ast
from collections.abc import Iterator, Mapping

from graders.intake.imports import statements
from graders.intake.notebooks.definitions import Definition, asked_for, definitions, functions_defined_by, work_in
from graders.intake.notebooks.magics import first_line
from graders.intake.notebooks.reading import Cell
from graders.intake.notebooks.script import Notebook, imports_names_from, module_of, script_of
from graders.text.untrusted import plain
from reports.cells import Origin, is_heading, origin_of, rewritten, script_heading
from reports.model import Flag, Note

_MOST_CELLS_TOLD = 5
_LONGEST_CELL_READ = 50_000  # characters. A longer text cell holds a picture


def split(notebook: Notebook, files: list[str], starters: Mapping[str, str], imported: list[Cell]) -> dict[str, str]:
    """The source of each of these files.

    `starters` has them, and the lab's files that were handed in in another way. `imported` is code to run first.
    """
    script = f"{script_heading(files)}\n{script_of(imported)}{notebook.script}"
    lines = script.split("\n")
    homes = {name: file for file in (*starters, *files) for name in asked_for(starters[file])}
    owners = [files[-1]] * len(lines)
    nodes = statements(script)
    shared_lines = {node.lineno for node in nodes if node.col_offset}  # after a semicolon
    for node in nodes:
        span = range(first_line(node) - 1, node.end_lineno or 0)
        names = sorted(functions_defined_by(node) & homes.keys())
        code = None
        if names and homes[names[0]] in files:
            owners[span.start : span.stop] = [homes[names[0]]] * len(span)
        elif names and not isinstance(node, ast.If | ast.Try | ast.With):
            # The notebook's other code has to meet the version that is graded.
            code = f"from {module_of(homes[names[0]])} import {names[0]}"
        elif imports_names_from(node, map(module_of, files)) and not {node.lineno, node.end_lineno} & shared_lines:
            code = "pass"  # those names are the notebook's own
        if code:
            for index in span:
                lines[index] = rewritten(lines[index], code if index == span.start else "")
    return {
        file: "\n".join(
            line if owner == file or is_heading(line) else "" for line, owner in zip(lines, owners, strict=True)
        )
        for file in files
    }


def redefinitions(notebook: Notebook, starter: str) -> Iterator[Note | Flag]:
    """Says which definition counts where the student wrote several, and flags it if they may have meant another."""
    runs = {cell.origin.cell: cell.run for cell in notebook.cells}

    def origin(definition: Definition) -> Origin:
        return origin_of("", notebook.script, definition.line)

    given = {(one.name, one.is_constant): one.code for one in definitions(starter)}
    versions: dict[tuple[str, bool], list[Definition]] = {key: [] for key in given}
    for one in definitions(notebook.script):
        if not one.code.startswith("If("):  # it may not have run, as in a cell that cannot be read
            versions.get((one.name, one.is_constant), []).append(one)
    for key, found in versions.items():
        earlier = [one for one in found if one.code not in (found[-1].code, given[key])]
        if not earlier:
            continue
        last = found[-1]
        message = f"{last.name} is defined more than once. The last definition counts: {origin(last)}."
        yield Note("files.defined-twice", message)
        last_run = max(found, key=lambda one: (runs[origin(one).cell], one.line))
        if last.code == given[key] and not last.is_constant:
            yield Flag("defined-twice", f"{message} It is the starter's, and there is work in {origin(earlier[-1])}.")
        elif last_run in earlier:
            yield Flag("defined-twice", f"{message} But the one that was run last is in {origin(last_run)}.")


def cells_not_run(notebook: Notebook, starters: list[str]) -> list[Note | Flag]:
    """Tells of cells of an unknown type, and flags work that stands only in a cell which is not for code."""
    done = {one.name for starter in starters for one in work_in(notebook.script, starter)}
    notes: list[Note] = []
    flags: list[Flag] = []
    for cell in notebook.other_cells:
        code = cell.text if len(cell.text) <= _LONGEST_CELL_READ and "def " in cell.text else ""
        lost = sorted({one.name for starter in starters for one in work_in(code, starter)} - done)
        where = f"{cell.origin.file}, cell {cell.origin.cell}"
        message = f"{where} was not run: its type is {plain(cell.type, 30)!r}, and not 'code'."
        if lost:
            message += f" It has the only work on {', '.join(lost)}."
            flags.append(Flag("file-left-out", message))
        if lost or cell.type not in ("markdown", "raw"):
            notes.append(Note("files.left-out", message))
    return [*notes[:_MOST_CELLS_TOLD], *flags[:_MOST_CELLS_TOLD]]
