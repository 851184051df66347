"""`bellmark tournament`. Its options are in the lab's tournament.py."""

import typer

from graders.cli.options import LabName, run_with_own_options
from graders.config.lab import find_lab


def tournament(context: typer.Context, lab_name: LabName) -> None:
    lab = find_lab(lab_name)
    run_with_own_options(lab.module("tournament").tournament, lab, lab_name, context)
