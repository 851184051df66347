"""Makes notebooks as students hand them in."""

import ast
import json

from graders.config.lab import find_lab
from graders.config.starters import starter
from graders.intake.files import Contents, assemble
from graders.intake.listing import File


def notebook(*cells, version=4, runs=None, output=""):
    """A cell is code, unless it starts with 'md:'."""
    written = []
    for index, text in enumerate(cells):
        if text.startswith("md:"):
            written.append({"cell_type": "markdown", "metadata": {}, "source": text[3:]})
            continue
        lines = text.splitlines(keepends=True)
        run = runs[index] if runs else None
        if version == 4:
            outputs = [{"output_type": "stream", "name": "stdout", "text": output}]
            cell = {"source": lines, "execution_count": run, "outputs": outputs}
        else:
            cell = {"input": lines, "prompt_number": run, "outputs": [], "language": "python"}
        written.append({"cell_type": "code", "metadata": {}, **cell})
    body = {"cells": written} if version == 4 else {"worksheets": [{"cells": written}]}
    return json.dumps({**body, "metadata": {}, "nbformat": version, "nbformat_minor": 0}, indent=1, ensure_ascii=False)


def reference(lab):
    lab = find_lab(lab)
    return {name: (lab.material("reference") / name).read_text(encoding="utf-8") for name in lab.settings.files}


def blank(lab):
    return starter(find_lab(lab))


def cells_of(*sources):
    """A cell for each top-level statement."""
    cells = []
    for source in sources:
        lines = source.split("\n")
        ends = [node.end_lineno for node in ast.parse(source).body]
        cells += ["\n".join(lines[start:end]).strip() for start, end in zip([0, *ends], ends, strict=False)]
    return cells


def solution_cells(lab):
    return cells_of(*reference(lab).values())


def handed_in(lab, files, picked=()):
    """The submission that intake makes of these texts or bytes, by their paths."""
    contents = {path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()}
    listed = [File(path, len(content), lambda content=content: content) for path, content in contents.items()]
    return assemble(find_lab(lab), "", Contents(listed), picked)
