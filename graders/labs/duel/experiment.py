"""The duel lab's learning runs. The sandbox hands over its greedy policy, and the judge fences with it."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from environments.duel.opponents import PANEL, against_panel, opponent
from environments.duel.physics import ACTIONS, ONGOING, PLACES, POSES, VIEWS, View, fence, start
from environments.duel.scene import picture
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import best_untrained, checked_policy
from graders.grading.work import Evidence, Work
from graders.rules.poor_learning import explain_watched
from graders.sandbox.faults import Fault
from reports.figures import Replay, Table, replay

Policy = dict[View, int]

_STAGES, _STAGES_THAT_COUNT, _BOUTS_EACH = 10, 3, 20
_LONGEST_STRETCH = 500  # bouts between two messages


def policy_after(work: Work, bouts: int, *, permuted: bool = False, through: str = "select") -> Policy:
    policy = work.session.call("policy_after", bouts, through, returns=bytes)
    actions = checked_policy(work, policy, len(VIEWS), len(ACTIONS))
    return {seen: (action + permuted) % len(ACTIONS) for seen, action in zip(VIEWS, actions, strict=True)}


def policies(
    work: Work, budget: int, *, permuted: bool = False, watching: bool = False
) -> Iterator[tuple[int, Policy]]:
    """Train, and yield the number of bouts and the left fencer's policy after each stage."""
    work.session.run("begin", work.seed, permuted, watching)
    stages = max(_STAGES, budget // _LONGEST_STRETCH)
    for bouts in (budget * stage // stages for stage in range(1, stages + 1)):
        yield bouts, policy_after(work, bouts, permuted=permuted)


def panel_score(policy: Policy, random: Random) -> float:
    """In per cent, with half a point for a draw."""
    return 50 + 50 * fmean(map(fmean, against_panel(policy.__getitem__, _BOUTS_EACH, random).values()))


def train(work: Work, run: Run, budget: int, *, permuted: bool = False, watching: bool = False) -> Policy:
    """Fills in `run` as it goes, so that a fault does not lose the stages before it."""
    random = Random(work.seed + 1)
    for bouts, policy in policies(work, budget, permuted=permuted, watching=watching):
        run.curve.append((bouts, panel_score(policy, random)))
        run.value = sum(value for _, value in run.curve[-_STAGES_THAT_COUNT:]) / _STAGES_THAT_COUNT
    return policy


class Fencing(Experiment):
    """the fencer learns to beat the panel"""

    def run(self, work: Work, *, permuted: bool) -> Run:
        run = Run(0.0, [])
        try:
            train(work, run, work.learning.budget, permuted=permuted)
        except Fault as fault:
            run.fault = work.finding_for(fault)
        return run

    def untrained(self, work: Work) -> float:
        def play(function: str) -> float:
            work.session.run("begin", work.seed, False, False)
            return panel_score(policy_after(work, 0, through=function), Random(work.seed))

        return best_untrained(work, play)

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        policy = train(work, Run(0.0, []), work.learning.budget, watching=True)
        yield from inspection(work, policy, struggling=struggling)


def inspection(work: Work, policy: Policy, *, struggling: bool) -> Iterator[Evidence]:
    """The session has just trained this policy, and was watching."""
    if struggling:
        yield from explain_watched(work, state="encode", horizon=2)
    results = against_panel(policy.__getitem__, 100, Random(work.seed + 2))
    rows = [[name, PANEL[name][1], *(str(scores.count(n)) for n in (1, 0, -1))] for name, scores in results.items()]
    yield Table("100 bouts against each opponent", ["opponent", "style", "won", "drawn", "lost"], rows)
    distances = range(1, PLACES)
    rows = [[name, *(ACTIONS[policy[distance, pose]] for distance in distances)] for pose, name in enumerate(POSES)]
    caption = (
        "By the opponent's pose and the distance. A strike reaches 2. Situations never met hold arbitrary actions."
    )
    yield Table("The best action", ["pose", *map(str, distances)], rows, caption)
    yield _replay(policy, min(results, key=lambda name: (sum(results[name]), name != "veteran")), Random(work.seed))


def _replay(policy: Policy, name: str, random: Random) -> Replay:
    bout = start(random)
    moments = [(picture(bout), "On guard")]
    for number, (before, ours, theirs, after, outcome) in enumerate(
        fence(policy.__getitem__, opponent(name, random), bout), 1
    ):
        you, they = ("committed" if action is None else ACTIONS[action] for action in (ours, theirs))
        text = f"Tick {number} · you: {you} · the {name}: {they}" + f" · {outcome}" * (outcome != ONGOING)
        moments.append((picture(after, outcome, before), text))
    return replay(f"Your fencer, in blue, against the {name}", moments, 2, "Always taking the best action.")
