"""`bellmark tournament duel`. Each submission trains in a sandbox of its own, and hands over only its policy."""

from pathlib import Path
from typing import Annotated

import msgspec
from typer import Argument, Context, Option

from environments.duel.physics import Policy
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.engine import runner, seeds
from graders.engine.experiment import Plan
from graders.engine.loading import restrained
from graders.engine.pools import cores, in_parallel, pool
from graders.engine.student import Job, Student, Substitutions
from graders.errors import UserError
from graders.intake.folders import Entry, find_submissions
from graders.interactive.terminal import console, print_table, progress_bar
from graders.labs.duel.experiment import Fencing
from graders.labs.duel.ratings import SLIP, ratings, round_robin
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Method
from graders.storage import write_whole
from reports.figures import TableFigure
from reports.model import FORMAT
from reports.pages import render


class Place(msgspec.Struct):
    id: str
    rating: int
    won: int
    drawn: int
    lost: int


class Tournament(msgspec.Struct):
    format: int
    isolation: str
    bouts: int  # for each pair
    standings: list[Place]
    withdrawn: dict[str, str]  # each with its reason


def tournament(
    context: Context,
    path: Annotated[Path, Argument(help="A folder of submissions.", show_default=False)],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the page and data.")] = Path("tournament"),
    bouts: Annotated[int, Option(min=2, max=10_000, help="Bouts for each pair.")] = 40,
    seed: Annotated[int | None, Option(help="For tests. Without it, a secret seed is drawn and kept in DIR.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="How many cores to use. The default is all of them.")] = None,
    trusted: Annotated[bool, Option("--trusted", help="No sandbox: only for code that you would run anyway.")] = False,
) -> None:
    """Have every submission's fencer meet every other, and rate them. It carries no points."""
    lab, jobs = context.obj, jobs or cores()
    entries = find_submissions(lab, path, skip=out.resolve())
    method: Method = "none" if trusted else isolation.strongest()
    claim_folder(out, kinds.TOURNAMENT, submissions=path)
    secret, protected = seeds.course_secret(out, seed), isolation.protected_paths(lab, path, out)
    entered: dict[str, Policy | str] = {}
    with pool(method, jobs) as executor, progress_bar() as progress:

        def enter(entry: Entry) -> tuple[str, Policy | str]:
            job = Job(lab, entry.read(), method, protected)
            job = executor.submit(restrained, job).result()
            return entry.id, executor.submit(_trained, job, seeds.run_seed(secret, "tournament")).result()

        entered.update(progress.track(in_parallel(enter, entries, jobs), len(entries), description="Training"))
    fencers = {id: policy for id, policy in sorted(entered.items()) if not isinstance(policy, str)}
    withdrawn = {id: reason for id, reason in sorted(entered.items()) if isinstance(reason, str)}
    if len(fencers) < 2:
        reasons = "".join(f"\n{id}: {reason}" for id, reason in withdrawn.items())
        raise UserError(f"A tournament needs two submissions that can train, and {path} has {len(fencers)}.{reasons}")
    result = Tournament(FORMAT, isolation.DESCRIPTIONS[method], bouts, _standings(fencers, bouts, secret), withdrawn)
    tables = _tables(result)
    write_whole(out / "tournament.json", msgspec.json.format(msgspec.json.encode(result)))
    note = f"It carries no points. Isolation: {result.isolation}."
    write_whole(out / "tournament.html", render("tables.html", title="Class tournament", note=note, tables=tables))
    for table in tables:
        print_table(table)
    console.print(f"The page is {out / 'tournament.html'}", soft_wrap=True)


def _trained(job: Job, seed: int) -> Policy | str:
    """The policy of the code as it was handed in, or why there is none."""
    if job.submission.missing:
        return next(iter(job.submission.missing.values()))
    with Student(job, "learning", Substitutions(), seeds.sandbox_seed(seed)) as student:
        fencing = Fencing(student, Plan(student.learning.budget, seed))
        fault = runner.run(fencing).fault
        return fault.what if fault else fencing.policy


def _standings(fencers: dict[str, Policy], bouts: int, secret: str) -> list[Place]:
    wins, played = round_robin(fencers, bouts, secret), bouts * (len(fencers) - 1)
    rows = zip(fencers, ratings(wins, bouts), wins.sum(axis=1).tolist(), wins.sum(axis=0).tolist(), strict=True)
    places = [Place(id, round(rating), won, played - won - lost, lost) for id, rating, won, lost in rows]
    return sorted(places, key=lambda place: -place.rating)


def _tables(result: Tournament) -> list[TableFigure]:
    places = result.standings
    rows = [
        [str(1 + sum(other.rating > place.rating for other in places)), *map(str, msgspec.structs.astuple(place))]
        for place in places
    ]
    caption = (
        f"Each pair fenced {result.bouts} bouts, and {SLIP:.0%} of all actions were replaced by random ones. "
        "Ratings are on the Elo scale, around 1500. They come from one training run each, so close places are luck."
    )
    standings = TableFigure("Standings", ["place", "submission", "rating", "won", "drawn", "lost"], rows, caption)
    withdrawn = TableFigure("Withdrawn", ["submission", "reason"], list(map(list, result.withdrawn.items())))
    return [standings, withdrawn] if result.withdrawn else [standings]
