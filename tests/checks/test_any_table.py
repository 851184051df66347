"""Any table that a student's own functions can build and read gets the same verdicts as the starter's."""

from itertools import product
from random import Random

import pytest

from graders.calibration.bench import Bench
from graders.calibration.variants import Variant
from graders.config.lab import find_lab
from graders.engine.pools import pool
from graders.sandbox.host.isolation import strongest

KEYS = {
    "int": "6 * angle + spin",
    "tuple": "angle, spin",
    "NumPy integers": "np.int64(angle), np.int64(spin)",
    "text": "f'{angle}/{spin}'",
}
EVERY_STATE = "STATES = [key(angle, spin) for angle in range(6) for spin in range(6)]"
CLASS = """
class Memory:
    def __init__(self):
        self.cells, self.visits, self.latest = {}, defaultdict(int), 0.0
    def write(self, s, a, value):
        self.visits[s, a] += 1
        self.cells[a, str(s)] = self.latest = value
"""
# How the table is made, where a value is, and how a row is begun.
CONTAINERS = {
    "array": ("np.zeros((36, N) if np.ndim(STATES[0]) == 0 else (6, 6, N))", "q[s][a]", "pass"),
    "array by number": ("np.zeros((N, 36), np.float32)", "q[a, STATES.index(s)]", "pass"),
    "lists": ("[[0.0] * N for _ in STATES]", "q[STATES.index(s)][a]", "pass"),
    "flat list": ("[0.0] * 36 * N", "q[N * STATES.index(s) + a]", "pass"),
    "dict of lists": ("{}", "q[s][a]", "q[s] = [0.0] * N"),
    "dict of dicts": ("{}", "q[s][a]", "q[s] = dict.fromkeys(ACTIONS, 0.0)"),
    "dict of named actions": ("{}", "q[s]['abcde'[a]]", "q[s] = dict.fromkeys('abcde'[:N], 0.0)"),
    "defaultdict": ("defaultdict(lambda: np.zeros(N))", "q[s][a]", "pass"),
    "nested defaultdict": ("defaultdict(lambda: defaultdict(float))", "q[s][a]", "pass"),
    "pairs": ("defaultdict(float)", "q[s, a]", "pass"),
    "text pairs": ("{}", "q[f'{s}:{a}']", "pass"),
    "bundle": ("{'values': {}, 'made': set()}", "q['values'][s, a]", "q['made'].add(s)"),
    "numbered as they are met": ("{'ids': {}, 'rows': np.zeros((36, N))}", "q['rows'][number(q, s), a]", "pass"),
    "class": ("Memory()", "q.cells[a, str(s)]", "q.visits[s] = 0"),
}
ROWS_MADE = ("early", "on first use", "by update alone")
STARTS = ("0.0", "500.0", "random.uniform(-1, 1)")
CONSTANTS = [(None, None), (1.0, None), (0.0, None), (0.999, 1.0), (None, 0.001)]  # gamma and alpha, read from globals
RULES = ("state", "select", "explore", "update", "terminal")


