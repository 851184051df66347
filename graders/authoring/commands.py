"""`bellmark play`, for an authored lab."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from graders.authoring.experiment import Returns
from graders.errors import UserError
from graders.grading import runner
from graders.grading.experiment import Plan
from graders.grading.pools import pool
from graders.interactive.own_runs import Stopped, first_learning_check, own_job, own_work
from graders.interactive.playing import require_display
from graders.interactive.terminal import console
from graders.rules.properties import number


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
            with pool("none", 1), own_work(own_job(context.obj, check, path, path.name), check, 0) as work:
                _train_and_show(experiment(work, Plan(work.learning.budget, 0)), episodes)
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
