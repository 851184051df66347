"""What a lab gives the window to show. Nothing here needs pygame."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from environments.scene import Point, Scene


@dataclass
class Reading:
    label: str
    value: str


@dataclass
class Bars:
    """Values side by side, such as a state's Q-values. None stands for a value that does not exist yet."""

    label: str
    values: Sequence[tuple[str, float | None]]
    chosen: int | None = None


@dataclass
class Curve:
    label: str
    values: Sequence[float]


Gauge = Reading | Bars | Curve


class Game(ABC):
    title: str
    help: Sequence[tuple[str, str]]  # each key, and what it does
    paused = False
    hurried = False  # True while the game wants all the time there is, and few frames

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Let this much of the player's time pass."""

    @abstractmethod
    def press(self, key: str) -> None:
        """A key went down. It has pygame's name for it: "a", "space", "left"."""

    def release(self, key: str) -> None:  # noqa: B027
        """A key came up."""

    def click(self, at: Point, button: int) -> None:  # noqa: B027
        """A mouse button went down in the scene: 1 is the left one, 3 the right, 4 and 5 the wheel."""

    def drag(self, at: Point, button: int) -> None:  # noqa: B027
        """The mouse moved in the scene with this button held, or 0 for none."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def gauges(self) -> list[Gauge]: ...

    @abstractmethod
    def status(self) -> str:
        """One line, for the title bar and the top of the panel."""


class Pace:
    """Turns seconds into whole steps at a rate, keeping the remainder for the next frame."""

    def __init__(self, per_second: float) -> None:
        self.per_second = per_second
        self._owed = 0.0

    def steps(self, seconds: float) -> int:
        steps, self._owed = divmod(self._owed + seconds * self.per_second, 1)
        return int(steps)
