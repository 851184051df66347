"""The course's secret, and the seeds of runs that come from it."""

import hmac
import os
import secrets
from pathlib import Path

from graders.errors import UserError

PUBLIC = "public"
_FILE = ".seed"


def run_seed(secret: str, *labels: object) -> int:
    """A keyed hash, so that a run which knows its own seed learns nothing about any other."""
    return int.from_bytes(hmac.digest(secret.encode(), "/".join(map(str, labels)).encode(), "sha256")[:7], "big")


def course_secret(out: Path, typed: int | None) -> str:
    """The typed seed, or the secret kept in `out`, which is drawn on first use and never replaced."""
    if typed is not None:
        return str(typed)
    file = out / _FILE
    if not file.exists():
        with open(file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(secrets.token_hex(16))
    secret = file.read_text().strip()
    if len(secret) < 32:
        raise UserError(f"{file} is damaged. Restore it, or delete it to draw a new seed, which moves scores.")
    return secret
