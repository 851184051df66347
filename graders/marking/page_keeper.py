"""Keeps the static pages and results.json up to date while a server runs.

That takes seconds in a large class, so it is done by a process of its own. The process outlives a killed server just
long enough to finish. Until it has, the pages that a mark changes say that they are behind, even after a power cut.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from graders.config.lab import PACKAGE
from graders.errors import UserError
from graders.gradebook.ledger import Folder
from graders.gradebook.marks import log_file
from graders.gradebook.pages import refresh
from graders.storage import write_whole

FileVersion = tuple[int, int, int] | None

_SHORTEST_PAUSE = 1.0  # in seconds
_NOTICE = (
    b'<section class="lead partial" id="behind"><h2>This page is being updated</h2>'
    b"<p>Something was entered in the browser after it was made. Reload it in a moment. "
    b"If this notice stays, run <code>bellmark mark DIR</code>.</p></section>"
)
_STAMP = b"\n<!-- page behind -->"  # fits no content, so `refresh` makes the page again


def version_of(file: Path) -> FileVersion:
    with suppress(FileNotFoundError):
        status = file.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


def announce_update(pages: list[Path]) -> None:
    """Call it under the lock on the marks, before they are saved."""
    for page in pages:
        with suppress(FileNotFoundError):
            html = page.read_bytes()
            if not html.endswith(_STAMP):
                write_whole(page, html.replace(b"</header>", b"</header>" + _NOTICE, 1) + _STAMP)


@contextmanager
def pages_kept(folder: Folder) -> Iterator[None]:
    """On leaving, it waits for the last update."""
    # -P leaves out the current folder, which may hold students' modules.
    command = [sys.executable, "-P", "-m", __name__, str(folder.path)]
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    keeper = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=environment, start_new_session=True
    )
    try:
        yield
    finally:
        keeper.communicate()


class _Keeper:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._class_page = folder.path / "index.html"
        self._sources = [log_file(folder), folder.ledger_file, folder.path / folder.ledger().course]
        self._shown: list[FileVersion] = []  # the versions of those that the pages were made from
        self._has_server_ended = threading.Event()

    def run(self) -> None:
        threading.Thread(target=self._wait_for_server, daemon=True).start()
        while not self._has_server_ended.is_set():
            began = time.monotonic()
            with suppress(UserError, OSError):  # the screen shows the same error, and it may be put right
                self._update()
            # Resting leaves most of a core to the markers.
            self._has_server_ended.wait(max(_SHORTEST_PAUSE, 3 * (time.monotonic() - began)))
        try:
            # The server may have ended between announcing an entry and saving it.
            self._update(is_forced=not self._shown or self._class_page.read_bytes().endswith(_STAMP))
        except (UserError, OSError) as error:
            sys.exit(f"The pages could not be updated: {error}")

    def _wait_for_server(self) -> None:
        sys.stdin.read()  # the pipe closes however the server ends
        self._has_server_ended.set()

    def _update(self, *, is_forced: bool = False) -> None:
        folder = self._folder
        with folder.locked("marks"):
            versions = list(map(version_of, self._sources))
        if versions == self._shown and not is_forced:
            return
        refresh(folder)
        self._shown = versions
        with folder.locked("marks"):
            if version_of(log_file(folder)) != versions[0]:
                announce_update([self._class_page])


if __name__ == "__main__":
    _Keeper(Folder(Path(sys.argv[1]))).run()
