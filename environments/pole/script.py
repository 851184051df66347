"""What the pole starter does when it is run directly."""

import argparse
from typing import Any

from environments.pole.physics import Simulator


def main(names: dict[str, Any]) -> None:
    """Run the `experiment` in `names` on each design, and print its evaluations."""
    if names["__name__"] != "__main__":
        return
    parser = argparse.ArgumentParser(description="Run your own experiment loop on each of your designs.")
    parser.add_argument("--games", type=int, default=500, help="training games (default: %(default)s)")
    parser.add_argument("--every", type=int, default=100, help="games between evaluations (default: %(default)s)")
    options = parser.parse_args()
    for name, design in names["DESIGNS"].items():
        results = names["experiment"](Simulator(), design, options.games, options.every)
        print(f"{name}: {', '.join(map(str, results or ['no evaluations yet']))}")
