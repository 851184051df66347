"""Builds a controller for training, inside the sandbox, with a stand-in for whatever failed its check."""

from contextlib import suppress
from itertools import product
from typing import Any

from environments.rocket.physics import Rocket
from graders.author.probes import Code, need

from .wiring import mend_wiring

_TEXTBOOK_ACTIONS = 4
_DRAWS = 40


def student_class(code: Code) -> Any:
    return need(code.module("q_learning_controller"), "QLearningController")


def controller_for_training(code: Code, rocket: Rocket, task: str) -> Any:
    controller_class = student_class(code)
    mend_wiring(code, task)
    needs_plain_tables = "update" in code.substituted and not _suits_the_textbook(controller_class, task)
    code.substitute(controller_class, also=("select_action",) if needs_plain_tables else ())
    if "perform_action" in code.substituted:
        controller_class.NUM_ACTIONS = _TEXTBOOK_ACTIONS  # before __init__, which may size a table by it
    controller = controller_class(rocket, task)
    if "perform_action" in code.substituted:
        controller.NUM_ACTIONS = _TEXTBOOK_ACTIONS
    if needs_plain_tables:
        controller.q_table = {}
        controller.n_table = {}
    return controller


def _suits_the_textbook(controller_class: Any, task: str) -> bool:
    """Whether select_action is sound, and reads tables that are keyed as the textbook's update keys them."""
    with suppress(Exception):
        controller = controller_class(Rocket(), task)
        actions = range(controller.NUM_ACTIONS)
        explored = set()
        for best, level in product(actions, (-9.5, 0.25)):
            for action in actions:
                controller.q_table["here", action] = level + (0.125 if action == best else 0)
                controller.n_table["here", action] = 1
            vars(controller).update(explore=False, explore_chance=0.0)
            if controller.select_action("here") != best:
                return False
            vars(controller).update(explore=True, explore_chance=1.0)
            explored |= {controller.select_action("here") for _ in range(_DRAWS)} - {best}
        return explored == set(actions)
    return False
