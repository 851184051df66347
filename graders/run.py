"""Runs Bellmark from a checkout: `python graders/run.py --help`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # in place of graders/, whose modules are not top-level
    from graders.cli import main

    main()
