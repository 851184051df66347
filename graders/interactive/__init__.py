"""Output to the terminal, and the shared parts of `check`, `train`, `play` and `tournament`."""
