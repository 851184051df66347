"""Trains a maze robot inside the sandbox, with a table for each maze."""

from collections.abc import Iterator
from random import Random

from environments.episodes import learn
from environments.maze.agent import agent_in
from environments.maze.maps import parse
from graders.author.probes import (
    Code,
    Learner,
    Piece,
    Progress,
    Recorder,
    Rules,
    Setup,
    Training,
    Watched,
    greedy_choice,
)

from .probes import MazeProbes


class _InOneMaze:
    def __init__(self, code: Code, setup: Setup, map_text: str) -> None:
        self._maze = parse(map_text)
        self._agent = agent_in(self._maze, code.shared(MazeProbes).new_agent("encode"))
        self._best_actions = greedy_choice(self._agent, setup)
        rules = Rules.of(self._agent)  # before they are watched
        self.training = Training(self._agent, setup)
        if setup.recording:
            self.recorder = Recorder([self._agent.q], rules)
            self.recorder.watch(self._agent)
        self.episodes = 0  # whole ones
        world = self._maze.practice.with_meanings(setup.meanings)
        self._log = bytearray()
        self._episodes = learn(world, self._agent, self._agent.q, Random(setup.seed), setup.budget, self._log)

    def train(self, until: int) -> None:
        while len(self._log) < until and next(self._episodes, None):
            self.episodes += 1

    def policy(self) -> list[int]:
        return self._best_actions(map(self._agent.discretize, self._maze.situations))


class Robot(Learner):
    def __init__(self, code: Code, setup: Setup, map_texts: list[str]) -> None:
        self._mazes = [_InOneMaze(code, setup, text) for text in map_texts]
        self._unsolved = dict(enumerate(self._mazes))
        self._spent = 0

    def train(self, until: int) -> Iterator[Progress]:
        """Each maze gets the whole budget, and reports its share of the way."""
        before = self._spent
        for done, maze in enumerate(self._unsolved.values(), 1):
            maze.train(until)
            if (spent := before + (until - before) * done // len(self._unsolved)) > self._spent:
                self._spent = spent
                yield Progress(spent)

    def policy(self, maze: int) -> list[int]:
        """The best action in each of that maze's situations."""
        return self._unsolved[maze].policy()

    def watched(self) -> Watched:
        """In the first maze."""
        return self._mazes[0].training.watched()

    def stop_training(self, maze: int) -> None:
        del self._unsolved[maze]

    def episodes(self, maze: int) -> int:
        return self._mazes[maze].episodes

    def recording(self, maze: int) -> Iterator[Piece]:
        yield from self._mazes[maze].recorder.pieces()
