"""The parts of the cross-entropy method, each on fixed cases. Then the weights that it found, on secret episodes."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from graders.author import Array, Failure, Fault, Formula, Property, check, number, plain, recorded
from graders.author.learners import FinalReturn, Weights, World, learning_check

from .cases import CASES
from .forms import FORMS

MEAN = np.array([0.0, 5.0, -3.0, 1.0])
STD = np.array([1.0, 0.25, 4.0, 2.0])
DRAWS = 4000  # the tolerances below are then at least six standard errors

swing_up = learning_check(
    "the weights swing the pendulum up",
    World("Pendulum-v1"),
    Weights(
        "policy.npz",
        load=lambda code, env, weights: partial(code.act, weights),
        shapes={"w1": (3, "H"), "b1": ("H",), "w2": ("H", 1), "b2": (1,)},
    ),
    FinalReturn(lambda policy, observation: np.ravel(policy(observation[None]))),
)


@check
def network(student):
    """act gives the network's torques"""

    def ask(weights, observations):
        return student.call("act", weights, observations, returns=Array(len(observations), 1))

    return compare(student, "act", ask)


@check
def layout(student):
    """unflatten cuts a vector into the network's weights"""

    def ask(vector, hidden):
        weights = student.call("unflatten", vector, hidden, returns=dict[str, float | list[float | list[float]]])
        shapes = {name: np.array(values, dtype=object).shape for name, values in weights.items()}
        wanted = {"w1": (3, hidden), "b1": (hidden,), "w2": (hidden, 1), "b2": (1,)}
        if shapes != wanted:
            what = f"With hidden = {hidden}, the shapes must be {wanted}. Yours are {plain(str(shapes), 200)}."
            raise Failure(what, mistake="code.shape")
        return weights

    def reuses_numbers(case, weights):
        return len(np.unique(np.concatenate([*weights.values()], axis=None))) < len(CASES["unflatten"][case][0])

    def gives_the_shapes(hidden):
        with suppress(Failure, Fault):
            return bool(ask(np.zeros(5 * hidden + 1), hidden))

    if [hidden for hidden in (2, 3, 8, 9) if gives_the_shapes(hidden)] == [8]:
        raise Failure("It gives the right shapes with hidden = 8, but not with 2, 3 or 9.", mistake="layout.fixed-size")
    return compare(student, "unflatten", ask, symptoms={"layout.numbers-reused": reuses_numbers})


@check
def rollout(student):
    """mean_return plays episodes and averages their returns"""
    return compare(student, "mean_return", lambda *arguments: student.call("mean_return", *arguments, returns=float))


@check
def sampling(student):
    """sample draws independent candidates around the mean"""
    rng = np.random.default_rng(0)
    drawn = student.call("sample", MEAN, STD, DRAWS, rng, returns=Array(DRAWS, len(MEAN)))
    mean = drawn.mean(axis=0)
    std = drawn.std(axis=0)
    case = f"With mean = {MEAN.tolist()} and std = {STD.tolist()}, your {DRAWS:,} candidates"

    def has_std(wanted):
        return np.allclose(std, wanted, rtol=0.1, atol=1e-4)

    def has_mean(wanted):
        return np.allclose(mean, wanted, atol=0.1 * np.maximum(std, STD))

    if has_std(0):
        raise Failure(f"{case} are all the same.", mistake="sampling.one-candidate")
    if not has_mean(MEAN):
        wrong_means = {"sampling.mean-left-out": 0, "sampling.mean-scaled": MEAN * STD}
        mistake = next((id for id, wrong in wrong_means.items() if has_mean(wrong)), "")
        raise Failure(f"{case} have the means {mean.round(2).tolist()}.", mistake=mistake)
    what = f"{case} have the standard deviations {std.round(2).tolist()}."
    # Of normal numbers, about 4.6% lie beyond two standard deviations. Of uniform ones, none do.
    if np.mean(np.abs(drawn - mean) > 2 * std) < 0.02:
        raise Failure(f"{case} are not normally distributed.", mistake="sampling.not-normal")
    if has_std(STD**2) or has_std(STD**0.5):
        raise Failure(what, mistake="sampling.variance")
    if not has_std(STD):
        raise Failure(what, mistake="sampling.one-std" if has_std(std.mean()) else "")
    if (correlation := np.abs(np.corrcoef(drawn.T) - np.eye(len(MEAN))).max()) > 0.1:
        what = f"{case} have two numbers that move together: their correlation is {number(round(correlation, 2))}."
        raise Failure(what, mistake="sampling.shared-noise")


@check
def elite(student):
    """refit fits the mean and the spread to the best candidates"""

    def ask(candidates, returns, count):
        row = Array(candidates.shape[1])
        return student.call("refit", candidates, returns, count, returns=(row, row))

    first = student.call("refit", *CASES["refit"][0], returns=(Any, Any))
    if any(isinstance(part, float) for part in first):
        raise Failure("refit gives a single number where each weight needs its own.", mistake="elite.no-axis")
    return compare(student, "refit", ask)


@recorded
def answers(reference):
    """By function and mistake: for each form, its answers to the cases."""
    return {
        function: {name: [[form(*case) for case in CASES[function]] for form in forms] for name, forms in known.items()}
        for function, known in FORMS.items()
    }


def compare(student, function, ask, symptoms=None):
    """Holds the function's answers against those of its forms. Here a case goes by its number."""
    cases = CASES[function]
    forms = {name: [one.__getitem__ for one in listed] for name, listed in answers(student)[function].items()}
    right, *accepted = forms.pop("right")
    formula = Formula(
        Property(list(range(len(cases))), lambda case: f"{function}({', '.join(map(typed, cases[case]))})"),
        right,
        accepted=accepted,
        mistakes=forms,
        symptoms=symptoms or {},
        agree=lambda case, answer, wanted: np.allclose(flat(answer), flat(wanted), rtol=1e-4, atol=1e-5),
    )
    return formula.check_each(student, function, lambda case: ask(*cases[case]))


def flat(answer):
    parts = [answer[name] for name in sorted(answer)] if isinstance(answer, dict) else answer
    return np.concatenate(parts, axis=None) if isinstance(parts, list | tuple) else parts


def typed(value):
    if isinstance(value, dict):
        return str({name: array.round(1).tolist() for name, array in value.items()})
    return str(np.round(value, 1).tolist())
