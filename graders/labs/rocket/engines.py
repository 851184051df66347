"""What a student's code does with the engines: the tutorial controller, and the table of actions."""

import math
import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from environments.rocket.physics import ENGINES, HOME, LEFT, MIDDLE, RIGHT, pattern_name
from graders.checks.attempts import without_effect
from graders.engine.student import Evidence, Student
from graders.sandbox.host.faults import Fault
from reports.figures import TableFigure
from reports.model import Finding, Note

Pattern = Annotated[int, Meta(ge=0, le=7)]
Effect = tuple[int, ...]  # the pattern that an action leaves, after each of the eight

_TELLING = ({"vx": 1.8642, "vy": -3.5791, "angle": 0.7318}, {"vx": -2.6413, "vy": 4.2857, "angle": -1.4269})
_NUMBER = re.compile(r"[-−]?\d+\.?\d*(?:e[-+]?\d+)?")
_EXTREMES = (
    (-2790, -500, 500, 3190),
    (-2190, -1200, -400, 0, 1090),
    *[(-20, -2, -0.4, 0.4, 2, 20)] * 2,
    (-3.1, -0.3, 0.3, 3.1),
)
_SENSOR_ERRORS = ("'Sensor'", "Sensor.__format__", "'method'", "method.__format__")
_FEW_TICKS = 120
_MANY_TICKS = 2001
_NOTHING = tuple(range(8))
_BEYOND, _FAR = 8, (1024, 1001)


def check_tutorial(student: Student) -> Iterator[Evidence]:
    try:
        unprinted = list({name: None for readings in _TELLING for name in _unprinted(student, readings)})
        student.restart()
        from_off, from_on = _tutorial_patterns(student, "held")
    except Fault as fault:
        if fault.kind != "exception" or not any(text in fault.message for text in _SENSOR_ERRORS):
            raise
        yield student.renamed(student.finding_for(fault), "tutorial.sensor-for-value", cost=1)
        return
    trials = [from_off, from_on, *_tutorial_patterns(student, "after rest")]
    responds = _responds(trials)
    if len(unprinted) == 3 and set(from_off) == {0} and set(from_on) == {7} and not student.sessions[0].printed:
        what = "tick prints nothing, and never sets an engine."
        yield without_effect(student, "tick", what, "tutorial.engines-ignore-sensors")
        return
    # It may look at the sensors only as seldom as it prints.
    responds = responds or _responds(_tutorial_patterns(student, "held", _MANY_TICKS))
    if not responds and _responds(_tutorial_patterns(student, "from the start")):
        what = "The engines go by the readings at the time of __init__, and not by later ones."
        yield student.finding(what, "tick", "tutorial.read-once", cost=1 if unprinted else 0.5)
        return
    if unprinted:
        readings = ", ".join(f"{name} = {value}" for name, value in _TELLING[0].items())
        what = f"With readings such as {readings}, what it printed left out: {', '.join(unprinted)}."
        yield student.finding(what, "tick", "tutorial.readings-not-printed", cost=0.5)
    if not responds:
        what = f"On {len(from_off)} sets of readings across the range of every sensor, "
        what += "the engines always ended up the same."
        yield student.finding(what, "tick", "tutorial.engines-ignore-sensors", cost=0.5)
    elif _responds([from_off]) and set(from_on) == set(trials[3]) == {7}:
        what = f"On {len(from_on)} sets of readings, tick never stopped an engine that was on."
        yield student.finding(what, "tick", "tutorial.never-stops", cost=0)


def _tutorial_patterns(student: Student, history: str, ticks: int = _FEW_TICKS) -> list[list[int]]:
    """The engines on many sets of readings: first if all were off before, and then if all were on."""
    rest = (*HOME, 0.0, 0.0, 0.0)
    held = [(*rest[:sensor], value, *rest[sensor + 1 :]) for sensor, values in enumerate(_EXTREMES) for value in values]
    random = Random(0)
    held += [rest, *(tuple(map(random.choice, _EXTREMES)) for _ in range(20))]
    situations = [[(before, values) for values in held] for before in (0, 7)]
    return [
        student.session.call("tutorial_patterns", each, ticks, history, returns=list[Pattern]) for each in situations
    ]


def _responds(trials: list[list[int]]) -> bool:
    return any(len(set(patterns)) > 1 for patterns in trials)


def _unprinted(student: Student, readings: dict[str, float]) -> list[str]:
    student.restart()
    student.session.run("load", "tutorial_controller")
    student.session.printed = ""
    student.session.call(
        "tutorial_patterns", [(0, (*HOME, *readings.values()))], _MANY_TICKS, "held", returns=list[int]
    )
    printed = [float(text.replace("−", "-")) for text in _NUMBER.findall(student.session.printed)]

    def is_printed(name: str, value: float) -> bool:
        if round(value) in printed or int(value) in printed:
            return True
        return any(
            abs(shown - value) < 0.051 or (name == "angle" and abs(shown - math.degrees(value)) < 1)
            for shown in printed
        )

    return [name for name, value in readings.items() if not is_printed(name, value)]


def check_actions(student: Student) -> Iterator[Evidence]:
    """The task with more actions comes first. The other may have a table of its own."""
    first = student.session.call("larger_task", returns=str)
    found = list(_check_table(student, first))
    yield from found
    if not any(isinstance(item, Finding) for item in found):
        other = "angle" if first == "hover" else "hover"
        for item in _check_table(student, other):
            if isinstance(item, Finding) and item.mistake != "actions.beyond-count":
                yield replace(item, what=f"In the {other} task:\n{item.what}")


def _check_table(student: Student, task: str) -> Iterator[Evidence]:
    count = student.session.call("action_count", task, returns=int)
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
        yield without_effect(student, "perform_action", "perform_action never sets an engine.", "actions.no-handler")
        return
    yield TableFigure(
        "What each action really does",
        ["action", "engines"],
        [[str(a), _described(e)] for a, e in enumerate(effects)],
    )

    # A long random walk finds what switches can reach, and whether an engine gets stuck.
    walk = Random(0).choices(range(count), k=600)
    reached = set(student.session.each("patterns_reached", task, walk, returns=Pattern)[200:])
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
        action, effect = partial[0], effects[partial[0]]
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
    effects = student.session.each("action_effects", task, forgiving, list(actions), returns=list[Pattern])
    if any(len(effect) != len(_NOTHING) for effect in effects):
        student.session.reject()
    return list(map(tuple, effects))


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
        yield student.finding(
            f"{fired}\nNone turns the rocket {' or '.join(missing)}.",
            "perform_action",
            "actions.turn-missing",
            cost=0.5,
        )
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
