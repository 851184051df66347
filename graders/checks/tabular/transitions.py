"""The cases on which an update is tried, and what it did with them."""

from functools import cache
from random import Random

from hypothesis import strategies as st

from graders.checks.properties import Property, number, numbers
from graders.sandbox.guest.tabular.table_probes import Effect, UpdateCase

VALUES = st.sampled_from((0.0, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 10.0, -10.0, 0.5, 100.0, -100.0))
_TOLERANCE = 2e-3  # of the largest number involved; half-precision tables pass
_UNROUND_CASES = 160


class Transition(UpdateCase):
    """A case, with what the rule makes of it. Only the judge has that."""

    @property
    def old(self) -> float:
        return self.here[self.action]

    @property
    def next_row(self) -> tuple[float, ...]:
        return self.here if self.stays else self.there

    @property
    def next_value(self) -> float:
        return max(self.next_row) if self.next_action is None else self.next_row[self.next_action]

    @property
    def expected(self) -> float:
        future = 0.0 if self.terminated else self.gamma * self.next_value
        return self.old + self.alpha * (self.reward + future - self.old)

    @property
    def tolerance(self) -> float:
        return _TOLERANCE * max(1.0, abs(self.reward), *map(abs, self.here), *map(abs, self.there))

    def text(self) -> str:
        next_row = "s′ = s" if self.stays else f"Q[s′] = {numbers(self.there)}"
        next_action = "" if self.next_action is None else f", a′ = {self.next_action}"
        ending = ", terminated = True" if self.terminated else ""
        return (
            f"Q[s] = {numbers(self.here)}, a = {self.action}, reward = {number(self.reward)}, {next_row}{next_action}, "
            f"alpha = {number(self.alpha)}, gamma = {number(self.gamma)}{ending}"
        )


def follows_rule(case: Transition, effect: Effect) -> bool:
    is_right = abs(effect.here[case.action] - case.expected) <= case.tolerance
    return is_right and effect.changes(case).keys() <= {(False, case.action)}


def next_actions(actions: int, sarsa: bool) -> st.SearchStrategy[int | None]:
    return st.integers(0, actions - 1) if sarsa else st.just(None)


@cache
def transitions(actions: int, alpha: float | None = None, sarsa: bool = False) -> Property[Transition]:
    """With `alpha`, every case has that step size."""
    row = st.tuples(*[VALUES] * actions)
    strategy = st.builds(
        Transition,
        row,  # here
        row,  # there
        st.integers(0, actions - 1),
        VALUES,  # reward
        st.just(alpha) if alpha else st.sampled_from((0.5, 0.25, 0.1, 0.8)),
        st.sampled_from((0.5, 0.9, 0.25)),  # gamma
        st.booleans(),  # stays
        st.just(False),  # terminated
        next_actions(actions, sarsa),
    )
    unround = [case._replace(alpha=alpha or case.alpha) for case in _unround(actions, sarsa)]
    return Property(strategy, Transition.text, unround)


def _unround(actions: int, sarsa: bool) -> list[Transition]:
    """Cases on which no two formulas agree by coincidence. Table values are sixteenths, exact in any float type."""
    random = Random(0)

    def row() -> tuple[float, ...]:
        low, high = random.choice(((-160, 160), (-160, 160), (-160, -1), (1, 160)))
        return tuple(value / 16 for value in random.sample(range(low, high), actions))

    def rate() -> float:
        return random.randrange(10, 96) / 100

    return [
        Transition(
            here=row(),
            there=row(),
            action=random.randrange(actions),
            reward=random.randrange(-50, 51) / 10,
            alpha=rate(),
            gamma=rate(),
            stays=index % 5 == 4,
            next_action=random.randrange(actions) if sarsa else None,
        )
        for index in range(_UNROUND_CASES)
    ]
