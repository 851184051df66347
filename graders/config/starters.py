"""Generates starters from the reference. `python -m graders.config.starters` rewrites those in `starter/`.

Lines from `# BEGIN SOLUTION` to `# END SOLUTION` are left out, except what follows `# STARTER: ` among them.
"""

import ast
import re
from functools import cache

from graders.config.lab import Lab, built_in_labs, find_lab
from graders.errors import UserError

_SOLUTION = re.compile(r"^ *# BEGIN SOLUTION *\n(.*?)^ *# END SOLUTION *$\n?", re.MULTILINE | re.DOTALL)
_PLACEHOLDER = re.compile(r"^( *)# STARTER: (.*\n)", re.MULTILINE)


def without_solutions(source: str) -> str:
    starter = _SOLUTION.sub(_placeholders, source)
    if re.search(r"# (BEGIN SOLUTION|END SOLUTION|STARTER)", starter):
        raise ValueError("a solution marker has no partner")
    return starter


def _placeholders(solution: re.Match[str]) -> str:
    return "".join(indent + line for indent, line in _PLACEHOLDER.findall(solution[1]))


def generated(lab: Lab) -> dict[str, str]:
    texts = {}
    for file in sorted(lab.material("reference").glob("[!.]*")):  # an editor's hidden files may hold the solution
        try:
            if file.is_file():
                texts[file.name] = without_solutions(file.read_text(encoding="utf-8"))
        except ValueError as error:
            raise UserError(f"No starter can be made of {file}: {error}.") from None
    return texts


def starter(lab: Lab) -> dict[str, str]:
    """The text of each file that a student receives."""
    folder = lab.material("starter")
    if not folder.is_dir():
        return generated(lab)
    return {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.iterdir()) if file.is_file()}


@cache
def graded_names(lab: Lab) -> list[str]:
    """The functions, classes and constants of the starter. Checks reach a submission through no other name."""
    names: list[str] = []
    for file, text in starter(lab).items():
        for node in ast.parse(text).body if file in lab.settings.files else []:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.append(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                variables = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
                names += [variable.id for variable in variables if isinstance(variable.ctx, ast.Store)]
    return names


if __name__ == "__main__":
    for built_in in map(find_lab, built_in_labs()):
        built_in.material("starter").mkdir(exist_ok=True)
        for name, text in generated(built_in).items():
            (built_in.material("starter") / name).write_text(text, encoding="utf-8")
