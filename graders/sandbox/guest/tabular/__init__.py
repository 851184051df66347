"""Probes for labs whose students keep a Q-table."""
