"""What the labs' `play` commands share: the student's code in this process, and its errors cut to its own lines."""

import os
import sys
import traceback
from contextlib import chdir
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Self
from unittest.mock import patch

import typer

from environments.error_hints import hint
from environments.game import Game
from graders.config.lab import Lab
from graders.config.starters import graded_names
from graders.engine.loading import restrained
from graders.engine.pools import pool
from graders.engine.student import Job
from graders.errors import UserError
from graders.intake.folders import read_submission
from graders.sandbox.guest import libraries
from graders.sandbox.guest.blame import own_frames
from graders.sandbox.guest.loader import Importer
from graders.text.untrusted import plain
from reports.text import place_text


def require_display() -> None:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & os.environ.keys():
        raise UserError("There is no display to open a window on. `check` and `train` work without one.")


def _tell(kind: str, detail: str) -> None:
    if kind == "needed-statement":
        print(plain(detail, 300), file=sys.stderr)


class OwnCode:
    def __init__(self, lab: Lab, path: Path) -> None:
        self._submission = read_submission(lab, path, path.name)
        self._folder = (path if path.is_dir() else path.parent).resolve()
        sources = self._submission.sources
        with pool("none", 1):
            job = restrained(Job(lab, self._submission, "none"))
        loaded = libraries.load(job.setup().libraries)
        with chdir(self._folder):
            self._importer = Importer(
                sources,
                _tell,
                importable=libraries.importable(loaded),
                graded=graded_names(lab),
                restraints=job.restraints,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if not isinstance(error, Exception):
            return
        if own_frames(self._importer.top_level.cause_of(error), frozenset(self._submission.sources)):
            print("\n".join(self.explain(error)), file=sys.stderr)
            raise typer.Exit(1)

    def module(self, name: str) -> ModuleType:
        if reason := self._submission.missing.get(f"{name}.py"):
            raise UserError(reason)
        # As in grading: beside its data files, with no arguments to parse, and with no pauses.
        with chdir(self._folder), patch("sys.argv", [name]), patch("time.sleep", lambda seconds: None):
            return self._importer.load(name)

    def explain(self, error: BaseException) -> list[str]:
        error = self._importer.top_level.cause_of(error)
        places = [self._submission.place(*frame) for frame in own_frames(error, frozenset(self._submission.sources))]
        lines = [line for place in places for line in (place_text(place), f"    {place.code}")]
        text = plain(traceback.format_exception_only(error)[-1].strip(), 500)
        return [*lines, text, *hint(text, places[-1].code if places else "").splitlines()]

    def show(self, game: Game) -> None:
        require_display()
        from environments.display.window import show

        show(game, self.explain)
