"""Prints the lowest version that pyproject.toml allows of each library that users install, as constraints for pip."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["cluster"]:
        print(requirement.replace(">=", "==", 1))
