"""CartPole's compiled twin."""

from typing import Any

import numpy as np

from environments.cartpole.measure import curve, measured_by, solved_at, training_measure
from environments.cartpole.physics import CARTPOLE, Observation
from environments.episodes import Streak
from graders.author import Plan, Run, Student
from graders.author.twin import (
    Agent,
    Design,
    Episodes,
    Floats,
    Model,
    Names,
    Recording,
    Refused,
    Twin,
    TwinWorld,
    accepted,
    reproduce,
)

from .twin_probes import READINGS, Found, find_design

_SHORTEST_EPISODE = 8  # steps, for one that only ever pushes one way
_world_start = CARTPOLE.start
_world_step = CARTPOLE.step


def _start(random: Any, data: Floats) -> Any:
    return _world_start(random)


def _start_at(row: Floats, data: Floats) -> Observation:
    return row[0], row[1], row[2], row[3]


def _step(observation: Observation, action: int, _: int, random: Any, data: Floats) -> tuple[Any, float, bool]:
    return _world_step(observation, action)


def _readings(observation: Observation, side: int) -> Observation:
    return observation


class BalancingTwin(Twin[Any]):
    world = TwinWorld(start=_start, start_at=_start_at, step=_step, readings=_readings)
    readings = READINGS
    names = Names(state="discretize", alpha="learning_rate", epsilon="exploration_rate", gamma="GAMMA")
    runs_per_task = 32

    def infer(self, student: Student) -> Design:
        answers = list(filter(None, student.probe(find_design, _most_episodes(self.learning.budget))))
        if len(answers) != 1:
            student.reject()
        found: Found = accepted(answers[0])
        return Design(
            grid=found.grid,
            reward=found.reward,
            rule=found.rule,
            commands=list(range(CARTPOLE.actions)),
            epsilons=np.array(found.epsilons),
            alphas=np.array(found.alphas),
        )

    def confirm(self, experiment: Any, model: Model) -> None:
        recording = Recording(experiment.learner.recording())
        lengths = experiment.streak.lengths
        count = len(lengths) + 1  # the budget may have cut one more short
        episodes = Episodes(count, CARTPOLE.max_steps, len(recording.choices), np.array(experiment.starts(count)))
        [played] = reproduce(model, recording, [episodes])
        if played.lengths.tolist() != lengths:
            raise Refused("the episodes of its real run lasted longer or shorter than the twin's")

    def run(self, model: Model, plan: Plan) -> Run:
        agent = Agent(model, plan.test_seed)
        solved = solved_at(self.learning.full_marks)
        training = Episodes(
            count=_most_episodes(plan.budget),
            max_ticks=CARTPOLE.max_steps,
            budget=plan.budget,
            window=Streak.EPISODES,
            goal=None if plan.enough is None else solved,
        )
        lengths = agent.train(training).lengths
        _, in_training = training_measure(lengths, solved)
        value = in_training
        if plan.enough is None or value < plan.enough:
            test = Episodes(Streak.EPISODES, CARTPOLE.max_steps, window=Streak.EPISODES, goal=plan.enough)
            value = max(value, float(agent.test(test).lengths.sum()) / Streak.EPISODES)
        return Run(
            value,
            curve(lengths) if plan.watching else [],
            stopped_early=plan.enough is not None and value >= plan.enough,
            spent=int(lengths.sum()),
            measured_by=measured_by(in_training, value),
        )


def _most_episodes(budget: int) -> int:
    return budget // _SHORTEST_EPISODE + 1
