"""What the CartPole starter does when it is run directly."""

import argparse
from itertools import islice
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from environments.cartpole.agent import completed
from environments.cartpole.measure import training_measure
from environments.cartpole.physics import CARTPOLE
from environments.episodes import Streak, exploit, learn
from environments.error_hints import explained, tracing_select


def main(names: dict[str, Any]) -> None:
    """Train the agent whose functions are in `names`, and print its progress."""
    if names["__name__"] != "__main__":
        return  # imported, as by the grader, which does its own training
    parser = argparse.ArgumentParser(description="Train your CartPole agent.")
    parser.add_argument("--steps", type=int, default=100_000, help="training steps (default: %(default)s)")
    parser.add_argument("--render", action="store_true", help="show the cart in a window")
    options, agent = parser.parse_args(), completed(SimpleNamespace(**names))
    if options.render:
        from environments.cartpole.game import CartPoleGame
        from environments.display.window import show

        show(CartPoleGame(agent))
        return
    with explained():
        _train(tracing_select(agent, CARTPOLE.actions), options.steps)


def _train(agent: Any, steps: int) -> None:
    streak, q = Streak(), agent.new_table()
    for length in learn(CARTPOLE, agent, q, Random(), steps, bytearray()):
        streak.add(length)
        if (episodes := len(streak.lengths)) % 100 == 0:
            print(f"episode {episodes:5}   steps {sum(streak.lengths):7}   last 100 episodes {streak.recent:6.1f}")
    greedy = fmean(islice(exploit(CARTPOLE, agent, q, Random(), bytearray()), Streak.EPISODES))
    counted, training = training_measure(streak.lengths)
    print(f"Training, with exploration: {training:.1f} steps (episodes {counted.start + 1} to {counted.stop})")
    print(f"Greedy test of the final table: {greedy:.1f} steps (the average over 100 episodes)")
    print("The higher of the two is graded. `check` stops a run at full marks, so it may show less.")
