"""A lab's handout and starter as one notebook."""

import ast
import shlex
from collections import Counter
from collections.abc import Iterator
from typing import Any

from graders.config.handout import handout
from graders.config.lab import Lab
from graders.config.starters import starter
from graders.intake.imports import statements
from graders.intake.notebooks.definitions import functions_defined_by
from graders.intake.notebooks.script import imports_names_from, module_of, modules_imported_by
from graders.sandbox.guest.effects import bound_names, is_main_guard

UNANSWERED = "*Write your answer here.*"

_HOW_TO = """\
## Working in this notebook

The code is below. Fill it in here, in place of {files}, and run each cell that you change.
`%check` checks the code that you have run, whether or not the notebook is saved. The other commands, such as
`bellmark train`, read the saved notebook: run them in a terminal in its folder, or in a cell with a `!` before them.

You can add cells of your own: plots, experiments and magics cost nothing. If you define something twice, the last
definition counts. Before you hand in, restart the kernel, run all cells and save. Hand in this notebook."""
_SETUP = """\
# On Colab, first upload the course's kit, and run:  !unzip -o YOUR-KIT.zip && python install.py
%load_ext graders.notebook"""


def starter_notebook(lab: Lab, address: str) -> str:
    """The text of the .ipynb file. `address` is how `%check` will find the lab."""
    import nbformat  # here, since `start` seldom needs it

    v4: Any = nbformat.v4
    check = f"%check {shlex.quote(address)}"
    text = handout(lab).replace(f"`bellmark check {lab.name}", f"`{check}")
    cells = [v4.new_markdown_cell(section.strip()) for section in _sections(text)]
    cells.append(v4.new_markdown_cell(_HOW_TO.format(files=", ".join(f"`{name}`" for name in lab.settings.files))))
    cells.append(v4.new_code_cell(_SETUP))
    cells += [
        v4.new_code_cell(text) if is_code else v4.new_markdown_cell(text) for is_code, text in _starter_cells(lab)
    ]
    cells.append(v4.new_markdown_cell("## Check your work\n\nAdd `--only ID` to run one check."))
    cells.append(v4.new_code_cell(check))
    if lab.settings.questions and lab.policy.written_share != 0:
        cells.append(v4.new_markdown_cell("## Your report\n\nAnswer here, or hand in a PDF beside this notebook."))
        for number, question in enumerate(lab.settings.questions, 1):
            cells.append(v4.new_markdown_cell(f"**{number}.** {question.text}"))
            cells.append(v4.new_markdown_cell(UNANSWERED, metadata={"bellmark": {"question": question.id}}))
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"  # in place of a random one, so that a kit is the same each time
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata={'kernelspec': kernel}))}\n"


def _sections(markdown: str) -> list[str]:
    sections = [""]
    is_in_code = False
    for line in markdown.splitlines(keepends=True):
        is_in_code ^= line.startswith("```")
        if line.startswith("## ") and not is_in_code:
            sections.append("")
        sections[-1] += line
    return [section for section in sections if section.strip()]


def _starter_cells(lab: Lab) -> Iterator[tuple[bool, str]]:
    """Whether each is code, and its text. What has to stay a file of its own is written by a %%writefile cell."""
    given = starter(lab)
    inline = lab.settings.files if _can_share_a_namespace(given, lab.settings.files) else []
    if folders := sorted({name.rpartition("/")[0] for name in given if name not in inline} - {""}):
        yield True, "\n".join(["import os\n", *(f"os.makedirs({folder!r}, exist_ok=True)" for folder in folders)])
    for name, text in given.items():
        if name not in inline and text.strip():
            yield True, f"%%writefile {name}\n{text.rstrip()}"
    for name in inline:
        description = ast.get_docstring(ast.parse(given[name]))
        yield False, f"### `{name}`" + (f"\n\n```text\n{description}\n```" if description else "")
        yield from ((True, text) for text in _code_cells(given[name], inline))


def _can_share_a_namespace(given: dict[str, str], files: list[str]) -> bool:
    """Whether no name has two meanings, and the files import nothing but plain names from each other."""
    own = {name: statements(given[name]) for name in files}
    defined = [{name for node in nodes if _is_definition(node) for name in bound_names(node)} for nodes in own.values()]
    if max(Counter(name for names in defined for name in names).values(), default=1) > 1:
        return False
    modules = set(map(module_of, files))
    earlier: set[str] = set()
    for name in [*files, *(name for name in given if name not in files and name.endswith(".py"))]:
        for node in statements(given[name]):
            is_simple = name in files and imports_names_from(node, earlier)
            is_relative = name in files and isinstance(node, ast.ImportFrom) and node.level > 0
            if is_relative or (modules_imported_by(node) & modules and not is_simple):
                return False
        earlier.add(module_of(name))
    return True


def _is_definition(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign)


def _code_cells(source: str, files: list[str]) -> Iterator[str]:
    """One for each function or class, and one for each stretch between them."""
    lines = source.split("\n")
    cell: list[str] = []
    end = 0
    for index, node in enumerate(statements(source)):
        start = end  # with the comments above it
        end = node.end_lineno or end
        while end < len(lines) and not lines[end][:1].strip():  # and the indented ones below it
            end += 1
        own = lines[start:end]
        is_docstring = index == 0 and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_for_a_terminal = isinstance(node, ast.If) and is_main_guard(node.test)
        if is_docstring or is_for_a_terminal or imports_names_from(node, map(module_of, files)):
            continue
        if functions_defined_by(node):
            yield from filter(None, ("\n".join(part).strip() for part in (cell, own)))
            cell = []
        else:
            cell += own
    if rest := "\n".join([*cell, *lines[end:]]).strip():
        yield rest
