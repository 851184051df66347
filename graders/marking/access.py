"""Decides which requests are answered, and what a browser may do with the answers.

There is no cookie, since a browser would send it to every other port of this machine too.
"""

import hmac
import re
import secrets

from flask import Response, abort, request

HOST = "127.0.0.1"
# Any port, since a tunnel's may differ from the server's.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_SCREEN_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Access:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)

    def pass_for(self, path: str) -> str:
        """Opens one document and nothing else. A PDF can read its own address, so that must not hold the token."""
        return hmac.new(self.token.encode(), path.encode(), "sha256").hexdigest()[:32]

    def check(self) -> None:
        host = request.headers.get("Host", "")
        if not _LOOPBACK.fullmatch(host):
            abort(403, "This server answers only at 127.0.0.1 and localhost.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This server answers only its own page.")
        if request.endpoint == "document":
            expected = self.pass_for(request.path)
            given = request.args.get("pass", "")
        else:
            expected = self.token
            in_path = (request.view_args or {}).get("token")
            given = request.headers.get("Bellmark-Token") or in_path or request.args.get("token", "")
        if not hmac.compare_digest(given.encode(), expected.encode()):
            abort(403, "Open the address that `bellmark serve` printed, token included. It is new at each start.")


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _SCREEN_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["X-DNS-Prefetch-Control"] = "off"
    # Under `no-referrer`, browsers send `Origin: null`. This sends the origin, without the token.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store"
    return response
