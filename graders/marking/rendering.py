"""Markdown and notebooks as HTML of our own making. HTML in them is shown as text, and pictures only as pictures."""

import re
import secrets
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from graders.intake.notebooks.reading import parsed_notebook
from reports.source import coloured_lines

PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif"}

_SVG = "image/svg+xml"
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^\s$][^$]*(?<!\s)\$")
_PASTED_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif);base64,[\w+/=]+")
_MOST_CELLS = 5000
_MOST_TEXT = 2**20  # characters of Markdown and code in one document, since rendering them is slow
_LONGEST_OUTPUT = 20_000  # characters, of which the middle is left out


@dataclass
class Output:
    text: str = ""
    prose: Markup | None = None
    picture: str = ""
    is_error: bool = False


@dataclass
class Cell:
    number: int
    question: str = ""  # the id of the one that it answers
    prose: Markup | None = None
    code: list[Markup] = field(default_factory=list)
    outputs: list[Output] = field(default_factory=list)


def picture_address(file: Path) -> str:
    return f"data:{PICTURE_TYPES[file.suffix]};base64,{b64encode(file.read_bytes()).decode()}"


class Renderer:
    def __init__(self, files: dict[str, Path], cover: Callable[[str], str]) -> None:
        """`files` are the hand-in's stored documents, by their paths in it."""
        self._pictures = {path: file for path, file in files.items() if file.suffix in PICTURE_TYPES}
        self._cover = cover
        self._pasted: dict[str, str] = {}  # pictures that stood in the text, by the address that took their place
        self._room = _MOST_TEXT
        # A link could only lead off the page, so it stays text.
        self._parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
        self._parser.disable(["link", "autolink"])
        self._parser.inline.ruler.before("escape", "formula", _formula)

    def markdown(self, text: str, attachments: dict[str, Any] | None = None) -> Markup:
        tokens = self._parser.parse(self._within_room(_PASTED_PICTURE.sub(self._take_out, text)))
        for token in [*tokens, *(child for parent in tokens for child in parent.children or [])]:
            token.content = self._cover(token.content)
            if token.type == "image":
                token.attrs = {"src": self._picture(unquote(str(token.attrs["src"])), attachments or {})}
                if not token.attrs["src"]:
                    token.type = "text"
                    token.content = f"[picture: {token.content or 'not shown'}]"
                token.children = []
        return Markup(self._parser.renderer.render(tokens, self._parser.options, {}))

    def notebook(self, content: bytes) -> list[Cell]:
        """Only the cells' sources have been checked. Anything else in a notebook may be of any type."""
        cells = []
        for number, given in enumerate(parsed_notebook(content).cells, 1):
            question = _mapping(_mapping(given.get("metadata")).get("bellmark")).get("question")
            cell = Cell(number, _text(question))
            source = _text(given.get("source"))
            if given.get("cell_type") == "markdown":
                cell.prose = self.markdown(source, _mapping(given.get("attachments")))
            elif source.strip():
                cell.code = coloured_lines(self._cover(self._within_room(source)))
            outputs = given.get("outputs")
            cell.outputs = [self._output(_mapping(one)) for one in (outputs if isinstance(outputs, list) else [])]
            cells.append(cell)
            if not self._room or number == _MOST_CELLS:
                return [
                    *cells,
                    Cell(number + 1, outputs=[Output("Whatever follows is too long to show.", is_error=True)]),
                ]
        return cells

    def _within_room(self, text: str) -> str:
        text = text[: self._room]
        self._room -= len(text)
        return text

    def _take_out(self, picture: re.Match[str]) -> str:
        address = f"pasted:{secrets.token_hex(4)}"
        self._pasted[address] = picture[0]
        return address

    def _picture(self, address: str, attachments: dict[str, Any]) -> str:
        """Each picture is shown once, so that a short text cannot make a huge page. Empty if there is none to show."""
        if address.startswith("pasted:"):
            return self._pasted.pop(address, "")
        if address.startswith("attachment:"):
            return _picture_in(_mapping(attachments.pop(address.removeprefix("attachment:"), None)))
        ending = PurePosixPath(address.replace("\\", "/")).parts
        while ending:
            for path in self._pictures:
                if PurePosixPath(path).parts[-len(ending) :] == ending:
                    return picture_address(self._pictures.pop(path))
            ending = ending[1:][-10:]
        return ""

    def _output(self, output: dict[str, Any]) -> Output:
        data = _mapping(output.get("data"))
        if picture := _picture_in(data):
            return Output(picture=picture)
        if "text/markdown" in data:
            return Output(prose=self.markdown(_text(data["text/markdown"])))
        if output.get("output_type") == "error":
            return Output(self._shown(f"{_text(output.get('ename'))}: {_text(output.get('evalue'))}"), is_error=True)
        text = _text(output.get("text")) or _text(data.get("text/plain"))
        return Output(self._shown(text) or "[an output that only Jupyter can show]")

    def _shown(self, text: str) -> str:
        """As a terminal would leave it: without colours, and with only the last state of a progress bar."""
        lines = _TERMINAL_CODES.sub("", text).split("\n")
        text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
        if len(text) > _LONGEST_OUTPUT:
            half = _LONGEST_OUTPUT // 2
            text = f"{text[:half]}\n[{len(text) - _LONGEST_OUTPUT:,} characters left out]\n{text[-half:]}"
        return self._cover(text)


def _formula(state: StateInline, silent: bool) -> bool:
    """Keeps TeX as it was typed. Markdown would take the stars of Q^* and V^* for emphasis."""
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("code_inline", "code", 0).content = found[0]
    state.pos = found.end()
    return True


def _picture_in(data: dict[str, Any]) -> str:
    """A browser runs no script in an SVG that is shown as a picture."""
    for type in PICTURE_TYPES.values():
        if encoded := _text(data.get(type)):
            return f"data:{type};base64,{''.join(encoded.split())}"
    svg = _text(data.get(_SVG))
    return f"data:{_SVG};base64,{b64encode(svg.encode(errors='replace')).decode()}" if svg else ""


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    """A notebook has a text as one string, or as a list of its lines."""
    parts = value if isinstance(value, list) else [value]
    return "".join(part for part in parts if isinstance(part, str))
