"""`bellmark tournament`. Its options are in the lab's tournament.py."""

from argparse import ArgumentParser
from pathlib import Path

import typer

from graders.cli.options import LabName, run_with_own_options
from graders.config.lab import find_lab
from graders.destinations import kinds
from graders.gradebook.ledger import Folder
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
    """A tournament that is kept in a class's folder gets a link on the class page."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", type=Path, default=Path("tournament"))
    out = parser.parse_known_args(arguments)[0].out.resolve()
    if kinds.TOURNAMENT.fits(out) and (out.parent / "index.html").exists() and kinds.CLASS.fits(out.parent):
        refresh(Folder(out.parent))
