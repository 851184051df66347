"""`bellmark train` and `bellmark play`, for an authored lab."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from graders.authoring.experiment import Returns
from graders.authoring.world import World
from graders.errors import UserError
from graders.grading.experiment import Run
from graders.grading.work import Evidence, Work
from graders.interactive.playing import require_display
from graders.interactive.terminal import console
from graders.interactive.training import Training
from graders.lab import Lab
from graders.rules.properties import number


def train_command(experiment: Returns) -> Callable[..., None]:
    def train(
        context: Context,
        paths: Annotated[list[Path] | None, Argument(help="Your folder, or several versions to compare.")] = None,
        runs: Annotated[int, Option(min=1, help="Training runs for each version.")] = 4,
        steps: Annotated[int | None, Option(min=500, help="Steps in a run. The default is the graded budget.")] = None,
        seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
        out: Annotated[Path, Option(help="The folder for the chart and data.")] = Path("training"),
    ) -> None:
        """Train for the whole budget, and write the learning curves."""
        training = Training(context.obj, _check_of(context.obj, experiment), paths or [Path()], out, seed)

        def run(work: Work, closely: bool) -> tuple[Run, list[Evidence]]:
            schooling = experiment.schooling(work)
            schooling.train(steps or work.learning.budget, watching=closely)
            struggling = work.learning.share(schooling.run.value) < 1
            return schooling.run, list(schooling.inspection(struggling=struggling)) if closely else []

        training.compare(run, runs)

    return train


def play_command(experiment: Returns, world: World) -> Callable[..., None]:
    def play(
        context: Context,
        path: Annotated[Path, Argument(help="Your folder.")] = Path(),
        episodes: Annotated[int, Option(min=1, help="How many to show.")] = 3,
    ) -> None:
        """Train once, then watch your agent in the environment's own window. Ctrl-C ends it early."""
        if not world.can_show:
            raise UserError(f"{world.name} has no window: it lacks the render mode 'human'. `train` prints an episode.")
        require_display()

        def show(work: Work) -> None:
            schooling = experiment.schooling(work)
            console.print(f"Training for {work.learning.budget:,} steps.")
            schooling.train(work.learning.budget)
            [lane] = schooling.lanes(1, render_mode="human")
            with lane.env:
                for index in range(1, episodes + 1):
                    steps = list(schooling.episode(lane))
                    console.print(f"Episode {index}: {len(steps)} steps, return {number(lane.total)}")
                    lane.restart()

        Training(context.obj, _check_of(context.obj, experiment), [path], Path(), 0).ask(show)

    return play


def _check_of(lab: Lab, experiment: Returns) -> str:
    ids = [check.id for check in lab.settings.checks if lab.code_of(check.id) is experiment]
    if not ids:
        raise UserError(f"The lab {lab.name} has no learning check, so there is no budget to train for.")
    return ids[0]
