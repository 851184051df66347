"""What a trained robot does in its mazes, and whether its states are why it falls short."""

from environments.maze.maps import parse, written
from environments.maze.physics import ACTIONS, Observation
from environments.maze.scene import picture
from environments.maze.solving import Route
from graders.author import Finding, Student
from graders.author.figures import Replay, TableFigure, replay
from graders.author.tabular import StateEnumeration

from .probes import MazeProbes
from .trials import Trial


def states_in(student: Student, map_text: str) -> StateEnumeration[Observation]:
    def describe(seen: Observation) -> str:
        return f"position = {seen[0]}, hearts = {seen[1]}"

    return StateEnumeration(
        student, student.shared(MazeProbes), "encode", parse(map_text).situations, describe, world=map_text
    )


def interest(trial: Trial, route: Route) -> tuple[float, bool, int]:
    """The lowest is the one to show: the worst route, and among equals the hardest maze."""
    return trial.share(route), not trial.best.backtracks, -len(trial.maze.hearts)


def returns_table(outcomes: list[tuple[Trial, Route]]) -> TableFigure:
    header = ["maze", "states", "your return", "best return", "share"]
    caption = "The best return comes from value iteration. Pacing up and down for ever counts as 0%."
    table = TableFigure("The mazes of one training run", header, [], caption)
    for trial, route in outcomes:
        returns = f"{route.value:.2f}", f"{trial.best.value:.2f}"
        table.rows.append([trial.name, f"{trial.maze.states:,}", *returns, f"{trial.share(route):.0f}%"])
    return table


def needs_memory(student: Student, trial: Trial, route: Route) -> Finding | None:
    """Two moments of the best route that call for different moves, and have one state."""
    moves = dict(zip(trial.best.observations, trial.best.actions, strict=False))
    states = states_in(student, written(trial.maze))
    pair = states.confused(lambda one, other: one in moves and other in moves and moves[one] != moves[other])
    if not pair:
        return None
    what = (
        f"In the maze with {trial.name}, your robot's return is {route.value:.1f}, and the best is "
        f"{trial.best.value:.1f}.\n{states.sharing(*pair)}\n"
        f"The best route goes {ACTIONS[moves[pair[0]]]} in the first, and {ACTIONS[moves[pair[1]]]} in the second."
    )
    return student.finding(what, "encode", "learning.route-needs-memory", cost=0)


def route_replay(trial: Trial, route: Route) -> Replay:
    moments = []
    ending = "the episode ends" if route.loops_from is None else "from here it repeats itself for ever"
    for step, seen in enumerate(route.observations):
        is_last = step == len(route.actions)
        doing = ending if is_last else f"goes {ACTIONS[route.actions[step]]}, for {route.rewards[step]:+g}"
        trail = [position for position, _ in route.observations[: step + 1]]
        moments.append((picture(trial.maze, seen, trail), f"Step {step} · hearts left: {sum(seen[1])} · {doing}"))
    return replay(f"Your robot in the maze with {trial.name}", moments, 4, "Always taking the best action.")
