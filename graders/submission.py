"""A hand-in, read into memory. Nothing after intake touches the student's files."""

import ast
from contextlib import suppress

from msgspec import Struct

from graders.sandbox.host.faults import Fault
from graders.text.untrusted import plain
from reports.cells import as_typed, origin_of
from reports.model import Flag, Note, Place

_LOOPS = ("hang", "slow", "output", "memory")


class Submission(Struct):
    id: str
    sources: dict[str, str] = {}  # Python files, by their path from the lab's files
    data: dict[str, bytes] = {}
    missing: dict[str, str] = {}  # for each of the lab's files that is absent or unusable, why
    notes: list[Note] = []
    flags: list[Flag] = []

    def place(self, file: str, line: int, function: str) -> Place:
        lines = self.sources[file].split("\n")
        code = as_typed(lines[line - 1]).strip() if 0 < line <= len(lines) else ""
        origin = origin_of(file, self.sources[file], line)
        return Place(origin.file, origin.line, function, plain(code, 200), origin.cell)

    def definition(self, function: str, files: list[str]) -> list[Place]:
        """Where a function or constant is defined, looking in these files first."""
        for file in dict.fromkeys([*files, *self.sources]):
            lines = [
                node.lineno
                for node in self._nodes(file)
                if (isinstance(node, ast.FunctionDef) and node.name == function)
                or (isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) == function)
            ]
            if lines:
                return [self.place(file, max(lines), function)]
        return []

    def trace(self, fault: Fault) -> list[Place]:
        """A fault's frames. An endless loop is stopped at any of its lines, so the trace points at its first."""
        frames = fault.frames
        for kind in (ast.While, ast.For) if fault.kind in _LOOPS else ():
            for depth, (file, line, function) in reversed(list(enumerate(frames))):
                loops = [
                    n.lineno
                    for n in self._nodes(file)
                    if isinstance(n, kind) and n.lineno <= line <= (n.end_lineno or 0)
                ]
                if loops:
                    return [self.place(*frame) for frame in (*frames[:depth], (file, max(loops), function))]
        return [self.place(*frame) for frame in frames]

    def _nodes(self, file: str) -> list[ast.AST]:
        with suppress(KeyError, SyntaxError, ValueError, RecursionError, MemoryError):
            return list(ast.walk(ast.parse(self.sources[file])))
        return []
