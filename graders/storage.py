"""Writes files so that an interruption leaves the old one or the new one, never half of either."""

import os
import threading
from pathlib import Path


def write_whole(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".draft-{os.getpid()}-{threading.get_ident()}")
    draft.write_bytes(content.encode() if isinstance(content, str) else content)
    draft.replace(file)
