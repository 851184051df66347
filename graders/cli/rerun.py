"""`bellmark rerun`: one graded training run again, for an appeal."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer
from msgspec.structs import replace
from typer import Argument, Option

from graders.cli.options import STUDENT_HELP, ClassFolder, Trusted
from graders.engine import seeds
from graders.engine.curves import one_runs_curve
from graders.engine.loading import restrained
from graders.engine.pools import pool
from graders.engine.runs import Trainer, is_permuted
from graders.engine.student import Job, Substitutions
from graders.engine.tasks import GraderError
from graders.engine.twin_runs import TwinTrainer
from graders.errors import UserError, unknown
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.links import rerun_path
from graders.gradebook.pages import refresh
from graders.interactive.terminal import console
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Method
from graders.storage import write_whole
from graders.twin.design import Refused
from reports.figures import Chart, Figure, Replay, TableFigure
from reports.pages import render


def rerun(
    out: ClassFolder,
    student: Annotated[str, Argument(help=STUDENT_HELP, show_default=False)],
    check: Annotated[str | None, Option(metavar="ID", help="The default is the last learning check.")] = None,
    number: Annotated[
        int | None, Option("--run", min=1, help="Which of the graded runs. The default is the middle one.")
    ] = None,
    trusted: Trusted = False,
) -> None:
    """Exits with 1 unless the run reaches what it did when it was graded."""
    folder = Folder(out)
    book = Classbook(folder)
    record = book.find(student)
    lab = book.ledger.graded_lab()
    if record.counted is None or not record.counted.graded.trained:
        raise UserError(f"{record.party.id} has no graded training run to repeat.")
    graded = record.counted.graded
    check = check or list(graded.trained)[-1]
    if check not in graded.trained:
        raise unknown("check with training runs called", check, graded.trained)
    trained = graded.trained[check]
    values = trained.values
    if number and number > len(values):
        raise UserError(f"{check} was graded on runs 1 to {len(values)}.")
    run_numbers = trained.numbers or range(len(values))
    index = number - 1 if number else _middle_run(values, run_numbers)
    run_number = run_numbers[index]
    # A twin's run is shown by another run, of the code. That one can have the usual actions.
    shown_number = run_number - 1 if trained.on_twin and is_permuted(run_number) else run_number

    secret = seeds.kept_secret(out) if graded.typed_seed is None else str(graded.typed_seed)
    method: Method = "none" if trusted else isolation.strongest()
    job = Job(lab, folder.work(record.counted.hand_in), method, isolation.protected_paths(lab, out))
    substitutions = Substitutions(trained.substitutes, trained.avoid)
    with pool(method, 1) as executor:
        job = executor.submit(restrained, job).result()
        trainer = Trainer(job, check, secret, executor, lambda done, planned: None)
        try:
            if trained.on_twin:
                [run] = TwinTrainer(trainer, substitutions).runs([run_number], with_curves=True)
            else:
                [run] = trainer.runs([run_number], substitutions)
        except Refused as refused:
            raise UserError(
                f"This was graded on the twin of its design, which no longer serves: {refused}. "
                "Either the lab, the grader or the seed has changed."
            ) from None
        except GraderError as error:
            raise UserError(f"The grader failed:\n{error}") from None
        evidence = trainer.inspect(
            shown_number, substitutions, struggling=trainer.learning.share(run.value) < 1
        ).evidence
    replays = [item for item in evidence if isinstance(item, Replay)]
    shown = "a run of the code" if trained.on_twin else "this run"
    figures: list[Figure] = [
        replace(item, title=re.sub("a typical run|one training run", shown, item.title)) for item in replays
    ]
    if len(run.curve) > 1:
        figures.append(one_runs_curve(trainer.learning, run, f"run {index + 1}"))
    figures += [item for item in evidence if isinstance(item, Chart | TableFigure)]

    is_same = run.value == values[index]
    if is_same:
        verdict = "as when it was graded"
    else:
        verdict = (
            f"but {values[index]:g} when it was graded. Either the lab, the grader or the seed has changed, "
            "or the code takes its randomness from the clock or the system"
        )
    summary = f"Run {index + 1} of {len(values)} in {check} reached {run.value:g} {trainer.learning.unit}, {verdict}."
    if trained.on_twin:
        summary += (
            " It is a run of the design's compiled twin, and so is the learning curve. "
            "The other figures show the code itself, in a run of its own."
        )
    if is_permuted(run_number) and trainer.controls.halves:
        summary += f" In place of {trainer.controls.usual}, this run had {trainer.controls.altered}."
        if not trained.on_twin:
            summary += " The figures' labels do not allow for that."
    page = out / rerun_path(record.party.id, check, index + 1)
    details = {"result": record.result, "trained": trained, "index": index, "run": run}
    write_whole(page, render("rerun.html", title=book.ledger.title, summary=summary, figures=figures, **details))
    refresh(folder)  # the staff page links to it
    console.print(f"{summary}\nWatch it in {page}", soft_wrap=True)
    if not is_same:
        raise typer.Exit(1)


def _middle_run(values: Sequence[float], run_numbers: Sequence[int]) -> int:
    """Of those with the usual actions. In the others, a figure's "left" is what pushed right."""
    indices = range(len(values))
    usual = [index for index in indices if not is_permuted(run_numbers[index])] or indices
    return sorted(usual, key=lambda index: values[index])[len(usual) // 2]
