"""Reads the cells of an .ipynb file."""

import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from graders.intake.listing import File, Refused
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from reports.cells import MARK, Origin

if TYPE_CHECKING:
    from nbformat import NotebookNode

LARGEST_NOTEBOOK = 100 * 2**20  # with its outputs
_NAME = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)  # a browser may add the second suffix
_NO_TEXT = re.compile(f"[\0\ud800-\udfff{MARK}]")


class Cell(NamedTuple):
    origin: Origin  # of its first line
    text: str
    run: int = 0  # the higher, the later it was last run; 0 if that is not known
    type: str = "code"


@dataclass
class Running(File):
    """A notebook as a kernel has it, which is no file."""

    cells: list[Cell]


def is_notebook(name: str) -> bool:
    return bool(_NAME.search(name))


def notebook_text(content: bytes) -> str:
    """Notebooks are UTF-8, unless an editor has saved them. Guessing is slow at their size, so it comes second."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return decoded(content) or ""


def parsed_notebook(content: bytes) -> "NotebookNode":
    """In version 4 of the format. Raises Refused if it is damaged. Its outputs are not checked."""
    import nbformat  # here, since most hand-ins have no notebook

    text = notebook_text(content)
    if not text.strip():
        raise Refused("it is empty")
    try:
        # nbformat.reads would also validate it, which is slow, and objects to much that Jupyter opens.
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        is_whole = all(isinstance(cell.cell_type, str) and isinstance(cell.source, str) for cell in notebook.cells)
    except nbformat.reader.NotJSONError as error:
        raise Refused(_why_no_json(text, error.__cause__)) from None
    except Exception:  # nbformat trusts the structure, so any error can come of a wrong one
        is_whole = False
    if not is_whole:
        raise Refused("it is JSON, but not in a notebook format that is known")
    return notebook


def _why_no_json(text: str, error: BaseException | None) -> str:
    if "\n<<<<<<<" in text:
        return "it has Git's merge markers in it"
    if not text.lstrip().startswith("{"):
        return "it is some other kind of file, under a notebook's name"
    return f"it is damaged or cut short at line {getattr(error, 'lineno', 1)} of its JSON"


def notebook_of(file: File) -> "NotebookNode":
    if file.read is None:
        raise Refused("it is a link or a special file")
    if file.size > LARGEST_NOTEBOOK:
        raise Refused(f"it has more than {LARGEST_NOTEBOOK >> 20} MB, so its outputs have to be cleared")
    try:
        return parsed_notebook(file.read())
    except OSError as error:
        raise Refused(error.strerror) from None


def cells_in(file: File) -> list[Cell]:
    """Those of every type that are not empty."""
    if isinstance(file, Running):
        return file.cells
    cells = []
    name = label(file)
    for number, cell in enumerate(notebook_of(file).cells, 1):
        if cell.source.strip():
            count = cell.get("execution_count")
            run = count if type(count) is int else 0
            cells.append(Cell(Origin(name, number, 1), cleaned(cell.source), run, cell.cell_type))
    return cells


def label(file: File) -> str:
    """What feedback calls the file."""
    return " ".join(cleaned(plain(file.name, 100)).split())


def cleaned(text: str) -> str:
    return _NO_TEXT.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
