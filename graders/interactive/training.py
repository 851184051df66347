"""What the labs' `train` commands share: runs on all cores with progress, and files for a written report."""

import csv
import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import typer
from msgspec.structs import replace

from graders import scoring, seeds
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.errors import UserError, shortages_named
from graders.grading.curves import learning_chart
from graders.grading.experiment import Run
from graders.grading.loading import restrained
from graders.grading.pools import cores, pool
from graders.grading.work import Evidence, Job, Standing, Work
from graders.intake.folders import read_submission
from graders.interactive.terminal import console, print_remark, print_table, progress_bar
from graders.lab import Lab
from graders.sandbox.faults import Fault
from reports.figures import Chart, Table
from reports.model import Finding, Note
from reports.spreadsheets import guarded

R = TypeVar("R")
Progress = Callable[[int], object]

_A_YEAR = 3e7


class Training:
    """Trains the student's own code as it is: no sandbox, and no textbook function in place of a wrong one."""

    def __init__(self, lab: Lab, check: str, paths: Sequence[Path], out: Path, seed: int) -> None:
        settings = lab.check(check)
        assert settings.learning
        self.learning, self._check, self._out, self._seed = settings.learning, check, out, seed
        self._written: list[Path] = []
        self._stop = threading.Event()
        names = [path.resolve().stem for path in paths]
        limits = replace(lab.settings.limits, run_cpu_seconds=_A_YEAR)
        self.jobs: dict[str, Job] = {}
        for index, (name, path) in enumerate(zip(names, paths, strict=True), 1):
            submission = read_submission(lab, path, name)
            if missing := [submission.missing[file] for file in settings.files if file in submission.missing]:
                raise UserError(f"{path}: {missing[0]}")
            with pool("none", 1):
                job = restrained(Job(lab.address, submission, "none"))
            self.jobs[name if names.count(name) == 1 else f"{index} {name}"] = replace(job, limits=limits)
        claim_folder(out, kinds.TRAINING)

    def run(self, one_run: Callable[[Work, str, int, Progress], R], runs: int, steps: int) -> dict[str, list[R]]:
        """Call `one_run(work, version, index, progress)` for each run of each version. A run is `steps` long."""
        with pool("none", cores()) as executor, progress_bar() as progress:
            bar, report = progress.add_task("Training", total=len(self.jobs) * runs * steps), _ProgressLines()

            def advance(done: int) -> None:
                progress.advance(bar, done)
                if not console.is_terminal:
                    report(progress.tasks[0].percentage)
                if self._stop.is_set():
                    raise KeyboardInterrupt

            def attempt(version: str, index: int) -> R | Finding:
                seed = seeds.run_seed(seeds.PUBLIC, "train", self._seed, index)
                with Work(self.jobs[version], self._check, Standing(), seed) as work:
                    try:
                        return one_run(work, version, index, advance)
                    except Fault as fault:
                        return work.finding_for(fault)

            futures = {
                version: [executor.submit(attempt, version, index) for index in range(runs)] for version in self.jobs
            }
            try:
                return {
                    version: [_unless_failed(version, f.result()) for f in waiting]
                    for version, waiting in futures.items()
                }
            finally:
                self._stop.set()

    def ask(self, question: Callable[[Work], R]) -> R:
        """Find something out from the first version, before the runs."""
        version, job = next(iter(self.jobs.items()))
        with pool("none", 1), Work(job, self._check, Standing()) as work:
            try:
                return question(work)
            except Fault as fault:
                answer: R | Finding = work.finding_for(fault)
        return _unless_failed(version, answer)

    def compare(self, one_run: Callable[[Work, bool], tuple[Run, list[Evidence]]], runs: int) -> None:
        """The whole command, for a lab with short runs. `one_run(work, closely)` adds figures if `closely`."""

        def counted(work: Work, version: str, index: int, progress: Progress) -> tuple[Run, list[Evidence]]:
            outcome = one_run(work, index == 0)
            progress(1)
            return outcome

        results = self.run(counted, runs, 1)
        curves = {version: [run for run, _ in outcomes] for version, outcomes in results.items()}
        for version, outcomes in results.items():
            self.write_curves(version, curves[version])
            self.show(outcomes[0][1], version)
        header = ["version", "each run", "share of the learning points"]
        title = f"{self.learning.measure.capitalize()} ({self.learning.unit})"
        summary = Table(title, header, [self.summary_row(*group) for group in curves.items()])
        self.show([learning_chart(self.learning, curves), summary])
        self.finish()

    def write_curves(self, version: str, runs: Sequence[Run]) -> None:
        rows = [[index, *point] for index, run in enumerate(runs) for point in run.curve]
        write_csv(self.file("curves.csv", version), ["run", self.learning.budget_unit, self.learning.measure], rows)

    def file(self, name: str, version: str = "") -> Path:
        """Where there are several versions, each has a folder."""
        folder = self._out / _slug(version) if len(self.jobs) > 1 else self._out
        folder.mkdir(exist_ok=True)
        self._written.append(folder / name)
        return folder / name

    def show(self, evidence: Iterable[Evidence], version: str = "") -> None:
        """Print tables and remarks, and save charts."""
        from reports.images import save_chart

        for item in evidence:
            if isinstance(item, Chart):
                file = self.file(f"{_slug(item.title)}.png", version)
                with shortages_named(file):
                    save_chart(item, file)
            elif isinstance(item, Table):
                print_table(
                    replace(item, title=f"{item.title} ({version})") if version and len(self.jobs) > 1 else item
                )
            elif isinstance(item, Finding | Note):
                console.print(f"{version}:", style="bold")
                print_remark(item)

    def summary_row(self, version: str, runs: Sequence[Run]) -> list[str]:
        share = scoring.interquartile_mean([self.learning.share(run.value) for run in runs])
        return [version, ", ".join(f"{run.value:.3g}" for run in runs), f"about {share:.0%}"]

    def finish(self) -> None:
        for folder, files in groupby(
            sorted(self._written, key=lambda file: (file.parent, file)), lambda file: file.parent
        ):
            console.print(f"In {folder}: {', '.join(file.name for file in files)}", soft_wrap=True)


class _ProgressLines:
    """Where there is no terminal to draw a bar on, as in a log file: a line for every tenth."""

    def __init__(self) -> None:
        self._began, self._tenths, self._lock = time.monotonic(), 0, threading.Lock()

    def __call__(self, percent: float) -> None:
        with self._lock:
            if self._tenths < percent // 10 < 10:
                self._tenths = int(percent // 10)
                left = (time.monotonic() - self._began) * (100 - percent) / percent
                console.print(f"Training: {percent:.0f}% done, about {timedelta(seconds=round(left))} left")


def write_csv(file: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A student's text, such as a state, never becomes a spreadsheet formula."""
    with shortages_named(file), file.open("w", newline="", encoding="utf-8") as stream:
        cells = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        csv.writer(stream).writerows([header, *cells])


def _unless_failed(version: str, result: R | Finding) -> R:
    if isinstance(result, Finding):
        console.print(f"Training {version} stopped.", style="red")
        print_remark(result)
        raise typer.Exit(1)
    return result


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")
