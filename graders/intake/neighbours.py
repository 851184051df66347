"""Takes the helper modules and small data files that go with the lab's files."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePosixPath

from graders.intake.imports import Mentions
from graders.intake.listing import LARGEST_SOURCE, File, FileInNotebook
from graders.sandbox.guest.paths import best_match
from graders.submission import Submission
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from reports.cells import MARK
from reports.model import Flag, Note

_MOST_SOURCE_BYTES = 4 * 2**20
_MOST_DATA_BYTES = 4 * 2**20
_MOST_DATA_FILES = 50
_DEEPEST_IMPORT = 5  # helpers of helpers
_MOST_NOTES = 5
_DATA_SUFFIXES = ".cfg .csv .dat .ini .json .npy .npz .pickle .pkl .pt .pth .toml .tsv .txt .xml .yaml .yml"
# What browsers, file managers and Canvas add to a repeated name.
COPY_MARK = re.compile(
    r"( ?\(\d+\)|-\d+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|( -)? copy( \d+)?)+(?=\.[^/]*$)", re.I
)


def source_of(file: File) -> str | None:
    if isinstance(file, FileInNotebook):
        return file.source
    content = file.content(LARGEST_SOURCE)
    return None if content is None else _source_in(content)


@lru_cache(32)  # several steps ask about each file
def _source_in(content: bytes) -> str | None:
    text = decoded(content)
    return text and text.replace(MARK, "\ufffd")


class Neighbours:
    def __init__(self, submission: Submission, lab_files: list[str], files: list[File]) -> None:
        self._submission = submission
        self._lab_files = lab_files
        self._paths = {file.path for file in files}
        usable = [file for file in files if plain(file.path, 200) == file.path and ":" not in file.path]
        usable = [file for file in usable if file.suffix == ".py" or file.suffix in _DATA_SUFFIXES.split()]
        self._files = sorted(usable, key=lambda file: (file.path.count("/"), file.size, file.path))
        self._source_room = _MOST_SOURCE_BYTES
        self._data_room = _MOST_DATA_BYTES

    def add(self, home: PurePosixPath) -> None:
        """First what the code names, from anywhere in the hand-in. Then the rest of `home`, as far as there is room."""
        near = [file for file in self._files if PurePosixPath(file.path).is_relative_to(home)]
        waiting = {file.path: file for file in (*near, *self._files)}
        for _ in range(_DEEPEST_IMPORT):
            mentions = Mentions(self._submission.sources.values())
            named = [file for file in waiting.values() if COPY_MARK.sub("", file.path) in mentions]
            if not named:
                break
            for file in named:
                del waiting[file.path]
                if limit := self._take(file, home):
                    self._say_left_out(file, limit, is_named=True)
        for file in near:
            if file.path in waiting and (limit := self._take(file, home)):
                self._say_left_out(file, limit, is_named=False)

    def add_from_the_starter(self, starter: Mapping[str, str]) -> None:
        """The course's own helpers, which students seldom hand in. Only those that the code names and lacks."""
        submission = self._submission
        handed_in = [*submission.sources, *submission.data, *self._paths]
        given = [name for name in starter if name not in self._lab_files and not best_match(name, handed_in)]
        for _ in range(_DEEPEST_IMPORT if given else 0):
            mentions = Mentions(submission.sources.values())
            for name in [name for name in given if name in mentions]:
                given.remove(name)
                if name.endswith(".py"):
                    submission.sources[name] = starter[name]
                else:
                    submission.data[name] = starter[name].encode()
                if starter[name].strip():
                    submission.notes.append(
                        Note("files.given", f"{name} was not handed in, so the starter's was used.")
                    )

    def _take(self, file: File, home: PurePosixPath) -> str:
        """Adds a file to the submission. If a limit keeps it out, returns the words for that limit."""
        submission = self._submission
        # A file outside `home` is known by its path from the folder that has both.
        path = PurePosixPath(file.path)
        shared = next(folder for folder in path.parents if home.is_relative_to(folder))
        name = path.relative_to(shared).as_posix().replace("\\", "/")
        # The code still asks for helpers.py, where a platform has made it helpers-1.py.
        names = [name] if COPY_MARK.sub("", file.path) in self._paths else [COPY_MARK.sub("", name), name]
        is_unsafe = name.startswith("/") or ".." in name.split("/")
        if is_unsafe or name in self._lab_files or name in submission.sources or name in submission.data:
            return ""
        if file.suffix == ".py":
            if file.size > min(LARGEST_SOURCE, self._source_room):
                return f"a source file may have {LARGEST_SOURCE >> 20} MB, and all helpers {_MOST_SOURCE_BYTES >> 20}"
            if (text := source_of(file)) is not None:
                submission.sources.setdefault(f"{names[0][:-3]}.py", text)
                self._source_room -= file.size
        elif len(submission.data) >= _MOST_DATA_FILES or file.size * len(names) > self._data_room:
            return f"the grader takes {_MOST_DATA_FILES} data files, of {_MOST_DATA_BYTES >> 20} MB in all"
        elif (content := file.content(self._data_room)) is not None:
            submission.data = dict.fromkeys(names, content) | submission.data
            self._data_room -= file.size * len(names)
        return ""

    def _say_left_out(self, file: File, limit: str, *, is_named: bool) -> None:
        submission = self._submission
        message = f"{file.shown} is too large, or one too many, and was left out: {limit}."
        if sum(note.id == "files.left-out" for note in submission.notes) < _MOST_NOTES:
            submission.notes.append(Note("files.left-out", message))
            if is_named:
                submission.flags.append(Flag("file-left-out", message))
