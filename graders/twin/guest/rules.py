"""Finds out how an agent starts, chooses and updates, also in states and at values that a run may not meet."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from graders.sandbox.guest.tabular.locating import Functions, locate
from graders.sandbox.guest.tabular.tables import QTable
from graders.twin.design import Arithmetic, Ending, Greedy, Refused, Rule, Start, Ties, is_by_chance
from graders.twin.guest.memory import MemoryWatch
from graders.twin.guest.places import layout_of

_DRAWS = 300
_NEW_STATES = 60
_CASES = 300
_START_VALUES = 4000
_MOST_TABLES = 200
_EPISODES_BETWEEN_LOOKS = 100


@dataclass(frozen=True)
class Rules:
    """The student's functions as they are trained, stand-ins included, in one form for all labs."""

    actions: int
    gamma: float
    new_table: Callable[[], Any]
    select: Callable[[Any, Any], Any]  # q, state
    choose: Callable[[Any, Any, float], Any]  # q, state, epsilon
    update: Callable[..., object]  # q, state, action, reward, next state, terminated, alpha, gamma
    first_table: Any  # the session's first, which nothing has touched

    @classmethod
    def of(cls, agent: Any) -> "Rules":
        """For an agent from `new_agent`."""
        return cls(
            actions=agent.actions,
            gamma=float(agent.GAMMA),
            new_table=agent.new_table,
            select=agent.select,
            choose=agent.choose_action,
            update=agent.update,
            first_table=agent.q,
        )

    def tables(self, states: Sequence[Any]) -> Callable[[], QTable]:
        """A function that makes a new table, in which the values of these states can be read and written."""
        functions = Functions(
            self.actions,
            self.new_table,
            update=lambda q, state, action, reward, after: self.update(
                q, state, action, reward, after, False, 0.5, 0.5
            ),
            select=self.select,
            choose=lambda q, state: self.choose(q, state, 0.0),
        )
        location = locate(functions, states)
        layout = location.layout if location.layout.any_state else layout_of(functions, states)
        return lambda: functions.table(layout, location.states)


def tabulate(schedule: Callable[[int], Any], count: int, memory: MemoryWatch, first: int = 0) -> list[float]:
    """`count` of its values from `first` on, or as many as it has before it fails."""
    values: list[float] = []
    for episode in range(first, first + count):
        try:
            value = float(schedule(episode))
        except Exception:
            break
        if not math.isfinite(value):
            break
        values.append(value)
        if episode % _EPISODES_BETWEEN_LOOKS == 0:
            memory.require_unchanged()
    if len(values) < min(count, 2):
        raise Refused("a schedule gives no numbers")
    if any(float(schedule(first + index)) != values[index] for index in range(0, len(values), 41)):
        raise Refused("a schedule does not give the same value twice")
    return values


def find_rule(learner: Rules, states: Sequence[Any], alphas: Sequence[float], epsilons: Sequence[float]) -> Rule:
    """`states` are all that the agent can choose in, or a large sample, each with a row of its own."""
    if len(states) < 2:
        raise Refused("it has a single state")
    new_table = learner.tables(states)
    start = find_start(learner, new_table, states)
    table = new_table()
    single_precision = is_single_precision(table, states[0])
    arithmetic, ending = find_update(learner, table, states, alphas, single_precision=single_precision)
    rule = find_choices(learner, new_table, states, epsilons, start, alphas[0])
    return replace(rule, ending=ending, arithmetic=arithmetic, single_precision=single_precision)


def is_single_precision(table: QTable, state: Any) -> bool:
    table.write(state, [0.1] * table.actions)
    return table.row(state)[0] != 0.1


def find_choices(
    learner: Rules,
    new_table: Callable[[], QTable],
    states: Sequence[Any],
    epsilons: Sequence[float],
    start: Start,
    alpha: float,
) -> Rule:
    """A rule that says how it chooses. What it says of the update is still to be filled in."""

    def choose_greedily(q: Any, state: Any) -> Any:
        return learner.choose(q, state, 0.0)

    def arrive_and_choose(q: Any, state: Any) -> Any:
        choose_greedily(q, states[0])
        learner.update(q, states[0], 0, 0.0, state, False, alpha, learner.gamma)
        return choose_greedily(q, state)

    table = new_table()
    training = find_greedy(choose_greedily, table, states)
    testing = find_greedy(learner.select, table, states)
    when_new = [
        _in_new_states(greedy, _first_choices(new_table, states, choose), learner.actions, start)
        for greedy, choose in ((training, arrive_and_choose), (testing, learner.select))
    ]
    return Rule(
        gamma=learner.gamma,
        start=start,
        training=when_new[0],
        testing=when_new[1],
        zero_means_new=when_new != [training, testing],
        explores_others_only=explores_others_only(learner, table, states, epsilons),
    )


