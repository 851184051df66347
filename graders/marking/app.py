"""The server's addresses."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
from flask import Flask, Response, abort, render_template, request, send_from_directory
from jinja2 import FileSystemLoader
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException

import reports
from graders.errors import UserError
from graders.gradebook.confirming import record_after
from graders.gradebook.grades import Classbook
from graders.gradebook.groups import TWO_HAND_INS
from graders.gradebook.marks import Change
from graders.marking import entries, hand_ins
from graders.marking.access import Access, add_headers
from graders.marking.anonymity import Cover
from graders.marking.documents import document_response, documents_of
from graders.marking.entries import Answer, CommentEdit, Conflict, ItemEdit, Value
from graders.marking.live_class import LiveClass, key_of, record_with, require_record
from graders.marking.places import Move, Place, Presence, moved
from graders.marking.screen import class_list, screen

_HERE = Path(__file__).parent
_SHARED = {"name_search.js": Path(reports.__file__).parent / "templates"}  # with the static pages

T = TypeVar("T")
Entered = TypeVar("Entered", Value, Answer, ItemEdit, CommentEdit)


class _Visit(Struct):
    place: Place
    move: Move = "stay"


def make_app(live: LiveClass, access: Access, *, marker: str, hides_names: bool) -> Flask:
    """`marker` and `hides_names` are what a new window starts with."""
    app = Flask(__name__, static_folder=None)
    app.jinja_loader = FileSystemLoader([_HERE / "templates", _HERE / "static"])  # a document has its style inside
    app.jinja_env.globals.update(marker=marker, hides_names=hides_names)
    app.before_request(access.check)
    app.after_request(add_headers)
    routes = _Routes(live, access)
    app.get("/")(routes.page)
    app.get("/static/<token>/<name>")(routes.static_file)
    app.get("/documents/<any(named, hidden):names>/<student>/<name>")(routes.document)
    app.post("/api/screen")(routes.visit)
    app.post("/api/class")(routes.students)
    app.post("/api/value")(routes.value)
    app.post("/api/item")(routes.item)
    app.post("/api/comment")(routes.comment)
    app.post("/api/earlier")(routes.earlier)
    app.post("/api/members")(routes.members)
    app.post("/api/file")(routes.file)
    app.post("/api/set-aside")(routes.set_aside)
    app.errorhandler(Conflict)(routes.conflict)
    app.errorhandler(UserError)(routes.refusal)
    app.errorhandler(OSError)(routes.refusal)
    app.errorhandler(HTTPException)(_http_error)
    return app


class _Routes:
    def __init__(self, live: LiveClass, access: Access) -> None:
        self._live = live
        self._access = access
        self._presence = Presence()

    def page(self) -> str:
        with self._live.reading() as book:
            return render_template("screen.html", title=book.ledger.title, token=self._access.token)

    def static_file(self, token: str, name: str) -> Response:
        """The token is in the path, so that one module's import of another carries it."""
        folder = _SHARED.get(name, _HERE / "static")
        # The system's table of types can be wrong about scripts, and browsers then refuse them.
        return send_from_directory(folder, name, mimetype="text/javascript" if name.endswith(".js") else "text/css")

    def document(self, names: str, student: str, name: str) -> Response:
        is_hidden = names == "hidden"
        with self._live.reading() as book:
            record = require_record(book, student)
        found = next((one for one in documents_of(record, is_hidden) if one.name == name), None)
        if found is None:
            abort(404, "This file is no longer in the hand-in.")
        return document_response(book, record, found, is_hidden)

    def visit(self) -> Response:
        asked = _body(_Visit)
        return self._screen(asked.place, asked.move)

    def students(self) -> Response:
        asked = _body(_Visit)
        with self._live.reading() as book:
            return _json(class_list(book, asked.place.is_hidden))

    def value(self) -> Response:
        return self._enter(_body(Value), entries.value_entries)

    def item(self) -> Response:
        return self._enter(_body(ItemEdit), entries.item_entries)

    def comment(self) -> Response:
        return self._enter(_body(CommentEdit), entries.comment_entries)

    def earlier(self) -> Response:
        return self._enter(_body(Answer), entries.earlier_entries)

    def members(self) -> Response:
        asked = _body(Answer)
        word = self._live.enter(lambda book: entries.members_entries(book, asked))[0]
        with self._live.reading() as book:
            student = key_of(record_after(book, word).party.id)  # it can change with the members
        return self._screen(replace(asked.place, student=student))

    def file(self) -> Response:
        asked = _body(Answer)
        with self._live.reading() as book:
            attempt = entries.record_as_seen(book, asked).counted
        if attempt is None:
            raise UserError("They have handed in nothing.")
        hand_ins.grade_other_file(self._live.folder, attempt, asked.text)
        return self._screen(asked.place)

    def set_aside(self) -> Response:
        asked = _body(Answer)
        with self._live.reading() as book:
            party = entries.record_as_seen(book, asked).party
        if not party.has_flag(TWO_HAND_INS):
            raise Conflict("The other hand-in has been set aside already.")
        hand_ins.set_aside(self._live.folder, party.hand_ins)
        with self._live.reading() as book:
            others = [record for record in book.records if any(one in party.members for one in record.party.members)]
        return self._screen(replace(asked.place, student=key_of(others[0].party.id) if others else ""))

    def conflict(self, conflict: Conflict) -> Response:
        return _json({"message": conflict.message, "theirs": conflict.theirs, "version": conflict.version}, 409)

    def refusal(self, error: Exception) -> Response:
        if request.method == "GET":
            return Response(str(error), 422, mimetype="text/plain")
        message = str(error)
        place = _body(_Visit).place
        book = self._live.last_read  # reading it again may be what failed
        if record := record_with(book, place.student):
            message = Cover(book, record.party, place.is_hidden)(message)
        return _json({"message": message}, 422)

    def _enter(self, asked: Entered, make: Callable[[Classbook, Entered], list[Change]]) -> Response:
        self._live.enter(lambda book: make(book, asked))
        return self._screen(asked.place)

    def _screen(self, place: Place, move: Move = "stay") -> Response:
        with self._live.reading() as book:
            others = self._presence.others(place)
            place, remark = moved(book, place, move, others)
            self._presence.note(place)
            return _json(screen(book, place, others, self._with_pass) | {"remark": remark})

    def _with_pass(self, path: str) -> str:
        return f"{path}?pass={self._access.pass_for(path)}"


def _body(kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, f"The request cannot be read: {error}")


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _http_error(error: HTTPException) -> Response:
    return Response(error.description, error.code, mimetype="text/plain")
