"""The state and the reward of one task. Points are lost only for what particular readings demonstrate."""

import itertools
import math
import re
from collections.abc import Iterator

import numpy as np

from graders.author import Evidence, Fault, Finding, Note, Student
from graders.author.figures import Chart, Series
from graders.author.tabular import SLIP, Point, StateSweep, Variable, moved

from . import design_probes, wiring
from .given_methods import at_tick
from .rewards import Rewards

ANGLE, VX, VY = range(3)
_SPEEDS = (0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0)
_OFF_CENTRE = 0.5  # an edge further out than this cannot keep the angle or vy within full marks


def survey_of(student: Student, task: str) -> StateSweep:
    variables = (
        Variable("angle", "rad", math.pi, (0.1, 0.2, 0.5, 1.0, math.pi / 2, 2.0, 3.0)),
        Variable("vx", "units a tick", 8.0, _SPEEDS, sign_matters=False),
        Variable("vy", "units a tick", 8.0, _SPEEDS, sign_matters=task == "hover"),
    )
    return StateSweep(student, student.shared(design_probes.States), f"get_state_{task}", variables)


def check_design(student: Student, task: str) -> Iterator[Evidence]:
    if call := student.probe(wiring.readings_out_of_order, task):
        what = f"tick calls {call.function:.30}({', '.join(call.given):.30}), but its parameters are (angle, vx, vy)."
        yield at_tick(student, what, "tick.readings-out-of-order", cost=1)
        return
    # From here on the right function is called, so that it is judged by itself.
    for called, meant in student.probe(wiring.mend_wiring, task):
        what = f"In the {task} task, tick calls {called:.30}, and never {meant:.30}."
        yield at_tick(student, what, "tick.other-task", cost=SLIP)
    survey = survey_of(student, task)
    rewards = Rewards(survey, task)
    try:
        found = list(_state(survey, task))
    except Fault as fault:
        if fault.fatal or fault.kind in ("unwritten", "missing"):
            raise
        finding = student.finding_for(fault)
        if re.search(r"name '(discretize2?|self)' is not defined", fault.message):
            finding = student.renamed(finding, "state.helper-without-class", cost=1)
        yield finding
        return
    yield from found
    yield from rewards.check()
    survey.forgiving = True
    yield from (_chart(survey, rewards, axis) for axis in (ANGLE, VX, VY))


def _state(survey: StateSweep, task: str) -> Iterator[Evidence]:
    found = list(survey.defined())
    yield from found
    if any(finding.cost == 1 for finding in found):
        return
    path = [(math.sin(step / 70), math.sin(step / 110), math.cos(step / 90)) for step in range(8000)]
    stubs = () if survey.student.is_attempted(survey.function) else ("'anywhere'", "None", "''")
    useless = list(survey.informative(stubs=stubs))
    useless = useless or list(survey.recurring(lambda steps: path[:steps], len(path)))
    if useless:
        yield from useless
        return
    in_degrees = list(survey.in_radians(ANGLE))
    yield from in_degrees
    yield from survey.well_binned()
    swapped = list(_swapped_ranges(survey))
    yield from swapped
    needed = VY if task == "hover" else ANGLE
    if not survey.sees(needed) and not (in_degrees and needed == ANGLE):
        ends = [moved(survey.base(), needed, value) for value in (-2.0, 2.0)]
        what = f"{survey.variables[needed].name} makes no difference. {survey.sharing(*ends)}"
        yield survey.student.finding(what, survey.function, "state.variable-unseen")
    elif not swapped and (edges := survey.edges(needed)) and (min(edges) > _OFF_CENTRE or max(edges) < -_OFF_CENTRE):
        ends = [moved(survey.base(), needed, side * 0.9 * _OFF_CENTRE) for side in (-1, 1)]
        what = (
            f"All your bin edges for {survey.variables[needed].name} lie far to one side of 0. {survey.sharing(*ends)}"
        )
        yield survey.student.finding(what, survey.function, "state.sign-lost")
    elif task == "hover":
        yield from _used_twice(survey)
        if not survey.sees(ANGLE) and not in_degrees:
            text = "The hover state does not see the angle, so the controller cannot tell when to turn."
            yield Note("state.no-angle", text)


def _swapped_ranges(survey: StateSweep) -> Iterator[Finding]:
    """With low above high, the given helpers leave two bins, the first and the last, which meet at low."""
    for axis, variable in enumerate(survey.variables):
        edges = survey.edges(axis)
        if len(edges) != 1 or edges[0] < 1e-3 or survey.forgiving:
            continue
        below, above = (survey.state_text(moved(survey.base(), axis, edges[0] + side * 1e-3)) for side in (-1, 1))
        changed = [pair for pair in zip(_numbers(below), _numbers(above), strict=False) if pair[0] != pair[1]]
        if len(changed) == 1 and changed[0][0] == 0 and changed[0][1] >= 2:
            what = (
                f"Every {variable.name} below {edges[0]:.3g} gives {below}, "
                f"and every one above it {above}. The bins between are never used."
            )
            yield survey.student.finding(what, survey.function, "state.range-swapped", cost=SLIP)
            return


def _numbers(state: str) -> list[float]:
    return list(map(float, re.findall(r"\d+(?:\.\d+)?", state[:100])))


def _used_twice(survey: StateSweep) -> Iterator[Finding]:
    """Two numbers in the state that are always equal, while some reading has no number at all."""
    unseen = [variable.name for axis, variable in enumerate(survey.variables) if not survey.sees(axis)]
    points = [point for sweeps in survey.sweeps for point in sweeps[0].points[::4]]
    if not unseen or survey.forgiving:
        return
    texts = survey.student.probe(design_probes.state_texts, "hover", points)
    for first, second in itertools.combinations(zip(*map(_numbers, texts), strict=False), 2):
        if first == second and len(set(first)) > 1:
            point = points[-1]
            what = (
                f"Two numbers in your state are always equal, and {unseen[0]} makes no difference.\n"
                f"With {survey.readings(point)}, it is {survey.state_text(point)}."
            )
            yield survey.student.finding(what, survey.function, "state.variable-twice", cost=SLIP)
            return


def _chart(survey: StateSweep, rewards: Rewards, axis: int) -> Chart:
    variable = survey.variables[axis]
    edges = survey.edges(axis)
    reach = 1.6 * max(map(abs, edges)) if edges else variable.limit / 2
    least_reach = 1.0 if axis == ANGLE else 2.5
    reach = min(max(reach, least_reach), variable.limit)
    values = np.linspace(-reach, reach, 161).tolist()
    points: list[Point] = [moved((0.0, 0.0, 0.0), axis, value) for value in values]
    marks, caption = survey.edge_marks(axis)
    return Chart(
        f"Bins and reward over {variable.name}",
        f"{variable.name} ({variable.unit})",
        "reward",
        [Series("line", values, rewards.at(points, forgiving=True))],
        marks,
        caption=f"{caption} The other two readings are 0.",
    )
