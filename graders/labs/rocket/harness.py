"""Runs a rocket submission inside the sandbox."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from environments.rocket import flights, saved
from environments.rocket.observer import RewardLog
from environments.rocket.physics import Rocket, Start
from graders.inside.code import Code
from graders.inside.tables import Table
from graders.labs.rocket.probes import *  # noqa: F403  (the rule checks call these by name)
from graders.labs.rocket.probes import on_the_ground, student_class


def prepare(code: Code, task: str, seed: int, permuted: bool, exploring: bool, watching: bool) -> None:
    rocket, controller_class = Rocket(crossed=permuted), student_class(code)
    own_layout = False
    if code.substituted:
        # The textbook's update keys its tables as the starter does. A choice that reads them otherwise must go too.
        controller = on_the_ground(code)[1]
        own_layout = True
        with suppress(Exception):
            controller.explore, controller.explore_chance = False, 0.0
            controller.q_table["here", 1], controller.n_table["here", 1] = 1e9, 1
            own_layout = controller.select_action("here") != 1
        code.substitute(controller_class, also=("update", "select_action") if own_layout else ())
    controller = controller_class(rocket, task)
    if own_layout:
        controller.q_table, controller.n_table = {}, {}
    if not exploring:
        controller.explore, controller.explore_chance = False, 0.0
    code.memory.update(rocket=rocket, controller=controller, starts=partial(flights.random_starts, task, Random(seed)))
    code.memory["log"] = RewardLog(controller) if watching else None


def train(code: Code, count: int) -> Iterator[tuple[float, float]]:
    """For each training flight: the mean reward if watching, and the chance of exploring."""
    rocket, controller, log = (code.memory[name] for name in ("rocket", "controller", "log"))
    for _ in range(count):
        flights.launch(rocket, controller, *code.memory["starts"]())
        rocket.fly(controller.tick, flights.TRAINING_TICKS)
        chance = getattr(controller, "explore_chance", math.nan) if getattr(controller, "explore", True) else 0
        yield log.take_mean() if log else 0.0, float(chance) if hasattr(chance, "__float__") else math.nan


def test_flights(code: Code, starts: list[list[float]]) -> list[tuple[bytes, float]]:
    """For each start: the engine patterns, and the final vy, which shows whether the world here is the real one."""
    rocket, controller = code.memory["rocket"], code.memory["controller"]
    return [(flights.recorded_flight(rocket, controller, Start(*start)), rocket.vy.value) for start in starts]


def table_facts(code: Code) -> dict[str, Any]:
    controller, log = code.memory["controller"], code.memory["log"]
    table = Table(controller.q_table, controller.NUM_ACTIONS)
    values = [float(value) for leaf in table.snapshot().values() for value in getattr(leaf, "flat", [leaf])]
    return {
        "visits": list(log.visits.values()),
        "actions": int(controller.NUM_ACTIONS),
        "entries": len(values),
        "mean_value": sum(values) / len(values) if values else 0.0,
        "largest_value": math.nan if any(map(math.isnan, values)) else max(map(abs, values), default=0.0),
        "largest_reward": float(log.largest),
        "gamma": float(getattr(controller, "GAMMA_DISCOUNT_FACTOR", math.nan)),
    }


def saved_table(code: Code, task: str) -> Iterator[bytes]:
    content = saved.dumps(code.memory["controller"], task)
    yield from (content[start : start + 2**20] for start in range(0, len(content), 2**20))
