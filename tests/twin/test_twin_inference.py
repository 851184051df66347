"""The probes that find a design, on generated functions."""

import math
from bisect import bisect_left, bisect_right
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders.twin.design import Reading, Refused
from graders.twin.guest.formulas import find_reward
from graders.twin.guest.grids import find_grid

READINGS = [Reading("a", reach=3.0, usual=1.0), Reading("b", reach=3.0, usual=1.0)]
EDGES = st.lists(st.sampled_from([0.0, 1e-3]) | st.floats(-2.5, 2.5), max_size=6, unique=True).map(sorted)


@settings(max_examples=15)
@given(EDGES, EDGES)
def test_edges_are_found_to_the_last_bit_on_either_side(first, second):
    grid, _ = find_grid(lambda point: (bisect_right(first, point[0]), bisect_left(second, point[1])), READINGS)
    assert grid.edges == [first, [math.nextafter(edge, math.inf) for edge in second]]
    assert grid.states == []


def test_bins_that_share_a_state_and_edges_that_show_only_far_out_are_found():
    grid, examples = find_grid(lambda point: (point[1] >= 0) if abs(point[0]) >= 2 else "middle", READINGS)
    assert grid.edges == [[math.nextafter(-2, 0), 2.0], [0.0]]
    assert grid.states == [0, 1, 2, 2, 0, 1]
    assert len(examples) == 3


@pytest.mark.parametrize(
    "state_of",
    [lambda p: p[0] + p[1] > 0, lambda p: p[0] > 1e-9 * p[1], lambda p: round(math.hypot(*p)), lambda p: p[0]],
)
def test_other_shapes_are_refused(state_of):
    with pytest.raises(Refused):
        find_grid(state_of, READINGS)


SHAPES = [
    "abs({})",
    "-({})",
    "({}) ** 2",
    "max({}, {})",
    "min(0.5, {})",
    "({} + {})",
    "({} * {})",
    "(2 - {}) / 3",
    "({} if x > y else {})",
    "({} < {}) * 2",
    "math.cos({})",
    "math.exp(-abs({}))",
    "math.degrees({})",
    "math.floor({})",
    "round({})",
    "({}) % 0.7",
    "np.abs({})",
    "np.clip({}, -0.3, 0.4)",
    "np.tanh({})",
    "np.maximum({}, {})",
    "np.sum(np.square(np.array([{}, {}], dtype=float)))",
    "np.float64(0.5) * {}",
    "[3, 1, 4][np.digitize({}, [-0.2, 0.6])]",
    "np.where(x > 0.1, {}, 1.5)",
]


def expression(random, depth):
    if not depth:
        return random.choice("xy")
    return random.choice(SHAPES).format(expression(random, depth - 1), expression(random, depth - 1))


def cases():
    random = Random(0)
    return [(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(40)]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_reward_becomes_a_formula_that_gives_the_same(shape):
    """`find_reward` itself compares the two on the cases, and refuses at any difference."""
    random = Random(shape)
    for _ in range(4):
        text = shape.format(expression(random, 1), expression(random, 1))
        assert find_reward(eval(f"lambda x, y: {text}"), cases()), text
    assert type(math.cos).__name__ == type(np.array).__name__ == "builtin_function_or_method"


LOOKUPS_AND_LIBRARY_CALLS = [
    "{True: 1, False: 0}[x > y]",
    "{0: 5, -1: 2}.get(math.floor(x), y)",
    "1 if f'bin {round(x) + 1}' == 'bin 0' else y",
    "print(x, f'{y:.2f}') or x * y",
    "math.trunc(x) in {0, 1}",
    "np.interp(x, [-1, 0, 2], [0, 1, 0.5])",
    "math.isclose(x, 0, abs_tol=0.5) + 2 * np.isclose(y, 1, atol=0.5)",
    "math.dist((x, y), (0, 1)) + math.fsum([x, y])",
    "math.cosh(x) + np.sinh(y) + math.expm1(x) + np.exp2(y) + np.cbrt(x)",
    "math.asin(math.cos(x)) + np.arccos(np.cos(y))",
    "math.remainder(x, 1.5) + np.remainder(x, 1.5) + math.fmod(y, 1.5) + divmod(y, 0.7)[1]",
    "np.round(x, 1) if np.isfinite(x) and not math.isnan(y) else 0",
    "((x > 0) ^ (y > 0)) + np.logical_and(x > 0, y > 1)",
]


@pytest.mark.parametrize("text", LOOKUPS_AND_LIBRARY_CALLS)
def test_lookups_and_library_calls_become_formulas(text):
    assert find_reward(eval(f"lambda x, y: {text}"), cases())


@pytest.mark.parametrize(
    "reward", [lambda x, y: np.random.random(), lambda x, y: len(f"{x:.2f}"), lambda x, y: {0: 1}.get(x, 0)]
)
def test_a_reward_that_cannot_be_followed_is_refused(reward):
    with pytest.raises(Refused):
        find_reward(reward, cases())
