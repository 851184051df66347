"""`bellmark train`: several runs of each version of a student's code, on all cores."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import Any

import typer

from graders.cli.options import LabName, run_with_own_options
from graders.config.lab import Lab, find_lab
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.engine import runner, seeds
from graders.engine.experiment import Experiment, Plan
from graders.engine.pools import cores, pool
from graders.engine.student import Job
from graders.errors import unknown
from graders.interactive.own_runs import Stopped, first_learning_check, own_job, own_student
from graders.interactive.terminal import console, progress_bar
from graders.interactive.training import NewRun, Train, TrainAnyCheck
from graders.interactive.training_output import Output

_INTERRUPTED = 130


@dataclass
class _Version:
    job: Job
    new_run: NewRun[Any]
    runs: dict[int, Experiment[Any]] = field(default_factory=dict)  # by number


def train(context: typer.Context, lab_name: LabName) -> None:
    lab = find_lab(lab_name)
    run_with_own_options(_command_of(lab), lab, lab_name, context)


def _command_of(lab: Lab) -> Callable[..., None]:
    """A function whose parameters are the lab's options, for Typer."""
    kind = lab.module("train").train if lab.has_module("train") else TrainAnyCheck

    @wraps(kind, updated=())
    def command(**options: Any) -> None:
        try:
            _train(lab, kind(**options))
        except Stopped as stopped:
            raise stopped.exit() from None

    return command


def _train(lab: Lab, options: Train[Any]) -> None:
    check = options.check() or first_learning_check(lab)
    if not lab.check(check).learning:
        raise unknown("learning check", check, [one.id for one in lab.settings.checks if one.learning])
    with pool("none", cores()) as executor:
        versions = _versions(lab, check, options)
        claim_folder(options.folder(), kinds.TRAINING)
        output = Output(options.folder(), has_versions=len(versions) > 1)
        outputs = {name: output.of(name) for name in versions}

        def make_run(name: str, number: int, advance: Callable[[float], None]) -> None:
            version = versions[name]
            seed = seeds.run_seed(seeds.PUBLIC, "train", options.seed, number)
            with own_student(version.job, check, seed) as student:
                plan = Plan(options.budget or student.learning.budget, seed, watching=number == 0)
                run = version.new_run(student, plan)
                version.runs[number] = run
                runner.train(run, lambda spent: advance(spent / run.plan.budget))
                if number == 0:
                    options.look_closely(run, outputs[name])

        interrupted = False
        try:
            with _progress(options.runs * len(versions)) as advance:
                # Every version gets its first run before any gets its second, so that Ctrl-C leaves a comparison.
                order = [(name, number) for number in range(options.runs) for name in versions]
                for future in [executor.submit(make_run, name, number, advance) for name, number in order]:
                    future.result()
        except KeyboardInterrupt:
            console.print("Interrupted. The results so far are kept.")
            interrupted = True
    tested = {name: _tested(version) for name, version in versions.items() if _tested(version)}
    if tested:
        options.report(tested, output)
    output.finish()
    if interrupted:
        raise typer.Exit(_INTERRUPTED)


def _versions(lab: Lab, check: str, options: Train[Any]) -> dict[str, _Version]:
    paths = options.paths or [Path()]
    stems = [path.resolve().stem for path in paths]
    versions = {}
    for position, (stem, path) in enumerate(zip(stems, paths, strict=True), 1):
        name = stem if stems.count(stem) == 1 else f"{position} {stem}"
        job = own_job(lab, check, path, name)
        with own_student(job, check, 0) as student:
            for label, new_run in options.versions(name, student).items():
                versions[label] = _Version(job, new_run)
    return versions


def _tested(version: _Version) -> list[Experiment[Any]]:
    return [run for _, run in sorted(version.runs.items()) if run.tests]


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each share of a run that is done. After the block, calling it ends the run."""
    stop = threading.Event()
    lines = _ProgressLines()
    with progress_bar() as progress:
        bar = progress.add_task("Training", total=runs)

        def advance(share: float) -> None:
            if stop.is_set():
                raise KeyboardInterrupt
            progress.advance(bar, share)
            if not console.is_terminal:
                lines.report(progress.tasks[0].percentage)

        try:
            yield advance
        finally:
            stop.set()


class _ProgressLines:
    """Where there is no terminal to draw a bar on, as in a log file: a line for every tenth."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._tenths = 0
        self._lock = threading.Lock()

    def report(self, percent: float) -> None:
        with self._lock:
            if self._tenths < percent // 10 and percent < 99.9:
                self._tenths = int(percent // 10)
                left = (time.monotonic() - self._began) * (100 - percent) / percent
                console.print(f"Training: {percent:.0f}% done, about {timedelta(seconds=round(left))} left")
