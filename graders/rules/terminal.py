"""The update on a step that ends the episode. It is judged apart from the rule, so one mistake costs once."""

import math
from collections.abc import Callable, Iterator
from functools import cache

from hypothesis import strategies as st

from graders.grading.work import Evidence, Skip, Work
from graders.rules.properties import Property, number
from graders.rules.transitions import VALUES, Transition, next_actions
from graders.rules.update import effects
from reports.model import Note

_PENALTY_FOR_MASK = Note(
    "terminal.penalty-for-mask",
    "Your update still adds the next state's value when the episode has ended, and a penalty makes up for it. "
    "That is accepted. Leaving the term out when terminated is exact, and needs no tuning.",
)


@cache
def _endings(actions: int, sarsa: bool = False) -> Property[Transition]:
    row, half = st.tuples(*[VALUES] * actions), st.just(0.5)
    action, next_action = st.integers(0, actions - 1), next_actions(actions, sarsa)
    strategy = st.builds(Transition, row, row, action, VALUES, half, half, st.just(False), st.just(True), next_action)
    return Property(strategy, Transition.text)


def check_terminal(
    work: Work,
    actions: int,
    has_penalty: Callable[[], bool] = lambda: False,
    function: str = "update",
    accepted: Note = _PENALTY_FOR_MASK,
    *,
    sarsa: bool = False,
) -> Iterator[Evidence]:
    """`has_penalty` says whether the student's reward punishes the ending, which may replace the mask.

    `accepted` is what the student is then told.
    """
    endings = _endings(actions, sarsa)

    def new_values(cases: list[Transition]) -> list[float]:
        return [effect.here[case.action] for case, effect in zip(cases, effects(work, cases), strict=True)]

    def with_and_without_future(cases: list[Transition]) -> list[tuple[float, float]]:
        empty = [case._replace(there=(0.0,) * actions) for case in cases]
        return list(zip(new_values(cases), new_values(empty), strict=True))

    seen = endings.observe(with_and_without_future)
    cases, ended = endings.cases, [value for value, _ in seen]
    going_on = new_values([case._replace(terminated=False) for case in cases])
    olds = [case.old for case in cases]
    if ended == olds and going_on == olds:
        raise Skip(f"{function} does not change Q[s][a] yet. Get that to work first.")
    if not all(map(math.isfinite, going_on)):
        raise Skip(f"{function} does not store a finite number yet. Get that to work first.")
    if broken := [(case, value) for case, value in zip(cases, ended, strict=True) if not math.isfinite(value)]:
        yield work.finding(f"With {broken[0][0].text()},\nyours became {broken[0][1]}.", function, "update.not-finite")
        return
    if ended == olds:
        zeros = (0.0,) * actions
        case = Transition(zeros, zeros, 0, 1.0, 0.5, 0.5, terminated=True, next_action=0 if sarsa else None)
        what = f"With {case.text()},\nQ[s][0] should become {number(case.expected)}. Yours stayed 0."
        yield work.finding(what, function, "terminal.not-learnt")
        return

    failure = endings.counterexample(
        with_and_without_future, seen, lambda case, pair: not abs(pair[0] - pair[1]) > case.tolerance
    )
    if failure:
        case, (value, without) = failure
        what = (
            f"With {case.text()},\nQ[s][{case.action}] should become {number(case.expected)}, since nothing follows "
            f"the end. Yours became {number(value)}.\n"
            f"It still uses Q[s′]: with zeros there, it became {number(without)}."
        )
    elif ended == going_on and ended != new_values([case._replace(gamma=0.25) for case in cases]):
        what = f"{function} does the same whether terminated is True or False, and adds a discounted value both times."
    else:
        if not all(abs(value - case.expected) <= case.tolerance for case, value in zip(cases, ended, strict=True)):
            yield from _unusual_ending(cases, going_on)
        return
    if all(last < usual for last, usual in zip(ended, going_on, strict=True)) or has_penalty():
        yield accepted
    else:
        yield work.finding(what, function, "terminal.bootstraps")


def _unusual_ending(cases: list[Transition], going_on: list[float]) -> Iterator[Note]:
    usual = (case._replace(terminated=False) for case in cases)
    if all(abs(value - case.expected) <= case.tolerance for case, value in zip(usual, going_on, strict=True)):
        text = (
            "At the end of an episode, the rule moves Q[s][a] by alpha·(reward − Q). "
            "Yours does something else there, which is accepted."
        )
        yield Note("terminal.own-target", text)
