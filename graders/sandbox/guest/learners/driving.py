"""Takes agents through their training episodes, one for each lane, in lockstep."""

from collections.abc import Callable, Generator
from typing import Any, NoReturn

from graders.sandbox.guest.code import Code
from graders.sandbox.guest.learners.actions import ActionSpace, plain_action
from graders.sandbox.guest.learners.hooks import Agent, Step, guarded
from graders.sandbox.guest.learners.lane import Move, Result
from graders.sandbox.guest.learners.link import Link


def drive(code: Code, hooks: Agent, agents: list[Any], space: ActionSpace, link: Link) -> None:
    players = [_episodes(code, hooks, agent, space) for agent in agents]
    moves = [next(player) for player in players]
    while lanes := link.open_lanes():
        results = link.make({lane: moves[lane] for lane in lanes})
        for lane, result in zip(lanes, results, strict=True):
            moves[lane] = players[lane].send(result)


def _episodes(code: Code, hooks: Agent, agent: Any, space: ActionSpace) -> Generator[Move, Result, NoReturn]:
    """Yields each move, and is sent its result."""
    act: Callable[..., Any] = guarded(code, "act", hooks.act or (lambda *_: space.sample()))
    learn = guarded(code, "learn", hooks.learn)
    begin = guarded(code, "begin", hooks.begin)
    end = guarded(code, "end", hooks.end)
    while True:
        observation = (yield None).observation
        begin(agent, observation)
        action = act(agent, observation)
        steps = []
        while True:
            result = yield plain_action(action, space)
            next_action = None
            if hooks.next_action == "before" and not result.terminated:
                next_action = act(agent, result.observation)
            step = Step(
                observation, action, result.reward, result.observation, result.terminated, result.truncated, next_action
            )
            returned = learn(agent, step)
            if hooks.end:
                steps.append(step)
            if step.done:
                break
            observation = result.observation
            if hooks.next_action == "after":
                action = act(agent, observation)
            else:
                action = next_action if hooks.next_action == "before" else returned
        end(agent, steps)
