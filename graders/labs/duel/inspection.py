"""What one trained fencer does, how its training went, and why it wins too little."""

from collections.abc import Iterator
from random import Random

from environments.duel.opponents import PANEL, against_panel, opponent
from environments.duel.physics import (
    ACTIONS,
    MAX_TICKS,
    ONGOING,
    PLACES,
    POSES,
    REACH,
    VIEWS,
    WON,
    Policy,
    fence,
    start,
)
from environments.duel.scene import picture
from graders.author import Evidence, Finding, Student, number
from graders.author.figures import Replay, TableFigure, replay
from graders.author.probes import Watched
from graders.author.tabular import explain_watched

from .learner import Fencers
from .probes import DuelProbes

TACTICS = "The best action"
SELF_PLAY = "The bouts of self-play"
_STRETCHES = 5
_MANY_DRAWS = 0.2  # as a share of the bouts


def inspection(student: Student, learner: Fencers, policy: Policy, *, struggling: bool) -> Iterator[Evidence]:
    """The learner has just been trained to this policy, and watched."""
    results = against_panel(policy.__getitem__, 100, Random(student.seed + 2))
    if struggling:
        yield from _draws(student, [score for scores in results.values() for score in scores])
        watched = learner.watched()
        yield from _paid_to_wait(student, watched)
        yield from explain_watched(student, watched, state="encode", horizon=2)
    rows = [[name, PANEL[name][1], *(str(scores.count(n)) for n in (1, 0, -1))] for name, scores in results.items()]
    yield TableFigure("100 bouts against each opponent", ["opponent", "style", "won", "drawn", "lost"], rows)
    yield _tactics(student, learner, policy)
    yield _self_play(student, learner)
    yield _replay(policy, min(results, key=lambda name: (sum(results[name]), name != "veteran")), Random(student.seed))


def _draws(student: Student, scores: list[int]) -> Iterator[Finding]:
    """Only where draws cost more than losses do. A draw costs half as much as a loss."""
    drawn = scores.count(0)
    if drawn >= _MANY_DRAWS * len(scores) and drawn > 2 * scores.count(-1):
        share = "every one" if drawn == len(scores) else str(drawn)
        what = f"After one run, your fencer drew {share} of {len(scores)} bouts against the panel."
        yield student.finding(what, "", "learning.draws", cost=0)


def _paid_to_wait(student: Student, watched: Watched) -> Iterator[Finding]:
    win, step = student.shared(DuelProbes).rewards([(WON, REACH), (ONGOING, REACH)])
    gamma = min(max(watched.gamma, 0), 1)
    waiting = step * sum(gamma**tick for tick in range(MAX_TICKS))
    if step > 0 and waiting > 0.75 * win:  # a win is never certain, so waiting need not quite match it
        what = (
            f"reward({ONGOING!r}, {REACH}) is {number(step)}. With gamma = {gamma:g}, {MAX_TICKS} such steps are worth "
            f"{waiting:.3g}, and a win is worth {number(win)}."
        )
        yield student.finding(what, "reward", "learning.paid-to-wait", cost=0)


def _tactics(student: Student, learner: Fencers, policy: Policy) -> TableFigure:
    met = learner.states_met()
    if len(met) != len(VIEWS):
        student.reject()
    cells = {seen: ACTIONS[policy[seen]] if is_met else "?" for seen, is_met in zip(VIEWS, met, strict=True)}
    rows = [[str(distance), *(cells[distance, pose] for pose in range(len(POSES)))] for distance in range(1, PLACES)]
    caption = (
        f"By the distance and the opponent's pose. A strike reaches {REACH}. A ? marks a state that was never met."
    )
    return TableFigure(TACTICS, ["distance", *POSES], rows, caption)


def _self_play(student: Student, learner: Fencers) -> TableFigure:
    stretches = learner.stretches(_STRETCHES)
    if len(stretches) != _STRETCHES or not all(0 <= n < 10**9 and one.bouts for one in stretches for n in one):
        student.reject()
    rows = []
    done = 0
    for bouts, ticks, double_hits, time_outs in stretches:
        shares = (f"{count / bouts:.0%}" for count in (bouts - double_hits - time_outs, double_hits, time_outs))
        rows.append([f"{done + 1}–{done + bouts}", f"{ticks / bouts:.1f}", *shares])
        done += bouts
    header = ["bouts", "mean ticks", "one was hit", "both were hit", "out of time"]
    return TableFigure(SELF_PLAY, header, rows, "In one training run, with both fencers exploring.")


def _replay(policy: Policy, name: str, random: Random) -> Replay:
    bout = start(random)
    moments = [(picture(bout), "On guard")]
    for tick, (before, ours, theirs, after, outcome) in enumerate(
        fence(policy.__getitem__, opponent(name, random), bout), 1
    ):
        you, they = ("committed" if action is None else ACTIONS[action] for action in (ours, theirs))
        text = f"Tick {tick} · you: {you} · the {name}: {they}"
        if outcome != ONGOING:
            text += f" · {outcome}"
        moments.append((picture(after, outcome, before), text))
    return replay(f"Your fencer, in blue, against the {name}", moments, 2, "Always taking the best action.")
