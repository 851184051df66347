"""Which course file a class follows. There is only ever one: the last that `grade` was given, or DIR/course.yaml."""

import json
from pathlib import Path

from graders.config.course_file.reader import CourseFile
from graders.config.lab import Lab, built_in_labs
from graders.errors import UserError
from graders.gradebook.ledger import OWN_COURSE_FILE, Folder, Ledger
from graders.storage import write_whole

_TEMPLATE = """\
# This class's course file. Remove the # before a line to use it.
format: 1
lab: {lab}

# After a change to these, `bellmark mark DIR` updates the pages.
# scale: 100                 # the best final grade
# written_share: 20          # per cent for the written questions; without it, all points count alike; 0 leaves them out
# pass_mark: 50              # on that scale
# required_checks: [{check}]  # a pass needs full points on these
# count: latest              # or best: which round counts
# due: 2026-03-14 23:59      # or one for each round: [2026-03-14 23:59, 2026-03-28 23:59]
# timezone: Europe/Stockholm # of times that name none
# dates: day-first           # or month-first, for dates such as 03/04/2026
# late_per_day: 10           # per cent of the earned grade, for each day begun
# late_cap: 50               # per cent, at most
# grace_minutes: 15          # no penalty this soon after the deadline

# After a change to these, run `bellmark grade` again. A learning check also has `budget` and `thresholds`.
# To drop a check, write `ID: drop`. The same goes for a question, under `questions`.
# checks:
{points}
"""


def course_of(folder: Folder, ledger: Ledger) -> CourseFile:
    own = folder.path / OWN_COURSE_FILE
    if ledger.course == OWN_COURSE_FILE:
        if not own.exists():
            raise UserError(
                f"{own} is missing, and it has this class's rules, such as its scale and deadline. "
                "Restore it from a backup, or run `grade` with a course file in place of the lab. "
                f"If the class has no rules, make a new one with just the line `lab: {_in_yaml(ledger.address)}`."
            )
        return CourseFile(own)
    file = (folder.path / ledger.course).resolve()
    if not file.exists():
        raise UserError(
            f"{folder.path} follows the course file {file}, which is gone. "
            "Put it back, or run `grade` with its new path in place of the lab."
        )
    if own.exists():
        raise _two_files(file, own)
    return CourseFile(file)


def follow_course(lab: Lab, folder: Folder, ledger: Ledger) -> Lab:
    """The lab as the class's course file has it. Notes that file in the ledger."""
    own = folder.path / OWN_COURSE_FILE
    if lab.course:
        named = lab.course.path.resolve()
        earlier = (folder.path / ledger.course).resolve()
        is_own = named == own.resolve()
        if not is_own and own.exists():
            if own.read_bytes() != _template(lab).encode():
                raise _two_files(named, own)
            own.unlink()
        if ledger.course != OWN_COURSE_FILE and named != earlier:
            print(f"{earlier} no longer counts for this class.")
        ledger.course = OWN_COURSE_FILE if is_own else folder.path_to(named)
    else:
        if not folder.has_ledger and not own.exists():
            write_whole(own, _template(lab))
        lab = lab.following(course_of(folder, ledger))
    assert lab.course
    ledger.changes = lab.course.changes_digest
    print(f"The course file is {lab.course.path}")
    return lab


def _template(lab: Lab) -> str:
    checks = Lab.at(lab.folder).settings.checks  # without a course's changes
    points = "\n".join(f"#   {check.id}: {{points: {check.points:g}}}" for check in checks)
    return _TEMPLATE.format(lab=_in_yaml(lab.address), check=checks[0].id, points=points)


def _in_yaml(address: str) -> str:
    return address if address in built_in_labs() else json.dumps(address, ensure_ascii=False)


def _two_files(file: Path, own: Path) -> UserError:
    return UserError(
        f"A class has one course file, and here are two: {file} and {own}. "
        "Move what you need from the second into the first, and delete the second."
    )
