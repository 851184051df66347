"""The CartPole rules as an otter-grader test file: a few fixed cases, the least that it could be asked to do."""

from otter.test_files import test_case

OK_FORMAT = False
name = "rules"


@test_case(points=10)
def test_state(discretize):
    assert discretize((0, 0, 0.1, 1)) != discretize((0, 0, -0.1, -1))


@test_case(points=10)
def test_select(new_table, discretize, select):
    q, state = new_table(), discretize((0, 0, 0.1, 1))
    q[state][0], q[state][1] = -2.0, -1.0
    assert select(q, state) == 1


@test_case(points=25)
def test_update(new_table, discretize, update):
    q, state, other = new_table(), discretize((0, 0, 0.1, 1)), discretize((0, 0, -0.1, -1))
    q[state][0], q[other][1] = 1.0, 4.0
    update(q, state, 0, 1.0, other, False, 0.5, 0.5)
    assert q[state][0] == 2.0
