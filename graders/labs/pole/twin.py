"""The pole lab's compiled twin."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from environments.cartpole.physics import Observation
from environments.pole.physics import POLE
from graders.author import Plan, Run, Student
from graders.author.twin import (
    Agent,
    Change,
    Design,
    Episodes,
    Floats,
    Model,
    Names,
    Recording,
    Twin,
    TwinWorld,
    accepted,
    reproduce,
)

from .twin_probes import READINGS, Found, find_design

GAMES_IN_A_TEST = 17
TESTS_COUNTED = 3  # the last ones
_TESTS = 10

_world_start = POLE.start
_world_step = POLE.step


def _start(random: Any, data: Floats) -> Any:
    return _world_start(random)


def _start_at(row: Floats, data: Floats) -> Observation:
    return row[0], row[1], row[2], row[3]


def _step(observation: Observation, action: int, _: int, random: Any, data: Floats) -> tuple[Any, float, bool]:
    return _world_step(observation, action)


def _readings(observation: Observation, side: int) -> Observation:
    return observation


def design_of(student: Student, number: int, games: int) -> Design:
    """One of the student's DESIGNS, with the schedule for a run of this many games."""
    found: Found = accepted(student.probe(find_design, number, games))
    return Design(
        grid=found.grid,
        reward=found.reward,
        rule=found.rule,
        commands=list(range(POLE.actions)),
        epsilons=np.array(found.epsilons),
        alphas=np.zeros(1),  # the rule has them
    )


def play_until(agent: Agent, games: int) -> None:
    agent.train(Episodes(games - agent.episodes, POLE.max_steps))


def greedy_length(agent: Agent, games: int) -> float:
    return float(agent.test(Episodes(games, POLE.max_steps)).lengths.mean())


class SurvivingTwin(Twin[Any]):
    world = TwinWorld(start=_start, start_at=_start_at, step=_step, readings=_readings)
    readings = READINGS
    names = Names(state="DESIGNS", gamma="GAMMA")
    runs_per_task = 8

    def infer(self, student: Student) -> Design:
        return design_of(student, 0, self.learning.budget)

    def confirm(self, experiment: Any, model: Model) -> None:
        games = experiment.plan.budget
        random = Random(experiment.student.seed)
        starts = np.array([POLE.start(random) for _ in range(games)])
        reproduce(model, Recording(experiment.learner.recording()), [Episodes(games, POLE.max_steps, starts=starts)])

    def run(self, model: Model, plan: Plan) -> Run:
        agent = Agent(model, plan.test_seed)
        checkpoints = [plan.budget * number // _TESTS for number in range(1, _TESTS + 1)]
        curve = []
        for games in checkpoints if plan.watching else checkpoints[-TESTS_COUNTED:]:
            play_until(agent, games)
            curve.append((float(games), greedy_length(agent, GAMES_IN_A_TEST)))
        return Run(fmean(steps for _, steps in curve[-TESTS_COUNTED:]), curve, spent=plan.budget)

    def changes(self, design: Design) -> Iterator[Change]:
        yield from super().changes(design)
        for text, epsilons in _other_schedules(design.epsilons.clip(0, 1)):
            is_greedier = epsilons.mean() < design.epsilons.mean()
            cures = ("learning.exploration-stays-high",) if is_greedier else ()
            yield Change("greedy_chance", text, replace(design, epsilons=epsilons), cures)


def _other_schedules(epsilons: Floats) -> Iterator[tuple[str, Floats]]:
    """This lab speaks of p, which is 1 − epsilon."""
    games = np.arange(len(epsilons))
    if epsilons.max() > 0:
        yield "p halfway from yours to 1 in every game", epsilons / 2
        yield "p four fifths of the way from yours to 1 in every game", epsilons / 5
    if epsilons[-1] < 0.05:
        yield "p never above 0.9", np.maximum(epsilons, 0.1)
    if epsilons[0] > epsilons[-1]:
        yield "p rising twice as fast, and then staying at its last value", epsilons[np.minimum(2 * games, games[-1])]
        yield "p rising half as fast", epsilons[games // 2]
    else:
        yield f"p rising evenly from your {1 - epsilons[0]:.2g} to 1", epsilons[0] * (1 - games / len(games))
