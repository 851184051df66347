"""Finds the notebooks among a student's files, and the exported ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from graders.intake.imports import Mentions
from graders.intake.listing import File, Refused
from graders.intake.neighbours import source_of
from graders.intake.notebooks.definitions import own_versions, work_in
from graders.intake.notebooks.exports import exported_cells, is_export, needs_ipython
from graders.intake.notebooks.reading import cells_in, is_notebook, label
from graders.intake.notebooks.script import Notebook
from reports.cells import is_from_notebook

_MOST_READ = 20  # of each of the two kinds


@dataclass
class Notebooks:
    readable: list[Notebook] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # with those that were not read

    def that_define(self, starter: str) -> list[Notebook]:
        """Those that have any of the starter's functions, the one with the most work first."""
        found = [one for one in self.readable if own_versions(one.script, starter)]
        return sorted(found, key=lambda one: -len({work.name for work in work_in(one.script, starter)}))

    def plain_files(self, files: list[File]) -> list[File]:
        """Without the exports that are read as notebooks, and with what %%writefile cells write."""
        read = {one.file.path for one in self.readable}
        written = [file for one in self.readable for file in one.written_files()]
        return [*(file for file in files if file.path not in read), *written]

    def helpers(self, files: list[File], sources: Mapping[str, str]) -> list[File]:
        """The files that these sources could use. Beside plain Python, a notebook is only a report."""
        if not any(map(is_from_notebook, sources.values())):
            return files
        mentions = Mentions(one.script for one in self.readable)
        used = [helper for one in self.readable if (helper := one.as_helper()).path in mentions]
        # Of two with one path, the one that was handed in as a file counts.
        return list({file.path: file for file in reversed([*self.plain_files(files), *used])}.values())


def notebooks_in(files: list[File], starters: Mapping[str, str]) -> Notebooks:
    """`starters` has the text of each of the lab's files."""
    files = sorted(files, key=lambda file: (file.path.count("/"), file.path))
    notebooks = [file for file in files if is_notebook(file.name)]
    found = Notebooks()
    for file in notebooks[:_MOST_READ]:
        try:
            found.readable.append(Notebook(file, cells_in(file)))
        except Refused as reason:
            found.problems.append(f"{file.shown} cannot be read as a notebook: {reason}.")
    if len(notebooks) > _MOST_READ:
        found.problems.append(f"Of {len(notebooks)} notebooks, only the {_MOST_READ} least nested were read.")
    for file in [file for file in files if file.suffix == ".py"][:_MOST_READ]:
        text = source_of(file) or ""
        if needs_ipython(text) or (is_export(text) and _has_several_files(text, starters)):
            try:
                found.readable.append(Notebook(file, exported_cells(label(file), text)))
            except Refused:
                continue  # it is graded as the plain Python that its name promises
    return found


def _has_several_files(text: str, starters: Mapping[str, str]) -> bool:
    return sum(bool(own_versions(text, starter)) for starter in starters.values()) > 1
