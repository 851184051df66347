"""Shows what was handed in. None of it can run as a script in the server's origin.

A PDF goes to the browser's own viewer. Everything else is a page under a policy that sandboxes it and lets it load
nothing. The policy is a header, so it also holds for a document that is opened in a tab of its own.
"""

import html
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

import msgspec
from flask import Response, render_template, send_file
from msgspec.structs import replace

from graders.gradebook.grades import Attempt, Classbook, Record
from graders.intake.listing import Refused
from graders.marking import rendering
from graders.marking.anonymity import Cover, title_of
from reports.cells import passages
from reports.pages import feedback_page
from reports.source import coloured_lines

Kind = Literal["pdf", "notebook", "markdown", "html", "text", "picture", "download", "code", "feedback"]

_KINDS: dict[str, Kind] = {
    ".pdf": "pdf",
    ".ipynb": "notebook",
    ".md": "markdown",
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".txt", ".tex"), "text"),
    **dict.fromkeys(rendering.PICTURE_TYPES, "picture"),
}
_NEUTRAL_TITLES = {"notebook": "Notebook", "picture": "Picture", "text": "Text"}
_LOADS_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
_PAGE = f"{_LOADS_NOTHING}; style-src 'unsafe-inline'; img-src data:"
# In our own pages no script runs, so the screen may reach in to scroll them and to hear keys.
_OUR_PAGE = f"sandbox allow-same-origin; {_PAGE}"
_THEIR_PAGE = f"sandbox; {_PAGE}"
_FEEDBACK = f"sandbox allow-scripts; {_PAGE}; script-src 'unsafe-inline'"  # its replays play, in an origin of their own


@dataclass
class Document:
    name: str  # in its address
    title: str
    kind: Kind
    attempt: Attempt
    path: str = ""  # in the hand-in


def documents_of(record: Record, is_hidden: bool) -> list[Document]:
    """The likeliest report of the round that counts comes first."""
    counted = record.counted
    if counted is None:
        return []
    files = _files_of(counted, is_hidden)
    ours = [Document("code", "Code", "code", counted), Document("feedback", "Feedback", "feedback", counted)]
    found = [one for one in files if one.kind != "picture"] + ours + [one for one in files if one.kind == "picture"]
    for attempt in reversed(record.attempts):
        for one in _files_of(attempt, is_hidden) if attempt is not counted else []:
            one.title = f"Round {attempt.hand_in.round}: {one.title}"
            found.append(one)
    return found


def _files_of(attempt: Attempt, is_hidden: bool) -> list[Document]:
    found = []
    counts: Counter[str] = Counter()
    for position, (path, stored) in enumerate(attempt.hand_in.distinct_documents.items(), 1):
        kind = _KINDS.get(PurePosixPath(path).suffix.lower()) or _KINDS.get(PurePosixPath(stored).suffix, "download")
        word = _NEUTRAL_TITLES.get(kind, "Report")
        counts[word] += 1
        title = f"{word} {counts[word]}" if is_hidden else PurePosixPath(path).name
        found.append(Document(f"{attempt.hand_in.round}-{position}-{stored}", title, kind, attempt, path))
    return found


def document_response(book: Classbook, record: Record, document: Document, is_hidden: bool) -> Response:
    cover = Cover(book, record.party, is_hidden)
    if document.kind == "code":
        return _our_page(files=_code(book, document.attempt, cover))
    if document.kind == "feedback":
        return _page(_feedback(book, record, document.attempt, cover), _FEEDBACK)
    file = book.folder.document(document.attempt.hand_in.documents[document.path]).resolve()
    if document.kind in ("pdf", "download"):
        is_pdf = document.kind == "pdf"
        response = send_file(
            file,
            mimetype="application/pdf" if is_pdf else "application/octet-stream",
            as_attachment=not is_pdf,
            download_name=f"report{file.suffix}",
        )
        # Browsers do not show a PDF in a sandbox. Their viewers have origins of their own.
        response.headers["Content-Security-Policy"] = _LOADS_NOTHING if is_pdf else _THEIR_PAGE
        return response
    if document.kind == "picture":
        return _our_page(picture=rendering.picture_address(file))
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    if document.kind == "html":
        return _page(cover(_with_plain_letters(text)), _THEIR_PAGE)
    if document.kind == "text":
        return _our_page(text=cover(text))
    stored = document.attempt.hand_in.documents
    renderer = rendering.Renderer({path: book.folder.document(name) for path, name in stored.items()}, cover)
    if document.kind == "markdown":
        return _our_page(prose=renderer.markdown(text))
    try:
        return _our_page(cells=renderer.notebook(file.read_bytes()))
    except Refused as refusal:
        return _our_page(problem=f"This notebook cannot be shown as one: {cover(str(refusal))}", text=cover(text))


def _with_plain_letters(page: str) -> str:
    """So that M&uuml;ller is found as a name."""
    return re.sub(
        r"&#?\w+;", lambda entity: letter if (letter := html.unescape(entity[0])).isalpha() else entity[0], page
    )


def _code(book: Classbook, attempt: Attempt, cover: Cover) -> list[dict[str, object]]:
    sources = book.folder.work(attempt.hand_in).sources
    lab_files = book.ledger.files
    return [
        {
            "name": name if name in lab_files or not cover.is_hidden else "Another file",
            "passages": [(one.origin, coloured_lines(cover(one.text))) for one in passages(name, sources[name])],
        }
        for name in sorted(sources, key=lambda name: name not in lab_files)
    ]


def _feedback(book: Classbook, record: Record, attempt: Attempt, cover: Cover) -> str:
    result = replace(attempt.graded.result, flags=[], flag_evidence=[])
    result = msgspec.convert(cover.everywhere(msgspec.to_builtins(result)), type(result))
    result.id = title_of(record.party, cover.is_hidden)
    for shown, check in zip(result.checks, attempt.graded.result.checks, strict=True):
        shown.id = check.id  # a student called Cliff must not lose the figures and overrides of the check `cliff`
    figures = book.folder.figures(attempt.hand_in.result)
    return feedback_page(book.ledger.title, result, figures, overrides=record.grade.overrides)


def _our_page(**content: object) -> Response:
    return _page(render_template("document.html", **content), _OUR_PAGE)


def _page(text: str, policy: str) -> Response:
    return Response(text.encode(errors="replace"), mimetype="text/html", headers={"Content-Security-Policy": policy})
