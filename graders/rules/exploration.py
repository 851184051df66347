"""ε-greedy exploration, judged by counting choices. The random pick may or may not include the best action."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import number

_EPSILONS = (0.0, 0.1, 0.5, 0.8, 1.0)
_DRAWS = 1000
_SIGMAS = 5  # a correct choice fails a few times in a million, and the seed is fixed


@dataclass(frozen=True)
class Dial:
    """The argument that sets how much the student's function explores, for the wording of findings."""

    name: str
    setting: Callable[[float], float]  # for a given ε
    random_share: str


EPSILON = Dial("epsilon", lambda epsilon: epsilon, "epsilon itself")
GREEDY_CHANCE = Dial("p", lambda epsilon: 1 - epsilon, "1 − p")


@dataclass
class _Tallies:
    """How often each action was chosen, for each ε and each of two best actions."""

    counts: dict[tuple[float, int], list[int]]
    actions: int

    def missed(self, epsilon: float) -> list[float]:
        """How often the best action was passed over, for each of the two."""
        return [1 - tally[best] / _DRAWS for (used, best), tally in self.counts.items() if used == epsilon]

    @property
    def rates(self) -> list[float]:
        return [sum(self.missed(epsilon)) / 2 for epsilon in _EPSILONS]

    def follow(self, chance: Callable[[float], float], *, pooled: bool = False) -> bool:
        """Whether the chance of a random pick is this function of ε."""
        return any(
            all(
                _agrees(rate, share * chance(epsilon), 2 * _DRAWS)
                and (pooled or all(_agrees(one, share * chance(epsilon), _DRAWS) for one in self.missed(epsilon)))
                for epsilon, rate in zip(_EPSILONS, self.rates, strict=True)
            )
            for share in (1 - 1 / self.actions, 1)
        )

    def never_tried(self) -> list[int]:
        """The actions that were never chosen while another was better."""
        tallies = self.counts.items()
        return [a for a in range(self.actions) if not any(tally[a] for (_, best), tally in tallies if best != a)]


def check_explore(
    work: Work, actions: int, function: str = "choose_action", *, dial: Dial = EPSILON
) -> Iterator[Evidence]:
    trials = [(epsilon, best) for epsilon in _EPSILONS for best in (0, actions - 1)]
    rows = [([2.0 if action == best else 1.0 for action in range(actions)], epsilon) for epsilon, best in trials]
    seen = work.session.each("choices", _DRAWS, rows, returns=tuple[list[int], bool])
    if any(len(counts) != actions or sum(counts) != _DRAWS or min(counts) < 0 for counts, _ in seen):
        work.session.reject()
    tallies = _Tallies(dict(zip(trials, (counts for counts, _ in seen), strict=True)), actions)
    rates = tallies.rates
    if tallies.follow(lambda _: 1) and rates[0] < 1:
        raise NotStarted(function, f"{function} picks at random, whatever the table and {dial.name} are.")
    if not all(unchanged for _, unchanged in seen):
        yield work.finding(f"{function} changed the table.", function, "choice.changes-table")

    expected = [epsilon * (1 - 1 / actions) for epsilon in _EPSILONS]
    what = (
        f"With {dial.name} = {', '.join(number(dial.setting(epsilon)) for epsilon in _EPSILONS)}, "
        f"it passed over the best action {_percent(rates)} of the time.\n"
        f"That should be about {_percent(expected)}, "
        f"or {dial.random_share} if the random pick leaves the best action out."
    )
    never = tallies.never_tried()
    if 1 in tallies.missed(0) and 1 in tallies.missed(1) and 0 in tallies.missed(0):
        yield work.finding(
            f"{function} gives the same action, whatever the table and {dial.name} are.",
            function,
            "explore.epsilon-ignored",
        )
    elif 0 < len(never) < actions and max(rates) > 0.05:
        text = f"In {len(_EPSILONS) * _DRAWS:,} choices, it never tried action {never[0]} while another was better."
        yield work.finding(text, function, "explore.action-unreachable")
        if tallies.follow(lambda epsilon: 1 - epsilon, pooled=True):
            yield work.finding(what, function, "explore.inverted")
    elif not tallies.follow(lambda epsilon: epsilon, pooled=True):
        yield work.finding(what, function, _mistake(tallies))
    elif not tallies.follow(lambda epsilon: epsilon):
        epsilon = max(_EPSILONS, key=lambda epsilon: max(tallies.missed(epsilon)) - min(tallies.missed(epsilon)))
        first, last = tallies.missed(epsilon)
        text = (
            f"With {dial.name} = {round(dial.setting(epsilon), 6)}, it passed over action 0 {first:.0%} of "
            f"the time when that was best, but action {actions - 1} {last:.0%}."
        )
        yield work.finding(text, function, "explore.lopsided")


def _mistake(tallies: _Tallies) -> str:
    rates = tallies.rates
    if tallies.follow(lambda epsilon: 1 - epsilon):
        return "explore.inverted"
    if rates[0] == 1:
        return "explore.greedy-pick-wrong"
    if rates[0] == 0 and any(rates):
        return "explore.wrong-rate"
    if all(_agrees(rate, sum(rates) / len(rates), 2 * _DRAWS) for rate in rates):
        return "explore.epsilon-ignored"
    return "explore.not-greedy-at-zero"


def _agrees(observed: float, chance: float, draws: int) -> bool:
    return abs(observed - chance) <= _SIGMAS * math.sqrt(chance * (1 - chance) / draws) + 1e-9


def _percent(shares: list[float]) -> str:
    return ", ".join(f"{share:.0%}" for share in shares)
