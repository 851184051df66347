"""The rules of a bout. Both fencers act at once, tick by tick.

An attack takes two ticks. The first only shows the WINDUP, so an opponent who looks has one tick to parry or step
back. The strike leaves its fencer in a LUNGE, and a parry that meets no blade leaves theirs in a PARRY. Either is
helpless for two ticks, the second spent RECOVERING: just long enough for an attack that starts at once.
"""

from collections.abc import Callable, Iterator
from random import Random

ACTIONS = ("forward", "back", "attack", "parry", "wait")
POSES = ("guard", "wind-up", "lunge", "parry", "recovering")
FORWARD, BACK, ATTACK, DEFEND, WAIT = range(5)
GUARD, WINDUP, LUNGE, PARRY, RECOVERING = range(5)
ONGOING, WON, LOST, DRAW = "ongoing", "won", "lost", "draw"

PLACES = 9
REACH = 2
MAX_TICKS = 80

Bout = tuple[int, int, int, int]  # the left fencer's place and pose, then the right one's
View = tuple[int, int]  # the distance, and the opponent's pose
Fencer = Callable[[View], int]
Policy = dict[View, int]
Tick = tuple[Bout, int | None, int | None, Bout, str]  # before, each action if it was free to choose, after, outcome

VIEWS = [(distance, pose) for distance in range(1, PLACES) for pose in range(len(POSES))]
REVERSED = {ONGOING: ONGOING, WON: LOST, LOST: WON, DRAW: DRAW}

_AFTER_ACTION = (GUARD, GUARD, WINDUP, PARRY, GUARD)
_AFTER_POSE = (GUARD, LUNGE, RECOVERING, RECOVERING, GUARD)
_STRIDE = (1, -1, 0, 0, 0)


def start(random: Random) -> Bout:
    """On guard, out of reach."""
    return random.randint(1, 2), GUARD, PLACES - 1 - random.randint(1, 3), GUARD


def tick(bout: Bout, left_action: int, right_action: int) -> tuple[Bout, str]:
    """The bout a tick later, and the left fencer's outcome. A fencer who is not on guard has no say."""
    left, left_pose, right, right_pose = bout
    if left_pose:
        new_left, new_left_pose = left, _AFTER_POSE[left_pose]
    else:
        new_left, new_left_pose = left + _STRIDE[left_action], _AFTER_ACTION[left_action]
    if right_pose:
        new_right, new_right_pose = right, _AFTER_POSE[right_pose]
    else:
        new_right, new_right_pose = right - _STRIDE[right_action], _AFTER_ACTION[right_action]
    if new_left < 0:
        new_left = 0
    if new_right == PLACES:
        new_right = right
    if new_left >= new_right:
        new_left, new_right = left, right
    outcome = ONGOING
    if new_right - new_left <= REACH:
        if new_left_pose == LUNGE:
            if new_right_pose == PARRY:
                new_right_pose = GUARD  # a parry that works costs no time
            else:
                outcome = DRAW if new_right_pose == LUNGE else WON
        elif new_right_pose == LUNGE:
            if new_left_pose == PARRY:
                new_left_pose = GUARD
            else:
                outcome = LOST
    return (new_left, new_left_pose, new_right, new_right_pose), outcome


def view(bout: Bout, side: int) -> View:
    """What the left fencer (0) or the right one (1) sees."""
    return bout[2] - bout[0], bout[1] if side else bout[3]


def fence(left: Fencer, right: Fencer, bout: Bout) -> Iterator[Tick]:
    """Play a bout out. A fencer is asked only when on guard. After MAX_TICKS, it just stops."""
    for _ in range(MAX_TICKS):
        distance = bout[2] - bout[0]
        ours = None if bout[1] else left((distance, bout[3]))
        theirs = None if bout[3] else right((distance, bout[1]))
        after, outcome = tick(bout, ours or 0, theirs or 0)
        yield bout, ours, theirs, after, outcome
        if outcome != ONGOING:
            return
        bout = after


def score(outcome: str) -> int:
    return (outcome == WON) - (outcome == LOST)


def result(left: Fencer, right: Fencer, random: Random) -> int:
    """1 if the left fencer wins one bout, −1 if the right one does, and 0 for a draw."""
    *_, last = fence(left, right, start(random))
    return score(last[-1])
