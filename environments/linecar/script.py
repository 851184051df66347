"""What the line car's starter does when it is run directly."""

import argparse
import traceback
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from environments.linecar.learner import BUDGET, Learner

_EVERY = 20  # episodes


def main(names: dict[str, Any]) -> None:
    """Train the agent whose functions are in `names`, and print its progress."""
    if names["__name__"] != "__main__":
        return  # imported, as by the grader, which does its own training
    parser = argparse.ArgumentParser(description="Train your line-following car.")
    parser.add_argument("--steps", type=int, default=BUDGET, help="the most training steps (default: %(default)s)")
    parser.add_argument("--render", action="store_true", help="open the window")
    options, agent = parser.parse_args(), SimpleNamespace(**names)
    if options.render:
        from environments.display.window import show
        from environments.linecar.game import LineCarGame

        show(LineCarGame(agent, options.steps))
        return
    try:
        _train(Learner(agent, Random().getrandbits(32)), options.steps)
    except NotImplementedError as stub:
        print(f"Training needs {traceback.extract_tb(stub.__traceback__)[-1].name}, which is not written yet.")


def _train(learner: Learner, budget: int) -> None:
    record = learner.record
    for episode, _ in enumerate(learner.train(budget), 1):
        if episode % _EVERY == 0:
            reward, completed = fmean(record.rewards[-_EVERY:]), fmean(record.completed[-_EVERY:])
            print(f"episode {episode:4}   steps {learner.steps:6}   reward {reward:7.1f}   completed {completed:4.0%}")
    print(f"Training ended after {len(record.steps)} episodes and {learner.steps:,} steps.")
