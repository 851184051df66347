"""The object in the sandbox that the judge talks to during a run."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from environments.episodes import BadAnswer
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.console import Stopped
from graders.sandbox.guest.learners import weights_file
from graders.sandbox.guest.learners.actions import Action, as_numbers, plain_action
from graders.sandbox.guest.learners.driving import drive
from graders.sandbox.guest.learners.handed_env import DescribedEnv, HandedEnv, Outside
from graders.sandbox.guest.learners.hooks import Agent, Loop, Names, Weights, guarded
from graders.sandbox.guest.learners.lane import Env, Lane, Terms
from graders.sandbox.guest.learners.leaving import returned_after_the_loop
from graders.sandbox.guest.learners.link import Link, Over, Report
from graders.sandbox.guest.learners.own_seeds import move_own_seeds
from graders.sandbox.guest.pausing import RESUME


@dataclass(frozen=True)
class Brief:
    """All that the sandbox is told about a run."""

    learner: Agent | Loop | Weights
    ask: Callable[[Any, Any], Any] | None  # the measure's hook: (agent, observation) to an action, or to a value
    outside: Outside
    seed: int  # the sandbox's own
    budget: int
    lanes: int = 1
    make_copy: Callable[[], Env] | None = None  # only if the sandbox steps copies of the world
    copies: tuple[Terms, ...] = ()


class Trainee:
    def __init__(self, code: Code, pickled_brief: bytes) -> None:
        brief: Brief = pickle.loads(pickled_brief)
        self._code = code
        self._brief = brief
        self._folder = Path.cwd()
        self._ask = guarded(code, "measure", brief.ask)
        self._env = DescribedEnv(brief.outside, brief.seed)
        copies = [Lane(brief.make_copy(), terms) for terms in brief.copies if brief.make_copy]
        self._link = Link(brief.lanes, brief.budget, copies)
        self._has_begun = False
        self._has_overrun = False
        self._is_leaving = False
        self._agents: list[Any] = [None] * brief.lanes
        if isinstance(brief.learner, Weights):
            return
        move_own_seeds(code.files, brief.seed)
        if brief.learner.make:
            make = guarded(code, "make", brief.learner.make)
            self._agents = [make(Names(code), self._env) for _ in range(brief.lanes)]

    def load(self, scrambled: bool) -> str:
        """Makes the agent from its weights. It returns what is wrong with their file, if anything."""
        weights = self._brief.learner
        assert isinstance(weights, Weights)
        file = self._folder / weights.file
        try:
            if scrambled:  # on disk, since the student's code may read the file itself
                weights_file.scramble(file, self._brief.seed)
            arrays = weights_file.read(file, weights.shapes)
        except weights_file.Unusable as problem:
            return f"{weights.file} {problem}"
        try:
            self._agents = [guarded(self._code, "load", weights.load)(Names(self._code), self._env, arrays)]
        except Stopped as stopped:
            if stopped.kind != "answer":
                raise
            return f"{weights.file} does not fit your code. {stopped}"
        return ""

    def advance(self, until: int, results: bytes) -> Report:
        """Train on. `results` answer the moves of the last report, unless those were made in a copy."""
        self._link.hear(until, results)
        if self._has_begun:
            return RESUME  # type: ignore[no-any-return]
        self._has_begun = True
        with suppress(Over):
            self._train()
        return self._link.report("finished", is_paused=False)

    def stop(self) -> Report:
        """Leave a paused training for good, so that the process can serve again."""
        self._link.is_stopped = True
        return RESUME  # type: ignore[no-any-return]

    def has_agent(self) -> bool:
        return self._agents[0] is not None

    def actions(self, lane: int, observations: bytes) -> list[Action]:
        agent = self._agents[lane]
        space = self._brief.outside.action_space
        return [plain_action(self._ask(agent, observation), space) for observation in pickle.loads(observations)]

    def values(self, lane: int, states: bytes) -> list[float]:
        values = []
        for state in pickle.loads(states):
            value = self._ask(self._agents[lane], state)
            numbers = as_numbers(value)
            if numbers is None or numbers.size != 1:
                raise BadAnswer("Your code", value, f"a number as the value of {state!r}")
            values.append(numbers.item())
        return values

    def _train(self) -> None:
        brief = self._brief
        if isinstance(brief.learner, Agent):
            drive(self._code, brief.learner, self._agents, self._env.action_space, self._link)  # type: ignore[arg-type]
        elif isinstance(brief.learner, Loop) and brief.learner.make:
            self._run_the_loop(Names(self._code), self._agents[0])
        else:
            agent = self._run_the_loop(Names(self._code))
            if not self._has_overrun:
                self._agents = [agent]

    def _run_the_loop(self, names: Names, *agent: Any) -> Any:
        brief = self._brief
        assert isinstance(brief.learner, Loop)
        env = HandedEnv(brief.outside, brief.seed, self._link, self._overrun)
        return guarded(self._code, "train", brief.learner.train)(names, env, brief.budget, *agent)

    def _overrun(self) -> NoReturn:
        """The loop goes no further. The judge tests the agent while it waits here, so there is nothing to catch."""
        if self._is_leaving:
            raise Over
        if self._agents[0] is None and self._brief.ask:
            self._is_leaving = True
            self._agents = [self._agent_after_the_loop()]
            self._is_leaving = False
        self._has_overrun = True
        while True:
            self._link.wait("finished")

    def _agent_after_the_loop(self) -> Any:
        """The lab's hook may make the agent of what the student's function returns, so it is called again with that."""
        function, returned = returned_after_the_loop(self._code.sources)
        if returned is None:
            return None
        names = Names(self._code)
        setattr(names, function, lambda *_, **__: returned)
        try:
            return self._run_the_loop(names)
        except Over:  # the hook had reached that function in another way, as it would a method
            return returned
