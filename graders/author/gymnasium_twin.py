"""The compiled twin of a Task whose environment has a table of transitions."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from graders.author.gymnasium_experiment import (
    LANES,
    SHORT_TEST_LANES,
    SHORT_TEST_SHARE,
    TEST_SHARE,
    Returns,
    rounds_in,
)
from graders.author.gymnasium_table import checked_table
from graders.author.gymnasium_world import GymnasiumWorld
from graders.engine.experiment import Plan, Run
from graders.engine.student import Student
from graders.engine.twin import Twin, accepted
from graders.sandbox.guest.tabular.gymnasium_learner import TaskFacts
from graders.twin.agent import Agent, Episodes, Model
from graders.twin.changes import Names
from graders.twin.confirming import Recording, reproduce
from graders.twin.design import Design, Floats, Grid, Reward
from graders.twin.finite import FINITE
from graders.twin.guest.task_probes import Found, RecordedLearner, find_design
from graders.twin.lanes import NO_RESTART
from graders.twin.world import TwinWorld


def lanes_world(*, sarsa: bool) -> TwinWorld:
    return replace(FINITE, lanes=LANES, sarsa=sarsa)


class ReturnsTwin(Twin[Returns]):
    # A Task sets these, and `world`, in a subclass.
    environment: GymnasiumWorld
    facts: Callable[[Student], TaskFacts]

    names = Names(alpha="learning_rate", epsilon="exploration_rate", gamma="GAMMA", episode="step", stride=LANES)

    def data(self) -> Floats:
        return checked_table(self.environment).data

    def infer(self, student: Student) -> Design:
        observations = checked_table(self.environment).observations
        rounds = rounds_in(self.learning.budget)
        found: Found = accepted(student.probe(find_design, self.facts(student), observations, rounds))
        if len(found.states) != observations or min(found.states) < 0:
            student.reject()
        return Design(
            grid=Grid([], found.states),
            reward=Reward(),
            rule=found.rule,
            commands=list(range(self.environment.actions)),
            epsilons=np.array(found.epsilons),
            alphas=np.array(found.alphas),
        )

    def confirm(self, experiment: Returns, model: Model) -> None:
        """A trained agent goes where random play does not, so its steps are held against the table too."""
        steps = experiment.transitions
        checked_table(self.environment).require_borne_out(steps)
        given = [(step.before, 0.0, False, NO_RESTART) for step in steps[:LANES]]
        given += [
            (step.after, step.reward, step.terminated, NO_RESTART if step.restart is None else step.restart)
            for step in steps
        ]
        learner: RecordedLearner = experiment.learner  # type: ignore[assignment]
        rounds = Episodes(len(steps) // LANES, self.environment.max_steps, starts=np.array(given, np.float64))
        reproduce(model, Recording(learner.recording()), [rounds])

    def run(self, model: Model, plan: Plan) -> Run:
        agent = Agent(model, plan.test_seed)
        rounds = rounds_in(plan.budget)
        count = Returns.checkpoint_count if plan.watching else 1
        curve = []
        for number in range(1, count + 1):
            spent = plan.budget * number // count
            if wanted := rounds * spent // plan.budget - agent.episodes:
                agent.train(Episodes(wanted, self.environment.max_steps))
            share, lanes = (TEST_SHARE, LANES) if number == count else (SHORT_TEST_SHARE, SHORT_TEST_LANES)
            curve.append((float(spent), self._mean_return(agent, int(share * plan.budget), lanes)))
        return Run(curve[-1][1], curve, spent=plan.budget)

    def _mean_return(self, agent: Agent, steps: int, lanes: int) -> float:
        """A real test spends its steps, and then finishes the episode in each lane."""
        max_steps = self.environment.max_steps
        within_the_steps = agent.test(Episodes(steps, max_steps, budget=steps)).scores
        last = agent.test(Episodes(lanes, max_steps)).scores
        return float(np.concatenate([within_the_steps, last]).mean())
