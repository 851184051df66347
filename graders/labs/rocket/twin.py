"""The rocket's compiled twin."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import cast

import numpy as np

from environments.rocket import flights
from environments.rocket.physics import Start
from graders.author import Plan, Run, Student
from graders.author.twin import (
    Agent,
    Change,
    Design,
    Episodes,
    Floats,
    Model,
    Names,
    RealTest,
    Recording,
    Refused,
    Twin,
    accepted,
    reproduce,
)

from .flying import Flying
from .recording_probes import RecordedPilot
from .twin_changes import rocket_changes
from .twin_probes import READINGS, Found, find_design
from .twin_world import WORLD, data_of


def _names(task: str) -> Names:
    return Names(
        state=f"get_state_{task}",
        alpha="alpha",
        epsilon="explore_chance",
        gamma="GAMMA_DISCOUNT_FACTOR",
        episode="flight",
    )


class _FlyingTwin(Twin[Flying]):
    task: str
    world = WORLD
    readings = READINGS

    def data(self) -> Floats:
        return data_of(self.task)

    def infer(self, student: Student) -> Design:
        found: Found = accepted(student.probe(find_design, self.task, self.learning.budget))
        return Design(
            grid=found.grid,
            reward=found.reward,
            rule=found.rule,
            commands=found.patterns,
            epsilons=np.array(found.epsilons),
            alphas=np.array(found.alphas),
            alpha_by_visits=len(found.alphas) > 1,
        )

    def confirm(self, experiment: Flying, model: Model) -> None:
        pilot = cast(RecordedPilot, experiment.learner)
        recording = Recording(pilot.recording())
        epsilons = np.array([flight.epsilon for flight in experiment.training_flights])
        if len(model.design.epsilons) not in (1, len(epsilons)) or (epsilons != model.design.epsilons).any():
            raise Refused("its explore_chance changes during a flight")

        random = Random(experiment.student.seed)
        stretches = []
        for count in _flight_counts(experiment.plan.budget):
            starts = [start for _ in range(count) for start in flights.random_starts(self.task, random)]
            stretches.append(Episodes(count, flights.TRAINING_TICKS, starts=np.array(starts).reshape(-1, 3)))

        choices = pilot.test_choices()
        if len(choices) != flights.CHECKPOINTS * flights.TEST_FLIGHTS or len(experiment.tests) != flights.CHECKPOINTS:
            raise Refused("its real run had other checkpoints than the twin")
        tests = []
        for number, (starts, (_, value)) in enumerate(zip(experiment.test_starts, experiment.tests, strict=True)):
            own = choices[number * flights.TEST_FLIGHTS : (number + 1) * flights.TEST_FLIGHTS]
            tests.append(RealTest(_test_flights(starts), b"".join(own), value))
        reproduce(model, recording, stretches, tests)

    def run(self, model: Model, plan: Plan) -> Run:
        agent = Agent(model, plan.test_seed)
        random = Random(plan.test_seed)
        curve = []
        for count in _flight_counts(plan.budget):
            agent.train(Episodes(count, flights.TRAINING_TICKS))
            test = _test_flights(flights.random_starts(self.task, random, flights.TEST_FLIGHTS))
            curve.append((float(agent.episodes * flights.TRAINING_TICKS), float(agent.test(test).scores.mean())))
        value = Flying.counted.value([result for _, result in curve], self.learning)
        return Run(value, curve, spent=agent.episodes * flights.TRAINING_TICKS)

    def changes(self, design: Design) -> Iterable[Change]:
        return rocket_changes(design, super().changes(design), self.task)


class AngleTwin(_FlyingTwin):
    task = "angle"
    names = _names(task)
    runs_per_task = 4


class HoverTwin(_FlyingTwin):
    task = "hover"
    names = _names(task)
    runs_per_task = 2


def _flight_counts(budget: int) -> list[int]:
    """The whole flights from each checkpoint to the next."""
    checkpoints = [budget * number // flights.CHECKPOINTS for number in range(flights.CHECKPOINTS + 1)]
    return [later - earlier for earlier, later in pairwise(ticks // flights.TRAINING_TICKS for ticks in checkpoints)]


def _test_flights(starts: list[Start]) -> Episodes:
    return Episodes(len(starts), flights.TEST_TICKS, starts=np.array(starts))
