"""Who gets an answer from the real server."""

import itertools
import json
import socket

import psutil
from serving import Marker
from support import bellmark

from graders.gradebook.ledger import Folder
from graders.gradebook.marks import read_marks


def test_only_its_own_page_with_the_token_is_answered(course, serve):
    server = serve()
    screen = Marker(server.post).screen
    entry = json.dumps(
        {"place": screen["place"], "basis": screen["basis"], "item": "comment", "version": "", "text": "x"}
    )
    document, _, document_pass = screen["documents"][0]["address"].partition("?pass=")
    other_document = screen["documents"][1]["address"].partition("?")[0]
    actions = ("screen", "class", "value", "item", "comment", "earlier", "members", "file", "set-aside")

    def requests(token, document_pass):
        yield "GET", f"/?token={token}", {}
        yield "GET", f"/static/{token or 'x'}/main.js", {}
        yield "GET", f"{document}?pass={document_pass}", {}
        for action in actions:
            yield "POST", f"/api/{action}", {"Bellmark-Token": token}

    here = f"127.0.0.1:{server.port}"
    strangers = [
        {"Host": host} for host in ("example.org", f"localhost.example.org:{server.port}", "127.0.0.1.example.org", "")
    ]
    strangers += [
        {"Origin": origin} for origin in ("null", "http://example.org", "http://127.0.0.1:1", f"https://{here}")
    ]
    cases = list(itertools.product(requests(server.token, document_pass), strangers))
    cases += [(one, {}) for wrong in ("", server.token[:-1], "%C3%A9") for one in requests(wrong, wrong)]
    cases += [(one, {}) for one in requests(document_pass, "")]
    cases += [(("GET", f"{other_document}?pass={document_pass}", {}), {})]
    for (method, path, headers), more in cases:
        status, text, _ = server.request(method, path, entry if method == "POST" else None, **headers, **more)
        assert status == 403, (path, headers, more)
        assert b"Lovelace" not in text
        assert server.token.encode() not in text
    assert not read_marks(Folder(course.out))

    # A tunnel's port is not the server's.
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000", "Bellmark-Token": server.token}
    status, _, headers = server.request("POST", "/api/value", entry, **tunnel)
    assert (status, headers["Set-Cookie"]) == (200, None)
    for body in ("", "[]", "[" * 100_000, '{"place": {"student": 1}}', b"\xff"):
        assert server.request("POST", "/api/value", body, **tunnel)[0] == 400
    listening = [one.laddr for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]


def test_a_port_that_is_taken_is_named(course):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in bellmark("serve", course.out, "--port", port, "--no-browser", status=2)
