"""Finds the top-level statements that the graded functions depend on. When in doubt, they do."""

import ast
from collections.abc import Callable, Collection, Mapping
from pathlib import PurePosixPath

from graders.sandbox.guest.effects import EffectReader, Effects, bound_names

Position = tuple[str, int]  # a file, and the index of one of its statements

_REACH_ANY_NAME = frozenset({"*", "eval", "exec", "globals", "import_module", ".import_module", ".exec_module"})


class Dependence:
    def __init__(self, files: Mapping[str, list[ast.stmt]], graded: Collection[str]) -> None:
        self._graded = graded
        self._nodes = {(file, index): node for file, nodes in files.items() for index, node in enumerate(nodes)}
        self._reader = EffectReader(_module_names(files))
        self._own = {position: self._reader.read(node) for position, node in self._nodes.items()}
        self._reader.link_calls()
        self._run = {position: self._with_calls(effects) for position, effects in self._own.items()}
        for position, node in self._nodes.items():
            if isinstance(node, ast.For | ast.While):
                # A loop's `reward` is not the graded function of that name, nor is its `i` that of an earlier loop.
                self._run[position].binds -= self._reader.functions.keys()
            if isinstance(node, ast.For):
                self._run[position].reads -= bound_names(node.target)

    def binds(self, position: Position) -> set[str]:
        """The names that a statement may bind, also through the functions that it calls."""
        return self._run[position].binds

    def needed(self, is_constant: Callable[[str], bool]) -> set[Position]:
        """`is_constant` says of a global that its value cannot be changed, only replaced."""
        writers: dict[str, list[Position]] = {}
        for position, run in self._run.items():
            changed = {name for name in self._reader.sharing(run.changes) if not is_constant(name)}
            for name in run.binds | changed:
                if not name.startswith(".") and ":" not in name:
                    writers.setdefault(name, []).append(position)

        needed = {position for position, run in self._run.items() if _REACH_ANY_NAME & (run.reads | run.binds)}
        # A name, and the statement that reads it. None stands for a function that is called after the import.
        wanted: list[tuple[str, Position | None]] = [(name, None) for name in self._graded]
        wanted += [(name, position) for position in needed for name in self._run[position].reads - _REACH_ANY_NAME]
        seen = set(wanted)
        for name, reader in wanted:  # which grows on the way
            if name in _REACH_ANY_NAME:
                return set(self._nodes)
            for position in writers.get(name, []):
                is_too_late = reader is not None and position[0] == reader[0] and position[1] > reader[1]
                if not is_too_late:
                    needed.add(position)
                    new = self._wants(position, reader) - seen
                    wanted += new
                    seen |= new
        return needed

    def _wants(self, position: Position, reader: Position | None) -> set[tuple[str, Position | None]]:
        """What a statement reads as it runs, and what the functions that it leaves behind read when `reader` does."""
        functions = _all_functions(self._own[position])
        later = {name for function in functions for name in function.reads}
        later |= self._run[position].reads & self._reader.functions.keys()
        return {(name, position) for name in self._run[position].reads} | {(name, reader) for name in later}

    def _with_calls(self, effects: Effects) -> Effects:
        """With the effects of every function that it mentions, and of those that they mention."""
        total, reached = Effects(), [effects]
        seen = {id(effects)}
        for one in reached:  # which grows on the way
            total.reads |= one.reads
            total.binds |= one.binds
            total.changes |= one.changes
            for name in self._reader.sharing(one.reads):
                new = [function for function in self._reader.functions.get(name, []) if id(function) not in seen]
                reached += new
                seen.update(map(id, new))
        return total


def _all_functions(effects: Effects) -> list[Effects]:
    return [inner for function in effects.functions for inner in (function, *_all_functions(function))]


def _module_names(files: Mapping[str, list[ast.stmt]]) -> set[str]:
    """The names under which the submission imports its own modules."""
    own = {part.lower() for file in files for part in PurePosixPath(file).with_suffix("").parts}
    parts = (part for nodes in files.values() for node in nodes for part in ast.walk(node))
    aliases = [part for part in parts if isinstance(part, ast.alias) and part.name.split(".")[-1].lower() in own]
    return {name for alias in aliases for name in (alias.asname or alias.name).split(".")}
