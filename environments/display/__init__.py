"""The one window, and how scenes and panels are painted in it."""