def find_start(learner: Rules, new_table: Callable[[], QTable], states: Sequence[Any]) -> Start:
    def values_of(table: QTable) -> list[float]:
        return [value for state in states for value in _first_row(learner, table, state)]

    first = values_of(new_table())
    if min(first) == max(first):
        return Start(first[0], first[0])
    count = min(max(2, _START_VALUES // len(first)), _MOST_TABLES)
    values = np.array([first, *(values_of(new_table()) for _ in range(count - 1))])
    low = float(values.min())
    high = float(values.max())
    shares = (values - low) / (high - low)
    unevenness = np.abs(np.sort(shares, axis=None) - np.linspace(0, 1, shares.size)).max()
    centred = (shares - 0.5) * math.sqrt(12)
    by_action = centred.reshape(-1, learner.actions)
    # Each of these averages 0, with a variance of 1, if the values know nothing of the state or the action.
    signs_of_a_pattern = [centred[1:] * centred[:-1], by_action[:, 0] * by_action[:, 1], *by_action.T]
    has_pattern = any(abs(sign.sum()) > 5 * math.sqrt(sign.size) for sign in signs_of_a_pattern)
    if has_pattern or not unevenness < 2.5 / math.sqrt(shares.size):
        raise Refused("its start values are neither all equal nor evenly random")
    drawn = values_of(QTable(learner.first_table, learner.actions, new_table().layout))
    return Start(low, high, tuple(drawn))


def _first_row(learner: Rules, table: QTable, state: Any) -> list[float]:
    if not table.has_row(state):
        for action in range(learner.actions):  # a step of size 0 has the student's code make the entry
            learner.choose(table.q, state, 0.0)
            learner.update(table.q, state, action, 0.0, state, False, 0.0, learner.gamma)
    if not table.has_row(state):
        raise Refused("some of its states have no place of their own in its table")
    return table.row(state)


def find_greedy(choose: Callable[[Any, Any], Any], table: QTable, states: Sequence[Any]) -> Greedy:
    """How it breaks ties. Without a tie, it must take the best action in every state."""
    random = Random(0)
    for index in range(max(len(states), _CASES)):
        state = states[index % len(states)]
        centre = random.choice((-1e4, -1.0, 0.0, 1.0, 100.0, 1e4))
        gap = random.choice((1.0, 1e-4, 1e-12))
        table.write(state, [centre + gap * random.uniform(-1, 1) * (abs(centre) or 1) for _ in range(table.actions)])
        row = table.row(state)
        if row[int(choose(table.q, state))] != max(row):
            raise Refused("its greedy choice is not always the action with the highest value")

    def ties_in(row: list[float]) -> Ties:
        for state in states[:_DRAWS]:
            table.write(state, row)
        choices = [int(choose(table.q, states[draw % len(states)])) for draw in range(_DRAWS)]
        return _ties_of(choices, [action for action, value in enumerate(row) if value == max(row)])

    rows = [[1.5] * table.actions, [-1.5] * table.actions]
    if table.actions > 2:
        rows += [[-1.0, *[0.0] * (table.actions - 1)], [2.0, 2.0, *[1.0] * (table.actions - 2)]]
    ties = {ties_in(row) for row in rows}
    if len(ties) > 1:
        raise Refused("it breaks ties in several ways")
    return Greedy(ties.pop(), zero_ties=ties_in([0.0] * table.actions))


def _ties_of(choices: list[int], tied: list[int]) -> Ties:
    counts = Counter(choices)
    if set(counts) == {tied[0]}:
        return Ties.FIRST
    if set(counts) == {tied[-1]}:
        return Ties.LAST
    if set(counts) == set(tied) and all(_fits(counts[action], len(choices), 1 / len(tied)) for action in tied):
        return Ties.RANDOM
    raise Refused("it breaks ties neither first, last nor evenly at random")


def _in_new_states(greedy: Greedy, choices: list[int], actions: int, start: Start) -> Greedy:
    """Code may notice that a state is not in its table yet. `choices` are those that it made in such states."""
    if start.low != start.high:
        return greedy
    ties = _ties_of(choices, list(range(actions)))
    if not start.low:
        return Greedy(greedy.ties, zero_ties=ties)
    if ties != greedy.ties:
        raise Refused("it chooses in another way in a state that it has never met")
    return greedy


def _first_choices(
    new_table: Callable[[], QTable], states: Sequence[Any], choose: Callable[[Any, Any], Any]
) -> list[int]:
    choices: list[int] = []
    while len(choices) < _NEW_STATES:
        q = new_table().q
        choices += [int(choose(q, state)) for state in states[1:_DRAWS]]
    return choices


def explores_others_only(learner: Rules, table: QTable, states: Sequence[Any], epsilons: Sequence[float]) -> bool:
    """It also tries the ends of the schedule, which one run may not reach."""
    states = states[:_DRAWS]
    for state in states:
        table.write(state, [2.0, *[1.0] * (learner.actions - 1)])

    def others_at(epsilon: float) -> int:
        return sum(int(learner.choose(table.q, states[draw % len(states)], epsilon)) != 0 for draw in range(_DRAWS))

    others_only = others_at(1.0) == _DRAWS
    share = 1.0 if others_only else 1 - 1 / learner.actions
    for epsilon in sorted({min(epsilons), max(epsilons), epsilons[-1]}):
        if not _fits(others_at(epsilon), _DRAWS, share * min(max(epsilon, 0), 1)):
            raise Refused(f"at epsilon = {epsilon:.3g}, it does not explore at that rate")
    return others_only


def _fits(count: int, draws: int, chance: float) -> bool:
    return bool(is_by_chance(count, draws * chance, draws * chance * (1 - chance)))


def find_update(
    learner: Rules, table: QTable, states: Sequence[Any], alphas: Sequence[float], *, single_precision: bool
) -> tuple[Arithmetic, Ending]:
    random = Random(0)
    gamma = learner.gamma

    def updated(old: float, reward: float, best: float, ended: bool, alpha: float) -> float:
        state, next_state = random.sample(states, 2)
        action = random.randrange(learner.actions)
        next_row = [best - abs(best) - 1] * learner.actions
        next_row[random.randrange(learner.actions)] = best
        table.write(next_state, next_row)
        table.write(state, [old] * learner.actions)
        learner.update(table.q, state, action, reward, next_state, ended, alpha, gamma)
        return table.row(state)[action]

    ending = _find_ending(updated, max(alphas), gamma, digits=4 if single_precision else 9)
    exact: Counter[Arithmetic] = Counter()
    for case in range(_CASES):
        size = random.choice((0.01, 1.0, 100.0, 1e4))
        old, reward, best = (float(np.float32(random.uniform(-size, size))) for _ in range(3))
        alpha = random.choice((random.choice(alphas), alphas[0], alphas[-1]))
        ended = case % 4 == 0
        new = updated(old, reward, best, ended, alpha)
        future = gamma * best
        if ended:
            reward = ending.reward_weight * reward + ending.bonus
            future *= ending.future_weight
            alpha = 1.0 if ending.overwrites else alpha
        expected = {form: form.updated(old, alpha, reward, future) for form in Arithmetic}
        tolerance = (1e-5 if single_precision else 1e-9) * (size + abs(reward))
        if not abs(new - expected[Arithmetic.ERROR]) <= tolerance:
            raise Refused(f"its update is not the rule's {'at an ending' if ended else 'for all values and states'}")
        exact.update(form for form, value in expected.items() if value == new)
    return max(Arithmetic, key=lambda form: exact[form]), ending


def _find_ending(updated: Callable[..., float], alpha: float, gamma: float, digits: int) -> Ending:
    if not alpha:
        return Ending()
    nothing = updated(0.0, 0.0, 0.0, True, alpha)
    overwrites = alpha != 1 and updated(1.0, 0.0, 0.0, True, alpha) == nothing
    step = 1.0 if overwrites else alpha
    large = 1024.0  # so that a large bonus does not drown it
    for_reward = (updated(0.0, large, 0.0, True, alpha) - nothing) / large
    for_future = (updated(0.0, 0.0, large, True, alpha) - nothing) / large
    return Ending(
        reward_weight=round(for_reward / step, digits),
        bonus=round(nothing / step, digits),
        future_weight=round(for_future / step / gamma, digits) if gamma else 0.0,
        overwrites=overwrites,
    )
