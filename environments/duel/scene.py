"""How the fencers and their piste look."""

import math

from environments.duel.physics import (
    DRAW,
    GUARD,
    LOST,
    LUNGE,
    ONGOING,
    PARRY,
    PLACES,
    REACH,
    RECOVERING,
    WINDUP,
    WON,
    Bout,
)
from environments.scene import Circle, Line, Point, Polygon, Scene, Shape, Text, box, placed

WIDTH, HEIGHT = 860, 330
COLOURS = ("#2563b8", "#c2413b")
_FLOOR = 280
_STRIDE = 88

# For a fencer who faces right, from between the feet: back foot, back knee, hip, front knee, front foot, neck, head,
# elbow, hand, the blade's tip, and the free hand.
_FIGURES: dict[int, list[Point]] = {
    GUARD: [(-30, 0), (-27, -32), (-4, -60), (22, -36), (24, 0),
            (0, -112), (2, -130), (16, -88), (36, -94), (92, -122), (-34, -128)],
    WINDUP: [(-30, 0), (-36, -30), (-16, -58), (12, -36), (26, 0),
             (-24, -108), (-24, -127), (-46, -122), (-24, -152), (42, -164), (8, -92)],
    LUNGE: [(-38, 0), (-8, -22), (22, -44), (58, -38), (60, 0),
            (44, -92), (52, -109), (70, -94), (96, -95), (172, -94), (2, -76)],
    PARRY: [(-30, 0), (-30, -31), (-10, -58), (18, -36), (24, 0),
            (-10, -110), (-10, -129), (10, -90), (30, -84), (40, -156), (-42, -124)],
    RECOVERING: [(-34, 0), (-20, -28), (4, -52), (34, -36), (38, 0),
                 (20, -100), (28, -117), (30, -76), (46, -62), (98, -22), (-14, -70)],
}  # fmt: skip
_WORDS = {WINDUP: "wind-up", LUNGE: "lunge", PARRY: "parry", RECOVERING: "recovering"}
_SPARK = [
    ((7 if step % 2 else 20) * math.cos(step * math.pi / 8), (7 if step % 2 else 20) * math.sin(step * math.pi / 8))
    for step in range(16)
]


def _x(place: float) -> float:
    return WIDTH / 2 + (place - (PLACES - 1) / 2) * _STRIDE


_BACKDROP: list[Shape] = [
    Polygon(box(0, _FLOOR - 22, WIDTH, HEIGHT), "#d5dee9"),
    Polygon(
        [(_x(-0.5), _FLOOR - 14), (_x(PLACES - 0.5), _FLOOR - 14), (WIDTH - 14, _FLOOR + 22), (14, _FLOOR + 22)],
        "#9fb0c6",
    ),
    *(
        Line([(x := _x(place - 0.5), _FLOOR - 14), (round(x + (x - WIDTH / 2) * 0.05, 1), _FLOOR + 22)], 2, "#eef2f8")
        for place in range(1, PLACES)
    ),
]


def _shown_poses(before: Bout, bout: Bout) -> list[int]:
    """The poses to draw. A successful parry ends at once, but is drawn so that it can be seen."""
    is_parried = bout[2] - bout[0] <= REACH
    return [
        PARRY if is_parried and other == LUNGE and own == earlier == GUARD else own
        for own, other, earlier in ((bout[1], bout[3], before[1]), (bout[3], bout[1], before[3]))
    ]


def _figure(side: int, place: float, joints: list[Point]) -> list[Shape]:
    points = placed([(-x if side else x, y) for x, y in joints], (_x(place), _FLOOR + 4))
    back_foot, back_knee, hip, front_knee, front_foot, neck, head, elbow, hand, tip, free_hand = points
    colour = COLOURS[side]
    mask = placed([(-5 if side else 5, 1)], head)[0]
    limbs = [
        ([back_foot, back_knee, hip, front_knee, front_foot], 11),
        ([hip, neck], 20),
        ([free_hand, neck, elbow, hand], 8),
    ]
    shapes: list[Shape] = [Line([hand, tip], 2.5, "#475569")]
    for line, width in limbs:
        shapes += [Line(line, width, colour), *(Circle(joint, width / 2, colour) for joint in line)]
    return [*shapes, Circle(head, 15, colour), Circle(mask, 10, "#e8edf5"), Circle(hand, 7, "#d9a52b")]


def picture(bout: Bout, outcome: str = ONGOING, before: Bout | None = None, progress: float = 1.0) -> Scene:
    """With `before` and a `progress` below 1, the fencers are on their way from there."""
    before = before or bout
    poses = _shown_poses(before, bout) if outcome == ONGOING else [bout[1], bout[3]]
    shapes: list[Shape] = []
    for side, pose in enumerate(poses):
        place = before[2 * side] + progress * (bout[2 * side] - before[2 * side])
        joints = [
            (x + progress * (to_x - x), y + progress * (to_y - y))
            for (x, y), (to_x, to_y) in zip(_FIGURES[before[2 * side + 1]], _FIGURES[pose], strict=True)
        ]
        shapes += _figure(side, place, joints)
        shapes.append(Text((round(_x(place), 1), _FLOOR + 36), _WORDS.get(pose, ""), 14, COLOURS[side]))
        if progress == 1 and outcome in (DRAW, WON if side else LOST):
            shapes.append(Polygon(placed(_SPARK, (_x(place), _FLOOR - 90)), "#f2b84b"))
    return Scene(WIDTH, HEIGHT, "#f1f5fa", _BACKDROP, shapes)
