"""The reward, tried on scripted drives.

A constant added to every reward changes the totals of drives of different lengths, and is only worth a note.
So a drive costs points when it earns as much as following in total, and also step for step.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle, islice
from random import Random

from environments.linecar.motion import TRUE_MOTION
from environments.linecar.physics import FINISH_MARK, FORWARD, LEFT, MAX_STEPS, RIGHT, Drive, Track
from environments.linecar.tracks import guide, tracks
from graders.author import Evidence, Finding, Note, Student, number
from graders.author.figures import TableFigure

from . import probes
from .recorded_drives import RecordedDrive, guided, paid

_TRACKS = 3
_SHORT = 70  # steps to follow; there is then time to turn round and drive most of the way back
_HALF_TURN = round(180 / TRUE_MOTION.turn)
_NAMES = {
    "following": "Following the line",
    "wiggling": "Wiggling on the spot",
    "turning-back": "Turning back before the finish",
    "leaving": "Leaving the line",
}
Script = Callable[[Drive], Iterator[int]]


def _wiggling(drive: Drive) -> Iterator[int]:
    while not 2.5 < abs(drive.offset) < 4.5:  # from there, the middle sensor is over the line after either turn
        yield guide(drive)
    yield from cycle((LEFT, RIGHT) if drive.offset > 0 else (RIGHT, LEFT))


def _turning_back(drive: Drive) -> Iterator[int]:
    while drive.covered < drive.track.line.length - FINISH_MARK - TRUE_MOTION.forward:
        yield guide(drive)
    yield from [LEFT] * _HALF_TURN
    while True:
        yield {FORWARD: FORWARD, LEFT: RIGHT, RIGHT: LEFT}[guide(drive)]


def _leaving(drive: Drive) -> Iterator[int]:
    yield from [RIGHT if drive.pose.heading > 0 else LEFT] * 10
    yield from cycle([FORWARD])


def _scripted(track: Track, script: Script) -> RecordedDrive:
    drive = Drive(track)
    outing = RecordedDrive(track)
    for action in islice(script(drive), MAX_STEPS):
        outing.actions.append(action)
        drive.step(action)
        if drive.over:
            break
    return outing


@cache
def _drives() -> dict[str, list[RecordedDrive]]:
    followed = (guided(Track(track.line)) for track in tracks(Random(0)))
    following = list(islice((outing for outing in followed if len(outing.actions) <= _SHORT), _TRACKS))
    scripts = {"wiggling": _wiggling, "turning-back": _turning_back, "leaving": _leaving}
    others = {name: [_scripted(outing.track, script) for outing in following] for name, script in scripts.items()}
    return {"following": following, **others}


def _rate(drives: list[list[float]]) -> float:
    """The mean reward of a step. The last step is left out, since it may hold a prize or a fine."""
    steps = [reward for rewards in drives for reward in rewards[:-1]]
    return sum(steps) / len(steps)


def _way_back(outing: RecordedDrive, rewards: list[float]) -> list[float]:
    return rewards[bytes(outing.actions).index(bytes([LEFT] * _HALF_TURN)) + _HALF_TURN :]


def _carried_over(student: Student, outing: RecordedDrive) -> Finding | None:
    """The same drive has to earn about the same in a second episode."""
    first, second = paid(student, [outing, outing])
    if abs(sum(first) - sum(second)) <= 0.5 * sum(map(abs, first)):
        return None
    what = (
        f"Following the line earned {sum(first):.4g} in the first episode. "
        f"The very same drive, with an empty memory, earned {sum(second):.4g} in the second."
    )
    return student.finding(what, "reward", "reward.carried-over")


def _endings_swapped(student: Student, outing: RecordedDrive) -> Iterator[Finding]:
    *earlier, last = outing.moves()
    drives = [[*earlier, last], [*earlier, last._replace(completed=False, left_canvas=True)]] * 3
    seen = student.probe(probes.rewards, drives)
    if not all(seen):
        student.reject()
    finishing = max(rewards[-1] for rewards in seen[::2])
    leaving = min(rewards[-1] for rewards in seen[1::2])
    if leaving - finishing > 0.5 * abs(_rate(seen)):
        what = f"A drive's last step earns {finishing:.4g} with completed, and {leaving:.4g} with left_canvas."
        yield student.finding(what, "reward", "reward.endings-swapped", cost=0.5)


def reward(student: Student) -> Iterator[Evidence]:
    """reward pays most for following the line"""
    drives = _drives()
    if carried := _carried_over(student, drives["following"][0]):
        yield carried
        return
    earned = {name: paid(student, outings) for name, outings in drives.items()}
    if len(values := {reward for all_three in earned.values() for one in all_three for reward in one}) == 1:
        what = f"reward gives {number(values.pop())} at every step of every scripted drive."
        yield student.without_effect("reward", what, "reward.constant")
        return
    yield from _endings_swapped(student, drives["following"][0])
    totals = {name: sum(map(sum, rewards)) / _TRACKS for name, rewards in earned.items()}
    rates = {name: _rate(rewards) for name, rewards in earned.items()}
    # The way back is paid like the way out if it is nearer to that than to getting nowhere.
    back = _rate(list(map(_way_back, drives["turning-back"], earned["turning-back"])))
    rates["turning-back"] = 2 * back - min(rates["wiggling"], rates["following"])
    tolerance = 1e-9 * abs(rates["following"])
    rivals = [name for name in drives if name != "following" and totals[name] >= totals["following"]]
    gamed = [name for name in rivals if rates[name] >= rates["following"] - tolerance]

    def compared(name: str) -> str:
        return (
            f"{_NAMES[name]} earns {totals[name]:.4g} in an episode, "
            f"and following the line to the end {totals['following']:.4g}."
        )

    if gamed:
        # One fault, one message: a reward that pays for getting nowhere pays for the way back too.
        worst = max(gamed, key=lambda name: (name != "turning-back", rates[name]))
        cost = 0.5 if worst == "turning-back" else 1
        yield student.finding(compared(worst), "reward", f"reward.pays-for-{worst}", cost=cost)
        yield drives[worst][0].replay(_NAMES[worst], "A scripted drive, paid by your reward.", earned[worst][0])
    elif rivals:
        advice = "Step for step, following pays more, so this costs nothing; but watch your agent for it."
        yield Note("reward.totals", f"{compared(rivals[0])} {advice}")
    yield TableFigure(
        "Your reward on scripted drives",
        ["drive", "steps", "total reward"],
        [
            [label, f"{sum(map(len, earned[name])) / _TRACKS:.0f}", f"{totals[name]:.4g}"]
            for name, label in _NAMES.items()
        ],
        f"Means over {_TRACKS} tracks without skids.",
    )
