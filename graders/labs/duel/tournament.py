"""`bellmark tournament duel`. Each submission trains in a sandbox of its own, and hands over only its policy."""

from operator import attrgetter
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Argument, Context, Option

from environments.duel.physics import Policy
from graders.author.commands import TrainedClass, train_class
from graders.author.figures import TableFigure

from .ratings import SLIP, ratings, round_robin


class Place(msgspec.Struct):
    id: str
    rating: int
    won: int
    drawn: int
    lost: int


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
    trained = train_class(context.obj, path, out, attrgetter("policy"), seed=seed, jobs=jobs, trusted=trusted)
    places = _standings(trained, bouts)
    trained.publish(_table(places, bouts), bouts=bouts, standings=places)


def _standings(trained: TrainedClass[Policy], bouts: int) -> list[Place]:
    wins = round_robin(trained.agents, bouts, trained.random)
    played = bouts * (len(trained.agents) - 1)
    places = []
    for number, (id, rating) in enumerate(zip(trained.agents, ratings(wins, bouts), strict=True)):
        won = int(wins[number].sum())
        lost = int(wins[:, number].sum())
        places.append(Place(id, round(rating), won=won, drawn=played - won - lost, lost=lost))
    return sorted(places, key=lambda place: -place.rating)


def _table(places: list[Place], bouts: int) -> TableFigure:
    rows = []
    for place in places:
        ahead = [other for other in places if other.rating > place.rating]
        rows.append([str(len(ahead) + 1), *map(str, msgspec.structs.astuple(place))])
    caption = (
        f"Each pair fenced {bouts} bouts, and {SLIP:.0%} of all actions were replaced by random ones. "
        "Ratings are on the Elo scale, around 1500. They come from one training run each, so close places are luck."
    )
    return TableFigure("Standings", ["place", "submission", "rating", "won", "drawn", "lost"], rows, caption)
