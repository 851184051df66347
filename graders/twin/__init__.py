"""The compiled twin of a tabular learner. See docs/twin.md. Only compiling.py imports Numba, and only when needed."""
