"""Value and policy iteration, on generated MDPs. A mistake is named only if it explains every case."""

from itertools import pairwise

import numpy as np

from graders.author import Array, Failure, Fault, Note, check, number, numbers

from . import flaws
from .cases import CASES, ONE_WAY, TOLERANCE, WITH_LOOPS, optimal_values

SAME_MISTAKE = Note("planning.same-mistake", "This has the same mistake as action_values, which costs only once.")


@check
def lookahead(student):
    """action_values looks one step ahead"""
    answers = ask_action_values(student.call)
    for case, answer in zip(CASES, answers, strict=True):
        right = case.mdp.action_values(case.values, case.gamma)
        for state, action in np.argwhere(~are_close(answer, right)):
            raise Failure(
                f"With values = {numbers(case.values)}, gamma = {case.gamma} and P[{state}][{action}] = "
                f"{case.mdp.P[state][action]}, that action is worth {number(right[state, action])}. "
                f"Yours is {number(answer[state, action])}.",
                mistake=whole_numbers(answers) or wrong_lookahead(CASES, answers, looks_ahead),
            )


def ask_action_values(call):
    """For each case, a row for each state."""

    def ask(case, state):
        return call("action_values", case.mdp.P, case.values, state, case.gamma, returns=Array(case.mdp.actions))

    return [np.array([ask(case, state) for state in case.mdp.P]) for case in CASES]


def looks_ahead(case, mdp, answer):
    return is_close(answer, mdp.action_values(case.values, case.gamma))


def repeats_own_mistake(student, cases, answers, fits):
    """Whether the mistake in the student's action_values explains these answers too, as where they share a helper."""
    if not student.is_substituted("action_values"):
        return False
    try:
        own = wrong_lookahead(CASES, ask_action_values(student.call_own), looks_ahead)
    except Fault:
        return False
    return any(id == own and all(map(fits, cases, mdps, answers)) for id, mdps in flaws.wrong_lookaheads(cases))


@check
def greedy(student):
    """greedy_policy takes a best action in every state"""
    policies = [
        student.call("greedy_policy", case.mdp.P, case.values, case.gamma, returns=Array(case.mdp.states))
        for case in CASES
    ]

    def fits(case, mdp, policy):
        return not not_greedy(mdp, case.values, case.gamma, policy)

    def follows(form):
        tables = (case.mdp.action_values(case.values, case.gamma) for case in CASES)
        return all(map(is_close, policies, map(form, tables)))

    for case, policy in zip(CASES, policies, strict=True):
        if what := not_greedy(case.mdp, case.values, case.gamma, policy):
            if repeats_own_mistake(student, CASES, policies, fits):
                yield SAME_MISTAKE
                return
            mistake = next((id for id, form in flaws.POLICIES if follows(form)), "")
            mistake = mistake or wrong_lookahead(CASES, policies, fits)
            raise Failure(f"With {case}, and values = {numbers(case.values)}: {what}", mistake=mistake)


@check
def evaluation(student):
    """evaluate_policy finds what a policy is worth"""

    def ask(case):
        shape = Array(case.mdp.states)
        return student.call("evaluate_policy", case.mdp.P, case.policy, case.gamma, TOLERANCE, returns=shape)

    yield from sweeps(
        student,
        ask,
        truth=lambda case: case.mdp.policy_values(case.policy, case.gamma),
        choose=lambda case, q: q[np.arange(len(q)), case.policy],
        describe=lambda case: f"With {case}, and policy = {case.policy.tolist()}",
    )


@check
def value_iteration(student):
    """value_iteration finds the optimal values and a policy"""
    optimal = optimal_values(student)
    policies = []

    def ask(case):
        shapes = (Array(case.mdp.states), Array(case.mdp.states, dtype=int))
        values, policy = student.call("value_iteration", case.mdp.P, case.gamma, TOLERANCE, returns=shapes)
        policies.append(policy)
        return values

    notes = sweeps(
        student,
        ask,
        truth=lambda case: optimal[case.mdp.name],
        choose=lambda case, q: q.max(axis=1),
        describe=lambda case: f"With {case}",
    )
    yield from notes
    for case, policy in [] if notes else zip(CASES, policies, strict=True):
        if what := not_greedy(case.mdp, optimal[case.mdp.name], case.gamma, policy):
            raise Failure(f"With {case}: {what}", mistake="iteration.policy-not-greedy", cost=0.5)


