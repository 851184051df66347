"""`bellmark grade`."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from graders.cli.judges import Judges
from graders.cli.status import print_list, print_status
from graders.config.lab import Lab, find_lab, read_yaml
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.engine.fingerprints import grader_fingerprint
from graders.errors import UserError
from graders.gradebook import rosters
from graders.gradebook.course import follow_course
from graders.gradebook.ledger import Folder, Graded, HandIn, Ledger, Roster
from graders.gradebook.pages import refresh
from graders.gradebook.secret import class_secret
from graders.gradebook.store_submission import Delivery, take_in
from graders.gradebook.upgrading import bind_old_entries
from graders.intake.folders import find_download
from graders.intake.roster import people_in
from graders.intake.tables import read_table
from graders.interactive.terminal import console, progress_bar
from graders.sandbox.host import isolation
from graders.storage import digest
from reports.pages import drawn


@dataclass
class Request:
    path: Path
    out: Path
    seed: int | None = None
    jobs: int | None = None
    settle: bool = False
    trusted: bool = False
    rosters: list[Path] = field(default_factory=list)
    round: int | None = None
    only: list[str] = field(default_factory=list)
    use: list[str] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)
    scheduler: str | None = None
    new_seed: bool = False
    forgotten_rosters: list[Path] = field(default_factory=list)
    take_older: bool = False


def grade(lab_name: str, request: Request) -> None:
    lab = find_lab(lab_name)
    folder = Folder(request.out)
    tables = list(map(read_table, request.rosters))
    given = [Roster(folder.path_to(table.file), people_in(table)) for table in tables]
    remembered = folder.ledger().rosters if folder.has_ledger else []
    people = [person for roster in (*remembered, *given) for person in roster.people]
    download = find_download(lab, request.path, skip=request.out.resolve(), roster=people)
    delivery = Delivery(
        request.path,
        download.entries,
        round=request.round,
        only=request.only,
        use=request.use,
        drop=request.drop,
        take_older=request.take_older,
    )
    judges = Judges(request.scheduler, request.jobs, trusted=request.trusted)
    claim_folder(request.out, kinds.CLASS, submissions=request.path)
    with folder.locked("grading"):
        lab, ledger = _class_in(folder, lab)
        unlisted = _update_rosters(folder, ledger, given, request.forgotten_rosters)
        before = {(one.id, one.round): one.result for one in ledger.hand_ins}
        receipt = take_in(folder, ledger, delivery, lab.policy.count)
        taken = receipt.taken
        grading = _Grading(lab, folder, judges, request)
        ledger.grader = grading.fingerprint
        moved = grading.run(taken if request.only else ledger.hand_ins, before)
        folder.save_ledger(ledger)
        book = refresh(folder)
    print_list("Take note", [doubt for table in tables for doubt in table.doubts])
    print_list("No longer listed", unlisted)
    print_list("Older than what the class has, so not taken (--only ID --take-older takes one)", receipt.older)
    if ledger.rosters and (given or request.forgotten_rosters):
        console.print(f"Rosters: {', '.join(Path(one.file).name for one in ledger.rosters)}.", soft_wrap=True)
    print_list("Scores that moved", moved, most=None)
    print_list("Not part of any submission, so not graded", download.ignored)
    if not request.only:
        ids = {one.id for one in taken}
        rounds = {one.round for one in taken}
        kept = [one.id for one in ledger.hand_ins if one.round in rounds and one.id not in ids]
        print_list("Kept from an earlier download (--drop ID sets one aside)", kept)
    print_status(book)
    console.print(f"{grading.summary} The class page is {request.out / 'index.html'}", soft_wrap=True)


def _class_in(folder: Folder, lab: Lab) -> tuple[Lab, Ledger]:
    ledger = folder.ledger() if folder.has_ledger else Ledger(lab.name, lab.address)
    if ledger.lab != lab.name:
        raise UserError(f"{folder.path} holds results of the lab {ledger.lab}. Choose another --out.")
    lab = follow_course(lab, folder, ledger)
    bind_old_entries(folder)
    answers = lab.folder / "answers.yaml"
    ledger.address = lab.address
    ledger.lab_changes = lab.changes
    ledger.title = lab.settings.title
    ledger.questions = lab.settings.questions
    ledger.files = lab.settings.files
    ledger.checks = {check.id: check.points for check in lab.settings.checks}
    ledger.answers = read_yaml(answers, dict[str, str]) if answers.exists() else {}
    return lab, ledger


def _update_rosters(folder: Folder, ledger: Ledger, given: list[Roster], forgotten: list[Path]) -> list[str]:
    """Returns who is no longer in a roster that was corrected."""
    for file in forgotten:
        rosters.forget(ledger, folder.path_to(file))
    return [f"{who} ({Path(roster.file).name})" for roster in given for who in rosters.remember(ledger, roster)]


class _Grading:
    def __init__(self, lab: Lab, folder: Folder, judges: Judges, request: Request) -> None:
        self.lab = lab
        self.folder = folder
        self.judges = judges
        self.request = request
        self.secret = class_secret(folder, request.seed, may_draw_anew=request.new_seed)
        course = [lab.course.path] if lab.course else []  # what counts of it is in the settings
        self.own_files = [path.resolve() for path in (request.path, request.out, *request.rosters, *course)]
        self.fingerprint = grader_fingerprint(lab, self.secret, judges.method, self.own_files)
        self.protected = isolation.protected_paths(lab, request.path, request.out)
        self.summary = ""

    def run(self, hand_ins: list[HandIn], before: dict[tuple[str, int], str]) -> list[str]:
        """Gives each hand-in a result. Returns a line for each score that moved."""
        same_work: dict[str, list[HandIn]] = {}
        for hand_in in hand_ins:
            hand_in.grader, hand_in.result = self.fingerprint, digest([self.fingerprint, hand_in.work])
            same_work.setdefault(hand_in.result, []).append(hand_in)
        stored = {name: self.folder.graded_if_whole(name) for name in {*before.values(), *same_work}}
        old = {name: graded.result.score for name, graded in stored.items() if graded}
        new = dict(old)
        due = [(name, self._should_settle(stored[name])) for name in same_work if self._is_due(stored[name])]
        if due:
            from graders.engine.pools import in_parallel  # an unchanged class needs none of it

            jobs = self.judges.cores
            with self.judges.pool(self.lab, self.own_files) as executor, progress_bar() as progress:
                bar = progress.add_task("Grading", total=len(due))
                for name, graded in in_parallel(lambda d: self._grade(same_work[d[0]][0], d[1], executor), due, jobs):
                    result, new[name] = graded.result, graded.result.score
                    flags = f"  flagged: {', '.join(result.flags)}" if result.flags else ""
                    for hand_in in same_work[name]:
                        console.print(f"{result.score:5g}  {hand_in.id}{flags}", soft_wrap=True)
                    progress.advance(bar)
        count = sum(len(same_work[name]) for name, _ in due)
        self.summary = f"Graded {count}" + (
            f", and {len(hand_ins) - count} were unchanged." if count < len(hand_ins) else "."
        )
        moved = []
        for one in sorted(hand_ins, key=lambda one: one.id):
            # A new round is compared with the one before it.
            earlier = next((before[one.id, r] for r in range(one.round, 0, -1) if (one.id, r) in before), "")
            if earlier in old and old[earlier] != new[one.result]:
                round = f" (round {one.round})" if one.round > 1 else ""
                moved.append(f"{one.id}{round}: {old[earlier]:g} → {new[one.result]:g}")
        return moved

    def _is_due(self, graded: Graded | None) -> bool:
        # The grader's own failure may have been the machine's doing, so it is tried again.
        if graded is None or self.request.only or graded.result.provisional:
            return True
        return self.request.settle and "unsettled" in graded.result.flags and not graded.settled

    def _should_settle(self, graded: Graded | None) -> bool:
        """Once settled, always settled: grading it again must not take its extra runs away."""
        return self.request.settle or bool(graded and graded.settled)

    def _grade(self, hand_in: HandIn, settle: bool, executor: Executor) -> tuple[str, Graded]:
        from graders.engine import pipeline
        from graders.engine import student as work

        job = work.Job(self.lab, self.folder.work(hand_in), self.judges.method, self.protected)
        feedback = pipeline.grade(job, executor, pipeline.Options(self.secret, "settle" if settle else "normal"))
        graded = Graded(
            feedback.result, feedback.trained, isolation.DESCRIPTIONS[self.judges.method], self.request.seed, settle
        )
        self.folder.save_graded(hand_in.result, graded, drawn(feedback.figures))
        return hand_in.result, graded
