"""The harness of labs whose environment stays with the judge. It sends observations in, and gets actions back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from environments.agents import with_given
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular import gymnasium_learner, learners  # noqa: F401
from graders.sandbox.guest.tabular.learners import watched as watched
from graders.sandbox.guest.tabular.probes import Subject


class Setup(NamedTuple):
    module: str
    actions: int
    sarsa: bool
    single: bool  # an observation is one whole number, not a tuple
    samples: list[Any]  # a few different observations


def set_up(code: Code, setup: list[Any]) -> None:
    """The judge's first call."""
    code.memory["setup"] = Setup(*setup)
    if code.memory["setup"].sarsa:
        code.stand_ins["update"] = "sarsa_update"


def _module(code: Code) -> Any:
    setup = code.memory["setup"]
    module = with_given(code.module(setup.module), setup.actions)
    code.substitute(module)
    return module


def _state_of(code: Code, discretize: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return discretize if code.memory["setup"].single else lambda observation: discretize(tuple(observation))


def subject(code: Code) -> Subject:
    module, setup = _module(code), code.memory["setup"]
    state_of = _state_of(code, lambda observation: module.discretize(observation))
    return learners.ModuleLearner(code, module, setup.actions, state_of, setup.samples, sarsa=setup.sarsa)


def state_function(code: Code, name: str) -> Callable[[Any], tuple[Any, Any]]:
    module, setup = _module(code), code.memory["setup"]
    discretize = need(module, name)
    table = learners.table_for_states(code, module, setup.actions)
    return learners.with_cell(table, lambda p: discretize(p[0] if setup.single else p), name)


def declared_constants(code: Code) -> tuple[list[float], float]:
    return learners.constants_of(_module(code), late=1)
