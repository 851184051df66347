"""The replay buffer, tried at every fill level with numbered transitions."""

from collections.abc import Iterator

from graders.author import Evidence, Fault, Finding, Student

from . import buffer_probes
from .buffer_flaws import BATCHES, Flaw, first_flaw, wrong_batch_size
from .buffer_probes import Level, Trial

_EVERY_LEVEL = Trial(capacity=10, asked=4, sampled=list(range(4, 24)))
_ALL_IT_HOLDS = Trial(capacity=6, asked=6, sampled=[6, 7, 12, 13])
_LONG = Trial(capacity=11, asked=5, sampled=[99, 100, 101, 201, 257])
_WRAPPED = Trial(capacity=10, asked=4, sampled=[15])
_ROOMY = Trial(capacity=300, asked=4, sampled=[300])


def buffer(student: Student) -> Iterator[Evidence]:
    """ReplayBuffer gives back recent transitions, whole and at random"""
    for trial in (_EVERY_LEVEL, _ALL_IT_HOLDS, _LONG):
        levels, fault = _levels(student, trial)
        if not fault and not any(level.length or level.kept for level in levels):
            yield student.without_effect("add", "The buffer stays empty, whatever is added.", "buffer.stores-nothing")
            return
        if finding := _first_finding(student, trial, levels):
            yield finding
            return
        if fault:
            yield _named_exception(student, trial, len(levels) + 1, fault)
            return
    if length := student.probe(buffer_probes.length_of_a_new_buffer, _LONG.capacity):
        what = f"After one buffer has been filled, a new one has the length {length}."
        yield student.finding(what, "__init__", "buffer.shared", cost=0.5)


def _levels(student: Student, trial: Trial, batches: int = BATCHES) -> tuple[list[Level], Fault | None]:
    """Each level up to the first exception, and that exception."""
    student.restart()
    levels: list[Level] = []
    try:
        for level in student.probe(buffer_probes.fill_levels, trial, batches):
            indexes = {index for batch in level.batches for index in batch}
            if level.added != len(levels) + 1 or not indexes <= set(range(len(level.rows))):
                student.reject()
            levels.append(level)
    except Fault as fault:
        if fault.kind not in ("exception", "answer"):
            raise
        return levels, fault
    if len(levels) != max(trial.sampled):
        student.reject()
    return levels, None


def _first_finding(student: Student, trial: Trial, levels: list[Level]) -> Finding | None:
    for level in levels:
        if flaw := first_flaw(trial, level, levels):
            if flaw.mistake in ("buffer.wrong-one-dropped", "buffer.never-sampled"):
                flaw = _unless_caused_by_sampling(student, trial, level.added, flaw)
            return student.finding(f"{trial.describe(level.added)}, {flaw.what}", flaw.function, flaw.mistake)
    return None


def _unless_caused_by_sampling(student: Student, trial: Trial, added: int, flaw: Flaw) -> Flaw:
    levels, fault = _levels(student, trial._replace(sampled=[added]))
    if fault or first_flaw(trial, levels[-1], levels):
        return flaw
    return Flaw("buffer.sampling-changes", "sample", f"{flaw.what} That happens only if it was sampled earlier too.")


def _named_exception(student: Student, trial: Trial, added: int, fault: Fault) -> Finding:
    """Some mistakes raise at one fill level, and show what they are at another."""
    fault.context = f"{trial.describe(added)}:"
    found = student.finding_for(fault)
    if added == trial.capacity + 1 and any(function == "add" for _, _, function in fault.frames):
        return student.renamed(found, "buffer.no-wrap", cost=1)
    levels, again = _levels(student, _WRAPPED)
    if not again:
        if finding := _first_finding(student, _WRAPPED, levels):
            return finding
        if added < trial.capacity:
            return student.renamed(found, "buffer.empty-slots", cost=1)
    levels, again = _levels(student, _ROOMY, batches=1)
    if not again and (flaw := wrong_batch_size(_ROOMY, levels[-1])):
        return student.finding(f"{_ROOMY.describe(len(levels))}, {flaw.what}", flaw.function, flaw.mistake)
    if not again and added < trial.capacity:
        return student.renamed(found, "buffer.empty-slots", cost=1)
    return found
