"""Classes of 300 and 3,000 mostly quick submissions: time, memory, and whether anything is left behind."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import class_of, grading


def processes_in(folder: Path) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found += [process] * process.cwd().startswith(str(folder))
    return found


if __name__ == "__main__":
    for size in (300, 3000):
        with tempfile.TemporaryDirectory() as name:
            work, temporary, out = (Path(name, part) for part in ("class", "tmp", "out"))
            class_of(work, "*-broken-*", size - size // 100)
            class_of(work, "python-good-*", size // 100)
            temporary.mkdir()
            environment = os.environ | {"TMPDIR": str(temporary)}
            cost = grading("cartpole", work, out=out, watch=True, cwd=temporary, env=environment)
            assert len(list(out.glob("staff/*.html"))) == size
            left = f"{len(processes_in(temporary))} processes and {len(list(temporary.iterdir()))} files left"
            print(
                f"{size} submissions, 1% of them trained: {cost.wall:.1f} s, {cost.memory:.0f} MB, {left}", flush=True
            )