def sweeps(student, ask, *, truth, choose, describe):
    """Fails unless `ask` gives the true values. `choose` gives the states' values from those of their actions."""

    def settles(case, mdp, values):
        return is_close(values, choose(case, mdp.action_values(values, case.gamma)))

    def settles_with(choice):
        tables = (case.mdp.action_values(values, case.gamma) for case, values in zip(ONE_WAY, answers, strict=True))
        return all(map(is_close, answers, map(choice, tables)))

    # These come first, since a wrong sweep may never end in the other worlds.
    answers = [ask(case) for case in ONE_WAY]
    mistake = ""
    if not all(map(is_close, answers, map(truth, ONE_WAY))):
        if repeats_own_mistake(student, ONE_WAY, answers, settles):
            return [SAME_MISTAKE]
        mistake = next((id for id, choice in flaws.CHOICES if settles_with(choice)), "")
        if not is_a_sweep_or_two(list(zip(ONE_WAY, answers, strict=True)), choose):  # that looks like having no future
            mistake = wrong_lookahead(ONE_WAY, answers, settles) or mistake
    fault = None
    if not mistake:
        more, fault = until_fault(ask, WITH_LOOPS)
        answers += more
    pairs = list(zip(CASES, answers, strict=False))
    wrong = [(case, values) for case, values in pairs if not is_close(values, truth(case))]
    if not wrong:
        if fault:
            raise fault
        return []
    if not mistake:
        mistake = "stop.at-once" if is_a_sweep_or_two(pairs, choose) else wrong_stop(pairs, wrong)
    case, values = wrong[0]
    raise Failure(
        f"{describe(case)}, the values are {numbers(truth(case).round(3))}. Yours are {numbers(values.round(3))}.",
        mistake=mistake or whole_numbers(answers),
    )


def is_a_sweep_or_two(pairs, choose):
    """Whether each case's values are the result of one sweep, in place or not, or of one of each."""

    def swept(case, *in_place):
        values = np.zeros(case.mdp.states)
        for is_in_place in in_place:
            source = values if is_in_place else values.copy()
            for state in case.mdp.P:
                values[state] = choose(case, case.mdp.action_values(source, case.gamma))[state]
        return values

    ways = ([False], [True], [False, True])
    return any(all(is_close(values, swept(case, *way)) for case, values in pairs) for way in ways)


def wrong_stop(pairs, wrong):
    failed = {case.kind for case, _ in wrong}
    passed = {case.kind for case, _ in pairs} - failed
    return next((id for id, passing, failing in flaws.STOPS if passing <= passed and failing <= failed), "")


@check
def policy_iteration(student):
    """policy_iteration improves a policy until it is optimal"""
    runs, fault = until_fault(lambda case: (case, *ask_policies(student, case)), CASES)
    for case, _, policies in runs:
        for before, after in pairwise(policies):
            if what := not_greedy(case.mdp, case.mdp.policy_values(before, case.gamma), case.gamma, after):
                is_only_the_end = all(len(way) <= 2 and not not_optimal(one, way[-1]) for one, _, way in runs)
                raise Failure(
                    f"With {case}, your list goes from {before} to {after}. By the values of the first, {what}",
                    mistake="iteration.policies-missing" if is_only_the_end else "iteration.not-an-improvement",
                    cost=0.5 if is_only_the_end else 1,
                )
    for case, _, policies in runs:
        if what := not_optimal(case, policies[-1]):
            is_one_round = all(len(way) <= 2 for *_, way in runs)
            raise Failure(
                f"With {case}, your last policy is {policies[-1]}, which can still be improved. By its values, {what}",
                mistake="iteration.one-round" if is_one_round else "iteration.stops-early",
            )
    if fault:
        raise fault
    for case, values, policies in runs:
        right = case.mdp.policy_values(policies[-1], case.gamma)
        if not is_close(values, right):
            what = f"With {case}, your last policy is worth {numbers(right)}. You return {numbers(values)}."
            raise Failure(what, mistake="iteration.other-values", cost=0.5)


def ask_policies(student, case):
    """The values, and the policies from the given one on, without repeats in a row."""
    mdp = case.mdp
    shapes = (Array(mdp.states), Array(None, mdp.states, dtype=int))
    values, listed = student.call("policy_iteration", mdp.P, case.policy, case.gamma, TOLERANCE, returns=shapes)
    if not np.isin(listed, range(mdp.actions)).all():
        raise Failure(f"With {case}, your policies have numbers that are no actions: {numbers(np.unique(listed))}.")
    policies = [case.policy.tolist()]
    for policy in listed.tolist():
        if policy != policies[-1]:
            policies.append(policy)
    return values, policies


def until_fault(ask, cases):
    """The answers, and the fault that ended them. A wrong answer says more than the endless loop that it leads to."""
    answers = []
    for case in cases:
        try:
            answers.append(ask(case))
        except Fault as fault:
            return answers, fault
    return answers, None


def not_optimal(case, policy):
    return not_greedy(case.mdp, case.mdp.policy_values(policy, case.gamma), case.gamma, policy)


def not_greedy(mdp, values, gamma, policy):
    """What is wrong in the first state where the policy takes no best action, or ""."""
    for state, best in enumerate(mdp.best_actions(values, gamma)):
        if policy[state] not in best:
            worth = numbers(mdp.action_values(values, gamma)[state].round(3))
            return f"in state {state} the actions are worth {worth}, and your policy has {number(policy[state])}."
    return ""


def wrong_lookahead(cases, answers, fits):
    """The mistake under which every answer `fits` the MDP that the mistake sees, or ""."""
    return next((id for id, mdps in flaws.wrong_lookaheads(cases) if all(map(fits, cases, mdps, answers))), "")


def whole_numbers(answers):
    are_whole = all(np.isfinite(answer).all() and (answer == answer.round()).all() for answer in answers)
    return "values.whole-numbers" if are_whole and any(map(np.any, answers)) else ""


def are_close(answer, right):
    return np.isclose(answer, right, rtol=1e-3, atol=1e-3)


def is_close(answer, right):
    return are_close(answer, right).all()
