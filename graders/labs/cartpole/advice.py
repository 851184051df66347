"""What to try next, where a CartPole run has no clear fault. These are leads, so they are notes and not findings."""

from collections.abc import Iterator

from graders.author import Note
from graders.author.tabular import Story

_FEW_STATES = 8
_EARLY = 15  # per cent of the budget


def advice(story: Story, known_states: list[float]) -> Iterator[Note]:
    """The story's rates, and `known_states`, are given at each per cent of the budget."""
    states = len(story.visits)
    epsilon = story.epsilons[-1]
    alpha = story.alphas[-1]
    if states <= _FEW_STATES:
        yield Note(
            "learning.few-states",
            f"Your agent met only {states} states, so a slight lean and a near fall may look the same. "
            "Try more bins where the histograms show that it spends its time.",
        )
    if epsilon >= 0.15:
        yield Note(
            "learning.late-exploration",
            f"Epsilon is still {epsilon:.2g} when training ends, and random pushes cut good episodes short. "
            "Try letting it fall further.",
        )
    if alpha >= 0.3:
        yield Note(
            "learning.late-large-steps",
            f"Alpha is still {alpha:.2g} when training ends, so a few unlucky steps can undo a good policy. "
            "Try letting it fall further.",
        )
    early = story.alphas[_EARLY]
    if early < min(0.05, story.alphas[0] / 4) and known_states[_EARLY] < 0.9 * states:
        yield Note(
            "learning.early-small-steps",
            f"After {_EARLY}% of the budget, alpha is down to {early:.2g} and epsilon to {story.epsilons[_EARLY]:.2g}, "
            f"and the agent has met {known_states[_EARLY]:.0f} of its {states:,} states. The rest is learnt in tiny "
            "steps. Early episodes are short, so try letting the rates fall more slowly.",
        )
