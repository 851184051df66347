"""How a lab names something of the student's: `update`, `Agent.update` or `agents/dqn.py:Agent.update`."""

from typing import NamedTuple


class Name(NamedTuple):
    file: str  # empty unless the lab gave one
    top: str  # the name at the top level of the file
    member: str  # a method or an attribute of that, if any

    @classmethod
    def of(cls, text: str) -> "Name":
        file, _, path = text.rpartition(":")
        top, _, member = path.partition(".")
        return cls(file, top, member)

    @property
    def path(self) -> str:
        """Without the file, as feedback shows it."""
        return f"{self.top}.{self.member}" if self.member else self.top


def module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
