"""What the benchmarks of the pole, maze and duel labs share."""

from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.timing import STEPS, cost_of_examples, gymnasium_steps, report, side_by_side


def measure(lab: str, step: Callable[..., Any], moves: Sequence[tuple[Any, ...]]) -> None:
    """`moves` are the arguments of steps from real play."""
    repeated = [moves[index % len(moves)] for index in range(STEPS)]

    def our_steps() -> int:
        for arguments in repeated:
            step(*arguments)
        return STEPS

    report(f"{lab} step", *side_by_side({"ours": our_steps, "theirs": gymnasium_steps}).values(), target=5)
    cost_of_examples(lab, cpu_limit=120)
