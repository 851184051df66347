"""Has the twin reproduce a real run: the same states, rewards and table, and choices that fit the same rule."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from graders.text.untrusted import plain
from graders.twin import loop
from graders.twin.agent import Agent, Episodes, Model, Played
from graders.twin.design import Floats, Refused, Rule, Ties, is_by_chance
from graders.twin.guest.recording import Piece, Row

_MOST_BYTES = 2**29
_STRETCHES = 10
_MOST_UNSURE = 0.01  # of the choices, where rounding could have decided
_BROKEN = "the record of its real run makes no sense"


class Recording:
    """What the sandbox says of a real run."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        whole = []
        size = 0
        for piece in pieces:
            whole.append(piece)
            size += len(piece.choices) + len(piece.steps) + len(piece.rewards)
            size += 100 * (1 + len(piece.first_rows) + len(piece.last_rows))
            if size > _MOST_BYTES:
                raise Refused("its real run is too long to be recorded")
        if refusal := "".join(piece.refusal for piece in whole):
            raise Refused(plain(refusal, 200))
        try:
            self.choices = np.frombuffer(b"".join(piece.choices for piece in whole), np.int32)
            self.steps = np.frombuffer(b"".join(piece.steps for piece in whole), np.int32).reshape(-1, 3)
            self.rewards = np.frombuffer(b"".join(piece.rewards for piece in whole), np.float64)
        except ValueError:
            raise Refused(_BROKEN) from None
        self.first_rows = [row for piece in whole for row in piece.first_rows]
        self.last_rows = [row for piece in whole for row in piece.last_rows]


class RealTest(NamedTuple):
    """A greedy test of the real run."""

    episodes: Episodes  # with their real starts
    choices: bytes  # each action chosen
    mean_score: float


def reproduce(
    model: Model, recording: Recording, stretches: Iterable[Episodes], tests: Sequence[RealTest] = ()
) -> list[Played]:
    """Raises Refused unless the twin does as the real run did.

    `stretches` are its episodes, with their real starts. If `tests` are given, one follows each stretch.
    """
    stretches = list(stretches)
    actions = len(model.design.commands)
    choices = recording.choices
    steps = recording.steps
    if not len(choices) or choices.min() < 0 or choices.max() >= actions:
        raise Refused(_BROKEN)
    if not len(steps) or len(steps) != len(recording.rewards) or not 0 <= steps.min() <= steps.max() <= steps.size:
        raise Refused(_BROKEN)

    agent = Agent(model, 0)
    played, tested = _follow(agent, recording, stretches, tests)
    states = _matching_states(agent.log.steps, steps)
    if not np.allclose(agent.log.steps["reward"], recording.rewards, rtol=1e-9, atol=1e-9):
        raise Refused("its real run was paid other rewards than the twin")
    start = model.design.rule.start
    if start.low != start.high:  # only now is it known where the real run's random start values belong
        agent = Agent(model, 0)
        places, values = _entries(recording.first_rows, states, agent.q)
        if np.isin(values, start.drawn).sum() > 0.02 * len(values):
            raise Refused("its random start values are the same in every run")
        agent.q[places] = values
        played, tested = _follow(agent, recording, stretches, tests)
    if model.design.rule.zero_means_new and not agent.q[:, agent.log.steps["state"]].any(axis=(0, 2)).all():
        raise Refused("it tells a new state from one whose values are still 0")
    rounding = _compare_tables(agent, recording, states)
    _compare_choices(model.design.rule, actions, agent.log.choices, rounding)
    if tests:
        rule = model.design.rule
        _compare_choices(replace(rule, training=rule.testing), actions, np.concatenate(tested), rounding)
    return played


def _follow(
    agent: Agent, recording: Recording, stretches: list[Episodes], tests: Sequence[RealTest]
) -> tuple[list[Played], list[NDArray[Any]]]:
    """What was played in each stretch, and the choices of each test."""
    choices = np.zeros(len(recording.choices), loop.CHOICE)
    choices["action"] = recording.choices
    agent.log = loop.Log(choices, np.zeros(len(recording.steps), loop.STEP), np.zeros(2, np.int64))
    played = []
    tested = []
    for number, episodes in enumerate(stretches):
        played.append(agent.train(episodes))
        if tests:
            tested.append(_follow_test(agent, tests[number]))
    if agent.log.counts.tolist() != [len(choices), len(recording.steps)]:
        raise Refused("its real run made more decisions or updates than the twin")
    return played, tested


