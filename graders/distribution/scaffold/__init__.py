"""Writes a new lab. Its templates hold solutions, so nothing that students run may import it."""
