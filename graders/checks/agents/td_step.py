"""The step that all temporal-difference rules share, and the ways to get it wrong."""

from collections.abc import Callable, Iterable

import numpy as np

from graders.checks.agents.update_rule import Mistakes, Parts
from graders.checks.tabular.update_formulas import wrong_steps

Move = Callable[[float, float, float, float, float], float]  # of (old, reward, next value, alpha, gamma)


def _move(old: float, reward: float, next_value: float, alpha: float, gamma: float) -> float:
    return old + alpha * (reward + gamma * next_value - old)


def td_step(
    old: float,
    reward: float,
    next_value: float,
    terminated: bool,
    alpha: float,
    gamma: float,
    *,
    move: Move = _move,
    last_move: Move = _move,
    is_end: Callable[[bool, float], bool] = lambda terminated, reward: terminated,
) -> float:
    """The new value. A rule passes its spare keywords on to this, and so can make all of `TD_MISTAKES`."""
    old = np.float64(old)  # so that a wrong form may overflow, or divide by 0
    if is_end(terminated, reward):
        return last_move(old, reward, np.float64(0), alpha, gamma)
    return move(old, reward, np.float64(next_value), alpha, gamma)


def by_id(forms: Iterable[tuple[str, Parts]]) -> dict[str, list[Parts]]:
    mistakes: dict[str, list[Parts]] = {}
    for mistake, parts in forms:
        mistakes.setdefault(mistake, []).append(parts)
    return mistakes


def joined(*several: Mistakes) -> dict[str, list[Parts]]:
    """All their forms. Unlike `|`, this keeps both where two have the same id."""
    return by_id((mistake, parts) for mistakes in several for mistake, forms in mistakes.items() for parts in forms)


_AT_THE_END: Mistakes = {
    "terminal.bootstraps": [{"is_end": lambda terminated, reward: False}],
    "terminal.not-learnt": [{"last_move": lambda old, *_: old}],
    "terminal.reward-dropped": [
        {"last_move": lambda old, reward, _, alpha, gamma: old - alpha * old},
        {"last_move": lambda *_: 0.0},
    ],
    "terminal.alpha-skipped": [
        {"last_move": lambda old, reward, *_: reward},
        {"last_move": lambda old, reward, *_: old + reward},
    ],
    "terminal.old-value-not-subtracted": [{"last_move": lambda old, reward, _, alpha, gamma: old + alpha * reward}],
}
_WHICH_STEPS: Mistakes = {
    "update.flag-inverted": [{"is_end": lambda terminated, reward: not terminated}],
    "update.only-at-the-end": [{"move": lambda old, *_: old}],
    "update.future-ignored": [{"is_end": lambda terminated, reward: True}],
    "update.reward-taken-for-end": [
        {"is_end": lambda terminated, reward: terminated or reward != 0},
        {"is_end": lambda terminated, reward: terminated or reward == 0},
    ],
}


def _with_rates(alpha: float | str = "alpha", gamma: float | str = "gamma") -> Parts:
    """The right step, but with a constant or the other rate in place of one that it is given."""

    def move(old: float, reward: float, next_value: float, given_alpha: float, given_gamma: float) -> float:
        given = {"alpha": given_alpha, "gamma": given_gamma}
        rates = [given[rate] if isinstance(rate, str) else rate for rate in (alpha, gamma)]
        return _move(old, reward, next_value, *rates)

    return {"move": move, "last_move": move}


_OTHER_ALPHAS: list[float | str] = ["gamma", 0.1, 0.5, 0.2, 0.01]
_OTHER_GAMMAS: list[float | str] = ["alpha", 0.9, 0.95, 0.99]
_OTHER_RATES: Mistakes = {
    "update.alpha-ignored": [_with_rates(alpha=alpha) for alpha in _OTHER_ALPHAS],
    "update.gamma-ignored": [_with_rates(gamma=gamma) for gamma in _OTHER_GAMMAS],
}
# The last step often has a line of its own, which may be right although the other is wrong.
TD_MISTAKES = joined(
    _AT_THE_END,
    _WHICH_STEPS,
    by_id((mistake, {"move": move, "last_move": move}) for mistake, move in wrong_steps()),
    by_id((mistake, {"move": move}) for mistake, move in wrong_steps()),
    _OTHER_RATES,
)
TD_COSTS = dict.fromkeys([*_AT_THE_END, "terminal.wrong-target", "terminal.time-limit"], 0.4)
