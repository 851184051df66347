"""The judge's side of a lab's twin. docs/twin.md is the guide. The sandbox's side is in `graders.author.probes`."""

from graders.engine.twin import Twin, accepted
from graders.twin.agent import Agent, Episodes, Model, Played
from graders.twin.changes import Change, Names, with_reading_scaled
from graders.twin.confirming import RealTest, Recording, reproduce
from graders.twin.design import Design, Floats, Refused
from graders.twin.finite import FINITE, Outcome, table_of
from graders.twin.world import TwinWorld

__all__ = [
    "FINITE",
    "Agent",
    "Change",
    "Design",
    "Episodes",
    "Floats",
    "Model",
    "Names",
    "Outcome",
    "Played",
    "RealTest",
    "Recording",
    "Refused",
    "Twin",
    "TwinWorld",
    "accepted",
    "reproduce",
    "table_of",
    "with_reading_scaled",
]
