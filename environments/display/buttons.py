"""Buttons inside a scene. A click on one is the same as a key."""

from collections.abc import Iterable
from dataclasses import dataclass

from environments.scene import Point, Polygon, Shape, Text, rounded_box

INK = "#1e293b"
QUIET = "#ffffff"
LIT = "#27496d"


@dataclass(frozen=True)
class Button:
    key: str
    label: str
    left: float
    top: float
    width: float
    height: float = 30
    lit: bool = False

    def shapes(self) -> list[Shape]:
        left, top, right, bottom = self.left, self.top, self.left + self.width, self.top + self.height
        return [
            Polygon(rounded_box(left, top, right, bottom, 6), LIT if self.lit else "#aebbcc"),
            Polygon(rounded_box(left + 1, top + 1, right - 1, bottom - 1, 5), LIT if self.lit else QUIET),
            Text(((left + right) / 2, (top + bottom) / 2), self.label, 13, QUIET if self.lit else INK),
        ]


def drawn(buttons: Iterable[Button]) -> list[Shape]:
    return [shape for button in buttons for shape in button.shapes()]


def key_at(buttons: Iterable[Button], at: Point) -> str | None:
    return next((b.key for b in buttons if 0 <= at[0] - b.left <= b.width and 0 <= at[1] - b.top <= b.height), None)
