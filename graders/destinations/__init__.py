"""Where commands write: what kind a file or folder is, and what may replace it."""
