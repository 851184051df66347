"""The checks of the REINFORCE lab. Students can read them in their kit."""

from typing import NamedTuple

import numpy as np

from graders.author import Array, Formula, Property, check, deep
from graders.author.deep import Linear, Loss, log_softmax
from graders.author.learners import Loop, TrainingReturn, World, learning_check

WORLD = World("bellmark/CartPole-v0", max_steps=200)  # Gymnasium's CartPole-v1 step for step, but faster


def returns_of(rewards, gamma, last_value):
    """A row of powers of gamma for each step, which start at that step."""
    steps = np.arange(len(rewards) + 1)
    powers = np.triu(float(gamma) ** np.abs(steps - steps[:, None]))
    return (powers @ [*rewards, last_value])[:-1]


def from_start(rewards, gamma, last_value):
    return returns_of(rewards, gamma, last_value) * gamma ** np.arange(len(rewards))


def standardised(values, ddof=1):
    return (values - values.mean()) / values.std(ddof=ddof)


def forms(*wrong):
    """Each takes a case's rewards, gamma and last value."""
    return [lambda case, form=form: form(*case) for form in wrong]


RETURNS = Formula(
    Property(
        [
            ([1.0, 2.0], 0.5, 0.0),
            ([1.0, 0.0, 4.0], 0.5, 8.0),
            ([2.0, -1.0, 0.5, 3.0], 0.9, -2.0),
            ([1.0] * 9, 1.0, 3.0),
        ],
        lambda case: "rewards = {}, gamma = {} and last_value = {}".format(*case),
    ),
    lambda case: returns_of(*case),
    mistakes={
        "returns.reversed": forms(lambda r, g, v: returns_of(r, g, v)[::-1]),
        "returns.summed-forwards": forms(
            lambda r, g, v: returns_of(r[::-1], g, v)[::-1],
            lambda r, g, v: returns_of(r[::-1], g, v),
            lambda r, g, v: np.cumsum(r * g ** np.arange(len(r))),
        ),
        "returns.whole-episode": forms(lambda r, g, v: np.full(len(r), returns_of(r, g, v)[0])),
        "returns.discounted-from-start": forms(
            from_start,
            lambda r, g, v: from_start(r, g, 0) + returns_of(np.zeros(len(r)), g, v),
        ),
        "returns.own-reward-discounted": forms(lambda r, g, v: returns_of(np.multiply(r, g), g, v)),
        "returns.gamma-ignored": forms(
            *(lambda r, g, v, fixed=fixed: returns_of(r, fixed, v) for fixed in (1, 0.99, 0.98))
        ),
        "returns.last-value-ignored": forms(lambda r, g, v: returns_of(r, g, 0)),
        "returns.last-value-misplaced": forms(
            lambda r, g, v: returns_of(r, g, v / g),
            lambda r, g, v: returns_of(r, g, v * g),
            lambda r, g, v: returns_of(r, g, 0) + v,
            lambda r, g, v: returns_of(r, g, 0) + g * v,
            lambda r, g, v: returns_of(r, g, 0) + g ** len(r) * v,
        ),
        "returns.one-step": forms(lambda r, g, v: r + g * np.array([*r[1:], v])),
        "returns.normalised": forms(
            lambda r, g, v: standardised(returns_of(r, g, v)),
            lambda r, g, v: standardised(returns_of(r, g, v), ddof=0),
        ),
    },
)


class Batch(NamedTuple):
    observations: np.ndarray
    actions: np.ndarray
    returns: np.ndarray


def new_case(seed, rows):
    """A batch never has 2 or 3 rows, so that no mix-up of the axes goes unnoticed."""
    generator = np.random.default_rng(seed)
    batch = Batch(
        observations=generator.integers(-4, 5, (rows, 2)) / 2,
        actions=generator.permutation(rows) % 3,
        returns=generator.integers(-4, 13, rows) / 4,
    )
    # With positive logits, code that takes them for probabilities gives an answer that can be named.
    policy = Linear.random(2, 3, generator, bias=5.5)
    return {"policy": policy, "baseline": Linear.random(2, 1, generator), "batch": batch}


