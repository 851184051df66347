"""Measures how often a lab's verdicts are wrong, and how much its scores move between seeds."""