def _follow_test(agent: Agent, test: RealTest) -> NDArray[Any]:
    choices = np.zeros(len(test.choices), loop.CHOICE)
    choices["action"] = np.frombuffer(test.choices, np.uint8)
    if not len(choices) or choices["action"].max() >= len(agent.model.design.commands):
        raise Refused(_BROKEN)
    log = loop.Log(choices, np.zeros(0, loop.STEP), np.zeros(2, np.int64))
    scores = agent.test(test.episodes, log).scores
    if log.counts[0] != len(choices) or not np.isclose(scores.mean(), test.mean_score, rtol=1e-9, atol=1e-9):
        raise Refused("a test of its real run went another way than the twin's")
    return choices


def _matching_states(own: NDArray[Any], real: NDArray[np.int32]) -> NDArray[np.int64]:
    """The twin's state for each of the real run's. If it wrongly has one for two of them, the tables will differ."""
    states = np.full(real.max() + 1, -1)
    states[real[:, 2]] = own["next_state"]
    states[real[:, 0]] = own["state"]
    if (states[real[:, 0]] != own["state"]).any() or (states[real[:, 2]] != own["next_state"]).any():
        raise Refused("its real run met other states than the twin")
    if (real[:, 1] != own["action"]).any():
        raise Refused("its real run updated other actions than it chose")
    return states


def _entries(rows: list[tuple[int, int, Row]], states: NDArray[np.int64], q: Floats) -> tuple[Any, Floats]:
    """The values that these rows have, and where they belong in the twin's table."""
    sides, _, actions = q.shape
    places = []
    values = []
    for side, number, row in rows:
        if not (0 <= side < sides and 0 <= number < len(states) and states[number] >= 0 and len(row) == actions):
            raise Refused(_BROKEN)
        places += [(side, states[number], action) for action, value in enumerate(row) if value is not None]
        values += [value for value in row if value is not None]
    return tuple(np.array(places, np.int64).reshape(-1, 3).T), np.array(values)


def _compare_tables(agent: Agent, recording: Recording, states: NDArray[np.int64]) -> float:
    """Returns how far apart rounding may have put two values, as a share of their size."""
    places, real = _entries(recording.last_rows, states, agent.q)
    is_known = np.zeros(agent.q.shape, bool)
    is_known[places] = True
    steps = agent.log.steps
    if not is_known[:, steps["state"], steps["action"]].any(axis=0).all():
        raise Refused("its table could not be read")
    own = agent.q[places]
    if not np.isfinite(real).all():
        raise Refused("its values grow beyond all bounds")
    if (own == real).all():
        return 0.0
    is_single = agent.model.design.rule.single_precision
    if np.abs(own - real).max() > (1e-4 if is_single else 1e-9) * np.abs(real).max():
        raise Refused("its real run ended with another table than the twin")
    return 1e-5 if is_single else 1e-12


def _compare_choices(rule: Rule, actions: int, choices: NDArray[Any], rounding: float) -> None:
    is_unsure = choices["lead"] < rounding
    if is_unsure.mean() > _MOST_UNSURE:
        raise Refused("rounding decides too many of its choices")
    choices = choices[~is_unsure]
    is_best = (choices["best"][:, None] >> np.arange(actions) & 1).astype(bool)
    chances = _chances(rule, choices, is_best)
    is_chosen = choices["action"][:, None] == np.arange(actions)
    if not chances[is_chosen].all():
        raise Refused("its real run chose an action that the twin never would have")

    # How often each action was chosen, and how often a best one: in all, early and late, in ties, and in each state.
    events = [(is_chosen[:, action], chances[:, action]) for action in range(actions)]
    events.append((is_best[is_chosen], (chances * is_best).sum(axis=1).clip(0, 1)))
    groupings = [
        np.zeros(len(choices), int),
        np.arange(len(choices)) * _STRETCHES // len(choices),
        (is_best.sum(axis=1) > 1).astype(int) + choices["all_zero"],
        np.unique(choices["state"], return_inverse=True)[1],
    ]
    for groups in groupings:
        for happened, chance in events:
            sums = [np.bincount(groups, weights) for weights in (happened, chance, chance * (1 - chance))]
            if not is_by_chance(*sums).all():
                raise Refused("the choices of its real run do not fit the twin's rule")


def _chances(rule: Rule, choices: NDArray[Any], is_best: NDArray[np.bool_]) -> Floats:
    """Of each action, at each choice."""
    actions = is_best.shape[1]
    rank = is_best.cumsum(axis=1)
    tied = rank[:, -1:]
    by_ties = {
        Ties.FIRST: is_best & (rank == 1),
        Ties.LAST: is_best & (rank == tied),
        Ties.RANDOM: is_best / np.maximum(tied, 1),
    }
    greedy = np.where(choices["all_zero"][:, None], by_ties[rule.training.zero_ties], by_ties[rule.training.ties])
    at_random = (1.0 - greedy) / (actions - 1) if rule.explores_others_only else 1 / actions
    epsilon = choices["epsilon"].clip(0, 1)[:, None]
    chances: Floats = (1 - epsilon) * greedy + epsilon * at_random
    return chances
