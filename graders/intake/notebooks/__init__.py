"""Turns a notebook, or a script exported from one, into the Python files that a lab asks for. Nothing is run."""
