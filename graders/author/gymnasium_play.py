"""`bellmark play`, for an authored lab."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from graders.author.gymnasium_experiment import Returns
from graders.checks.properties import number
from graders.engine import runner
from graders.engine.experiment import Plan
from graders.engine.pools import pool
from graders.errors import UserError
from graders.interactive.own_runs import Stopped, first_learning_check, own_job, own_student
from graders.interactive.playing import require_display
from graders.interactive.terminal import console


def play_command(experiment: type[Returns]) -> Callable[..., None]:
    def play(
        context: Context,
        path: Annotated[Path, Argument(help="Your folder.")] = Path(),
        episodes: Annotated[int, Option(min=1, help="How many to show.")] = 3,
    ) -> None:
        """Train once, then watch your agent in the environment's own window. Ctrl-C ends it early."""
        world = experiment.world
        if not world.can_show:
            raise UserError(f"{world.name} has no window: it lacks the render mode 'human'. `train` prints an episode.")
        require_display()
        check = first_learning_check(context.obj)
        try:
            with pool("none", 1), own_student(own_job(context.obj, check, path, path.name), check, 0) as student:
                _train_and_show(experiment(student, Plan(student.learning.budget, 0)), episodes)
        except Stopped as stopped:
            raise stopped.exit() from None

    return play


def _train_and_show(run: Returns, episodes: int) -> None:
    console.print(f"Training for {run.plan.budget:,} steps.")
    runner.train(run)
    [lane] = run.new_lanes(1, render_mode="human")
    with lane.env:
        for index in range(1, episodes + 1):
            steps = list(run.episode(lane))
            console.print(f"Episode {index}: {len(steps)} steps, return {number(lane.total)}")
            lane.restart()
