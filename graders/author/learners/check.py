"""Puts a world, a learner and a measure together as an Experiment."""

from dataclasses import replace
from typing import Any

from gymnasium.spaces import Discrete

from graders.author.gymnasium_world import DEFAULT_MAX_STEPS, require_count
from graders.author.learners.measures import FinalReturn, Measure, PredictionError, Regret
from graders.author.learners.training import TrainingRun
from graders.author.learners.weights import WeightsTest
from graders.author.learners.world import World
from graders.engine.experiment import Controls, Experiment
from graders.errors import UserError, unknown
from graders.sandbox.guest.learners.hooks import Agent, Loop, Weights
from graders.sandbox.guest.learners.weights_file import SUFFIXES

_NEXT_ACTIONS = ("after", "before", "returned")


def learning_check(
    title: str, world: World, learner: Agent | Loop | Weights, measure: Measure, *, repeats: int = 1
) -> type[Experiment[Any]]:
    """Assign it to the check's name. A run with `repeats` trains that many agents, each in a world of its own."""
    _require_fit(title, world, learner, measure, repeats)
    is_endless = isinstance(measure, Regret) or (world.is_bandit and not isinstance(measure, FinalReturn))
    max_steps = world.max_steps or (None if is_endless else DEFAULT_MAX_STEPS)
    shared = {"__doc__": title, "is_check": True, "world": world, "max_steps": max_steps, "measure": measure}
    if isinstance(learner, Weights):
        return type("Check", (WeightsTest,), shared | {"weights": learner})
    controls = _controls(world, learner, measure, repeats)
    return type("Check", (TrainingRun,), shared | {"hooks": learner, "repeats": repeats, "controls": controls})


def _controls(world: World, learner: Agent | Loop, measure: Measure, repeats: int) -> Controls:
    """Any learner's updates cannot be switched off from outside, so the altered runs do most of the work."""
    controls = Controls(untrained="", updates_off=False, allows_a_preference=True)
    if isinstance(measure, PredictionError):
        return replace(controls, usual="the usual rewards", altered="every reward halved")
    if world.is_bandit:
        # With enough repeats, each run has every arm in every place, so there is nothing to compare.
        places = int(world.action_space.n) if isinstance(world.action_space, Discrete) else 2
        return replace(controls, halves=repeats < places)
    if isinstance(measure, FinalReturn) and learner.make:
        return replace(controls, untrained=Controls.untrained)
    return controls


def _require_fit(title: object, world: object, learner: object, measure: object, repeats: object) -> None:
    kinds = ((title, str), (world, World), (learner, Agent | Loop | Weights), (measure, Measure))
    if not title or not all(isinstance(value, kind) for value, kind in kinds):
        raise UserError(
            "learning_check takes a title, a World, an Agent, Loop or Weights, and a measure, in that order."
        )
    require_count("repeats", repeats)
    if repeats != 1 and not isinstance(learner, Agent):
        raise UserError("Only an Agent can have repeats. For more runs, change `runs:` in lab.yaml.")
    if isinstance(learner, Agent) and learner.next_action not in _NEXT_ACTIONS:
        raise unknown("next_action", learner.next_action, _NEXT_ACTIONS)
    if isinstance(learner, Weights) and not isinstance(measure, FinalReturn):
        raise UserError("Weights are not trained, so their measure must be FinalReturn.")
    if isinstance(learner, Weights) and not learner.file.endswith(SUFFIXES):
        raise UserError(f"The name of a file of weights ends in {', '.join(SUFFIXES)}, unlike {learner.file}.")
