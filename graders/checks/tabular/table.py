"""What a shared check is handed."""

from dataclasses import dataclass

from graders.engine.student import Student
from graders.sandbox.guest.tabular.table_probes import TableProbes


@dataclass(frozen=True)
class StudentTable:
    student: Student
    probes: TableProbes  # in the sandbox
    actions: int
    sarsa: bool
    row: str = "Q[s]"  # what feedback calls the values that a choice is among
