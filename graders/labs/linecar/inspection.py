"""What one trained car does on a floor, and why it fails where it does."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from environments.linecar.learner import Record
from graders.author import Evidence, Finding, Note
from graders.author.figures import Chart, Series, TableFigure, thinned
from graders.author.tabular import Story, explain

from . import calibration, noise, probes
from .following import Following
from .recorded_drives import RecordedDrive, guided, paid

_WINDOW = 20  # episodes
_GAP = 10  # percentage points between the floors
_ENDINGS = {
    "completed": "completed the track",
    "wiggles": "wiggled on the spot",
    "turns-back": "turned round and drove back",
    "balks": "turned away at the finish mark",
    "dawdles": "ran out of steps on the way",
    "loses-line": "lost the line",
}
_HAZARDS = {"shadow": "in a shadow", "glare": "in glare", "skid": "just after a slippery spot", "": "at none of those"}
_GAMED = {
    "wiggles": "reward.pays-for-wiggling",
    "turns-back": "reward.pays-for-turning-back",
    "balks": "reward.pays-for-balking",
}


def reward_chart(record: Record) -> Chart:
    rewards = [reward if abs(reward) < 1e300 else 0.0 for reward in record.rewards]
    episodes = [float(n) for n in range(1, len(rewards) + 1)]
    means = [fmean(rewards[max(end - _WINDOW, 0) : end]) for end in range(1, len(rewards) + 1)]
    every = len(rewards) // 1000 + 1
    series = [
        Series("line", episodes[::every], rewards[::every], "each episode", 7),
        thinned("line", episodes, means, f"moving average of {_WINDOW}", 1),
    ]
    return Chart("Total reward", "training episode", "total reward", series, from_zero=False)


def inspect(run: Following, floor: str, *, struggling: bool) -> Iterator[Evidence]:
    if fault := run.runs[floor].fault:
        yield fault
        return
    outings = run.outings[floor]
    habits = [outing.habit() for outing in outings]
    counts = Counter(habits)
    failures = [habit for habit, _ in counts.most_common() if habit != "completed"]
    shown = failures[0] if failures and (struggling or not counts["completed"]) else "completed"
    outing = outings[habits.index(shown)]
    if floor == "clean" and run.record.rewards:
        yield reward_chart(run.record)
    rows = [[text, str(counts[habit])] for habit, text in _ENDINGS.items()]
    yield TableFigure(f"Test drives on the {floor} floor", ["your car", "tracks"], rows, "From one training run.")
    if shown != "completed":
        what = f"After one training run, your car {_ENDINGS[shown]} on {counts[shown]} of {len(outings)} tracks."
        if floor == "clean":
            yield _habit(run, outing, shown, what)
            yield from _poor_training(run)
        else:
            yield from _reality_gap(run)
            yield _where([one for one in outings if not one.completed], what)
    caption = f"Here your car {_ENDINGS[shown]}. Blue spots are slippery, and the orange trail is its centre's path."
    if floor == "real":
        caption += " Grey patches are shadows, yellow ones glare."
    yield outing.replay(f"On the {floor} floor", caption)


def _habit(run: Following, outing: RecordedDrive, habit: str, what: str) -> Finding:
    """The reward gets the blame only if it pays that very drive at least as much as a completed one."""
    student = run.student
    own, following = map(sum, paid(student, [outing, guided(outing.track)]))
    what += f" Your reward pays {own:.4g} for the drive in the replay, and {following:.4g} for following that line."
    if own >= following:
        return student.finding(what, "reward", _GAMED.get(habit, "learning.reward-peak-elsewhere"), cost=0)
    return student.finding(what, "", f"driving.{habit}", cost=0)


def _poor_training(run: Following) -> Iterator[Finding]:
    student = run.student
    record = run.record
    budget = run.plan.budget
    if not record.steps:
        return
    if not run.learner.network_is_finite():
        yield student.finding(
            "Some weights became infinite or undefined.", "LEARNING_RATE", "learning.values-diverge", cost=0
        )
    recent = record.completed[-_WINDOW:]
    if run.spent < budget and fmean(recent) < 0.7:
        what = (
            f"Training stopped after {run.spent:,} of {budget:,} steps, "
            f"when {sum(recent)} of the last {len(recent)} episodes were completed."
        )
        yield student.finding(what, "should_stop", "learning.stopped-too-soon", cost=0)
        return
    epsilons = [record.epsilons[bisect_left(record.steps, run.spent * n / 100)] for n in range(100)]
    [gamma] = student.probe(probes.constants, ["GAMMA"])
    story = Story(visits=[run.spent], epsilons=epsilons, alphas=[], gamma=gamma, largest_value=0, largest_reward=0)
    yield from explain(student, story, horizon=2, state="make_state", alpha="LEARNING_RATE")


def _reality_gap(run: Following) -> Iterator[Finding]:
    """What goes wrong on both floors is told once, for the clean one."""
    student = run.student
    clean = run.runs["clean"].value
    real = run.runs["real"].value
    if clean - real < _GAP:
        return
    what = (
        f"The network of one training run completed {clean:.0f}% of the tracks on the clean floor and {real:.0f}% on "
        "the real one. Runs differ widely, so that need not match an average over several."
    )
    if calibration.does_not_rescale(student):
        yield student.finding(what, "rescale", "gap.not-calibrated", cost=0)
    elif clean >= student.learning.full_marks:  # among poor results, such a gap is often chance
        if noise.adds_no_noise(student):
            yield student.finding(what, "add_noise", "gap.trained-without-noise", cost=0)
            return
        raised, lowered = noise.largest_shifts(student)
        what += (
            f"\nYour noise raises the floor's reading by at most {raised:.0f}, and lowers the line's by {lowered:.0f}."
        )
        mistake = "gap.noise-too-weak" if min(raised, lowered) < noise.WEAK_NOISE else "gap.remains"
        yield student.finding(what, "add_noise", mistake, cost=0)


def _where(failures: list[RecordedDrive], commonest: str) -> Note:
    counts = Counter(hazard for outing in failures for hazard in outing.hazards() or {""})
    places = ", ".join(f"{counts[hazard]} {text}" for hazard, text in _HAZARDS.items())
    text = f"{commonest} Where its {len(failures)} failed drives got no further: {places}. A place can count twice."
    return Note("gap.where", text)
