"""For a lab's `tournament` command: trains a whole class, each submission in a sandbox of its own."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import msgspec

from graders.config.lab import Lab
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.destinations.nearby import class_near
from graders.engine import runner, seeds
from graders.engine.experiment import Plan
from graders.engine.loading import restrained
from graders.engine.pools import cores, in_parallel, pool
from graders.engine.student import Job, Student, Substitutions
from graders.errors import UserError
from graders.intake.folders import Entry, find_submissions
from graders.interactive.own_runs import first_learning_check
from graders.interactive.terminal import console, print_table, progress_bar
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Method
from graders.storage import write_whole
from reports.figures import TableFigure
from reports.model import FORMAT
from reports.pages import render, staff_path_of

Agent = TypeVar("Agent")


@dataclass
class TrainedClass(Generic[Agent]):
    agents: dict[str, Agent]  # by the submission's id
    _withdrawn: dict[str, str]  # each with its reason
    _isolation: str
    _secret: str
    _out: Path
    _to_class: str  # the way from `_out` to the class's folder, if one was found

    def random(self, *labels: str) -> Random:
        """For a match. It depends only on the secret seed and these labels, such as the ids of the two players."""
        return Random(seeds.run_seed(self._secret, "tournament", *labels))

    def publish(self, standings: TableFigure, /, **data: object) -> None:
        """Print the standings, and write the page. The `data` go into tournament.json."""
        tables = [standings]
        if self._withdrawn:
            rows = [[id, reason] for id, reason in self._withdrawn.items()]
            tables.append(TableFigure("Withdrawn", ["submission", "reason"], rows))
        result = {"format": FORMAT, "isolation": self._isolation, **data, "withdrawn": self._withdrawn}
        if self._to_class:
            result["class"] = self._to_class
        write_whole(self._out / "tournament.json", msgspec.json.format(msgspec.json.encode(result)))
        page = self._out / "tournament.html"
        note = f"It carries no points. Isolation: {self._isolation}."
        write_whole(page, render("tables.html", title="Class tournament", note=note, tables=tables, **self._links()))
        for table in tables:
            print_table(table)
        console.print(f"The page is {page}", soft_wrap=True)

    def _links(self) -> dict[str, object]:
        if not self._to_class:
            return {"class_page": "", "staff_pages": {}}
        paths = {id: f"{self._to_class}/{staff_path_of(id)}" for id in (*self.agents, *self._withdrawn)}
        staff_pages = {id: quote(path) for id, path in paths.items() if (self._out / path).exists()}
        return {"class_page": quote(f"{self._to_class}/index.html"), "staff_pages": staff_pages}


def train_class(
    lab: Lab,
    path: Path,
    out: Path,
    agent_of: Callable[[Any], Agent],
    *,
    seed: int | None,
    jobs: int | None,
    trusted: bool,
) -> TrainedClass[Agent]:
    """Train each submission once, as it was handed in, with the lab's first experiment.

    `agent_of` takes the finished experiment, and gives plain data such as a policy. It is sent to other processes.
    """
    jobs = jobs or cores()
    entries = find_submissions(lab, path, skip=out.resolve())
    method: Method = "none" if trusted else isolation.strongest()
    claim_folder(out, kinds.TOURNAMENT, submissions=path)
    secret = seeds.course_secret(out, seed)
    protected = isolation.protected_paths(lab, path, out)
    with pool(method, jobs) as executor, progress_bar() as progress:

        def enter(entry: Entry) -> tuple[str, Agent | _Withdrawn]:
            job = executor.submit(restrained, Job(lab, entry.read(), method, protected)).result()
            return entry.id, executor.submit(_trained, job, seeds.run_seed(secret, "tournament"), agent_of).result()

        entered = dict(progress.track(in_parallel(enter, entries, jobs), len(entries), description="Training"))
    graded = class_near(out, path)
    trained: TrainedClass[Agent] = TrainedClass(
        agents={},
        _withdrawn={},
        _isolation=isolation.DESCRIPTIONS[method],
        _secret=secret,
        _out=out,
        _to_class=os.path.relpath(graded, out.resolve()) if graded else "",
    )
    for id, agent in sorted(entered.items()):
        if isinstance(agent, _Withdrawn):
            trained._withdrawn[id] = agent.reason
        else:
            trained.agents[id] = agent
    if (count := len(trained.agents)) < 2:
        reasons = "".join(f"\n{id}: {reason}" for id, reason in trained._withdrawn.items())
        raise UserError(f"A tournament needs two submissions that can train, and {path} has {count}.{reasons}")
    return trained


@dataclass
class _Withdrawn:
    reason: str


def _trained(job: Job, seed: int, agent_of: Callable[[Any], Agent]) -> Agent | _Withdrawn:
    if job.submission.missing:
        return _Withdrawn(next(iter(job.submission.missing.values())))
    check = first_learning_check(job.lab)
    with Student(job, check, Substitutions(), seeds.sandbox_seed(seed)) as student:
        experiment = job.lab.code_of(check)(student, Plan(student.learning.budget, seed))
        fault = runner.run(experiment).fault
        return _Withdrawn(fault.what) if fault else agent_of(experiment)
