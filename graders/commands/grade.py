"""`bellmark grade`."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from graders.classbook.course import follow_course
from graders.classbook.ledger import Folder, Graded, HandIn, Ledger
from graders.classbook.pages import refresh
from graders.classbook.people import merged
from graders.classbook.receiving import keep_known_ids, named, receive
from graders.classbook.secret import class_secret
from graders.commands.judges import Judges
from graders.commands.status import print_list, print_status
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.errors import UserError, unknown
from graders.fingerprints import grader_fingerprint
from graders.intake.folders import Entry, find_download
from graders.intake.roster import Person, people_in
from graders.intake.tables import read_table
from graders.interactive.terminal import console, progress_bar
from graders.lab import Lab, find_lab, read_yaml
from graders.sandbox import isolation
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


def grade(lab_name: str, request: Request) -> None:
    lab, folder = find_lab(lab_name), Folder(request.out)
    download = find_download(lab, request.path, skip=request.out.resolve())
    roster: list[Person] = []
    tables = list(map(read_table, request.rosters))
    for table in tables:
        roster = merged(roster, people_in(table))
    judges = Judges(request.scheduler, request.jobs, trusted=request.trusted)
    claim_folder(request.out, kinds.CLASS, submissions=request.path)
    with folder.locked("grading"):
        lab, ledger = _class_in(folder, lab)
        ledger.roster = roster or ledger.roster
        before = {(one.id, one.round): one.result for one in ledger.hand_ins}
        taken = _take_in(folder, ledger, download.entries, request, lab.policy.count)
        grading = _Grading(lab, folder, judges, request)
        ledger.grader = grading.fingerprint
        moved = grading.run(taken if request.only else ledger.hand_ins, before)
        folder.save_ledger(ledger)
        book = refresh(folder)
    print_list("Take note", [doubt for table in tables for doubt in table.doubts])
    print_list("Scores that moved", moved, most=None)
    print_list("Not part of any submission, so not graded", download.ignored)
    if not request.only:
        ids, rounds = {one.id for one in taken}, {one.round for one in taken}
        kept = [one.id for one in ledger.hand_ins if one.round in rounds and one.id not in ids]
        print_list("Kept from an earlier download (--drop ID sets one aside)", kept)
    print_status(book)
    console.print(f"{grading.summary} The class page is {request.out / 'index.html'}", soft_wrap=True)


def _class_in(folder: Folder, lab: Lab) -> tuple[Lab, Ledger]:
    ledger = folder.ledger() if folder.has_ledger else Ledger(lab.name, lab.address)
    if ledger.lab != lab.name:
        raise UserError(f"{folder.path} holds results of the lab {ledger.lab}. Choose another --out.")
    lab = follow_course(lab, folder, ledger)
    settings, answers = lab.settings, lab.folder / "answers.yaml"
    ledger.address, ledger.title, ledger.questions = lab.address, settings.title, settings.questions
    ledger.files, ledger.checks = settings.files, {check.id: check.points for check in settings.checks}
    ledger.answers = read_yaml(answers, dict[str, str]) if answers.exists() else {}
    return lab, ledger


def _take_in(folder: Folder, ledger: Ledger, entries: list[Entry], request: Request, count: str) -> list[HandIn]:
    """Adds the download to the ledger, and returns its hand-ins."""
    source, rounds = str(request.path.resolve()), {one.round for one in ledger.hand_ins}
    known_round = ledger.sources.get(source)
    round = request.round or known_round or 1
    if not request.round and not known_round and rounds - {1}:
        raise UserError(f"{request.out} has {max(rounds)} rounds. Say which one {request.path} is, with --round.")
    ledger.sources[source] = round
    keep_known_ids(entries, ledger)
    current = {(one.id, one.round): one for one in ledger.hand_ins}
    for id in request.drop:
        if (id, round) not in {*current, *ledger.dropped} and all(entry.id != id for entry in entries):
            raise UserError(f"There is no hand-in '{id}' in round {round} to drop. Use an id from the class page.")
        ledger.dropped.append((id, round))
        ledger.replaced += [current.pop((id, round))] if (id, round) in current else []
    if request.only:
        entries = [named(text, entries) for text in dict.fromkeys(request.only)]
        ledger.dropped = [pair for pair in ledger.dropped if all(pair != (entry.id, round) for entry in entries)]
    picked = ledger.picked.setdefault(round, {})
    if request.use:
        picked[entries[0].id] = _files_to_use(entries, request)

    taken, dropped = [], set(ledger.dropped)
    for entry in (entry for entry in entries if (entry.id, round) not in dropped):
        new, old = receive(folder, entry, round, picked.get(entry.id, [])), current.get((entry.id, round))
        if old and old.content != new.content:
            # If this is a resubmission, replacing the first hand-in could lose the better grade.
            if count == "best" and not request.round and not known_round:
                raise UserError(
                    f"{request.path} has other work by {entry.id}, and the best round counts. "
                    "Add --round 2 for a resubmission, or --round 1 to replace the first."
                )
            ledger.replaced.append(old)
        current[entry.id, round] = new
        taken.append(new)
    if not current:
        raise UserError("That would leave no submission. Nothing was changed.")
    ledger.hand_ins = list(current.values())
    return taken


def _files_to_use(entries: list[Entry], request: Request) -> list[str]:
    if len(request.only) != 1:
        raise UserError("--use needs one --only ID, to say whose file it is.")
    paths = [file.path for file in entries[0].contents().files if ".py" in file.name.lower()]
    for path in request.use:
        if path not in paths:
            raise unknown(f"file of {entries[0].id} called", path, map(ascii, paths[:30]))
    return request.use


class _Grading:
    def __init__(self, lab: Lab, folder: Folder, judges: Judges, request: Request) -> None:
        self.lab, self.folder, self.judges, self.request = lab, folder, judges, request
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
            from graders.grading.pools import in_parallel  # an unchanged class needs none of it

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
                round = f" (round {one.round})" * (one.round > 1)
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
        from graders.grading import pipeline, work

        job = work.Job(self.lab.address, self.folder.work(hand_in), self.judges.method, self.protected)
        feedback = pipeline.grade(job, executor, pipeline.Options(self.secret, "settle" if settle else "normal"))
        graded = Graded(
            feedback.result, feedback.trained, isolation.DESCRIPTIONS[self.judges.method], self.request.seed, settle
        )
        self.folder.save_graded(hand_in.result, graded, drawn(feedback.figures))
        return hand_in.result, graded
