"""Starts real servers on loopback, and talks to them as a script or a browser does."""

import http.client
import io
import json
import re
import subprocess
from urllib.parse import urlsplit

from gradebook.staff import WORKS
from PIL import Image
from support import COMMAND

NAMES = {1001: "Ada Lovelace", 1002: "Björn Okafor", 1003: "Chen Whitfield"}
ROSTER = "Student,ID\n" + "".join(f"{name},{id}\n" for id, name in NAMES.items())
RED = (220, 0, 0)


def picture(format):
    stream = io.BytesIO()
    Image.new("RGB", (400, 500), RED).save(stream, format)
    return stream.getvalue()


def canvas_files(extra=None):
    """A Canvas download of three students. `extra` has more of Ada's files, by name."""
    files = {}
    for work, (id, name) in enumerate(NAMES.items()):
        files[f"{name.split()[1].lower()}_{id}_1{id}_q_learning.py"] = WORKS[work]
    for number, (name, content) in enumerate((extra or {}).items()):
        files[f"lovelace_1001_2{number}_{name}"] = content
    return files


class Server:
    def __init__(self, *arguments, **options):
        command = [*COMMAND, "serve", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
        printed = ""
        while "http://" not in printed:
            line = self.process.stdout.readline()
            assert line, printed
            printed += line
        self.address = re.search(r"http://\S+", printed)[0]
        self.port = urlsplit(self.address).port
        self.token = self.address.partition("token=")[2]

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, {name.replace("_", "-"): text for name, text in headers.items()})
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def post(self, name, body):
        status, text, _ = self.request("POST", f"/api/{name}", json.dumps(body), Bellmark_Token=self.token)
        return status, json.loads(text)

    def stop(self, *, kill=False):
        """Returns what it printed, once the process that updates the pages has closed its output too."""
        if self.process.stdout.closed:
            return ""
        self.process.kill() if kill else self.process.terminate()
        return self.process.communicate(timeout=120)[0]


class Marker:
    """Sends what the screen's script sends. `post(name, body)` returns a status and the reply."""

    def __init__(self, post, name="Kim", **place):
        self._post = post
        self.screen = {"place": {"marker": name, "window": name, **place}}
        self.visit()

    def send(self, name, **body):
        status, reply = self._post(name, {"place": self.screen["place"], "basis": self.screen.get("basis"), **body})
        if status == 200 and name != "class":
            self.screen = reply
        return status, reply

    def does(self, name, **body):
        status, reply = self.send(name, **body)
        assert status == 200, reply
        return reply

    def visit(self, move="stay", **place):
        self.screen["place"].update(place)
        return self.does("screen", move=move)

    def open(self, title, **place):
        key = next(one["key"] for one in self.does("class")["students"] if title in (one["title"], one["id"]))
        return self.visit(student=key, **place)

    def try_to_enter(self, item, text="", **body):
        return self.send("value", **{"item": item, "text": text, "version": self.version(item), **body})

    def enter(self, item, text="", **body):
        return self.does("value", item=item, text=text, version=self.version(item), **body)

    def tick(self, *items, **body):
        return self.enter(self.screen["place"]["question"], ticks=items, **body)

    def version(self, item):
        return self.screen["fields"][item]["version"]

    def item(self, id):
        return next(item for item in self.screen["question"]["items"] if id in (item["id"], item["text"]))

    def edit(self, id, **changes):
        item = self.item(id)
        return self.send("item", **{**item, "points": str(item["points"]), **changes})
