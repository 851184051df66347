"""The command line: app.py assembles the program, and each command has a module with its options."""

from graders.cli.app import main

__all__ = ["main"]
