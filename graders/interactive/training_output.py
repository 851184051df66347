"""Where `train` puts what it found: charts and data in a folder, tables and remarks in the terminal."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

import msgspec

from graders.engine.student import Evidence
from graders.errors import shortages_named
from graders.interactive.terminal import console, print_remark, print_table
from reports.figures import Chart, TableFigure
from reports.model import Finding, Note
from reports.spreadsheets import guarded


@dataclass(frozen=True)
class Output:
    """Everything to be shown waits until `finish`, so that runs on other threads can add to it."""

    folder: Path
    has_versions: bool  # then each has a folder of its own
    version: str = ""
    _files: list[Path] = field(default_factory=list)
    _waiting: dict[str, list[Evidence | str]] = field(default_factory=dict)

    def of(self, version: str) -> "Output":
        """The same output, for what belongs to one version of the student's code."""
        self._waiting.setdefault(version, [])
        return replace(self, version=version)

    def file(self, name: str) -> Path:
        folder = self.folder / _slug(self.version) if self.has_versions else self.folder
        folder.mkdir(parents=True, exist_ok=True)
        self._files.append(folder / name)
        return folder / name

    def write_csv(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """A student's text, such as a state, never becomes a spreadsheet formula."""
        file = self.file(name)
        with shortages_named(file), file.open("w", newline="", encoding="utf-8") as stream:
            cells = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
            csv.writer(stream).writerows([header, *cells])

    def show(self, *items: Evidence | str) -> None:
        """Charts are saved as pictures. Tables, remarks and text are printed."""
        self._waiting.setdefault(self.version, []).extend(items)

    def finish(self) -> None:
        for version, items in self._waiting.items():
            for item in items:
                self.of(version)._show_now(item)
        for folder, files in groupby(sorted(self._files, key=lambda file: (file.parent, file)), lambda f: f.parent):
            console.print(f"In {folder}: {', '.join(file.name for file in files)}", soft_wrap=True)

    def _show_now(self, item: Evidence | str) -> None:
        if isinstance(item, Chart):
            from reports.images import save_chart

            file = self.file(f"{_slug(item.title)}.png")
            with shortages_named(file):
                save_chart(item, file)
        elif isinstance(item, TableFigure):
            whose = f" ({self.version})" if self.version and self.has_versions else ""
            print_table(msgspec.structs.replace(item, title=item.title + whose))
        elif isinstance(item, Finding | Note):
            console.print(f"{self.version}:", style="bold")
            print_remark(item)
        elif isinstance(item, str):
            console.print(item, soft_wrap=True)


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")
