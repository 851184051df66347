"""`bellmark tournament`. Its options are in the lab's tournament.py."""

import json
from argparse import ArgumentParser
from pathlib import Path

import typer

from graders.cli.options import LabName, run_with_own_options
from graders.config.lab import find_lab
from graders.destinations import kinds
from graders.gradebook.ledger import Folder
from graders.gradebook.links import note_tournament
from graders.gradebook.pages import refresh


def tournament(context: typer.Context, lab_name: LabName) -> None:
    lab = find_lab(lab_name)
    try:
        run_with_own_options(lab.module("tournament").tournament, lab, lab_name, context)
    except SystemExit as ended:  # as a command always does
        if not ended.code:
            _link_from_class(context.args)
        raise


def _link_from_class(arguments: list[str]) -> None:
    """A tournament that has found its class gets a link on the class page."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", type=Path, default=Path("tournament"))
    out = parser.parse_known_args(arguments)[0].out.resolve()
    if not kinds.TOURNAMENT.fits(out):
        return
    to_class = json.loads((out / "tournament.json").read_bytes()).get("class")
    if to_class and (out / to_class / "index.html").exists():
        folder = Folder((out / to_class).resolve())
        note_tournament(folder, out)
        refresh(folder)
