"""What the known mistakes compute, by their ids in mistakes.yaml."""

import numpy as np


def each(change):
    """The flaw that changes these fields of every outcome."""
    return lambda outcomes, state, gamma: [one._replace(**change(one, state, gamma)) for one in outcomes]


def only(position, *, as_certain):
    return lambda outcomes, *_: [outcomes[position]._replace(probability=1) if as_certain else outcomes[position]]


def moves_overwritten(*, by_endings):
    """As in a matrix of moves that is filled with =. Every reward counts, but only the last move to each state."""

    def flaw(outcomes, *_):
        last = {one.next_state: at for at, one in enumerate(outcomes) if by_endings or not one.terminated}
        return [one if at in last.values() else one._replace(terminated=True) for at, one in enumerate(outcomes)]

    return flaw


def last_counts(*fields):
    """As where the probabilities are added up, but a matrix of these fields is filled with =."""

    def flaw(outcomes, *_):
        last = {one.next_state: {field: getattr(one, field) for field in fields} for one in outcomes}
        return [one._replace(**last[one.next_state]) for one in outcomes]

    return flaw


# A wrong lookahead is the right one in another MDP. Each flaw gives an action's outcomes there.
LOOKAHEADS = [
    ("lookahead.future-after-end", each(lambda *_: {"terminated": False})),
    ("lookahead.end-reversed", each(lambda one, *_: {"terminated": not one.terminated})),
    ("lookahead.last-reward-lost", lambda outcomes, *_: [one for one in outcomes if not one.terminated]),
    ("lookahead.no-future", each(lambda *_: {"terminated": True})),
    ("lookahead.no-reward", each(lambda *_: {"reward": 0})),
    ("lookahead.own-value", each(lambda one, state, _: {"next_state": state})),
    ("lookahead.no-discount", each(lambda one, _, g: {"probability": one.probability / g, "reward": one.reward * g})),
    ("lookahead.discounted-reward", each(lambda one, _, gamma: {"reward": gamma * one.reward})),
    ("lookahead.unweighted", each(lambda *_: {"probability": 1})),
    ("lookahead.unweighted", lambda outcomes, *_: [one._replace(probability=1 / len(outcomes)) for one in outcomes]),
    ("lookahead.half-weighted", each(lambda one, *_: {"reward": one.reward / one.probability})),
    ("lookahead.half-weighted", each(lambda one, *_: {"probability": 1, "reward": one.probability * one.reward})),
    *(("lookahead.one-outcome", only(at, as_certain=certain)) for at in (0, -1) for certain in (False, True)),
    ("lookahead.repeats-lost", lambda outcomes, *_: list({one.next_state: one for one in outcomes}.values())),
    *(("lookahead.repeats-lost", moves_overwritten(by_endings=by_endings)) for by_endings in (False, True)),
    ("lookahead.repeats-lost", last_counts("reward")),
    ("lookahead.repeats-lost", last_counts("terminated")),
    ("lookahead.repeats-lost", last_counts("reward", "terminated")),
]

# Wrong ways from the values of a state's actions to the value of the state.
CHOICES = [
    ("sweep.best-action", lambda q: q.max(axis=1)),
    ("sweep.worst-action", lambda q: q.min(axis=1)),
    ("sweep.all-actions", lambda q: q.mean(axis=1)),
    ("sweep.all-actions", lambda q: q.sum(axis=1)),
    ("sweep.same-action", lambda q: q[:, 0]),
    ("sweep.same-action", lambda q: q[:, -1]),
    ("sweep.action-as-value", lambda q: q.argmax(axis=1)),
    ("best.starts-at-zero", lambda q: q.max(axis=1).clip(0)),
]

# What a wrong greedy_policy gives, for the values of all actions.
POLICIES = [
    ("greedy.value-as-action", lambda q: q.max(axis=1)),
    ("greedy.value-as-action", lambda q: np.trunc(q.max(axis=1))),
    ("best.starts-at-zero", lambda q: np.where(q.max(axis=1) > 0, q.argmax(axis=1), 0)),
    ("greedy.worst-action", lambda q: q.argmin(axis=1)),
    ("greedy.last-action-missed", lambda q: q[:, :-1].argmax(axis=1)),
    ("values.whole-numbers", lambda q: np.trunc(q).argmax(axis=1)),
]

# A wrong test for the end of the sweeps shows in which kinds of case come out right, and which wrong.
STOPS = [
    ("stop.signed-change", {"gains", "slow"}, {"costs"}),
    ("stop.signed-change", {"costs"}, {"gains", "slow"}),
    ("stop.one-state", {"gains", "costs", "endings", "slow"}, {"mixed"}),
    ("stop.too-soon", {"one-way"}, {"slow"}),
]


def wrong_lookaheads(cases):
    """Each mistake's id, with the MDP that it takes each of these cases for."""
    for mistake, flaw in LOOKAHEADS:
        yield mistake, [_as_seen_with(flaw, case) for case in cases]


def _as_seen_with(flaw, case):
    return case.mdp.changed(lambda outcomes, state: flaw(outcomes, state, case.gamma))
