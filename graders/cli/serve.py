"""`bellmark serve`."""

import logging
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

from typer import Option
from waitress.server import create_server

from graders.cli.options import ClassFolder
from graders.errors import UserError
from graders.gradebook.ledger import Folder
from graders.gradebook.marks import signature
from graders.marking.access import HOST, Access
from graders.marking.app import make_app
from graders.marking.live_class import LiveClass
from graders.marking.page_keeper import pages_kept

_LARGEST_REQUEST = 2**20


def serve(
    out: ClassFolder,
    *,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port. The default is a free one.", show_default=False)
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    hide_names: Annotated[bool, Option("--hide-names", help="Start with names hidden.")] = False,
    by: Annotated[str | None, Option(metavar="NAME", help="Who is marking. The default is your login.")] = None,
) -> None:
    folder = Folder(out)
    access = Access()
    app = make_app(LiveClass(folder), access, marker=signature(by)[0], hides_names=hide_names)
    listener = _listening_on(port)
    server = create_server(app, sockets=[listener], threads=8, max_request_body_size=_LARGEST_REQUEST)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as for Ctrl+C
    address = f"http://{HOST}:{listener.getsockname()[1]}/?token={access.token}"
    with pages_kept(folder), nullcontext() if no_browser else _opened_in_browser(address, folder):
        print(f"Mark at {address}\nWhoever has this address can change grades. Ctrl+C stops the server.", flush=True)
        server.run()
    print(f"Stopped. The class page is {out / 'index.html'}")


def _listening_on(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise UserError(f"Port {port} cannot be used: {error.strerror}. Choose another, or leave out --port.") from None


@contextmanager
def _opened_in_browser(address: str, folder: Folder) -> Iterator[None]:
    """By way of a private file, since all users of a machine can read a browser's command line."""
    with tempfile.TemporaryDirectory(prefix="open-", dir=folder.path / "store") as private:
        file = Path(private, "marking.html").resolve()
        file.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', encoding="utf-8")
        threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()
        yield
