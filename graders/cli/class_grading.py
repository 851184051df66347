"""The part of `grade` that gives each hand-in a result, and grades only what has none yet."""

from concurrent.futures import Executor
from pathlib import Path

from graders.cli.judges import Judges
from graders.config.lab import Lab
from graders.engine.fingerprints import grader_fingerprint
from graders.gradebook.ledger import Folder, Graded, HandIn
from graders.interactive.terminal import console, progress_bar
from graders.sandbox.host import isolation
from graders.storage import digest
from reports.model import SubmissionResult
from reports.stored_figures import stored

Results = dict[str, Graded | None]  # by the name of the result; None if there is none


class ClassGrading:
    def __init__(
        self,
        lab: Lab,
        folder: Folder,
        judges: Judges,
        *,
        secret: str,
        typed_seed: int | None,
        download: Path,
        rosters: list[Path],
        settle: bool,
        even_if_unchanged: bool,
    ) -> None:
        self._lab = lab
        self._folder = folder
        self._judges = judges
        self._secret = secret
        self._typed_seed = typed_seed
        self._settle = settle
        self._even_if_unchanged = even_if_unchanged
        self._protected = isolation.protected_paths(lab, download, folder.path)
        course = [lab.course.path] if lab.course else []  # what counts of it is in the settings
        self._class_files = [path.resolve() for path in (download, folder.path, *rosters, *course)]
        self.fingerprint = grader_fingerprint(lab, secret, judges.method, self._class_files)
        self.summary = ""

    def run(self, hand_ins: list[HandIn], before: dict[tuple[str, int], str]) -> list[str]:
        """`before` names the earlier results, by id and round. Returns a line for each score that moved."""
        same_work: dict[str, list[HandIn]] = {}
        for hand_in in hand_ins:
            hand_in.grader = self.fingerprint
            hand_in.result = digest([self.fingerprint, hand_in.work])
            same_work.setdefault(hand_in.result, []).append(hand_in)
        old = {name: self._folder.graded_if_whole(name) for name in {*before.values(), *same_work}}
        due = {name: copies for name, copies in same_work.items() if self._is_due(old[name])}
        new = old | self._grade_all(due, old) if due else old
        count = sum(map(len, due.values()))
        if unchanged := len(hand_ins) - count:
            self.summary = f"Graded {count}, and {unchanged} were unchanged."
        else:
            self.summary = f"Graded {count}."
        return _moved(hand_ins, before, old, new)

    def _is_due(self, graded: Graded | None) -> bool:
        # The grader's own failure may have been the machine's doing, so it is tried again.
        if graded is None or self._even_if_unchanged or graded.result.provisional:
            return True
        return self._settle and "unsettled" in graded.result.flags and not graded.settled

    def _grade_all(self, due: dict[str, list[HandIn]], old: Results) -> Results:
        # The engine takes as long to import as an unchanged class takes to regrade.
        from graders.engine.pools import in_parallel

        new: Results = {}
        with self._judges.pool(self._lab, self._class_files) as executor, progress_bar() as progress:
            bar = progress.add_task("Grading", total=len(due))

            def grade(name: str) -> tuple[str, Graded]:
                return name, self._grade(due[name][0], old[name], executor)

            for name, graded in in_parallel(grade, due, self._judges.cores):
                new[name] = graded
                for hand_in in due[name]:
                    console.print(_line(hand_in, graded.result), soft_wrap=True)
                progress.advance(bar)
        return new

    def _grade(self, hand_in: HandIn, earlier: Graded | None, executor: Executor) -> Graded:
        from graders.engine import pipeline
        from graders.engine.student import Job

        # Grading a settled result again must not take its extra runs away.
        settle = self._settle or bool(earlier and earlier.settled)
        job = Job(self._lab, self._folder.work(hand_in), self._judges.method, self._protected)
        feedback = pipeline.grade(job, executor, pipeline.Options(self._secret, "settle" if settle else "normal"))
        graded = Graded(
            result=feedback.result,
            trained=feedback.trained,
            isolation=isolation.DESCRIPTIONS[self._judges.method],
            typed_seed=self._typed_seed,
            settled=settle,
        )
        self._folder.save_graded(hand_in.result, graded, stored(feedback.figures))
        return graded


def _line(hand_in: HandIn, result: SubmissionResult) -> str:
    line = f"{result.score:5g}  {hand_in.id}"
    if result.provisional:
        line = f"{'–':>5}  {hand_in.id}  no score yet: the grader could not finish"
    return f"{line}  flagged: {', '.join(result.flags)}" if result.flags else line


def _moved(hand_ins: list[HandIn], before: dict[tuple[str, int], str], old: Results, new: Results) -> list[str]:
    """A result that the grader could not finish has no score to move from."""
    lines = []
    for one in sorted(hand_ins, key=lambda one: one.id):
        # A new round is compared with the one before it.
        names = [before[one.id, round] for round in range(one.round, 0, -1) if (one.id, round) in before]
        was = old[names[0]] if names else None
        now = new[one.result]
        if was is None or now is None or was.result.provisional:
            continue
        who = f"{one.id} (round {one.round})" if one.round > 1 else one.id
        if now.result.provisional:
            lines.append(f"{who}: {was.result.score:g} → no score yet")
        elif now.result.score != was.result.score:
            lines.append(f"{who}: {was.result.score:g} → {now.result.score:g}")
    return lines
