"""The harness of labs whose environment stays with the judge. It sends observations in, and gets actions back."""

import pickle
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from environments.agents import with_given
from environments.episodes import BadAnswer, as_action, as_number
from graders.inside import learners
from graders.inside.code import Code, need
from graders.inside.learners import watched as watched
from graders.inside.probes import Subject, hashable
from graders.inside.tables import shown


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


def begin(code: Code, watching: bool, through: str) -> None:
    """A new agent with a new table. It selects `through` that function."""
    agent = learners.new_agent(code, _module(code), code.memory["setup"].actions, "discretize")
    agent.state_of = _state_of(code, agent.discretize)
    learners.selecting_through(agent, through)
    if watching:
        learners.keep_count(code, agent)


def _rate(agent: SimpleNamespace, name: str, progress: float) -> float:
    return as_number(getattr(agent, name)(progress), name, finite=True)


def _checked(choose: Callable[..., Any], actions: int, function: str) -> Callable[..., int]:
    def checked(*arguments: Any) -> int:
        action = choose(*arguments)
        return action if action.__class__ is int and 0 <= action < actions else as_action(action, actions, function)

    return checked


def first_actions(code: Code, observations: list[Any]) -> list[int]:
    """Start a training episode from each observation."""
    agent = code.memory["agent"]
    choose, epsilon = _checked(agent.choose_action, agent.actions, "choose_action"), _rate(agent, "exploration_rate", 0)
    states = [hashable(agent.state_of(observation), "discretize") for observation in observations]
    agent.under_way = [(state, choose(agent.q, state, epsilon)) for state in states]
    return [action for _, action in agent.under_way]


def next_actions(code: Code, progress: float, steps: list[list[Any]]) -> list[int]:
    """Learn from one step of each episode. A step that ends one comes with the first observation of the next."""
    agent, sarsa = code.memory["agent"], code.memory["setup"].sarsa
    q, state_of, update, under_way = agent.q, agent.state_of, agent.update, agent.under_way
    choose = _checked(agent.choose_action, agent.actions, "choose_action")
    alpha, epsilon = _rate(agent, "learning_rate", progress), _rate(agent, "exploration_rate", progress)
    for lane, (observation, reward, terminated, restart) in enumerate(steps):
        (state, action), next_state = under_way[lane], state_of(observation)
        if sarsa:
            next_action = choose(q, next_state, epsilon)
            update(q, state, action, reward, next_state, next_action, terminated, alpha, agent.GAMMA)
        else:
            update(q, state, action, reward, next_state, terminated, alpha, agent.GAMMA)
        if restart is not None:
            next_state = state_of(restart)
        if restart is not None or not sarsa:
            next_action = choose(q, next_state, epsilon)
        under_way[lane] = next_state, next_action
    return [action for _, action in under_way]


def best_actions(code: Code, observations: list[Any]) -> list[int]:
    agent = code.memory["agent"]
    select = _checked(agent.select, agent.actions, "select")
    return [select(agent.q, agent.state_of(observation)) for observation in observations]


def verdicts(code: Code, observations: list[Any]) -> list[tuple[str, list[float | None]]]:
    """Each observation's state and values."""
    states = map(code.memory["agent"].state_of, observations)
    return [(shown(state), learners.learnt_row(code, state)) for state in states]


def answer(code: Code, module: str, name: str, arguments: bytes | None) -> Any:
    """For an author's own check: a constant, or what a function returns for the judge's pickled arguments."""
    value = need(code.module(module), name)
    return _as_data(value if arguments is None else value(*pickle.loads(arguments)), name)


def _as_data(value: Any, name: str) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _as_data(value.tolist(), name)
    if isinstance(value, Mapping):
        return {_as_data(key, name): _as_data(item, name) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range):
        return tuple(_as_data(item, name) for item in value)
    if value is None or isinstance(value, int | float | str):
        return value
    raise BadAnswer(name, value, "numbers, text, or lists and dicts of those")
