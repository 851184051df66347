"""The tutorial controller: what it prints, and whether its engines go by the sensors."""

import math
import re
from collections.abc import Iterator
from random import Random

from graders.author import Evidence, Fault, Student

from . import probes
from .probes import Sensors, Since

_ALL_OFF = 0
_ALL_ON = 7
_FEW_TICKS = 120
_MANY_TICKS = 2001
_PRINTED = ("vx", "vy", "angle")
_TO_PRINT = (Sensors(vx=1.8642, vy=-3.5791, angle=0.7318), Sensors(vx=-2.6413, vy=4.2857, angle=-1.4269))
_NUMBER = re.compile(r"[-−]?\d+\.?\d*(?:e[-+]?\d+)?")
_RANGES: dict[str, tuple[float, ...]] = {
    "x": (-2790, -500, 500, 3190),
    "y": (-2190, -1200, -400, 0, 1090),
    "vx": (-20, -2, -0.4, 0.4, 2, 20),
    "vy": (-20, -2, -0.4, 0.4, 2, 20),
    "angle": (-3.1, -0.3, 0.3, 3.1),
}
_SENSOR_ERRORS = ("'Sensor'", "Sensor.__format__", "'method'", "method.__format__")


def tutorial(student: Student) -> Iterator[Evidence]:
    """the tutorial controller reads the sensors and fires the engines"""
    try:
        printed = {sensors: _printed(student, sensors) for sensors in _TO_PRINT}
        student.restart()
        from_off, from_on = _patterns(student, "first tick")
    except Fault as fault:
        if fault.kind != "exception" or not any(text in fault.message for text in _SENSOR_ERRORS):
            raise
        yield student.renamed(student.finding_for(fault), "tutorial.sensor-for-value", cost=1)
        return
    unprinted = [name for name in _PRINTED if not all(_shows(text, name, case) for case, text in printed.items())]
    later_from_off, later_from_on = _patterns(student, "fourth tick")
    if not any(printed.values()) and set(from_off) == {_ALL_OFF} and set(from_on) == {_ALL_ON}:
        what = "tick prints nothing, and never sets an engine."
        yield student.without_effect("tick", what, "tutorial.engines-ignore-sensors")
        return
    responds = _responds(from_off, from_on, later_from_off, later_from_on)
    # It may look at the sensors only as seldom as it prints.
    responds = responds or _responds(*_patterns(student, "first tick", _MANY_TICKS))
    if not responds and _responds(*_patterns(student, "creation")):
        what = "The engines go by the readings at the time of __init__, and not by later ones."
        yield student.finding(what, "tick", "tutorial.read-once", cost=1 if unprinted else 0.5)
        return
    if unprinted:
        readings = ", ".join(f"{name} = {getattr(_TO_PRINT[0], name)}" for name in _PRINTED)
        what = f"With readings such as {readings}, what it printed left out: {', '.join(unprinted)}."
        yield student.finding(what, "tick", "tutorial.readings-not-printed", cost=0.5)
    if not responds:
        what = f"On {len(from_off)} sets of readings across the range of every sensor, "
        what += "the engines always ended up the same."
        yield student.finding(what, "tick", "tutorial.engines-ignore-sensors", cost=0.5)
    elif _responds(from_off) and set(from_on) == set(later_from_on) == {_ALL_ON}:
        what = f"On {len(from_on)} sets of readings, tick never stopped an engine that was on."
        yield student.finding(what, "tick", "tutorial.never-stops", cost=0)


def _patterns(student: Student, since: Since, ticks: int = _FEW_TICKS) -> list[list[int]]:
    """The engines on many sets of readings: first if all were off before, and then if all were on."""
    cases = [Sensors(**{name: value}) for name, values in _RANGES.items() for value in values]
    cases.append(Sensors())
    random = Random(0)
    cases += [Sensors(*map(random.choice, _RANGES.values())) for _ in range(20)]
    return [student.probe(probes.tutorial_patterns, before, ticks, since, cases) for before in (_ALL_OFF, _ALL_ON)]


def _responds(*trials: list[int]) -> bool:
    return any(len(set(patterns)) > 1 for patterns in trials)


def _printed(student: Student, sensors: Sensors) -> str:
    student.restart()
    student.probe(probes.import_tutorial)
    student.forget_printed()
    student.probe(probes.tutorial_patterns, _ALL_OFF, _MANY_TICKS, "first tick", [sensors])
    return student.printed


def _shows(text: str, name: str, sensors: Sensors) -> bool:
    """Whether the text has this sensor's reading, however it is rounded. An angle may be in degrees."""
    value = getattr(sensors, name)
    shown = [float(number.replace("−", "-")) for number in _NUMBER.findall(text)]
    if name == "angle" and any(abs(number - math.degrees(value)) < 1 for number in shown):
        return True
    return any(abs(number - value) < 0.051 or number in (round(value), int(value)) for number in shown)
