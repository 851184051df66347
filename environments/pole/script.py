"""What the pole starter does when it is run directly."""

import argparse
from typing import Any

from environments.pole.physics import MAX_STEPS, Simulator


def main(names: dict[str, Any]) -> None:
    """Print the schedule for p in `names`, and the evaluations of its `experiment` on each design."""
    if names["__name__"] != "__main__":
        return
    parser = argparse.ArgumentParser(description="Run your own experiment loop on each of your designs.")
    parser.add_argument("--games", type=int, default=500, help="training games (default: %(default)s)")
    parser.add_argument("--every", type=int, default=100, help="games between evaluations (default: %(default)s)")
    options = parser.parse_args()
    if chance := names.get("greedy_chance"):
        games = (0, options.games // 2, options.games - 1)
        print("p is", ", ".join(f"{float(chance(game, options.games)):.2f} in game {game}" for game in games))
    print(f"Average steps in a greedy game (at most {MAX_STEPS}), after every {options.every} training games:")
    for name, design in names["DESIGNS"].items():
        results = names["experiment"](Simulator(), design, options.games, options.every)
        print(f"  {name}: {', '.join(map(str, results or ['no evaluations yet']))}")
