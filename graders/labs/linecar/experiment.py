"""The line car's two learning checks. One training serves both."""

from collections.abc import Iterator

from graders.author import Evidence

from .following import Following
from .inspection import inspect


class _Inspected(Following):
    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        return inspect(self, self.floor, struggling=struggling)


class OnTheCleanFloor(_Inspected):
    """the car learns to follow new lines"""

    floor = "clean"


class OnTheRealFloor(_Inspected):
    """the car follows new lines on the real floor too"""

    floor = "real"
    trained_by = "clean"