def solution(container, key, rows, start, constants, best="max", future="max"):
    made, entry, new_row = CONTAINERS[container]
    gamma, alpha = constants
    write = "q.write(s, a, value)" if container == "class" else f"{entry} = value"
    everything = "STATES" if rows == "early" else "()"
    # Only a container that can lack a row shows by itself whether it has one.
    can_lack = made in ("{}", "Memory()") or container in ("bundle", "numbered as they are met")
    return f"""
import numpy as np
{CLASS}
N = len(ACTIONS)
GAMMA, ALPHA = {0.9 if gamma is None else gamma}, {alpha}
def key(angle, spin):
    return {KEYS[key]}
{EVERY_STATE}
def discretize(observation):
    return key(bin_of(ANGLE_EDGES, observation[2]), bin_of(SPIN_EDGES, observation[3]))
def number(q, s):
    return q['ids'].setdefault(s, len(q['ids']))
def has(q, s, a=0):
    try:
        return {entry} is not None
    except KeyError:
        return False
def make(q, s):
    {new_row}
    for a in ACTIONS:
        {entry} = {start}
def new_table():
    q = {made}
    for s in {everything if can_lack else "STATES"}:
        make(q, s)
    return q
def values(q, s):
    if not has(q, s) and {rows == "by update alone"}:
        return [0.0] * N
    if not has(q, s):
        make(q, s)
    return [{entry} for a in ACTIONS]
def select(q, s):
    row = values(q, s)
    return row.index({best}(row))
def update(q, s, a, reward, s2, terminated, alpha, gamma):
    if not has(q, s):
        make(q, s)
    target = reward if terminated else reward + {"gamma" if gamma is None else "GAMMA"} * {future}(values(q, s2))
    value = {entry} + {"alpha" if alpha is None else "ALPHA"} * (target - {entry})
    {write}
def learning_rate(episode):
    return {alpha or 0.2}
"""


def combinations(seed, each):
    """For every container, `each` draws from the rest of the cross product."""
    random, rest = Random(seed), list(product(KEYS, ROWS_MADE, STARTS, CONSTANTS))
    for container in CONTAINERS:
        possible = [one for one in rest if (container, one[0]) != ("array", "text")]
        yield from ((container, *one) for one in random.sample(possible, each))


@pytest.fixture(scope="module")
def mistakes_in():
    """The checks that a solution does not pass, each with its mistakes."""
    method = strongest()
    with pool(method, 1) as executor:

        def graded(source, checks=RULES, lab="cartpole"):
            lab = find_lab(lab)
            submission = Variant("sample", add={lab.settings.files[0]: source}).submission(lab)
            result = Bench(lab, method, executor, 1).grade(submission, "public", checks, "seed")
            return {check.id: check.mistakes or check.message for check in result.checks if check.status != "passed"}

        yield graded


@pytest.mark.parametrize("style", list(combinations(seed=1, each=2)), ids=str)
def test_a_right_solution_passes_with_any_table(mistakes_in, style):
    assert mistakes_in(solution(*style)) == {}


@pytest.mark.parametrize("index, style", list(enumerate(combinations(seed=2, each=1))), ids=str)
def test_a_mistake_is_named_and_costs_its_own_check_with_any_table(mistakes_in, index, style):
    style = (*style[:-1], (None, None))
    if index % 2:
        assert mistakes_in(solution(*style, best="min")) == {"select": ["select.worst-action"]}
    else:
        assert mistakes_in(solution(*style, future="min")) == {"update": ["update.min-for-max"]}


def test_the_textbook_trains_with_a_table_that_it_cannot_read(mistakes_in):
    source = solution("class", "text", "by update alone", "0.0", (None, None), best="min")
    source += "GAMMA = 0.999\ndef learning_rate(episode):\n    return max(0.1, 0.5 * 0.99**episode)\n"
    assert mistakes_in(source, ()) == {"select": ["select.worst-action"]}


AS_A_POLE_LEARNER = """
from collections import Counter, defaultdict
DESIGNS = {"six by six": ([-0.3, -0.1, 0, 0.1, 0.3], [-1, -0.3, 0, 0.3, 1], ())}
rule = update
def new_tables(states):
    return new_table(), Counter()
def update(q, visits, s, a, reward, s2, failed, gamma):
    visits[s, a] += 1
    rule(q, s, a, reward, s2, failed, 1 / (1 + visits[s, a]), gamma)
"""


@pytest.mark.parametrize("style", list(combinations(seed=3, each=1)), ids=str)
def test_a_right_pole_learner_passes_with_any_table(mistakes_in, style):
    container, _, rows, start, _ = style
    source = solution(container, "int", rows, start, (None, None)) + AS_A_POLE_LEARNER
    assert mistakes_in(source, (*RULES, "count", "game", "evaluation", "schedule"), "pole") == {}
