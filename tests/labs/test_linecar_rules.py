"""The line car's rule checks, beyond what its variants show: what is only named, and what stands in."""

import pytest
from support import rule_results

from graders.calibration.variants import Variant, variants
from graders.config.lab import find_lab
from graders.engine import tasks
from graders.engine.student import Job, Substitutions
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers

LAB = find_lab("linecar")
WRONG = {variant.name: variant for variant in variants(LAB, "wrong")}
EPSILON = "max(0.01, 0.96**episode)"


@pytest.fixture(autouse=True)
def no_launcher_is_left():
    """A later pool would inherit it."""
    yield
    close_launchers()


@pytest.mark.parametrize(
    ("edit", "mistake"),
    [
        ({EPSILON: "1 - 0.96**episode"}, "schedule.rises"),
        ({EPSILON: "min(0.01, 0.96**episode)"}, "learning.exploration-dies"),
        ({EPSILON: "0.9999**episode"}, "learning.exploration-stays-high"),
    ],
)
def test_a_poor_schedule_in_range_is_named_at_no_cost(edit, mistake):
    result = rule_results(LAB, Variant("edited", edit))["schedule"]
    assert (result.status, result.mistakes) == ("passed", [mistake])


def test_a_calibration_that_leaves_out_the_floors_30_is_named_at_no_cost():
    result = rule_results(LAB, Variant("edited", {"[FLOOR + (value - low)": "[(value - low)"}))["calibration"]
    assert (result.status, result.mistakes) == ("passed", ["calibration.ends-off"])


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("the newest transition only", "sample"),
        ("one list for every transition", "add"),
        ("a last step stored twice", "add"),
    ],
)
def test_a_buffers_finding_points_at_the_method_at_fault(name, function):
    [finding] = rule_results(LAB, WRONG[name])["buffer"].findings
    assert finding.trace[-1].function == function


def test_each_of_two_mistakes_has_a_batch_that_shows_it():
    online, mask = rule_results(LAB, WRONG["online network and no mask"])["targets"].findings
    assert "terminated = [False, False]" in online.what
    assert "True" in mask.what


@pytest.mark.parametrize(
    "name",
    ["a flag for going on, in the buffer and the targets", "history not filled up", "gamma above 1"],
)
def test_a_rule_mistake_leaves_the_car_able_to_learn(name):
    [check] = WRONG[name].expect
    job = Job(LAB, WRONG[name].submission(LAB), strongest())
    run = tasks.train(job, "clean", Substitutions(LAB.check(check).textbook), 1, permuted=False).run
    assert run.value >= 70