CASES = [new_case(1, 4), new_case(2, 6), new_case(3, 7)]


def of_actions(values, actions):
    return values[np.arange(len(actions)), actions]


def policy_formula(
    policy, baseline, batch, *, ddof=None, logs=log_softmax, taken=of_actions, advantage=np.subtract, columns=()
):
    """The policy's loss. Each keyword is one thing that students do in another way, rightly or wrongly."""
    terms = {
        "log": taken(logs(policy(batch.observations)), batch.actions),
        "return": batch.returns,
        "value": baseline.detached(batch.observations)[:, 0],
    }
    for name in columns:  # these have shape (n, 1), and the others (n,)
        terms[name] = np.reshape(terms[name], (-1, 1))
    advantages = advantage(terms["return"], terms["value"])
    if ddof is not None:
        advantages = standardised(advantages, ddof)
    return -np.mean(terms["log"] * advantages)


POLICY_LOSS = Loss(
    "policy_loss",
    policy_formula,
    CASES,
    styles={"ddof": [None, 0, 1]},  # how the advantages are standardised, if at all
    mistakes={
        "loss.broadcast": [{"columns": [name]} for name in ("log", "return", "value")],
        "loss.wrong-action": [
            {"taken": lambda logs, actions: logs.max(axis=1)},
            {"taken": lambda logs, actions: logs[0, actions]},
            {"taken": lambda logs, actions: logs.T},
        ],
        "policy.baseline-ignored": {"advantage": lambda returns, values: returns},
        "policy.baseline-added": {"advantage": np.add},
        "policy.returns-ignored": [
            {"advantage": lambda returns, values: np.ones(len(returns))},
            {"advantage": lambda returns, values: values},
        ],
        "policy.no-log": {"logs": lambda logits: np.exp(log_softmax(logits))},
        "policy.softmax-over-batch": {"logs": lambda logits: log_softmax(logits.T).T},
        "policy.logits-for-log-probabilities": {"logs": lambda logits: logits},
        "sample.softmax-twice": {"logs": lambda logits: log_softmax(np.exp(log_softmax(logits)))},
        "sample.logits-for-probabilities": [{"logs": np.log}, {"logs": lambda logits: log_softmax(np.log(logits))}],
    },
)


def baseline_formula(baseline, batch, *, penalty=deep.squared, is_column=False):
    values = baseline(batch.observations)
    return np.mean(penalty((values if is_column else values[:, 0]) - batch.returns))


BASELINE_LOSS = Loss(
    "baseline_loss",
    baseline_formula,
    CASES,
    styles={"penalty": deep.PENALTIES},
    mistakes={
        "loss.broadcast": {"is_column": True},
        "loss.not-squared": [{"penalty": penalty} for penalty in deep.WRONG_PENALTIES],
    },
)


@check
def network(student):
    """Policy gives a logit for each action"""
    return deep.check_network(student, "Policy", "logits")


@check
def select(student):
    """select_action draws from the policy"""
    return deep.check_sampling(student, "select_action")


@check
def returns(student):
    """discounted_returns gives the return from each step on"""

    def ask(case):
        return student.call("discounted_returns", *case, returns=Array(len(case[0])))

    return RETURNS.check_each(student, "discounted_returns", ask)


@check
def policy(student):
    """policy_loss has the right value and gradients"""
    return POLICY_LOSS.check(student)


@check
def baseline(student):
    """baseline_loss has the right value and gradients"""
    return BASELINE_LOSS.check(student)


@check
def step(student):
    """update takes one step down the gradient"""
    return deep.check_update(student, "update", {"policy": POLICY_LOSS, "baseline": BASELINE_LOSS}, CASES)


@check
def loop(student):
    """train learns from what really happened"""
    return deep.check_episode_loop(student, WORLD, network="Policy")


learning = learning_check(
    "The policy learns to balance the pole",
    WORLD,
    Loop(
        make=lambda code, env: code.Policy(env.observation_space.shape[0], int(env.action_space.n)),
        train=lambda code, env, budget, policy: code.train(env, policy, budget),
    ),
    TrainingReturn(last=20),
)
