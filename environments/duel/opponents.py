"""The fixed panel of scripted opponents. Each has a weakness, and a way to punish carelessness."""

from collections.abc import Callable
from functools import partial
from random import Random

from environments.duel.physics import (
    ACTIONS,
    ATTACK,
    BACK,
    DEFEND,
    FORWARD,
    GUARD,
    LUNGE,
    PARRY,
    REACH,
    WAIT,
    WINDUP,
    Fencer,
    View,
    result,
)


def _closing_in(view: View) -> int:
    """Steps forward, unless that would walk into a strike that is being wound up."""
    return WAIT if view == (REACH + 1, WINDUP) else FORWARD


def _charger(random: Random, view: View) -> int:
    if view[0] > REACH:
        return _closing_in(view)
    return BACK if view[1] == WINDUP else ATTACK


def _turtle(random: Random, view: View) -> int:
    distance, pose = view
    if distance > REACH:
        return _closing_in(view)
    if pose == LUNGE:
        return ATTACK
    return DEFEND if pose == WINDUP or (pose == GUARD and random.random() < 0.25) else WAIT


def _dancer(random: Random, view: View) -> int:
    distance, pose = view
    if distance > REACH:
        return _closing_in(view)
    if pose == GUARD:
        return random.choice((BACK, WAIT, ATTACK))
    return DEFEND if pose == WINDUP else ATTACK if pose in (LUNGE, PARRY) else BACK


def _veteran(random: Random, view: View) -> int:
    distance, pose = view
    if distance > REACH:
        return _closing_in(view)
    if pose == WINDUP:
        return DEFEND
    return ATTACK if pose in (LUNGE, PARRY) or (pose == GUARD and random.random() < 0.15) else WAIT


def _novice(random: Random, view: View) -> int:
    return _closing_in(view) if view[0] > REACH else random.randrange(len(ACTIONS))


PANEL: dict[str, tuple[Callable[[Random, View], int], str]] = {
    "charger": (_charger, "closes in and attacks at once"),
    "turtle": (_turtle, "parries too soon, and attacks only a lunge"),
    "dancer": (_dancer, "steps in and out, and attacks by surprise"),
    "veteran": (_veteran, "parries and ripostes, but loses patience"),
    "novice": (_novice, "comes close, and then acts at random"),
}


def opponent(name: str, random: Random) -> Fencer:
    return partial(PANEL[name][0], random)


def against_panel(fencer: Fencer, bouts: int, random: Random) -> dict[str, list[int]]:
    """The results of this many bouts against each opponent."""
    return {name: [result(fencer, opponent(name, random), random) for _ in range(bouts)] for name in PANEL}
