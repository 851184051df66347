"""Marking in the browser: the server behind `bellmark serve`, and its screen."""
