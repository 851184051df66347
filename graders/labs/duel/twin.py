"""The duel lab's compiled twin."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from environments.duel.physics import ACTIONS, DRAW, LOST, MAX_TICKS, ONGOING, VIEWS, WON, start
from graders.author import Plan, Run, Student
from graders.author.probes import Grid, Reward, Rule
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
    accepted,
    reproduce,
)

from . import twin_world
from .twin_probes import CELLS, Found, find_design

BOUTS_EACH = 20  # against each opponent, in a test
TESTS_COUNTED = 3  # the last ones
_TESTS = 10

_EACH_VIEW_A_STATE = Grid([], [VIEWS.index(seen) for seen, _ in CELLS])
_OUTCOMES = np.array([outcome for _, outcome in CELLS])


class FencingTwin(Twin[Any]):
    world = twin_world.WORLD
    names = Names(alpha="learning_rate", epsilon="exploration_rate", gamma="GAMMA", episode="bout")

    def data(self) -> Floats:
        return twin_world.table()

    def infer(self, student: Student) -> Design:
        found: Found = accepted(student.probe(find_design, self.learning.budget))
        if len(found.states) != len(CELLS):
            student.reject()
        return Design(
            grid=Grid([], found.states),
            reward=Reward(table=found.rewards),
            rule=found.rule,
            commands=list(range(len(ACTIONS))),
            epsilons=np.array(found.epsilons),
            alphas=np.array(found.alphas),
        )

    def confirm(self, experiment: Any, model: Model) -> None:
        bouts = experiment.plan.budget
        random = Random(experiment.student.seed)
        starts = twin_world.self_play_starts([start(random) for _ in range(bouts)])
        reproduce(model, Recording(experiment.learner.recording()), [Episodes(bouts, MAX_TICKS, starts=starts)])

    def run(self, model: Model, plan: Plan) -> Run:
        agent = Agent(model, plan.test_seed)
        panel = _Panel(model, plan.test_seed + 1)
        checkpoints = [plan.budget * number // _TESTS for number in range(1, _TESTS + 1)]
        curve = []
        for bouts in checkpoints if plan.watching else checkpoints[-TESTS_COUNTED:]:
            agent.train(Episodes(bouts - agent.episodes, MAX_TICKS))
            curve.append((float(bouts), panel.score(agent)))
        return Run(fmean(score for _, score in curve[-TESTS_COUNTED:]), curve, spent=plan.budget)

    def changes(self, design: Design) -> Iterator[Change]:
        for change in super().changes(design):
            finds_more = "learning.exploration-dies" in change.cures
            yield replace(change, cures=(*change.cures, "learning.draws")) if finds_more else change
        if design.grid.state_count < len(VIEWS):
            text = "a state of its own for each distance and pose"
            yield Change("encode", text, replace(design, grid=_EACH_VIEW_A_STATE))
        for text, rewards, cures in _other_rewards(np.array(design.reward.table)):
            if rewards.tolist() != design.reward.table:
                yield Change("reward", text, replace(design, reward=Reward(table=rewards.tolist())), cures)


class _Panel:
    """As in a real test, a fencer's policy is fixed first, so a tie falls the same way in all its bouts."""

    def __init__(self, model: Model, seed: int) -> None:
        commands = list(range(len(ACTIONS)))
        design = Design(_EACH_VIEW_A_STATE, Reward(), Rule(gamma=0.0), commands, np.zeros(1), np.zeros(1))
        self._fencer = Agent(Model(model.world, design, model.packed.commands, model.data), seed)
        self._states = np.array(model.design.grid.states[: len(VIEWS)])

    def score(self, agent: Agent) -> float:
        """In per cent, with half a point for a draw."""
        self._fencer.q[0] = np.eye(len(ACTIONS))[agent.best_actions(self._states)]
        starts = twin_world.panel_starts(BOUTS_EACH, self._fencer.random)
        return 50 + 50 * float(self._fencer.test(Episodes(len(starts), MAX_TICKS, starts=starts)).scores.mean())


def _other_rewards(rewards: Floats) -> Iterator[tuple[str, Floats, tuple[str, ...]]]:
    """Each changes what one outcome pays, by the size of the student's own rewards."""

    def paying(outcome: str, amount: float) -> Floats:
        return np.where(outcome == _OUTCOMES, amount, rewards)

    size = float(f"{np.abs(rewards[_OUTCOMES != ONGOING]).max():.2g}") or 1.0
    draws = ("learning.draws",)
    waits = (*draws, "learning.paid-to-wait")
    yield f'a reward of 0 for "{ONGOING}"', paying(ONGOING, 0.0), waits
    yield f'a reward of {-size / 50:g} for "{ONGOING}"', paying(ONGOING, -size / 50), waits
    for amount in (size, 5 * size):
        yield f'a reward of {amount:g} for "{WON}"', paying(WON, amount), waits
    yield f'a reward of {-size:g} for "{LOST}"', paying(LOST, -size), ()
    yield f'a reward of {-size / 2:g} for "{DRAW}"', paying(DRAW, -size / 2), draws
