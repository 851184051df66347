"""The table of actions: what each one does with the engines."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from environments.rocket.physics import ENGINES, LEFT, MIDDLE, RIGHT, pattern_name
from graders.author import Evidence, Fault, Finding, Note, Student
from graders.author.figures import TableFigure

from . import probes
from .probes import Effect

_NOTHING = tuple(range(8))  # the effect of an action that leaves every pattern as it was
_BEYOND = 8  # how many actions past NUM_ACTIONS are tried
_FAR = (1024, 1001)


def actions(student: Student) -> Iterator[Evidence]:
    """perform_action gives each action one meaning"""
    # The task with more actions comes first. The other may have a table of its own.
    first = student.probe(probes.larger_task)
    found = list(_check_table(student, first))
    yield from found
    if not any(isinstance(item, Finding) for item in found):
        other = "angle" if first == "hover" else "hover"
        for item in _check_table(student, other):
            if isinstance(item, Finding) and item.mistake != "actions.beyond-count":
                yield replace(item, what=f"In the {other} task:\n{item.what}")


def _check_table(student: Student, task: str) -> Iterator[Evidence]:
    count = student.probe(probes.action_count, task)
    try:
        effects = _effects(student, task, range(count), forgiving=False)
    except Fault as fault:
        is_lookup = any(error in fault.message for error in ("IndexError", "KeyError", "UnboundLocalError"))
        if not is_lookup or set(_effects(student, task, range(count), forgiving=True)) == {_NOTHING}:
            raise
        fault.context = f"NUM_ACTIONS is {count}, and with one of those actions:"
        yield student.renamed(student.finding_for(fault), "actions.missing-pattern", cost=1)
        return
    if set(effects) == {_NOTHING}:
        yield student.without_effect("perform_action", "perform_action never sets an engine.", "actions.no-handler")
        return
    rows = [[str(action), _described(effect)] for action, effect in enumerate(effects)]
    yield TableFigure("What each action really does", ["action", "engines"], rows)

    # A long random walk finds what switches can reach, and whether an engine gets stuck.
    walk = Random(0).choices(range(count), k=600)
    reached = set(student.probe(probes.patterns_reached, task, walk)[200:])
    is_stuck = any(all(pattern & engine for pattern in reached) for engine in ENGINES.values())
    idle = [action for action, effect in enumerate(effects) if effect == _NOTHING]
    partial = [action for action, effect in enumerate(effects) if len(set(effect)) > 1 and effect != _NOTHING]
    if len(idle) + len(partial) == count and not is_stuck and not list(_lacking(student, task, reached)):
        yield Note(
            "actions.switches",
            "Each action switches some engines and leaves the others. "
            "That is accepted, but the state does not show which are on, so learning is harder.",
        )
        return
    if idle:
        what = f"NUM_ACTIONS is {count}, but perform_action({idle[0]}) sets no engine{_likewise(idle)}."
        yield student.finding(what, "perform_action", "actions.no-handler", cost=0.5)
    if partial:
        action = partial[0]
        effect = effects[action]
        before = next(pattern for pattern in (1, 2, 4, 3, 5, 6, 7) if effect[pattern] != effect[0])
        what = (
            f"What action {action} fires depends on what was on before{_likewise(partial)}.\n"
            f"Before: none. After: {pattern_name(effect[0])}.\n"
            f"Before: {pattern_name(before)}. After: {pattern_name(effect[before])}."
        )
        yield student.finding(what, "perform_action", "actions.engines-left-as-they-were", cost=0.5)
    yield from _beyond_the_count(student, task, count, effects)
    yield from _lacking(student, task, reached | {effect[0] for effect in effects if effect != _NOTHING})


def _effects(student: Student, task: str, actions: Iterable[int], *, forgiving: bool) -> list[Effect]:
    return student.probe(probes.action_effects, task, forgiving, list(actions))


def _beyond_the_count(student: Student, task: str, count: int, effects: list[Effect]) -> Iterator[Finding]:
    """A pattern that was written out, unlike what an `else` or a sum of bits gives for any large number."""
    beyond = list(range(count, count + _BEYOND))
    near, *far = (_effects(student, task, (a + offset for a in beyond), forgiving=True) for offset in (0, *_FAR))
    for action, effect, *others in zip(beyond, near, *far, strict=True):
        if effect not in (*others, *effects, _NOTHING) and len(set(effect)) == 1:
            what = (
                f"perform_action({action}) fires {pattern_name(effect[0])}, "
                f"but NUM_ACTIONS is {count}, so it is never chosen."
            )
            yield student.finding(what, "NUM_ACTIONS", "actions.beyond-count", cost=0.3)
            return


def _lacking(student: Student, task: str, patterns: set[int]) -> Iterator[Finding]:
    fired = f"Your actions fire: {'; '.join(map(pattern_name, sorted(patterns)))}."
    sides = {pattern & (LEFT | RIGHT) for pattern in patterns}
    if missing := [turn for turn, engine in (("left", RIGHT), ("right", LEFT)) if engine not in sides]:
        what = f"{fired}\nNone turns the rocket {' or '.join(missing)}."
        yield student.finding(what, "perform_action", "actions.turn-missing", cost=0.5)
    if task == "hover" and LEFT | RIGHT not in sides and not any(pattern & MIDDLE for pattern in patterns):
        yield student.finding(fired, "perform_action", "actions.no-lift", cost=0.5)


def _described(effect: Effect) -> str:
    if len(set(effect)) == 1:
        return pattern_name(effect[0])
    words = {(False, False): "off", (True, True): "on", (False, True): "as it was", (True, False): "switched"}
    return ", ".join(
        f"{name} {words[bool(effect[0] & engine), bool(effect[7] & engine)]}" for name, engine in ENGINES.items()
    )


def _likewise(actions: list[int]) -> str:
    return f" (the same goes for {', '.join(map(str, actions[1:]))})" if actions[1:] else ""
