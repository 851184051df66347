"""The editor's buttons: objects and settings down the left, and commands along the top."""

from environments.display.buttons import INK, Button, drawn
from environments.maze.editing import value_of
from environments.maze.physics import Maze
from environments.maze.scene import icon
from environments.scene import Line, Polygon, Shape, Text, box

WIDTH, HEIGHT = 960, 560
SIDE = 244
TOP = 50
FOOT = 34
OBJECTS = ("wall", "hazard", "heart", "exit", "floor", "start")

_ROW = 38
_OBJECTS_TOP = 42
_SETTINGS_TOP = 318
_SETTINGS = {"episodes": "Most episodes", "height": "Rows", "width": "Columns"}
_COMMANDS = (("l", "Learn", 84), ("r", "Reset learning", 122), ("e", "Exploit", 84), ("v", "Values", 76))
_PANEL = "#e2e8f1"
_MUTED = "#56657a"


def buttons(maze: Maze, lit: set[str], typing: tuple[str, str] | None) -> list[Button]:
    """`lit` holds the keys of those that are on, and `typing` a setting's name with the text so far."""

    def stepper(name: str, top: float) -> list[Button]:
        is_typed = typing is not None and typing[0] == name
        text = f"{typing[1]}_" if typing and is_typed else f"{value_of(maze, name):.7g}"
        return [
            Button(f"less {name}", "−", 122, top, 24),
            Button(f"type {name}", text, 148, top, 62, lit=is_typed),
            Button(f"more {name}", "+", 212, top, 24),
        ]

    found = []
    for index, kind in enumerate(OBJECTS):
        top = _OBJECTS_TOP + index * _ROW
        key = str(index + 1)
        found.append(Button(key, kind.capitalize(), 44, top, 72, lit=key in lit))
        found += stepper(kind, top) if kind != "start" else [Button("i", "Negate all", 122, top, 114)]
    for index, name in enumerate(_SETTINGS):
        found += stepper(name, _SETTINGS_TOP + index * _ROW)
    left = SIDE + 12
    for key, label, width in _COMMANDS:
        found.append(Button(key, label, left, 10, width, lit=key in lit))
        left += width + 6
    zoom = [
        Button("-", "−", WIDTH - 132, 10, 30),
        Button("0", "Fit", WIDTH - 98, 10, 52),
        Button("+", "+", WIDTH - 42, 10, 30),
    ]
    return [*found, *zoom, Button("s", "Save", 10, 484, 110), Button("o", "Load", 126, 484, 110)]


def shapes(shown: list[Button], file: str, notice: str) -> list[Shape]:
    """Painted over the grid, which may reach under it when zoomed."""
    labels = [("Object", 80, 24), ("Reward", 179, 24), ("Maze", 122, 298), ("Zoom", WIDTH - 160, 25)]
    return [
        Polygon(box(0, 0, SIDE, HEIGHT), _PANEL),
        Polygon(box(0, 0, WIDTH, TOP), _PANEL),
        Polygon(box(0, HEIGHT - FOOT, WIDTH, HEIGHT), _PANEL),
        *(Line([(10, y), (SIDE - 8, y)], 1, "#bcc7d6") for y in (278, 442)),
        *(Text((x, y), text, 13, _MUTED) for text, x, y in labels),
        *(Text((62, _SETTINGS_TOP + 15 + n * _ROW), text, 13, INK) for n, text in enumerate(_SETTINGS.values())),
        *(shape for n, kind in enumerate(OBJECTS) for shape in icon(kind, (24, _OBJECTS_TOP + 15 + n * _ROW), 28)),
        Text((122, 463), file[-30:], 13, _MUTED),
        Text((WIDTH / 2, HEIGHT - FOOT / 2), notice[:140], 13, INK),
        *drawn(shown),
    ]
