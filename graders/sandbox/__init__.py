"""Starts, confines, limits and talks to the processes that run submissions."""
