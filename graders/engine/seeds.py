"""The course's secret, and the seeds of runs that come from it."""

import hmac
import re
import secrets
from pathlib import Path

from graders.errors import UserError
from graders.storage import FORMAT, require_format, write_whole

PUBLIC = "public"
FILE = ".seed"


def run_seed(secret: str, *labels: object) -> int:
    """A keyed hash, so that a run which knows its own seed learns nothing about any other."""
    return int.from_bytes(hmac.digest(secret.encode(), "/".join(map(str, labels)).encode(), "sha256")[:7], "big")


def sandbox_seed(seed: int) -> int:
    """What a run's sandbox is told in place of the run's own seed, from which its tests are drawn."""
    return run_seed(str(seed), "training")


def course_secret(out: Path, typed: int | None) -> str:
    """The typed seed, or the secret kept in `out`, which is drawn on first use and never replaced."""
    if typed is not None:
        return str(typed)
    if not (out / FILE).exists():
        write_whole(out / FILE, new_secret(), precious=True)
    return kept_secret(out)


def new_secret() -> str:
    return f"{FORMAT}-{secrets.token_hex(16)}"


def kept_secret(folder: Path) -> str:
    file = folder / FILE
    if not file.exists():
        raise UserError(
            f"{file} is missing. `grade` draws it into its --out folder, unless --seed is given: "
            "copy it from there or from a backup. Copies often leave out hidden files."
        )
    found = re.fullmatch(r"(\d+)-[0-9a-f]{32,}", file.read_text(errors="replace").strip())
    if not found:
        raise UserError(f"{file} is damaged. Restore it, or delete it and run `grade --new-seed`, which moves scores.")
    require_format(file, int(found[1]))
    return found[0]
