"""Drives as the judge knows them: a track, a floor and the actions taken."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from environments.linecar.line import SPACING
from environments.linecar.physics import CORRIDOR, FINISH_MARK, Drive, Move, Track
from environments.linecar.scene import floor_plan, picture, progress
from environments.linecar.tracks import guide, set_down
from graders.author import Student
from graders.author.figures import Replay, replay

from . import probes

_STANDING_STEPS = 60
_BACK = 150  # mm
_AFTER_A_SKID = 100  # mm; a car that drives off there still counts as on the line for a few steps


@dataclass
class RecordedDrive:
    track: Track
    room: int | None = None  # the seed of a real floor
    actions: list[int] = field(default_factory=list)
    completed: bool = False

    def driven_again(self) -> Iterator[tuple[Drive, Move]]:
        """The same drive, after each step."""
        drive, _ = set_down(self.track, self.room)
        for action in self.actions:
            yield drive, drive.move(action)

    def moves(self) -> list[Move]:
        return [move for _, move in self.driven_again()]

    def habit(self) -> str:
        """How the drive ended: "completed", "turns-back", "wiggles", "balks", "dawdles" or "loses-line"."""
        if self.completed:
            return "completed"
        covered = []
        is_near = []
        for drive, _ in self.driven_again():
            covered.append(drive.covered)
            is_near.append(abs(drive.offset) <= CORRIDOR)
            if is_near[-1] and drive.covered - drive.along > _BACK:
                return "turns-back"
        stays_near = all(is_near[-_STANDING_STEPS:]) and not drive.terminated
        if stays_near and covered[-1] - covered[-_STANDING_STEPS:][0] < _BACK / 2:
            return "wiggles"
        if covered[-1] >= self.track.line.length - FINISH_MARK:
            return "balks"
        return "dawdles" if stays_near else "loses-line"

    def hazards(self) -> set[str]:
        """What lies at the furthest point that the drive reached: any of "shadow", "glare" and "skid"."""
        *_, (drive, _) = self.driven_again()
        place = self.track.line.points[round(drive.covered / SPACING)]
        floor = drive.floor
        present = {
            "shadow": any(abs(place - patch.centre) < patch.radius for patch in floor.shadows),
            "glare": any(abs(place - patch.centre) < patch.radius for patch in floor.glares),
            "skid": any(0 <= drive.covered - skid.along < _AFTER_A_SKID for skid in self.track.skids),
        }
        return {hazard for hazard, is_there in present.items() if is_there}

    def replay(self, title: str, caption: str = "", rewards: list[float] | None = None) -> Replay:
        """One frame for each step."""
        plan = floor_plan(set_down(self.track, self.room)[0], [move.pose for move in self.moves()])
        totals = [f" · your reward so far: {total:.4g}" for total in accumulate(rewards or [])]
        moments = [
            (picture(drive, move.action, plan), f"Step {drive.steps}: {progress(drive)}{totals[n] if totals else ''}")
            for n, (drive, move) in enumerate(self.driven_again())
        ]
        return replay(title, moments, 12.5, caption)


def guided(track: Track) -> RecordedDrive:
    drive = Drive(track)
    outing = RecordedDrive(track)
    while not drive.over:
        outing.actions.append(guide(drive))
        drive.step(outing.actions[-1])
    outing.completed = drive.completed
    return outing


def paid(student: Student, outings: list[RecordedDrive]) -> list[list[float]]:
    """The student's reward for each step of each drive."""
    rewards = student.probe(probes.rewards, [outing.moves() for outing in outings])
    is_finite = all(math.isfinite(reward) for one in rewards for reward in one)
    if not is_finite or [len(one) for one in rewards] != [len(outing.actions) for outing in outings]:
        student.reject()
    return rewards
