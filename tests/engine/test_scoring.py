import numpy as np
import pytest
from scipy import stats

from graders.calibration.verdicts import upper_bound
from graders.config.lab import find_lab
from graders.config.settings import Runs
from graders.engine import scoring
from graders.engine.seeds import run_seed


@pytest.mark.parametrize(
    ("lab", "check", "shares"),
    [
        ("cartpole", "learning", {9: 0, 30: 0, 35: 0.15, 40: 0.3, 50: 0.5, 100: 0.8, 195: 1, 500: 1}),
        ("rocket", "angle", {0: 1, 0.4: 1, 0.7: 0.5, 1.0: 0, 3: 0}),
        ("rocket", "hover", {0.1: 1, 0.5: 1, 1.2: 0.7, 1.6: 0.35, 2.0: 0, 5: 0}),
    ],
)
def test_points_follow_straight_lines_between_the_thresholds(lab, check, shares):
    learning = find_lab(lab).check(check).learning
    assert {value: learning.share(value) for value in shares} == pytest.approx(shares)


def test_two_unlucky_runs_in_eight_cost_nothing():
    assert scoring.interquartile_mean([40, 0, 40, 40, 40, 0, 40, 40]) == 40


@pytest.mark.parametrize(("runs", "t"), [(8, 3.182), (16, 2.365), (32, 2.131), (128, 1.998)])
def test_the_interval_has_students_t_for_the_middle_half_of_the_runs(runs, t):
    """`t` is the tables' 97.5% quantile, at one degree of freedom fewer than half of the runs."""
    values = np.random.default_rng(0).laplace(size=runs).tolist()
    values[0] = 50  # so that the upper end is not cut off
    _, high = scoring.interval(values)
    assert high - stats.trim_mean(values, 0.25) == pytest.approx(t * scoring.standard_error(values), rel=1e-3)


def test_the_interval_ends_at_what_was_observed():
    assert scoring.interval([0, 0, 0, 0, 40, 40, 40, 40]) == (0, 40)


def test_runs_that_agree_stop_at_the_pilot():
    assert len(scoring.gather(lambda count: [40.0] * count, Runs(), 128, 40)) == 8


def test_a_near_miss_of_full_marks_gets_more_runs():
    runs = [39.2] * 3 + [40.0] * 125
    assert scoring.interquartile_mean(scoring.gather(lambda count: runs[:count], Runs(), 128, 40)) == 40


@pytest.mark.parametrize(("centre", "spread"), [(20, 3), (25, 8), (38, 10), (2, 8), (44, 10)])
def test_intervals_cover_the_long_run_with_the_stopping_rule_on(centre, spread):
    random = np.random.default_rng(0)
    truth = scoring.interquartile_mean(random.normal(centre, spread, 100_000).clip(0, 40).tolist())
    covered = 0
    for draws in random.normal(centre, spread, (400, 128)).clip(0, 40):
        low, high = scoring.points_interval(
            scoring.gather(lambda count, draws=draws: draws[:count].tolist(), Runs(), 128, 40), 40
        )
        covered += low <= truth <= high
    assert covered / 400 >= 0.93


def test_the_bound_on_a_loss_rate_is_clopper_and_pearsons():
    assert upper_bound(0, 200) == pytest.approx(1 - 0.05 ** (1 / 200), abs=1e-5)
    assert upper_bound(9, 10) == pytest.approx(0.95 ** (1 / 10), abs=1e-5)
    assert upper_bound(10, 10) == 1


def test_run_seeds_differ_by_secret_and_by_label():
    assert len({run_seed(secret, "lab", index) for secret in "ab" for index in range(50)}) == 100
