"""The rocket's two learning checks."""

from collections.abc import Iterator

from graders.author import Evidence

from .flying import Flying
from .inspection import inspect
from .twin import AngleTwin, HoverTwin


class _Inspected(Flying):
    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        return inspect(self, struggling=struggling)


class StayingUpright(_Inspected):
    """the controller learns to stay upright"""

    task = "angle"
    twin = AngleTwin


class Hovering(_Inspected):
    """the controller learns to hover"""

    task = "hover"
    twin = HoverTwin
