"""The maze lab's compiled twin. A design's grid is about the hearts alone, and is laid over each maze of a run."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from environments.maze.maps import written
from environments.maze.physics import ACTIONS
from environments.maze.solving import follow
from graders.author import Plan, Run, Student
from graders.author.probes import Grid, Reward, number_states
from graders.author.twin import (
    FINITE,
    Agent,
    Change,
    Design,
    Episodes,
    Floats,
    Model,
    Names,
    Outcome,
    Recording,
    Twin,
    accepted,
    reproduce,
    table_of,
)

from .trials import Trial, checkpoints, generated_trials
from .twin_probes import HEARTS, Found, find_design, observations_in

_SAMPLED_RUNS = 4  # whose mazes the states are found in
_STEPS_PER_EPISODE = 3  # schedules are listed for episodes that average this few. They average about 9


class _Tabulated:
    """A maze as a table, made by calling its own `step`."""

    def __init__(self, trial: Trial) -> None:
        maze = trial.maze
        self.trial = trial
        self.cells = {seen: cell for cell, seen in enumerate(observations_in(maze))}
        starts = [Outcome(1 / len(maze.situations), cell) for cell in range(len(maze.situations))]
        steps = [[maze.step(seen, action) for action in range(len(ACTIONS))] for seen in maze.situations]
        outcomes = [[[Outcome(1.0, self.cells[after], paid, ends)] for after, paid, ends in row] for row in steps]
        self.data = table_of(starts, outcomes)

    def model(self, general: Model) -> Model:
        kinds = dict(zip(HEARTS, general.design.grid.states, strict=True))
        states = number_states((position, kinds[hearts]) for position, hearts in self.cells)
        return Model(FINITE, replace(general.design, grid=Grid([], states)), general.packed.commands, self.data)

    def share(self, agent: Agent) -> float:
        packed = agent.model.packed
        moves = packed.commands[agent.best_actions(packed.states)].tolist()
        return self.trial.share(follow(self.trial.maze, lambda seen: moves[self.cells[seen]]))


@lru_cache(256)
def _mazes(seed: int) -> list[_Tabulated]:
    """Making a run's mazes takes far longer than training in them, and all students and trials share them."""
    return list(map(_Tabulated, generated_trials(seed)))


@cache
def _sample() -> list[str]:
    return [written(trial.maze) for seed in range(_SAMPLED_RUNS) for trial in generated_trials(seed)]


class NavigatingTwin(Twin[Any]):
    world = FINITE
    names = Names(alpha="learning_rate", epsilon="exploration_rate", gamma="GAMMA")
    runs_per_task = 8

    def data(self) -> Floats:
        """A world of one cell. `run` and `confirm` put each maze in its place."""
        return table_of([Outcome(1.0, 0)], [[[Outcome(1.0, 0)]] * len(ACTIONS)])

    def infer(self, student: Student) -> Design:
        found: Found = accepted(student.probe(find_design, _sample(), self.learning.budget // _STEPS_PER_EPISODE + 2))
        if len(found.kinds) != len(HEARTS):
            student.reject()
        return Design(
            grid=Grid([], found.kinds),
            reward=Reward(),
            rule=found.rule,
            commands=list(range(len(ACTIONS))),
            epsilons=np.array(found.epsilons),
            alphas=np.array(found.alphas),
        )

    def confirm(self, experiment: Any, model: Model) -> None:
        for number, trial in enumerate(experiment.trials):
            maze = _Tabulated(trial)
            practice = trial.maze.practice
            recording = Recording(experiment.learner.recording(number))
            steps = len(recording.choices)
            count = min(max(experiment.learner.episodes(number), 0), steps) + 1  # the budget may cut one more short
            random = Random(experiment.student.seed)
            starts = np.array([[maze.cells[practice.start(random)]] for _ in range(count)], np.float64)
            reproduce(maze.model(model), recording, [Episodes(count, practice.max_steps, steps, starts)])

    def run(self, model: Model, plan: Plan) -> Run:
        steps = checkpoints(plan.budget)
        seeds = Random(plan.test_seed)
        by_maze = [_shares(maze, model, steps, seeds.getrandbits(64)) for maze in _mazes(plan.test_seed)]
        curve = [(float(spent), fmean(shares)) for spent, *shares in zip(steps, *by_maze, strict=True)]
        return Run(curve[-1][1], curve, spent=plan.budget)

    def changes(self, design: Design) -> Iterator[Change]:
        yield from super().changes(design)
        if design.grid.state_count < len(HEARTS):
            whole = replace(design, grid=Grid([], list(range(len(HEARTS)))))
            yield Change("encode", "a state that also tells which hearts remain", whole)


def _shares(maze: _Tabulated, model: Model, steps: list[int], seed: int) -> list[float]:
    """After each number of steps. A maze is left alone once its route is the best."""
    agent = Agent(maze.model(model), seed)
    shares: list[float] = []
    spent = 0
    for checkpoint in steps:
        if shares[-1:] == [100]:
            shares.append(100)
            continue
        wanted = checkpoint - spent
        agent.train(Episodes(wanted, maze.trial.maze.practice.max_steps, budget=wanted))
        spent = checkpoint
        shares.append(maze.share(agent))
    return shares
